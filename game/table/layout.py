"""Where everything on the table goes, for a window of any size."""

from dataclasses import dataclass

from pygame import Rect, Vector2

from engine import Seat
from game.look.cache import cached
from game.look.metrics import Metrics, columns

CARD = (216, 236)
CELL = (272, 254)

_WIDE = 1600
_COMPACT = 1530
_HEIGHT = 900
# Below this, three columns cannot hold their text at the smallest size allowed.
_LEAST_WIDE_SCALE = 0.79


def design_scale(size: tuple[int, int], density: float) -> float:
    """How many pixels a unit of the design takes in this window."""
    wide = min(size[0] / _WIDE, size[1] / _HEIGHT)
    if wide >= _LEAST_WIDE_SCALE * density:
        return wide
    return min(size[0] / _COMPACT, size[1] / _HEIGHT)


@dataclass(frozen=True)
class Layout:
    """Rectangles in pixels. In a compact layout the side panels share one, under `tabs`."""

    metrics: Metrics
    board: Rect
    tracker: Rect
    prompt: Rect
    trays: dict[Seat, Rect]
    supply: Rect
    log: Rect
    notebook: Rect
    village: Rect
    detail: Rect
    """A card's full text. It covers no line of the log, nor the notebook."""
    tools: list[Rect]
    """The rows that the corner's buttons share."""
    tabs: Rect | None = None

    def cell(self, index: int) -> Rect:
        """A ninth of the board."""
        size = self.metrics.size(*CELL)
        return Rect(
            self.board.left + index % 3 * size[0], self.board.top + index // 3 * size[1], *size
        )

    def centre(self, index: int) -> Vector2:
        """The middle of a cell."""
        return Vector2(self.cell(index).center)

    def card(self, index: int) -> Rect:
        """The card in a cell."""
        return Rect((0, 0), self.metrics.size(*CARD)).move_to(center=self.cell(index).center)

    def slot(self, owner: Seat | None, index: int) -> Rect:
        """A place in a tray: 0 and 1 for rest markers, 2 and 3 for the Pipe and the Badge.

        With no owner, the Pipe's or the Badge's place in the supply.
        """
        if owner is None:
            size = self.metrics.px(46)
            centre = self.supply.right - self.metrics.px(34 + (3 - index) * 54), self.supply.centery
        else:
            size = self.metrics.px(48 if self.tabs else 56)
            row = self.metrics.within(self.trays[owner], 10, -58 if self.tabs else -67, -10, 56)
            centre = columns(row, 4, 0)[index].center
        return Rect(0, 0, size, size).move_to(center=centre)


@cached(2)
def layout_for(metrics: Metrics, size: tuple[int, int]) -> Layout:
    """The wide layout if it is legible, and else the compact one."""
    across = size[0] / metrics.scale
    if metrics.scale >= _LEAST_WIDE_SCALE * metrics.density and across >= _WIDE - 1:
        return _wide(metrics, _frame(metrics, size, _WIDE))
    return _compact(metrics, _frame(metrics, size, min(across, 1560)))


def _frame(metrics: Metrics, size: tuple[int, int], width: float) -> Rect:
    return metrics.rect(0, 0, width, _HEIGHT).move_to(center=(size[0] // 2, size[1] // 2))


def _wide(metrics: Metrics, frame: Rect) -> Layout:
    def at(x: float, y: float, width: float, height: float) -> Rect:
        return metrics.within(frame, x, y, width, height)

    return Layout(
        metrics,
        board=at(392, 48, 816, 762),
        tracker=at(392, 2, 816, 38),
        prompt=at(362, 813, 876, 83),
        trays={Seat.ALPHA: at(20, 16, 324, 166), Seat.INVESTIGATOR: at(20, 718, 324, 166)},
        supply=at(20, 650, 324, 56),
        log=at(20, 194, 324, 444),
        notebook=at(1256, 16, 324, 482),
        village=at(1256, 510, 324, 276),
        detail=at(20, 10, 324, 226),
        tools=[at(1256, 797, 324, 42), at(1256, 845, 324, 42)],
    )


def _compact(metrics: Metrics, frame: Rect) -> Layout:
    side = metrics.within(frame, 870, 8, -12, 798)
    alpha, investigator = columns(metrics.within(side, 0, 0, 0, 134), 2, metrics.px(10))
    panel = metrics.within(side, 0, 206, 0, -56)
    return Layout(
        metrics,
        board=metrics.within(frame, 24, 48, 816, 762),
        tracker=metrics.within(frame, 24, 2, 816, 38),
        prompt=metrics.within(frame, 12, 813, -12, 83),
        trays={Seat.ALPHA: alpha, Seat.INVESTIGATOR: investigator},
        supply=metrics.within(side, -122, 143, 0, 54),
        log=panel,
        notebook=panel,
        village=panel,
        detail=metrics.within(side, 0, 0, 0, 202),
        tools=[metrics.within(side, 0, -46, 0, 0)],
        tabs=metrics.within(side, 0, 148, -130, 46),
    )
