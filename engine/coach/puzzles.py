"""The puzzles in `assets/puzzles`, which `python -m tools.puzzles` finds and proves."""

import tomllib
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cache, cached_property
from importlib.resources import files

from engine import Game, Phrase, Seat, Unreadable, read_record

VERSION = 1


class Task(StrEnum):
    """The kinds of puzzle."""

    NAME_THE_WOLVES = "name_the_wolves"
    WIN_BY_FORCE = "win_by_force"


@dataclass(frozen=True)
class Puzzle:
    """A position, with its history, and what to do there."""

    id: str
    kind: Task
    grade: int
    """From 1, the easiest, to 3."""
    seat: Seat
    turns: int
    """How many of the solver's own turns a win may take, this one included; 0 for naming."""
    record: str = field(repr=False)

    @cached_property
    def game(self) -> Game:
        """Where it starts. For an Investigator who must win, the wolves are only stand-ins."""
        game = read_record(self.record).game
        if not isinstance(game, Game):
            raise Unreadable("record.not_full")
        return game

    @property
    def last_turn(self) -> int:
        """The `Table.turn` by the end of which the game must be won."""
        return self.game.table.turn + 2 * (self.turns - 1)

    @property
    def goal(self) -> Phrase:
        """The task, in a sentence."""
        if self.kind is Task.NAME_THE_WOLVES:
            return Phrase("puzzle_goal.name")
        return Phrase(f"puzzle_goal.{self.seat}", count=self.turns)


@cache
def load_puzzles() -> tuple[Puzzle, ...]:
    """Every puzzle, the easiest first."""
    text = (files("assets") / "puzzles" / "puzzles.toml").read_text(encoding="utf-8")
    return tuple(
        Puzzle(**entry | {"kind": Task(entry["kind"]), "seat": Seat(entry["seat"])})
        for entry in tomllib.loads(text)["puzzle"]
    )
