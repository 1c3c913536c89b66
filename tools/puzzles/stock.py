"""Grades what was found, and deals it out to the days of the week."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from random import Random

from engine.coach import Puzzle
from engine.coach.puzzles import GRADES, VERSION
from tools.puzzles.proving import Find
from tools.puzzles.search import PuzzleSort

WEEK = (
    *(PuzzleSort.NAMING, PuzzleSort.ALPHA, PuzzleSort.NAMING, PuzzleSort.INVESTIGATOR),
    *(PuzzleSort.NAMING, PuzzleSort.ALPHA, PuzzleSort.NAMING),
)
"""From Monday. A sort gets harder each time that it comes round."""


def needed(weeks: int) -> dict[PuzzleSort, int]:
    return {sort: weeks * WEEK.count(sort) for sort in PuzzleSort}


def deal(finds: Mapping[PuzzleSort, Sequence[Find]], weeks: int) -> list[Puzzle]:
    """A puzzle's grade is the third of its sort into which its difficulty falls."""
    left = {}
    for sort in PuzzleSort:
        ranked = sorted(finds[sort], key=lambda find: find.difficulty)
        left[sort] = [
            replace(find.puzzle, grade=GRADES[len(GRADES) * rank // len(ranked)])
            for rank, find in enumerate(ranked)
        ]

    weekdays = []
    for weekday, sort in enumerate(WEEK):
        easiest, left[sort] = left[sort][:weeks], left[sort][weeks:]
        weekdays.append(Random(weekday).sample(easiest, weeks))
    return [puzzle for week in zip(*weekdays, strict=True) for puzzle in week]


def as_toml(puzzles: Sequence[Puzzle]) -> str:
    entries = [
        f'[[puzzle]]\nid = "{puzzle.id}"\nkind = "{puzzle.kind}"\ngrade = {puzzle.grade}\n'
        f'seat = "{puzzle.seat}"\nturns = {puzzle.turns}\nrecord = """\n{puzzle.record}"""\n'
        for puzzle in puzzles
    ]
    return "\n".join([f"# Written by python -m tools.puzzles.\nversion = {VERSION}\n", *entries])
