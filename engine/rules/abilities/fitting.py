"""Builds an ability part by part, offering only what fits."""

from contextlib import suppress

from engine.rules.abilities.ability import Ability, Unfit
from engine.rules.abilities.parts import TAKES, VALUES, Part, Value


def menus(ability: Ability) -> dict[Part, tuple[Value, ...]]:
    """Each part that leaves a choice, in order, with the values that fit the parts before it.

    >>> from engine.rules.abilities import Effect
    >>> [str(part) for part in menus(Ability(Effect.BADGE))]
    ['effect', 'quorum']
    """
    return {part: values for part in Part if len(values := fitting_values(ability, part)) > 1}


def fitting_values(ability: Ability, part: Part) -> tuple[Value, ...]:
    """The values of a part that fit the parts before it."""
    if part is not Part.EFFECT and part not in TAKES[ability.effect]:
        return VALUES[part][:1]
    return tuple(value for value in VALUES[part] if _fits(ability, part, value))


def with_part(ability: Ability, part: Part, value: Value) -> Ability:
    """The ability with one of its menu's values. Later parts are kept where they still fit.

    Raises `Unfit` for a value that the menu does not have.
    """
    parts = _up_to(ability, part, value)
    built = Ability.of(parts)
    for later in (each for each in ability.stated if each not in parts):
        with suppress(Unfit):
            built = Ability.of(parts | {later: ability[later]})
            parts[later] = ability[later]
    return built


def _up_to(ability: Ability, part: Part, value: Value) -> dict[Part, Value]:
    earlier = list(Part)[: list(Part).index(part)]
    return {each: ability[each] for each in earlier} | {part: value}


def _fits(ability: Ability, part: Part, value: Value) -> bool:
    try:
        Ability.of(_up_to(ability, part, value))
    except Unfit:
        return False
    return True
