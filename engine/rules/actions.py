"""One decision by one player, and its notation."""

from __future__ import annotations

from dataclasses import dataclass
from enum import StrEnum

from engine.pieces import Card, Seat
from engine.problems import Unreadable
from engine.rules.grid import CELL_NAMES, Line


class Verb(StrEnum):
    """The first word of an action."""

    PLACE = "place"
    PIPE = "pipe"
    KILL = "kill"
    PEACE = "peace"
    OMEN = "omen"
    VOTE = "vote"
    NOVOTE = "novote"
    PASS = "pass"
    FAIL = "fail"
    VETO = "veto"
    OVERRULE = "overrule"
    ACCEPT = "accept"
    MOVE = "move"
    USE = "use"
    YES = "yes"
    NO = "no"
    SERVE = "serve"
    LIFT = "lift"
    RESIGN = "resign"


class Spread(StrEnum):
    """What is done with the omen."""

    SHIFT = "shift"
    COPY = "copy"


_MEMBERS: dict[object, object] = {word: word for word in (*Verb, *Card, *Spread, *Seat, *Line)}


@dataclass(frozen=True, slots=True)
class Action:
    """A decision. `cards` are in the order of the notation, which `str` gives.

    A vote's first card is its target, and an ability's first card is the one used.

    >>> str(Action(Verb.VOTE, (Card.SEER, Card.PIPER, Card.GIRL)))
    'vote seer by girl piper'
    """

    verb: Verb
    cards: tuple[Card, ...] = ()
    spread: Spread | None = None
    cell: int | None = None
    seat: Seat | None = None
    line: Line | None = None

    def __post_init__(self) -> None:
        # Actions that compare equal must play alike, and a plain string equals its member.
        for name in "verb", "spread", "seat", "line":
            if type(word := getattr(self, name)) is str:
                object.__setattr__(self, name, _MEMBERS.get(word, word))
        cards = [_MEMBERS.get(card, card) for card in self.cards]
        # Where order has no meaning, equal actions must compare equal.
        fixed = 2 if self.verb is Verb.SERVE else int(self.verb in (Verb.VOTE, Verb.USE))
        object.__setattr__(self, "cards", (*cards[:fixed], *sorted(cards[fixed:], key=str)))

    def __str__(self) -> str:
        link = "by" if self.verb is Verb.VOTE else self.spread
        cell = None if self.cell is None else CELL_NAMES[self.cell]
        words = (self.verb, *self.cards[:1], link, *self.cards[1:], cell, self.seat, self.line)
        return " ".join(word for word in words if word)


# How each action is written, with any deck. Capital letters stand for cards.
_FORMS = {
    "place": ("place a1",),
    "pipe": ("pipe A B",),
    "kill": ("kill X",),
    "omen": ("omen X",),
    "vote": tuple("vote X by " + " ".join("ABCDEF"[:voters]) for voters in (4, 3, 2, 1, 5, 6)),
    "move": ("move A B",),
    "use": (
        # Fixed words come first, or "use seer b" would be faulted for a card called "b".
        *(f"use X {line}" for line in Line),
        *(f"use X {how} A" for how in Spread),
        *("use X", "use X A", "use X A B"),
    ),
    "serve": ("serve A B",),
    "lift": ("lift X",),
    "resign": ("resign alpha", "resign investigator"),
}
_VERBS = frozenset(Verb)
_CARDS = frozenset(Card)


def read_card(word: str) -> Card:
    """The card with this id. Raises `Unreadable`."""
    if word not in _CARDS:
        raise Unreadable("record.unknown_card", word=word[:40], allowed=", ".join(Card))
    return Card(word)


def read_action(text: str) -> Action:
    """Read an action in the notation. Raises `Unreadable`.

    >>> str(read_action("Move Seer  Girl"))
    'move girl seer'
    """
    words = text.lower().split() or [""]
    if words[0] not in _VERBS:
        raise Unreadable("record.unknown_word", word=words[0][:40])
    verb = Verb(words[0])
    forms = _FORMS.get(verb, (verb.value,))
    if not any(_fits(words, form.split()) for form in forms):
        raise Unreadable("record.form", form=" | ".join(forms))
    if verb is Verb.PLACE:
        return Action(verb, cell=CELL_NAMES.index(words[1]))
    if verb is Verb.RESIGN:
        return Action(verb, seat=Seat(words[1]))
    spread = next((spread for spread in Spread if spread in words), None)
    line = next((line for line in Line if line in words), None)
    return Action(verb, tuple(Card(word) for word in words if word in _CARDS), spread, line=line)


def _fits(words: list[str], form: list[str]) -> bool:
    if len(words) != len(form):
        return False
    for word, slot in zip(words, form, strict=True):
        if slot.isupper():
            read_card(word)
        elif word not in (CELL_NAMES if slot == "a1" else (slot,)):
            return False
    return True
