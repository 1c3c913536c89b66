"""The puzzles in `assets/puzzles`, which `python -m tools.puzzles` finds and proves."""

import gzip
import tomllib
from dataclasses import dataclass, field
from datetime import date
from enum import StrEnum
from functools import cache, cached_property, lru_cache
from importlib.resources import files

from engine import Game, Phrase, Seat, Unreadable, read_record
from engine.formats.deckfile import SHIPPED

VERSION = 1
GRADES = (1, 2, 3)
DAILY = "daily.toml.gz"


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


def read_puzzles(text: str) -> tuple[Puzzle, ...]:
    """The puzzles in a file's text. No record is replayed until its game is asked for."""
    return tuple(
        Puzzle(**entry | {"kind": Task(entry["kind"]), "seat": Seat(entry["seat"])})
        for entry in tomllib.loads(text)["puzzle"]
    )


@cache
def load_puzzles(deck: str = "classic") -> tuple[Puzzle, ...]:
    """The graded puzzles on one of our decks, the easiest first."""
    return read_puzzles(files("assets").joinpath("puzzles", f"{deck}.toml").read_text("utf-8"))


def load_graded() -> tuple[Puzzle, ...]:
    """The graded puzzles of every deck."""
    return tuple(puzzle for deck in SHIPPED for puzzle in load_puzzles(deck))


@cache
def load_daily_stock() -> tuple[Puzzle, ...]:
    """Whole weeks of puzzles, from a Monday."""
    return read_puzzles(_daily_text())


def _daily_text() -> str:
    return gzip.decompress(files("assets").joinpath("puzzles", DAILY).read_bytes()).decode()


@lru_cache(maxsize=8)
def daily_puzzle(day: date) -> Puzzle:
    """The puzzle that everybody gets on a date."""
    # The title asks for today's, and parsing them all would delay its first frame.
    _, *stock = _daily_text().split("[[puzzle]]")
    # The first day of the calendar was a Monday.
    return read_puzzles("[[puzzle]]" + stock[(day - date.min).days % len(stock)])[0]


def puzzle_by_id(puzzle_id: str) -> Puzzle:
    """A graded puzzle or a daily one."""
    return {puzzle.id: puzzle for puzzle in load_graded() + load_daily_stock()}[puzzle_id]
