"""What lies under the cards: the cloth, empty cells, and the shading of reach."""

from collections.abc import Iterable

from pygame import BLEND_RGBA_MULT, Surface

from engine import Table
from game.look import art, palette, shapes
from game.look.cache import cached
from game.look.metrics import Metrics
from game.table.layout import CARD, CELL, Layout


def picture(layout: Layout, size: tuple[int, int], *, night: bool) -> Surface:
    """The bare table."""
    return art.cloth(
        "night" if night else "day", size, layout.metrics.px(1604), layout.board.centerx
    )


def mark_empty_cells(surface: Surface, layout: Layout, table: Table) -> None:
    """Mark the cells that a draft has yet to fill."""
    metrics = layout.metrics
    for cell, card in enumerate(table.board):
        if card is None:
            hollow = shapes.wash(metrics.size(*CARD), metrics.px(12), palette.INK, 0.2)
            surface.blit(hollow, layout.card(cell))


def shade(surface: Surface, layout: Layout, cells: Iterable[int], *, hatched: bool) -> None:
    """Shade cells: hatched for the wolves' reach, and outlined for one card's."""
    for cell in sorted(cells):
        art.stamp(surface, _shading(layout.metrics, hatched), layout.centre(cell))


@cached(2)
def _shading(metrics: Metrics, hatched: bool) -> Surface:
    size = width, height = metrics.size(CELL[0] - 8, CELL[1] - 4)
    if hatched:
        starts = range(-height, width, metrics.px(30))
        lines = "".join(f"M{x} {height}l{height} -{height}" for x in starts)
        fill = f'<rect width="{width}" height="{height}" fill="{palette.RED}" fill-opacity=".3"/>'
        stroke = f'stroke="{palette.RED}" stroke-opacity=".4" stroke-width="{7 * metrics.scale}"'
        hatching = shapes.drawing(size, f'{fill}<path d="{lines}" {stroke}/>')
        hatching.blit(shapes.box(size, metrics.px(14), "#ffffff"), special_flags=BLEND_RGBA_MULT)
        return hatching
    paint = (
        f'fill="{palette.REACH}" fill-opacity=".75" stroke="{palette.INK}" '
        f'stroke-width="{2.5 * metrics.scale}"'
    )
    return shapes.drawing(size, shapes.rounded(size, 2 * metrics.scale, metrics.px(14), paint))
