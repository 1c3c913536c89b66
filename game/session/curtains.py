"""Who may look at the screen. Only two people who share one need a curtain."""

from enum import Enum, auto

from engine import Phase, Seat
from game.session import turns
from game.session.session import Session


class Curtain(Enum):
    """What stands between the two."""

    BRIEFING = auto()
    """Calls the Alpha to look at the wolves."""
    COVER = auto()
    """Calls the Alpha to give a verdict or an answer."""
    HANDOFF = auto()
    """Calls whoever `viewer` names."""


def viewer(session: Session) -> Seat | None:
    """Whose view the table should show now; None for the one that two people share."""
    if not session.hot_seat:
        return next(iter(session.people), Seat.ALPHA)
    return None if session.game.table.phase is Phase.DRAFT else turns.seat_due(session)


def needs_briefing(session: Session) -> bool:
    """Whether an Alpha at this screen has yet to see the wolves."""
    return Seat.ALPHA in session.people and not session.briefed


def curtain_due(session: Session) -> Curtain | None:
    """The curtain behind which the game begins, resumes or changes hands."""
    if not session.hot_seat or session.game.outcome:
        return None
    if needs_briefing(session):
        return Curtain.BRIEFING
    return Curtain.COVER if turns.awaits_reply(session) else Curtain.HANDOFF
