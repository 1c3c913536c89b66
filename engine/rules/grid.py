"""The 3x3 grid and the shapes of reach. Cells count from 0, row by row from the top left."""

from enum import StrEnum
from functools import lru_cache
from itertools import product

CELLS = range(9)
CELL_NAMES = tuple(column + row for row in "123" for column in "abc")

Reach = frozenset[tuple[int, int]]
"""The (right, down) offsets that a card can attack."""

OFFSETS: Reach = frozenset(product(range(-2, 3), range(-2, 3))) - {(0, 0)}

NAMED_REACHES: dict[str, Reach] = {
    "ring": frozenset((x, y) for x, y in OFFSETS if max(abs(x), abs(y)) == 1),
    "far": frozenset((x, y) for x, y in OFFSETS if max(abs(x), abs(y)) == 2),
    "lines": frozenset((x, y) for x, y in OFFSETS if x == 0 or y == 0),
    "slant": frozenset((x, y) for x, y in OFFSETS if x != 0 and y != 0),
    "star": frozenset((x, y) for x, y in OFFSETS if x == 0 or y == 0 or abs(x) == abs(y)),
}
ADJACENT: Reach = NAMED_REACHES["ring"] & NAMED_REACHES["lines"]
"""The four neighbours. It has no word in the notation, and is written as a pattern."""


class Line(StrEnum):
    """A column, from the left, or a row, from the top."""

    LEFT = "a"
    MIDDLE_COLUMN = "b"
    RIGHT = "c"
    TOP = "1"
    MIDDLE_ROW = "2"
    BOTTOM = "3"

    @property
    def is_row(self) -> bool:
        return self.isdigit()

    @property
    def cells(self) -> tuple[int, ...]:
        return tuple(cell for cell in CELLS if self in CELL_NAMES[cell])


def offset(origin: int, cell: int) -> tuple[int, int]:
    """How far right and down `cell` lies from `origin`."""
    return cell % 3 - origin % 3, cell // 3 - origin // 3


def adjacent(one: int, other: int) -> bool:
    """Whether two cells share a side."""
    right, down = offset(one, other)
    return abs(right) + abs(down) == 1


def touching(one: int, other: int) -> bool:
    """Whether two cells share a side or a corner."""
    return offset(one, other) in NAMED_REACHES["ring"]


@lru_cache(maxsize=1024)
def cells_in_reach(reach: Reach, origin: int) -> frozenset[int]:
    """The cells that a card standing on `origin` can attack.

    >>> sorted(CELL_NAMES[cell] for cell in cells_in_reach(NAMED_REACHES["ring"], 0))
    ['a2', 'b1', 'b2']
    """
    return frozenset(cell for cell in CELLS if offset(origin, cell) in reach)


def reach_name(reach: Reach) -> str | None:
    """The name of a reach, or None for a drawn one that has none."""
    return next((name for name, shape in NAMED_REACHES.items() if shape == reach), None)
