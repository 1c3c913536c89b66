"""A card's reach as a small map of the board, seen from where the card stands."""

from pygame import Surface

from engine import Card, Table
from engine.rules.grid import CELLS
from game.look import palette, shapes
from game.look.cache import cached

_OUT_OF_REACH = "#3b3452"
_STEP = 0.29


def of_card(table: Table, card: Card, size: int) -> Surface:
    """The map on a living card, with the omens' cells marked."""
    omens = frozenset(map(table.cell, table.omens - table.dead))
    return picture(table.cell(card), table.reach(card), omens, size)


@cached(24)
def picture(own: int, reach: frozenset[int], omens: frozenset[int], size: int) -> Surface:
    """Orange cells are in reach. The white diamond is the card, and a violet dot an omen."""
    # In layers, since a new omen changes all nine maps in one frame.
    whole = _bare(own, reach, size).copy()
    for cell in omens - {own}:
        whole.blit(_omen(cell, size))
    return whole


def _middle(cell: int, size: int) -> tuple[float, float]:
    return size * (0.5 + (cell % 3 - 1) * _STEP), size * (0.5 + (cell // 3 - 1) * _STEP)


@cached(24)
def _bare(own: int, reach: frozenset[int], size: int) -> Surface:
    rim = f'fill="{palette.INK}" stroke="{palette.PAPER}" stroke-width="{size / 32}"'
    body = shapes.rounded((size, size), size / 64, size / 9, rim)
    step = size * _STEP
    for cell in CELLS:
        (x, y), half = _middle(cell, size), step * 0.44
        if cell == own:
            body += f'<path d="M{x} {y - half}L{x + half} {y}L{x} {y + half}L{x - half} {y}z" '
            body += 'fill="#fff"/>'
            continue
        fill = palette.REACH if cell in reach else _OUT_OF_REACH
        body += f'<rect x="{x - half}" y="{y - half}" width="{2 * half}" height="{2 * half}" '
        body += f'rx="{step / 8}" fill="{fill}"/>'
    return shapes.drawing((size, size), body)


@cached(4)
def _omen(cell: int, size: int) -> Surface:
    (x, y), step = _middle(cell, size), size * _STEP
    paint = f'fill="{palette.OMEN}" stroke="{palette.INK}" stroke-width="{step / 10}"'
    return shapes.drawing((size, size), f'<circle cx="{x}" cy="{y}" r="{step * 0.26}" {paint}/>')
