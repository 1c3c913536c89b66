"""An ability: a plain value, with no card in it."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

from engine.problems import Problem
from engine.rules.abilities import targets
from engine.rules.abilities.parts import (
    CONDITIONS,
    TAKES,
    VALUES,
    Effect,
    Lines,
    Omen,
    Part,
    Place,
    Spreads,
    Topic,
    Value,
)
from engine.rules.abilities.targets import AnyLine, Condition, OneCard, Swap, Target
from engine.rules.grid import Line
from engine.words import Phrase

# What a card must be for an effect to mean anything.
_IMPLIED = {
    Effect.ASK: (targets.LIVING,),
    Effect.KILL: (targets.LIVING, targets.UNSHIELDED),
    Effect.SHIELD: (targets.LIVING,),
    Effect.REVIVE: (targets.DEAD,),
    Effect.OMEN: (targets.LIVING, targets.BEARS_NO_OMEN),
}
_ASKED_FOR: dict[tuple[Part, Value], Condition] = {
    (Part.OMEN, Omen.BEARS): targets.BEARS_OMEN,
    (Part.OMEN, Omen.BEARS_NONE): targets.BEARS_NO_OMEN,
    (Part.OMEN_COLOUR, True): targets.OMEN_COLOUR,
    (Part.PLACE, Place.ANOTHER): targets.ANOTHER,
    (Part.PLACE, Place.ADJACENT): targets.ADJACENT,
    (Part.PLACE, Place.NEAR): targets.NEAR,
    (Part.PLACE, Place.ITSELF): targets.ITSELF,
    (Part.IN_REACH, True): targets.IN_REACH,
}


class Unfit(Problem):
    """Parts that do not fit together."""


@dataclass(frozen=True)
class Ability:
    """What a card does. A part that its effect does not take keeps its default. Raises `Unfit`.

    >>> Ability(Effect.REVIVE, place=Place.ITSELF)
    Traceback (most recent call last):
    engine.rules.abilities.ability.Unfit: A card is living when used, so it cannot revive itself.
    """

    effect: Effect = Effect.NONE
    topic: Topic = Topic.NEIGHBOURS
    lines: Lines = Lines.ANY
    spreads: Spreads = Spreads.EITHER
    neighbours: bool = False
    """The two cards of a swap must be adjacent."""
    place: Place = Place.ANY
    omen: Omen = Omen.ANY
    omen_colour: bool = False
    in_reach: bool = False
    asks_target: bool = False
    """The card named is the one asked, and not the card used."""
    bars_vote: bool = False
    """A no bars the vote."""
    dies_too: bool = False
    this_turn: bool = False
    """A ghost leaves as this turn ends, and not the player's next."""
    serves: bool = False
    """A rest marker is moved after the swap."""
    costs_action: bool = False
    """A turn in which the Pipe is used has no action."""
    quorum: bool = False
    """The Badge changes the size of a vote, and neither vetoes nor overrules."""

    def __post_init__(self) -> None:
        if reason := self._misfit():
            raise Unfit(reason.key, **reason.details)

    @classmethod
    def of(cls, parts: Mapping[Part, Value]) -> Self:
        """The ability with these parts, and the defaults for the rest."""
        fields: dict[str, Any] = {part.value: value for part, value in parts.items()}
        return cls(**fields)

    def __getitem__(self, part: Part) -> Value:
        value: Value = getattr(self, part)
        return value

    @property
    def stated(self) -> list[Part]:
        """The parts, its effect aside, that do not have their default."""
        return [part for part in list(Part)[1:] if self[part] != VALUES[part][0]]

    @property
    def asks(self) -> bool:
        return self.effect is Effect.ASK

    @property
    def kills(self) -> bool:
        return self.effect is Effect.KILL

    @property
    def swaps(self) -> bool:
        return self.effect is Effect.SWAP

    @property
    def moves_omen(self) -> bool:
        return self.effect is Effect.OMEN

    @cached_property
    def chooses(self) -> Target:
        """What a use of it names."""
        if self.topic is Topic.LINE:
            rows = {Lines.ANY: (True, False), Lines.ROWS: (True,), Lines.COLUMNS: (False,)}
            return AnyLine(tuple(line for line in Line if line.is_row in rows[self.lines]))
        if self.effect in _IMPLIED:
            return OneCard((*_IMPLIED[self.effect], *self._conditions()))
        return self.swap if self.swaps else None

    @cached_property
    def swap(self) -> Swap:
        """The swap that it makes, or that its Pipe allows."""
        each = tuple(each for each in self._conditions() if each != targets.ITSELF)
        return Swap(self.neighbours, each, with_user=self.place is Place.ITSELF)

    def needs(self, condition: Condition) -> bool:
        """Whether the one card that it names must meet a condition."""
        return isinstance(self.chooses, OneCard) and condition in self.chooses.conditions

    def _conditions(self) -> list[Condition]:
        return [condition for (part, value), condition in _ASKED_FOR.items() if self[part] == value]

    def _misfit(self) -> Phrase | None:
        stated, effect = self.stated, self.effect
        for part in stated:
            if part not in TAKES[effect]:
                does, detail = Phrase(f"part.effect.{effect}"), Phrase(f"part.{part}.name")
                return Phrase("unfit.not_taken", effect=does, part=detail)
        itself, of_line = self.place is Place.ITSELF, self.topic is Topic.LINE
        two = effect in (Effect.SWAP, Effect.PIPE)
        faults = {
            "no_line": not of_line and Part.LINES in stated,
            "line_conditions": of_line and any(part in stated for part in CONDITIONS),
            "line_asked": of_line and self.asks_target,
            "asked_anyway": itself and self.asks_target,
            "own_reach": itself and self.in_reach and not two,
            "dies_twice": itself and self.dies_too,
            "revives_itself": effect is Effect.REVIVE and self.place in (Place.ITSELF, Place.NEAR),
            "omen_there": effect is Effect.OMEN and self.omen is not Omen.ANY,
            "never_neighbours": self.neighbours and self.place is Place.ADJACENT,
        }
        return next((Phrase(f"unfit.{key}") for key, found in faults.items() if found), None)
