"""What lies under the cards: the cloth, empty cells, and the shading of reach."""

from collections.abc import Iterable

from pygame import Surface

from engine import Table
from game.look import art, palette, shapes
from game.look.cache import cached
from game.look.metrics import Metrics
from game.table.layout import CARD, CELL, Layout

_WIDTH = 1440
"""Drawn this wide, the art's runner just holds the board."""


def picture(layout: Layout, size: tuple[int, int], *, night: bool) -> Surface:
    """The bare table."""
    return art.cloth(
        "night" if night else "day", size, layout.metrics.px(_WIDTH), layout.board.centerx
    )


def mark_empty_cells(surface: Surface, layout: Layout, table: Table) -> None:
    """Mark the cells that a draft has yet to fill."""
    metrics = layout.metrics
    for cell, card in enumerate(table.board):
        if card is None:
            hollow = shapes.wash(metrics.size(*CARD), metrics.px(12), palette.INK, 0.2)
            surface.blit(hollow, layout.card(cell))


def shade(surface: Surface, layout: Layout, cells: Iterable[int]) -> None:
    """Shade the cells that the card pointed at reaches."""
    for cell in sorted(cells):
        art.stamp(surface, _shading(layout.metrics), layout.centre(cell))


@cached(1)
def _shading(metrics: Metrics) -> Surface:
    size = metrics.size(CELL[0] - 4, CELL[1] - 2)
    return shapes.box(size, metrics.px(16), palette.REACH, palette.INK, metrics.line(2))
