"""The player's rating in a seat. It is never stored, but follows from the results."""

from dataclasses import dataclass
from math import log, sqrt

from engine import Seat
from engine.ai.ratings import FIRST_RELEASE, TENFOLD, chance, par
from game.storage.statistics import Result, Statistics

START = 800
"""A newcomer's rating."""

# Standard deviations: of what is known of a newcomer, and of how far skill moves in a game.
_FIRST_DOUBT, _DRIFT = 220, 20
_SETTLED_DOUBT = 120
_SLOPE = log(10) / TENFOLD


@dataclass(frozen=True)
class Rated:
    """A game, and the rating after it."""

    game_id: str
    result: Result
    rating: int
    change: int
    doubt: int
    """The rating's standard deviation."""

    @property
    def provisional(self) -> bool:
        return self.doubt > _SETTLED_DOUBT


def rated_games(statistics: Statistics, seat: Seat) -> list[Rated]:
    """The unaided games on our decks, oldest first. Each is one step of Glicko's method."""
    games: list[Rated] = []
    rating, variance = float(START), float(_FIRST_DOUBT**2)
    for game_id, result in reversed(list(statistics.results.items())):
        if result.seat is not seat or result.assisted or not result.deck:
            continue
        even = par(FIRST_RELEASE, seat, result.level) if result.par is None else result.par
        expected, before = chance(rating, even), round(rating)
        variance = 1 / (1 / (variance + _DRIFT**2) + _SLOPE**2 * expected * (1 - expected))
        rating += _SLOPE * variance * (result.won - expected)
        after = round(rating)
        games.append(Rated(game_id, result, after, after - before, round(sqrt(variance))))
    return games
