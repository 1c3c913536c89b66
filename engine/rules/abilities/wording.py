"""An ability in a player's words, put together from the clauses in `assets/text/abilities.toml`.

`user` is the card on which the ability lies, or which gave the token.
"""

from functools import reduce

from engine.pieces import Card
from engine.rules.abilities.ability import Ability
from engine.rules.abilities.parts import Effect, Omen, Part, Place, Topic, Value
from engine.words import Phrase

_NOUNS = {Effect.KILL: "unshielded", Effect.REVIVE: "dead"}
_CONDITIONS_IN_A_HINT = 2


def part_name(part: Part) -> Phrase:
    """The heading of a part's menu."""
    return Phrase(f"part.{part}.name")


def value_name(part: Part, value: Value) -> Phrase:
    """An entry of a part's menu."""
    return Phrase(f"part.{part}.{str(value).lower()}")


def ready_made_name(key: str) -> Phrase:
    """The name of the reading behind a key of `READY_MADE`, without its card's."""
    return Phrase(f"reading.{key}")


def short_line(ability: Ability) -> Phrase:
    """The line on a card: the effect, and its most telling option."""
    match ability.effect:
        case Effect.ASK if ability.topic is Topic.LINE:
            return Phrase(f"short.ask.line.{ability.lines}")
        case Effect.ASK:
            whom = _main_condition(ability)
            return Phrase(
                f"short.ask.{ability.topic}.{whom if whom in ('itself', 'omen') else 'any'}"
            )
        case Effect.KILL if ability.dies_too:
            return Phrase("short.dies_too")
        case Effect.REVIVE if ability.this_turn:
            return Phrase("short.this_turn")
        case Effect.KILL | Effect.SHIELD | Effect.REVIVE if whom := _main_condition(ability):
            return Phrase(f"short.{ability.effect}.some", whom=Phrase(f"short.whom.{whom}"))
        case Effect.KILL | Effect.SHIELD | Effect.REVIVE:
            return Phrase(f"short.{ability.effect}.any")
        case Effect.OMEN:
            return Phrase(f"short.omen.{ability.spreads}")
        case Effect.SWAP | Effect.PIPE:
            return Phrase(f"short.{ability.effect}.{_main_limit(ability)}")
        case Effect.BADGE:
            return Phrase("short.quorum" if ability.quorum else "short.veto")
    return Phrase(f"short.{ability.effect}")


def _main_condition(ability: Ability) -> str | None:
    bears = ability.omen is Omen.BEARS
    conditions = {
        "itself": ability.place is Place.ITSELF,
        "omen_in_reach": bears and ability.in_reach and not ability.asks,
        "omen": bears,
        "near": ability.place is Place.NEAR,
        "adjacent": ability.place is Place.ADJACENT,
        "in_reach": ability.in_reach,
        "omen_colour": ability.omen_colour,
        "no_omen": ability.omen is Omen.BEARS_NONE,
        "another": ability.place is Place.ANOTHER,
    }
    return next((key for key, holds in conditions.items() if holds), None)


def _main_limit(ability: Ability) -> str:
    limits = {
        "costs_action": ability.costs_action,
        "move_and_serve": ability.serves and ability.neighbours,
        "serve": ability.serves,
        "itself": ability.place is Place.ITSELF,
        "neighbours": ability.neighbours,
        "no_omen": ability.omen is Omen.BEARS_NONE,
        "some": bool(ability.swap.each),
    }
    return next((key for key, holds in limits.items() if holds), "any")


def full_text(ability: Ability, user: Card) -> Phrase:
    """All that an ability does.

    >>> full_text(Ability(Effect.KILL, omen=Omen.BEARS, in_reach=True), Card.GUARD).say("en")
    "Kill a living, unshielded villager who bears an omen and is in the Guard's reach."
    """
    whom = _whom(ability, user)
    match ability.effect:
        case Effect.ASK:
            first = _question(ability, user)
        case Effect.OMEN:
            first = Phrase("full.omen", whom=whom, how=Phrase(f"full.spread.{ability.spreads}"))
        case Effect.REVIVE:
            first = Phrase("full.revive", whom=whom, end=_ghost_time(ability))
        case Effect.SWAP if ability.neighbours and not _names_some(ability):
            first = Phrase("full.move")
        case Effect.SWAP:
            first = Phrase("full.swap", pair=_pair(ability, user))
        case Effect.PIPE | Effect.BADGE:
            return Phrase(f"full.{ability.effect}", power=_power(ability, user))
        case _:
            first = Phrase(f"full.{ability.effect}", whom=whom, user=user)
    sequels = (Part.BARS_VOTE, Part.DIES_TOO, Part.SERVES)
    return sentences(first, *(Phrase(f"full.{p}", user=user) for p in sequels if ability[p]))


def token_text(ability: Ability, user: Card) -> Phrase:
    """What the Pipe or the Badge does, when it comes from this ability."""
    return Phrase(f"full.token.{ability.effect}", user=user, power=_power(ability, user))


