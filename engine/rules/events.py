"""The public story of an action: what happened, and the table after each happening."""

from __future__ import annotations

from dataclasses import dataclass, replace
from enum import StrEnum, auto
from typing import Any

from engine.pieces import Card, Seat
from engine.rules.table import Cause, Grave, Table


class Happening(StrEnum):
    """The kinds of event. A comment gives an event's `cards` where there is more than one."""

    PLACED = auto()
    NIGHTFALL = auto()
    DAWN = auto()
    PIPED = auto()  # the two swapped
    KILLED = auto()
    PEACE = auto()
    OMEN = auto()
    NO_VOTE = auto()
    VOTE_CALLED = auto()  # target, voters; so too the five verdicts below
    PASSED = auto()
    FAILED = auto()
    VETOED = auto()
    OVERRULED = auto()
    ACCEPTED = auto()
    VOTED_OUT = auto()
    SPARED = auto()
    MOVED = auto()  # the two swapped
    SEER_ASKED = auto()
    GIRL_ASKED = auto()
    SAID_YES = auto()  # the card used, and any villager named; so too SAID_NO
    SAID_NO = auto()
    VOTE_BARRED = auto()
    SHIELDED = auto()
    SHIELD_GONE = auto()
    OMEN_SHIFTED = auto()
    OMEN_COPIED = auto()
    REVIVED = auto()
    GHOST_LEFT = auto()
    SHOT = auto()
    BARTENDER_MOVED = auto()  # the two swapped
    SERVED = auto()  # from, to
    TOOK_PIPE = auto()
    TOOK_BADGE = auto()
    DID_NOTHING = auto()
    RESTED = auto()
    LIFTED = auto()  # from, to
    RESIGNED = auto()
    LINE_ASKED = auto()  # the card used; the line is in the table's `pending`, as at the answer
    MARTYRED = auto()
    NO_ACTION = auto()


DEATHS = {
    Happening.KILLED: Cause.KILL,
    Happening.VOTED_OUT: Cause.VOTE,
    Happening.SHOT: Cause.HUNTER,
    Happening.MARTYRED: Cause.MARTYR,
    Happening.GHOST_LEFT: Cause.TIME,
}


@dataclass(frozen=True, slots=True)
class Event:
    """One thing that both players saw happen. `seat` is the player whose action led to it."""

    kind: Happening
    seat: Seat
    cards: tuple[Card, ...]
    table: Table


class Story:
    """Collects the events of one action while the rules carry it out."""

    def __init__(self, table: Table, seat: Seat) -> None:
        self.table = table
        self.seat = seat
        self.events: list[Event] = []

    def change(self, **fields: Any) -> None:
        """Change the table in a way that is no event, such as its phase."""
        self.table = replace(self.table, **fields)

    def tell(self, kind: Happening, *cards: Card, **fields: Any) -> None:
        """Change the table and note the event."""
        if fields:
            self.change(**fields)
        self.events.append(Event(kind, self.seat, cards, self.table))

    def bury(self, kind: Happening, card: Card) -> None:
        """A death. Omens and rest markers stay on the card; a shield or a time limit does not."""
        table = self.table
        self.tell(
            kind,
            card,
            graves=(*table.graves, Grave(card, DEATHS[kind], table.turn)),
            ghosts=tuple(ghost for ghost in table.ghosts if ghost.card is not card),
            shield=None if table.shielded(card) else table.shield,
        )
