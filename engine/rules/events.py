"""The public story of an action: what happened, and the table after each happening."""

from __future__ import annotations

from dataclasses import dataclass, replace
from enum import StrEnum, auto

from engine.pieces import Card, Seat
from engine.rules.actions import Verb
from engine.rules.table import Cause, Grave, Phase, Table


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
    ASKED = auto()  # the card named, or else the card used; a line is in the table's `pending`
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
    SWAPPED = auto()  # the two swapped by an ability
    SERVING = auto()  # the card used, whose whole ability is to move a rest marker
    SERVED = auto()  # from, to
    TOOK_PIPE = auto()
    TOOK_BADGE = auto()
    DID_NOTHING = auto()
    RESTED = auto()
    LIFTED = auto()  # from, to
    RESIGNED = auto()
    MARTYRED = auto()
    NO_ACTION = auto()


DEATHS = {
    Happening.KILLED: Cause.KILL,
    Happening.VOTED_OUT: Cause.VOTE,
    Happening.SHOT: Cause.SHOT,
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
    user: Card | None = None
    """The card whose ability did it, if any."""


class Story:
    """Collects the events of one action while the rules carry it out."""

    def __init__(self, table: Table, seat: Seat) -> None:
        self.table = table
        self.seat = seat
        self.events: list[Event] = []

    def tell(self, kind: Happening, *cards: Card, after: Table | None = None) -> None:
        """Note an event, and the table that it leaves if that is another."""
        self.table = after or self.table
        use = self.table.pending
        user = use.cards[0] if use and use.verb is Verb.USE else None
        self.events.append(Event(kind, self.seat, cards, self.table, user))

    def go_to(self, phase: Phase) -> None:
        """Change the phase, which is no event."""
        self.table = replace(self.table, phase=phase)

    def bury(self, kind: Happening, card: Card) -> None:
        """A death. Omens and rest markers stay on the card; a shield or a time limit does not."""
        table = self.table
        after = replace(
            table,
            graves=(*table.graves, Grave(card, DEATHS[kind], table.turn)),
            ghosts=tuple(ghost for ghost in table.ghosts if ghost.card is not card),
            shields=tuple(shield for shield in table.shields if shield.card is not card),
        )
        self.tell(kind, card, after=after)
