"""Fits the levels' ratings to their duels on one deck, for `PARS` in engine/ai/ratings.py.

One duel must be a level against itself, to weigh the seats.
"""

import argparse
import sys
from collections.abc import Sequence
from itertools import product
from math import log10, sqrt
from typing import NamedTuple

import numpy as np

from engine import Seat
from engine.ai import Level
from engine.ai.ratings import TENFOLD, Pars

NORMAL_RATING = 1000
"""What normal is rated, in each seat and on each deck: it has no weights, so it never changes."""

_SEATED = list(product(Seat, Level))


class Duel(NamedTuple):
    """What `python -m tools.arena duel` prints: the first level's wins in percent, by seat."""

    level: Level
    opponent: Level
    games: int
    """In both seats together."""
    as_alpha: float
    as_investigator: float


def duel(text: str) -> Duel:
    """Read a duel from the command line. Raises `ValueError`."""
    level, opponent, games, *percents = text.split(",")
    as_alpha, as_investigator = map(float, percents)
    if int(games) < 1 or not (0 <= as_alpha <= 100 and 0 <= as_investigator <= 100):
        raise ValueError(text)
    return Duel(Level(level), Level(opponent), int(games), as_alpha, as_investigator)


def fit(duels: Sequence[Duel]) -> Pars:
    """Weighted least squares on the log odds. Raises `ValueError` if the duels are too few."""
    rows, leads = [], []
    for each in duels:
        for seat, percent in (Seat.ALPHA, each.as_alpha), (Seat.INVESTIGATOR, each.as_investigator):
            # Half a game is added each way, so that a clean sweep is no endless lead.
            won, lost = (share / 100 * each.games / 2 + 0.5 for share in (percent, 100 - percent))
            weight = sqrt(won * lost / (won + lost))
            signs = {(seat, each.level): 1, (seat.opponent, each.opponent): -1}
            rows.append([weight * signs.get(seated, 0) for seated in _SEATED])
            leads.append(weight * TENFOLD * log10(won / lost))
    solution, _, rank, _ = np.linalg.lstsq(np.array(rows), np.array(leads), rcond=None)
    if rank < len(_SEATED) - 1:
        raise ValueError("no chain of duels links every level in each seat to the others")
    strength = dict(zip(_SEATED, map(float, solution), strict=True))

    def par(seat: Seat, level: Level) -> int:
        return NORMAL_RATING + round(strength[seat.opponent, level] - strength[seat, Level.NORMAL])

    return {seat: {level: par(seat, level) for level in Level} for seat in Seat}


def main(argv: list[str] | None = None) -> int:
    """Run the command, and return its exit status."""
    parser = argparse.ArgumentParser(prog="python -m tools.ratings", description=__doc__)
    parser.add_argument(
        "duels", nargs="+", type=duel, metavar="LEVEL,OPPONENT,GAMES,AS_ALPHA,AS_INVESTIGATOR"
    )
    try:
        pars = fit(parser.parse_args(argv).duels)
    except ValueError as error:
        parser.error(str(error))
    for seat, levels in pars.items():
        print(f"As the {seat}:", ", ".join(f"{level} {par}" for level, par in levels.items()))
    return 0


if __name__ == "__main__":
    sys.exit(main())
