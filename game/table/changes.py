"""What the last turn changed, card by card, for the player who comes to the table after it."""

from enum import StrEnum, auto

from engine import Card, Event, Happening, PublicGame
from engine.rules.events import DEATHS
from engine.rules.questions import pending_question
from game.look.cache import cached
from game.table.narration import ANSWERS


class Change(StrEnum):
    """What happened to a card."""

    MOVED = auto()
    DIED = auto()
    REVIVED = auto()
    OMEN = auto()
    SHIELDED = auto()
    USED = auto()
    MARKER = auto()
    SAID_YES = auto()
    SAID_NO = auto()


_CHANGES = {
    **dict.fromkeys((Happening.MOVED, Happening.PIPED, Happening.SWAPPED), Change.MOVED),
    **dict.fromkeys(DEATHS, Change.DIED),
    **dict.fromkeys((Happening.OMEN, Happening.OMEN_SHIFTED, Happening.OMEN_COPIED), Change.OMEN),
    **dict.fromkeys((Happening.RESTED, Happening.LIFTED), Change.USED),
    Happening.REVIVED: Change.REVIVED,
    Happening.SHIELDED: Change.SHIELDED,
    Happening.SERVED: Change.MARKER,
    Happening.SAID_YES: Change.SAID_YES,
    Happening.SAID_NO: Change.SAID_NO,
}


@cached(4)
def last_changes(public: PublicGame) -> dict[Card, list[Change]]:
    """The changes of the turn before the present one, in the order in which they came."""
    changes: dict[Card, list[Change]] = {}
    events = [] if public.outcome else _events_of(public, public.table.turn - 1)
    for event in events:
        change = _CHANGES.get(event.kind)
        for card in _changed(event):
            shifted_away = change is Change.OMEN and card not in events[-1].table.omens
            if change and not shifted_away and change not in changes.get(card, ()):
                changes.setdefault(card, []).append(change)
    return changes


def _changed(event: Event) -> tuple[Card, ...]:
    if event.kind in ANSWERS:
        return (pending_question(event.table).asked,)
    return event.cards if _CHANGES.get(event.kind) is Change.MOVED else event.cards[-1:]


def _events_of(public: PublicGame, turn: int) -> list[Event]:
    events: list[Event] = []
    while public.previous and public.previous.table.turn >= turn:
        if public.previous.table.turn == turn:
            events[:0] = public.events
        public = public.previous
    return events
