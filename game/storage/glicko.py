"""A rating by Glicko's method (Glickman 1999), one game at a time."""

from __future__ import annotations

from dataclasses import dataclass, replace
from math import log, sqrt
from typing import Annotated

import msgspec

from engine.ai.ratings import TENFOLD, chance

START = 800
"""A newcomer's rating."""

# Standard deviations: of what is known of a newcomer, and of how far skill moves in a game.
_FIRST_DEVIATION, _DRIFT = 220, 20
_SETTLED_DEVIATION = 120
_SLOPE = log(10) / TENFOLD


@dataclass(frozen=True)
class Rating:
    """What is known of a player's skill in one seat."""

    mean: Annotated[float, msgspec.Meta(ge=-(10**5), le=10**5)] = float(START)
    variance: Annotated[float, msgspec.Meta(gt=0, le=10**12)] = float(_FIRST_DEVIATION**2)
    games: int = 0
    best: int | None = None
    """The highest that it has been since it stopped being provisional."""

    @property
    def points(self) -> int:
        return round(self.mean)

    @property
    def deviation(self) -> int:
        return round(sqrt(self.variance))

    @property
    def provisional(self) -> bool:
        return self.deviation > _SETTLED_DEVIATION

    def after(self, par: int, *, won: bool) -> Rating:
        """The rating after a game that would have been even at `par`."""
        expected = chance(self.mean, par)
        variance = 1 / (1 / (self.variance + _DRIFT**2) + _SLOPE**2 * expected * (1 - expected))
        mean = self.mean + _SLOPE * variance * (won - expected)
        new = Rating(mean, variance, self.games + 1, self.best)
        return (
            new if new.provisional else replace(new, best=max(new.points, self.best or new.points))
        )
