"""Plays games until enough puzzles of each sort have been found."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import Executor
from enum import StrEnum
from functools import partial
from itertools import starmap
from random import Random

from engine import Deck, Game
from tools.puzzles import positions
from tools.puzzles.proving import Find, forcing_puzzle, naming_puzzle

# Of a sort, at most this share may have one outline.
_MOST_ALIKE = 0.5
# How many games are played before it is counted again which sorts are still missing.
_BATCH = 16


class PuzzleSort(StrEnum):
    NAMING = "naming"
    ALPHA = "alpha"
    INVESTIGATOR = "investigator"


def search(
    deck: Deck, wanted: Mapping[PuzzleSort, int], seeds: range, executor: Executor
) -> Iterator[tuple[PuzzleSort, Find]]:
    """At most one puzzle of each sort from a game. It stops short if the seeds run out."""
    missing, outlines = Counter(wanted), Counter[tuple[str, ...]]()
    for start in range(0, len(seeds), _BATCH):
        if not (sorts := list(+missing)):
            return
        for finds in executor.map(partial(finds_in, deck, sorts), seeds[start : start + _BATCH]):
            for sort, find in finds.items():
                if missing[sort] and outlines[find.outline] < _MOST_ALIKE * wanted[sort]:
                    outlines[find.outline] += 1
                    missing[sort] -= 1
                    yield sort, find


def finds_in(deck: Deck, sorts: Sequence[PuzzleSort], seed: int) -> dict[PuzzleSort, Find]:
    """The first puzzle of each sort that one game gives, if any."""
    only_stories = set(sorts) == {PuzzleSort.NAMING}
    longest = positions.LONGEST_STORY_TO_READ if only_stories else positions.LONGEST_STORY
    games, finds = positions.self_play(deck, seed, longest), dict[PuzzleSort, Find]()
    for sort in sorted(sorts, key=lambda sort: sort is PuzzleSort.NAMING):
        # The other puzzles show the wolves, and so would give away a story from the same game.
        if sort is PuzzleSort.NAMING and finds:
            break
        if find := next(filter(None, _attempts(sort, games, Random(f"{sort} {seed}"))), None):
            finds[sort] = find
    return finds


def _attempts(sort: PuzzleSort, games: Sequence[Game], random: Random) -> Iterator[Find | None]:
    if sort is PuzzleSort.NAMING:
        return map(naming_puzzle, positions.stories(games))
    chances = (
        positions.alphas_chances if sort is PuzzleSort.ALPHA else positions.investigators_chances
    )
    return starmap(forcing_puzzle, chances(games, random))
