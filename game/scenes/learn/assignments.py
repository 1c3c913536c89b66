"""A puzzle as it is set: what it is called, what solving it earns, and what comes next."""

from __future__ import annotations

from dataclasses import dataclass, replace
from datetime import date

from engine import Phrase
from engine.coach import Puzzle
from engine.coach.puzzles import daily_puzzle
from game.scenes.menus import daily
from game.scenes.menus.daily import title_on
from game.storage import Storage


@dataclass(frozen=True)
class Graded:
    """One of a numbered collection."""

    collection: tuple[Puzzle, ...]
    index: int

    @property
    def puzzle(self) -> Puzzle:
        return self.collection[self.index]

    @property
    def title(self) -> Phrase:
        grade = Phrase(f"puzzles.grade{self.puzzle.grade}")
        return Phrase("puzzles.title", number=self.index + 1, grade=grade)

    @property
    def following(self) -> Graded | None:
        last = self.index + 1 == len(self.collection)
        return None if last else replace(self, index=self.index + 1)

    def credit(self, storage: Storage) -> None:
        """Note that it is solved. Raises `Problem`."""
        storage.solve_puzzle(self.puzzle.id)

    def praise(self, storage: Storage) -> Phrase | None:
        """What to say besides "Solved!"."""
        return None


@dataclass(frozen=True)
class Daily:
    """The puzzle of a date. Begun before midnight and solved after, it counts for that date."""

    day: date
    following = None

    @property
    def puzzle(self) -> Puzzle:
        return daily_puzzle(self.day)

    @property
    def title(self) -> Phrase:
        return title_on(self.day)

    def credit(self, storage: Storage) -> None:
        storage.solve_daily_puzzle(self.day)

    def praise(self, storage: Storage) -> Phrase:
        progress, today = storage.progress(), daily.today()
        if today not in progress.days:
            return Phrase("puzzle_goal.day_over")
        return Phrase("daily.praise", count=progress.streak(today))


Assignment = Graded | Daily
