"""One decision by one player, and its notation."""

from __future__ import annotations

from dataclasses import dataclass
from enum import StrEnum

from engine.pieces import Card, Seat
from engine.problems import Unreadable
from engine.rules.grid import CELL_NAMES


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
    """What the Cultist does with the omen."""

    SHIFT = "shift"
    COPY = "copy"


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

    def __post_init__(self) -> None:
        # Where order has no meaning, equal actions must compare equal.
        if len(self.cards) > 1 and self.verb is not Verb.SERVE:
            fixed = 1 if self.verb in (Verb.VOTE, Verb.USE) else 0
            object.__setattr__(self, "cards", (*self.cards[:fixed], *sorted(self.cards[fixed:])))

    def __str__(self) -> str:
        link = "by" if self.verb is Verb.VOTE else self.spread
        cell = None if self.cell is None else CELL_NAMES[self.cell]
        words = (self.verb, *self.cards[:1], link, *self.cards[1:], cell, self.seat)
        return " ".join(word for word in words if word)


# How each action is written. X, A and B stand for cards.
_FORMS = {
    "place": ("place a1",),
    "pipe": ("pipe A B",),
    "kill": ("kill X",),
    "omen": ("omen X",),
    "vote": tuple("vote X by " + " ".join("ABCD"[:voters]) for voters in (4, 3, 2, 1)),
    "move": ("move A B",),
    "use": ("use X",),
    "use seer": ("use seer X",),
    "use girl": ("use girl X",),
    "use guard": ("use guard X",),
    "use medium": ("use medium X", "use medium"),
    "use hunter": ("use hunter X", "use hunter"),
    "use cultist": ("use cultist shift X", "use cultist copy X", "use cultist"),
    "use bartender": ("use bartender A B",),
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
    forms = _FORMS.get(" ".join(words[:2])) or _FORMS.get(verb, (verb.value,))
    if not any(_fits(words, form.split()) for form in forms):
        raise Unreadable("record.form", form=" | ".join(forms))
    if verb is Verb.PLACE:
        return Action(verb, cell=CELL_NAMES.index(words[1]))
    if verb is Verb.RESIGN:
        return Action(verb, seat=Seat(words[1]))
    spread = next((spread for spread in Spread if spread in words), None)
    return Action(verb, tuple(Card(word) for word in words if word in _CARDS), spread)


def _fits(words: list[str], form: list[str]) -> bool:
    if len(words) != len(form):
        return False
    for word, slot in zip(words, form, strict=True):
        if slot.isupper():
            read_card(word)
        elif word not in (CELL_NAMES if slot == "a1" else (slot,)):
            return False
    return True
