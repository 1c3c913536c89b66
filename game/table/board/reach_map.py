"""A card's reach as a small map of the board, seen from where the card stands."""

from pygame import Surface

from engine import Card, Table
from engine.rules.grid import CELLS
from game.look import palette, shapes
from game.look.cache import cached

_OUT_OF_REACH = "#3b3452"


def of_card(table: Table, card: Card, size: int) -> Surface:
    """The map on a living card, with the omens' cells marked."""
    omens = frozenset(map(table.cell, table.omens - table.dead))
    return picture(table.cell(card), table.reach(card), omens, size)


@cached(48)
def picture(own: int, reach: frozenset[int], omens: frozenset[int], size: int) -> Surface:
    """Orange cells are in reach. The white diamond is the card, and a violet dot an omen."""
    rim = f'fill="{palette.INK}" stroke="{palette.PAPER}" stroke-width="{size / 32}"'
    body = shapes.rounded((size, size), size / 64, size / 9, rim)
    step = size * 0.29
    for cell in CELLS:
        x, y = (size / 2 + (along - 1) * step for along in (cell % 3, cell // 3))
        half = step * 0.44
        if cell == own:
            body += f'<path d="M{x} {y - half}L{x + half} {y}L{x} {y + half}L{x - half} {y}z" '
            body += 'fill="#fff"/>'
            continue
        fill = palette.REACH if cell in reach else _OUT_OF_REACH
        body += f'<rect x="{x - half}" y="{y - half}" width="{2 * half}" height="{2 * half}" '
        body += f'rx="{step / 8}" fill="{fill}"/>'
        if cell in omens:
            body += f'<circle cx="{x}" cy="{y}" r="{step * 0.26}" fill="{palette.OMEN}" '
            body += f'stroke="{palette.INK}" stroke-width="{step / 10}"/>'
    return shapes.drawing((size, size), body)
