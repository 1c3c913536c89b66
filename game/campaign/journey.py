"""How far a player has come: what a game earns, which cases are open, and which is next."""

from collections.abc import Mapping

from engine import Seat
from game.campaign.cases import Case, load_cases, road
from game.session.session import Session

Won = Mapping[str, frozenset[str]]
"""The cases won, in the order of their first wins, each with the measures of its feats earned."""


def aided(session: Session) -> bool:
    """Whether a hint was asked for or a turn taken back, after which no feat counts."""
    return session.hinted or session.practice


def earned(case: Case, session: Session) -> frozenset[str] | None:
    """The feats that a game has earned, or None if it is not a win."""
    outcome = session.game.outcome
    if not outcome or outcome.winner is not case.seat:
        return None
    feats = [] if aided(session) else case.feats
    return frozenset(feat.measure for feat in feats if feat.met_in(session.game))


def is_open(case: Case, won: Won) -> bool:
    """Whether it is the first on its road, or the one before it is won."""
    return case.number == 1 or road(case.seat)[case.number - 2].id in won


def next_case(won: Won, seat: Seat | None = None) -> Case | None:
    """The first that is not won: on this seat's road, or that of the latest win, or the other."""
    cases = load_cases()
    latest = (cases[each].seat for each in reversed(list(won)) if each in cases)
    seat = seat or next(latest, Seat.INVESTIGATOR)
    return next((case for case in (*road(seat), *road(seat.opponent)) if case.id not in won), None)


def feats_held(case: Case, won: Won) -> list[bool]:
    """Whether each of its feats has been earned, in any game."""
    return [feat.measure in won.get(case.id, ()) for feat in case.feats]
