"""How strong each level is on Elo's scale, worked out from its measured win rates."""

from collections.abc import Mapping
from functools import cache
from itertools import product
from math import log10
from typing import NamedTuple

from engine import Seat
from engine.ai.levels import Level


class Duel(NamedTuple):
    """What `python -m tools.arena duel` prints: the first level's wins in percent, by seat."""

    level: Level
    opponent: Level
    games: int
    """In both seats together."""
    as_alpha: float
    as_investigator: float


FIRST_RELEASE = (
    Duel(Level.NORMAL, Level.EASY, 1000, 93.8, 73.2),
    Duel(Level.HARD, Level.NORMAL, 999, 89.4, 84.2),
    Duel(Level.HARD, Level.HARD, 3600, 47.3, 52.7),
    Duel(Level.EXPERT, Level.HARD, 415, 98.1, 63.8),
)
"""The first release's AI on the classic deck. Games from that release are rated by it."""

MEASURED = {
    "lantern": (
        Duel(Level.NORMAL, Level.EASY, 394, 94.4, 78.7),
        Duel(Level.HARD, Level.NORMAL, 600, 88.7, 76.3),
        Duel(Level.HARD, Level.HARD, 1200, 47.3, 52.7),
        Duel(Level.EXPERT, Level.HARD, 458, 72.9, 62.4),
    ),
    "classic": (
        Duel(Level.NORMAL, Level.EASY, 478, 95.0, 78.2),
        Duel(Level.HARD, Level.NORMAL, 600, 89.3, 89.3),
        Duel(Level.HARD, Level.HARD, 1200, 52.6, 47.4),
        Duel(Level.EXPERT, Level.HARD, 90, 82.2, 60.0),
    ),
}
"""Today's AI on each of our decks. One duel must be a level against itself, to weigh the seats."""

NORMAL_RATING = 1000
"""What normal is rated, in each seat and on each deck: it has no weights, so it never changes."""
TENFOLD = 400
"""The lead in rating that gives ten times the odds."""

_SWEEPS = 500

_Seated = tuple[Seat, Level]


class _Lead(NamedTuple):
    over: _Seated
    points: float
    weight: float


def chance(rating: float, par: float) -> float:
    """How likely a player is to win.

    >>> round(chance(1200, par=1000), 2)
    0.76
    """
    return 1 / (1 + float(10 ** ((par - rating) / TENFOLD)))


def par(duels: tuple[Duel, ...], seat: Seat, opponent: Level) -> int:
    """The rating with which a player in a seat wins half the games against a level."""
    strengths = _strengths(duels)
    lead = strengths[seat.opponent, opponent] - strengths[seat, Level.NORMAL]
    return NORMAL_RATING + round(lead)


@cache
def _strengths(duels: tuple[Duel, ...]) -> Mapping[_Seated, float]:
    """What agrees best with the duels: least squares, each weighed by its precision."""
    leads: dict[_Seated, list[_Lead]] = {seated: [] for seated in product(Seat, Level)}
    for duel in duels:
        for seat, percent in (Seat.ALPHA, duel.as_alpha), (Seat.INVESTIGATOR, duel.as_investigator):
            # Half a game is added each way, so that a clean sweep is no endless lead.
            won, lost = (share / 100 * duel.games / 2 + 0.5 for share in (percent, 100 - percent))
            points, weight = TENFOLD * log10(won / lost), won * lost / (won + lost)
            one, other = (seat, duel.level), (seat.opponent, duel.opponent)
            leads[one].append(_Lead(other, points, weight))
            leads[other].append(_Lead(one, -points, weight))
    _check_linked(leads)

    strengths = dict.fromkeys(leads, 0.0)
    for _, (seated, own) in product(range(_SWEEPS), leads.items()):
        total = sum(lead.weight * (strengths[lead.over] + lead.points) for lead in own)
        strengths[seated] = total / sum(lead.weight for lead in own)
    return strengths


def _check_linked(leads: Mapping[_Seated, list[_Lead]]) -> None:
    linked = {(Seat.ALPHA, Level.NORMAL)}
    for _ in leads:
        linked |= {lead.over for seated in linked for lead in leads[seated]}
    for seat, level in leads:
        if (seat, level) not in linked:
            raise ValueError(f"no chain of duels links {level} as {seat} to normal as alpha")
