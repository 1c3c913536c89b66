"""How strong each level is on Elo's scale. `python -m tools.ratings` fits these to the duels."""

from collections.abc import Mapping

from engine import Seat
from engine.ai.levels import Level

Pars = Mapping[Seat, Mapping[Level, int]]
"""For a player in each seat, the rating that wins half the games against each level."""

TENFOLD = 400
"""The lead in rating that gives ten times the odds."""


def _pars(as_alpha: tuple[int, ...], as_investigator: tuple[int, ...]) -> Pars:
    return {
        Seat.ALPHA: dict(zip(Level, as_alpha, strict=True)),
        Seat.INVESTIGATOR: dict(zip(Level, as_investigator, strict=True)),
    }


PARS = {
    "classic": _pars((543, 813, 1218, 1553), (874, 1187, 1522, 2239)),
    "lantern": _pars((569, 894, 1118, 1536), (819, 1106, 1408, 1792)),
}
"""Today's AI on each of our decks."""

FIRST_RELEASE = _pars((531, 902, 1290, 1369), (826, 1098, 1369, 2053))
"""The first release's AI on the classic deck. Its results hold no par, and are rated by these."""


def chance(rating: float, par: float) -> float:
    """How likely a player is to win.

    >>> round(chance(1200, par=1000), 2)
    0.76
    """
    return 1 / (1 + float(10 ** ((par - rating) / TENFOLD)))
