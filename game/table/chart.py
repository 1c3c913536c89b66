"""The review's chart: each side's chances, and the shrinking list of suspects."""

from collections.abc import Sequence
from typing import NamedTuple

from pygame import Surface

from engine import PAIRS
from game.look import palette, shapes
from game.look.cache import cached
from game.look.pen import Pen


class Course(NamedTuple):
    """A game's course, with one entry for each position."""

    suspects: tuple[int, ...]
    chances: tuple[float, ...] = ()
    """The Alpha's; empty until they are known."""
    tricks: tuple[int, ...] = ()
    """The numbers of the actions to flag."""


@cached(2)
def chart(pen: Pen, course: Course, size: tuple[int, int]) -> Surface:
    """The Alpha's chances hang from the top in red, and the Investigator's rise in yellow."""
    width, height = size
    step = width / max(1, len(course.suspects) - 1)

    def line(values: Sequence[float]) -> str:
        return " ".join(f"{at * step:.1f},{value * height:.1f}" for at, value in enumerate(values))

    body = f'<rect width="{width}" height="{height}" fill="{palette.PANEL_LIGHT}"/>'
    if course.chances:
        for colour, edge in (("#8f2a30", 0), ("#b8922c", height)):
            points = f"0,{edge} {line(course.chances)} {width},{edge}"
            body += f'<polygon points="{points}" fill="{colour}"/>'
        body += f'<path d="M0 {height / 2}H{width}" stroke="{palette.INK}" stroke-opacity=".5"/>'
    remaining = line([1 - 0.94 * count / len(PAIRS) for count in course.suspects])
    for colour, thickness in ((palette.INK, 5 * pen.scale), (palette.TEXT, 2.5 * pen.scale)):
        paint = f'fill="none" stroke="{colour}" stroke-width="{thickness}" stroke-linejoin="round"'
        body += f'<polyline points="{remaining}" {paint}/>'
    arm = 7 * pen.scale
    for number in course.tricks:
        peak = f"M{number * step} {height - 2 * arm}l{arm} {2 * arm}h-{2 * arm}z"
        body += f'<path d="{peak}" fill="{palette.TEXT}" stroke="{palette.INK}"/>'
    return shapes.drawing(size, body)
