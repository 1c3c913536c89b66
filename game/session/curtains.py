"""Who may look at the screen. Only two people who share one need a curtain."""

from enum import Enum, auto

from engine import Event, Happening, Phase, PublicGame, Seat
from engine.rules.events import DEATHS
from game.session import turns
from game.session.session import Notes, Session

_NEWS = (
    *DEATHS,
    *(Happening.PEACE, Happening.FAILED, Happening.VETOED, Happening.SPARED),
    *(Happening.SAID_YES, Happening.SAID_NO),
)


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
    shared = session.open_table or session.game.table.phase is Phase.DRAFT
    return None if shared else turns.seat_due(session)


def needs_briefing(session: Session) -> bool:
    """Whether an Alpha at this screen has yet to see the wolves."""
    return Seat.ALPHA in session.people and not session.briefed


def curtain_due(session: Session) -> Curtain | None:
    """The curtain behind which the game begins, resumes or changes hands, if it guards anything.

    The Alpha's view has the wolves. All that is private in the Investigator's is the notes.
    """
    if not session.hot_seat or session.game.outcome:
        return None
    if needs_briefing(session):
        return Curtain.BRIEFING
    match viewer(session):
        case Seat.ALPHA:
            return Curtain.COVER if turns.awaits_reply(session) else Curtain.HANDOFF
        case Seat.INVESTIGATOR if session.notes != Notes():
            return Curtain.HANDOFF
    return None


def last_seen(session: Session, seat: Seat | None) -> PublicGame:
    """The position from which the table must catch up when this viewer sits down."""
    shown, watched = turns.shown(session), session.watched[seat or Seat.INVESTIGATOR]
    position = shown.history()[watched] if watched < session.game.public.number else shown
    if session.hot_seat and seat is Seat.ALPHA and turns.is_reply(position):
        # The Alpha left on giving it, before the day's end had been acted out.
        return turns.before_turns_end(position)
    return position


def news(session: Session) -> Event | None:
    """The last death, peaceful night, verdict or answer that the Investigator was turned away for.

    With no curtain to wait behind, it may be acted out before they have turned back.
    """
    missed = session.game.public.history()[session.watched[Seat.INVESTIGATOR] + 1 :]
    told = [event for position in missed for event in position.events if event.kind in _NEWS]
    return told[-1] if told and session.hot_seat else None
