"""What the last turn did that the cards and tokens do not show by themselves."""

from enum import StrEnum, auto

from engine import Card, Happening, PublicGame
from engine.rules.questions import pending_question
from game.look.cache import cached


class Change(StrEnum):
    """What happened to a card."""

    MOVED = auto()
    SAID_YES = auto()
    SAID_NO = auto()


_ANSWERS = {Happening.SAID_YES: Change.SAID_YES, Happening.SAID_NO: Change.SAID_NO}


@cached(4)
def last_changes(public: PublicGame) -> dict[Card, list[Change]]:
    """The changes of the turn before the present one, in the order in which they came."""
    changes: dict[Card, list[Change]] = {}
    for before, position in [] if public.outcome else _steps_of(public, public.table.turn - 1):
        for card, now in zip(before.table.board, position.table.board, strict=True):
            if card and card is not now and Change.MOVED not in changes.get(card, ()):
                changes.setdefault(card, []).append(Change.MOVED)
        for event in position.events:
            if answer := _ANSWERS.get(event.kind):
                changes.setdefault(pending_question(event.table).asked, []).append(answer)
    return changes


def _steps_of(public: PublicGame, turn: int) -> list[tuple[PublicGame, PublicGame]]:
    """The positions before and after each action of a turn."""
    steps = []
    while public.previous and public.previous.table.turn >= turn:
        if public.previous.table.turn == turn:
            steps.append((public.previous, public))
        public = public.previous
    return steps[::-1]
