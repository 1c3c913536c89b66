"""The player's rating in a seat, game by game, as it follows from the results."""

from dataclasses import dataclass

from engine import Seat
from game.storage.glicko import Rating
from game.storage.statistics import Result, Statistics


@dataclass(frozen=True)
class Rated:
    """A game, and the rating after it."""

    game_id: str
    result: Result
    rating: Rating
    change: int


def rated_games(statistics: Statistics, seat: Seat) -> list[Rated]:
    """The rated games that are still listed one by one, oldest first."""
    games, rating = [], statistics.summed(seat).rating
    for game_id, result in reversed(list(statistics.results.items())):
        if result.seat is seat and result.rated:
            before, rating = rating, result.applied_to(rating)
            games.append(Rated(game_id, result, rating, rating.points - before.points))
    return games
