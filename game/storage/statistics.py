"""How the player has fared against the AI."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from engine import Seat
from engine.ai import Level
from game.session.session import Session
from game.storage.formats import Format


class Tally(NamedTuple):
    won: int
    played: int


@dataclass(frozen=True)
class Result:
    """One finished solo game, from the person's side."""

    seat: Seat
    level: Level
    won: bool
    assisted: bool
    """Played with hints, or as practice."""


@dataclass(frozen=True)
class Statistics:
    """Results by the id of their game, so that none is counted twice."""

    results: Mapping[str, Result] = field(default_factory=dict)

    def tally(self, seat: Seat, level: Level, *, assisted: bool = False) -> Tally:
        """The games in one seat against one level: the unaided ones, or the others."""
        results = list(self.results.values())
        won = results.count(Result(seat, level, won=True, assisted=assisted))
        return Tally(won, won + results.count(Result(seat, level, won=False, assisted=assisted)))

    def counting(self, game_id: str, result: Result) -> "Statistics":
        """With one more game. A game's first result stands."""
        return Statistics({game_id: result, **self.results})


def solo_result(session: Session) -> Result | None:
    """None unless a person has finished a game against the AI."""
    outcome = session.game.outcome
    for seat in session.people:
        if outcome and (level := session.players[seat.opponent].level):
            return Result(seat, level, outcome.winner is seat, session.hinted or session.practice)
    return None


STATISTICS = Format("statistics", 1, Statistics, max_bytes=8 * 1024 * 1024)
