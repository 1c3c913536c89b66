"""The score between two people, over all their games at this screen."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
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
    games: Counter[Win]
    last_met: datetime

    def wins(self, name: str, *seats: Seat) -> int:
        """One person's wins: in these seats, or in both."""
        return sum(self.games[Win(name, seat)] for seat in seats or Seat)


def rivalries(statistics: Statistics) -> dict[frozenset[str], Rivalry]:
    """Every two who have met, by `Meeting.people`. Those who met last come first."""
    by_people = defaultdict(list)
    for _, meeting in statistics.newest_meetings():
        by_people[meeting.people].append(meeting)
    return {people: _rivalry(meetings) for people, meetings in by_people.items()}


def _rivalry(meetings: Sequence[Meeting]) -> Rivalry:
    spelling = {person(name): name for name in map(meetings[0].name, Seat)}
    games: Counter[Win] = Counter()
    for each in meetings:
        games[Win(spelling[person(each.name(each.winner))], each.winner)] += each.times
    rivalry = Rivalry((), games, meetings[0].at)
    names = sorted(spelling.values(), key=lambda name: (-rivalry.wins(name), name))
    return replace(rivalry, names=tuple(names))
