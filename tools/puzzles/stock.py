"""Grades what was found, and deals it out to the graded collection and the days of the week."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from random import Random
from typing import NamedTuple

from engine.coach import Puzzle
from engine.coach.puzzles import GRADES, VERSION
from tools.puzzles.proving import Find
from tools.puzzles.search import Sort

WEEK = (
    *(Sort.NAMING, Sort.ALPHA, Sort.NAMING, Sort.INVESTIGATOR),
    *(Sort.NAMING, Sort.ALPHA, Sort.NAMING),
)
"""From Monday. A sort gets harder each time that it comes round."""


class Stock(NamedTuple):
    graded: list[Puzzle]
    daily: list[Puzzle]


def needed(weeks: int, per_grade: int) -> dict[Sort, int]:
    """With `per_grade` graded puzzles of each sort in a grade."""
    return {sort: per_grade * len(GRADES) + weeks * WEEK.count(sort) for sort in Sort}


def deal(finds: Mapping[Sort, Sequence[Find]], weeks: int, per_grade: int) -> Stock:
    """A puzzle's grade is the third of its sort into which its difficulty falls."""
    graded, left = [], {}
    for sort in Sort:
        ranked = sorted(finds[sort], key=lambda find: find.difficulty)
        puzzles = [
            replace(find.puzzle, grade=GRADES[len(GRADES) * rank // len(ranked)])
            for rank, find in enumerate(ranked)
        ]
        for grade in GRADES:
            third = [puzzle for puzzle in puzzles if puzzle.grade == grade]
            graded += [third[at * len(third) // per_grade] for at in range(per_grade)]
        left[sort] = [puzzle for puzzle in puzzles if puzzle not in graded]

    weekdays = []
    for weekday, sort in enumerate(WEEK):
        easiest, left[sort] = left[sort][:weeks], left[sort][weeks:]
        weekdays.append(Random(weekday).sample(easiest, weeks))
    daily = [puzzle for week in zip(*weekdays, strict=True) for puzzle in week]
    return Stock(sorted(graded, key=lambda puzzle: puzzle.grade), daily)


def as_toml(puzzles: Sequence[Puzzle]) -> str:
    entries = [
        f'[[puzzle]]\nid = "{puzzle.id}"\nkind = "{puzzle.kind}"\ngrade = {puzzle.grade}\n'
        f'seat = "{puzzle.seat}"\nturns = {puzzle.turns}\nrecord = """\n{puzzle.record}"""\n'
        for puzzle in puzzles
    ]
    return "\n".join([f"# Written by python -m tools.puzzles.\nversion = {VERSION}\n", *entries])
