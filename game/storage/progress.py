"""The lessons done, the puzzles solved and the cases won."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import date

from game.storage.formats import Format


@dataclass(frozen=True)
class Progress:
    """Ids of lessons and of graded puzzles, and the dates whose daily puzzle was solved."""

    lessons: frozenset[str] = frozenset()
    puzzles: frozenset[str] = frozenset()
    days: frozenset[date] = frozenset()
    cases: Mapping[str, frozenset[str]] = field(default_factory=dict)
    """The ids of the cases won, oldest first, each with the feats earned in any of its games."""

    def winning(self, case_id: str, feats: frozenset[str]) -> "Progress":
        held = self.cases.get(case_id, frozenset())
        return replace(self, cases={**self.cases, case_id: held | feats})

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


PROGRESS = Format("progress", 3, Progress, max_bytes=256 * 1024)
