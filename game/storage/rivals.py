"""The score between two people, over all their games at this screen."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from engine import Seat
from game.storage.statistics import Meeting, Statistics, person


class Win(NamedTuple):
    name: str
    seat: Seat


@dataclass(frozen=True)
class Rivalry:
    """Two people's games."""

    names: tuple[str, ...]
    """As they were last typed, the leader's first."""
    games: tuple[Win, ...]
    """Who won each, the newest first."""
    last_met: datetime

    def wins(self, name: str, *seats: Seat) -> int:
        """One person's wins: in these seats, or in both."""
        return sum(self.games.count(Win(name, seat)) for seat in seats or Seat)


def rivalries(statistics: Statistics) -> dict[frozenset[str], Rivalry]:
    """Every two who have met, by `Meeting.people`. Those who met last come first."""
    by_people = defaultdict(list)
    for meeting in sorted(statistics.meetings.values(), key=lambda each: each.at, reverse=True):
        by_people[meeting.people].append(meeting)
    return {people: _rivalry(meetings) for people, meetings in by_people.items()}


def _rivalry(meetings: Sequence[Meeting]) -> Rivalry:
    spelling = {person(name): name for name in map(meetings[0].name, Seat)}
    games = tuple(Win(spelling[person(each.name(each.winner))], each.winner) for each in meetings)
    wins = Counter(game.name for game in games)
    names = sorted(spelling.values(), key=lambda name: (-wins[name], name))
    return Rivalry(tuple(names), games, meetings[0].at)