def hint(ability: Ability, user: Card) -> Phrase:
    """One line for the prompt, while the ability's targets or its Pipe's are being chosen."""
    some = _names_some(ability)
    match ability.effect:
        case _ if len(ability.swap.each) > _CONDITIONS_IN_A_HINT:
            first = Phrase("aim.read_card", user=user)
        case Effect.ASK if ability.topic is Topic.LINE:
            first = Phrase("aim.line", user=user)
        case Effect.ASK if not some:
            asked = "aim.named_lies" if ability.asks_target else "aim.user_lies"
            first = Phrase(asked, user=user, question=Phrase(f"question.{ability.topic}.you"))
        case Effect.SHIELD | Effect.REVIVE if not some:
            first = Phrase(f"aim.{ability.effect}", end=_ghost_time(ability))
        case Effect.SWAP if ability.neighbours and not some:
            first = Phrase("aim.move")
        case Effect.SWAP | Effect.PIPE:
            first = Phrase("aim.pair", pair=_pair(ability, user))
        case _:
            first = Phrase(
                "aim.only", whom=_whom(ability, user, "anyone" if ability.kills else None)
            )
    sequels = (Part.BARS_VOTE, Part.DIES_TOO, Part.SERVES, Part.COSTS_ACTION)
    then = [Phrase(f"aim.{part}", user=user) for part in sequels if ability[part]]
    return sentences(first, *(then or [Phrase("aim.pipe")] * (ability.effect is Effect.PIPE)))


def _names_some(ability: Ability) -> bool:
    return ability.swap.with_user or bool(ability.swap.each)


def _ghost_time(ability: Ability) -> Phrase:
    return Phrase("full.this_turn" if ability.this_turn else "full.next_turn")


def _question(ability: Ability, user: Card) -> Phrase:
    if ability.topic is Topic.LINE:
        asking = Phrase("full.ask.line", line=Phrase(f"full.line.{ability.lines}"), user=user)
    else:
        directly = ability.asks_target or ability.place is Place.ITSELF
        asking = Phrase(
            "full.ask.directly" if directly else "full.ask.about",
            whom=_whom(ability, user),
            user=user,
            question=Phrase(f"question.{ability.topic}.{'you' if directly else 'them'}"),
        )
    lies = "full.ask.named_lies" if ability.asks_target else "full.ask.user_lies"
    return sentences(asking, Phrase(lies, user=user))


def _power(ability: Ability, user: Card) -> Phrase:
    if ability.effect is Effect.BADGE:
        return Phrase("full.quorum" if ability.quorum else "full.veto")
    swap = Phrase("full.pipe_swap", pair=_pair(ability, user))
    return sentences(swap, *[Phrase("full.costs_action")] * ability.costs_action)


def _whom(ability: Ability, user: Card, noun: str | None = None) -> Phrase:
    """The card that may be named, as a noun with its clauses."""
    clauses = _clauses(ability, user, count=1)
    if ability.moves_omen and not ability.omen_colour:
        clauses.insert(0, Phrase("clause.no_omen", count=1))
    if ability.place is Place.ITSELF:
        clauses += [Phrase("clause.unshielded")] * ability.kills
        shape = "itself"
    elif ability.place is Place.NEAR and len(clauses) == 1:
        shape, clauses = "near", []
    else:
        shape = "other" if ability.place is Place.ANOTHER else "any"
    kind = Phrase(f"noun.{noun or _NOUNS.get(ability.effect, 'living')}")
    if not clauses:
        return Phrase(f"whom.{shape}", noun=kind, user=user)
    return Phrase(f"whom.{shape}_who", noun=kind, user=user, clauses=_all_of(clauses))


def _pair(ability: Ability, user: Card) -> Phrase:
    """The two cards that may be swapped."""
    itself = ability.place is Place.ITSELF
    count = 1 if itself else 2
    clauses = _clauses(ability, user, count)
    clauses += [Phrase("clause.not_user", user=user)] * (ability.place is Place.ANOTHER)
    shape = f"{'itself' if itself else 'two'}.{'adjacent' if ability.neighbours else 'any'}"
    if not clauses:
        return Phrase(f"pair.{shape}", user=user)
    return Phrase(f"pair.{shape}_that", user=user, clauses=_all_of(clauses))


def _clauses(ability: Ability, user: Card, count: int) -> list[Phrase]:
    conditions = {
        "omen": ability.omen is Omen.BEARS,
        "no_omen": ability.omen is Omen.BEARS_NONE,
        "omen_colour": ability.omen_colour,
        "adjacent": ability.place is Place.ADJACENT,
        "near": ability.place is Place.NEAR,
        "in_reach": ability.in_reach,
    }
    stated = (key for key, holds in conditions.items() if holds)
    return [Phrase(f"clause.{key}", user=user, count=count) for key in stated]


def _all_of(clauses: list[Phrase]) -> Phrase:
    *most, last = clauses
    return _joined("clause.and", [_joined("clause.comma", most), last]) if most else last


def sentences(*phrases: Phrase) -> Phrase:
    """One after the other, with a space between in the languages that have one."""
    return _joined("clause.then", list(phrases))


def _joined(key: str, phrases: list[Phrase]) -> Phrase:
    return reduce(lambda one, other: Phrase(key, one=one, other=other), phrases)
