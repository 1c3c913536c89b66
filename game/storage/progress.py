"""The lessons done and the puzzles solved."""

from dataclasses import dataclass
from datetime import date

from game.storage.formats import Format


@dataclass(frozen=True)
class Progress:
    """Ids of lessons and of graded puzzles, and the dates whose daily puzzle was solved."""

    lessons: frozenset[str] = frozenset()
    puzzles: frozenset[str] = frozenset()
    days: frozenset[date] = frozenset()

    def streak(self, today: date) -> int:
        """How many days in a row are solved. Today's puzzle breaks nothing until the day is out."""
        runs = self._runs()
        return runs.get(today.toordinal()) or runs.get(today.toordinal() - 1, 0)

    @property
    def best_streak(self) -> int:
        return max(self._runs().values(), default=0)

    def _runs(self) -> dict[int, int]:
        """For each solved day, how many in a row end with it."""
        runs: dict[int, int] = {}
        for day in sorted(map(date.toordinal, self.days)):
            runs[day] = runs.get(day - 1, 0) + 1
        return runs


PROGRESS = Format("progress", 2, Progress, max_bytes=256 * 1024)
