"""Where everything on the table goes, for a window of any size."""

from dataclasses import dataclass

from pygame import Rect, Vector2

from engine import Seat
from game.look.cache import cached
from game.look.metrics import Metrics

CARD = (216, 236)
CELL = (244, 254)

_HEIGHT = 900
# The side columns take whatever width the window has, between these.
_NARROWEST, _WIDEST = 1530, 1950
_MARGIN, _BESIDE_BOARD = 10, 24
_TOKEN, _TOKEN_PITCH = 40, 46


def design_scale(size: tuple[int, int]) -> float:
    """How many pixels a unit of the design takes in this window."""
    return min(size[0] / _NARROWEST, size[1] / _HEIGHT)


@dataclass(frozen=True)
class Layout:
    """Rectangles in pixels: the players and the log, the board, and the notebook."""

    metrics: Metrics
    board: Rect
    tracker: Rect
    prompt: Rect
    trays: dict[Seat, Rect]
    supply: Rect
    log: Rect
    notebook: Rect
    detail: Rect
    """A card's full text. It lies over the oldest lines of the log, as far down as it needs."""
    tools: list[Rect]
    """The rows that the corner's buttons share."""

    @property
    def stage(self) -> Rect:
        """All of the table that shows between the side columns, and over the prompt."""
        wide = self.board.inflate(self.metrics.px(2 * _BESIDE_BOARD), 0)
        return Rect(wide.left, 0, wide.width, self.prompt.top)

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
        """A place for a rest marker or a token in a tray or, with no owner, in the supply."""
        area, top = (self.trays[owner], 40) if owner else (self.supply, 3)
        return self.metrics.within(
            area, left=82 + _TOKEN_PITCH * index, width=_TOKEN, top=top, height=_TOKEN
        )


@cached(2)
def layout_for(metrics: Metrics, size: tuple[int, int]) -> Layout:
    """The three columns, as wide as this window allows."""
    # While the window is being resized, the scale is still that of its last size.
    width = max(_NARROWEST, min(size[0] / metrics.scale, _WIDEST))
    frame = metrics.rect(0, 0, width, _HEIGHT).move_to(center=(size[0] // 2, size[1] // 2))

    def at(x: float, y: float, width: float, height: float) -> Rect:
        return metrics.within(frame, left=x, width=width, top=y, height=height)

    board_width = 3 * CELL[0]
    board = (width - board_width) / 2
    side = board - _BESIDE_BOARD - _MARGIN
    right = width - _MARGIN - side
    return Layout(
        metrics,
        board=at(board, 48, board_width, 3 * CELL[1]),
        tracker=at(board - 14, 4, board_width + 28, 38),
        prompt=at(_MARGIN, 813, right - 2 * _MARGIN, 83),
        trays={
            Seat.ALPHA: at(_MARGIN, 6, side, 212),
            Seat.INVESTIGATOR: at(_MARGIN, 274, side, 124),
        },
        supply=at(_MARGIN, 223, side, 46),
        log=at(_MARGIN, 405, side, 401),
        notebook=at(right, 6, side, 800),
        detail=at(_MARGIN, 405, side, 401),
        tools=[at(right, 813, side, 40), at(right, 856, side, 40)],
    )
