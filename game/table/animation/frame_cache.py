"""What the table keeps between frames: a canvas by day, one by night, and a clip's background."""

from collections.abc import Callable, Sequence

from pygame import Surface

from game.look.canvas import Canvas, Recorder, Stroke
from game.table.board.board import Board


class FrameCache:
    """Puts the table's frames in the window, painting only what has changed since the last."""

    def __init__(self, cloths: Sequence[Surface]) -> None:
        self.cloths = cloths
        """The bare table by day and by night."""
        self._canvases = [Canvas(cloth) for cloth in cloths]
        self._subject: object = None
        self._night: bool | None = None
        self._background: list[Stroke] = []
        self._fading: list[Stroke] = []

    def draw_at_rest(self, surface: Surface, frame: Recorder, *, night: bool) -> None:
        """Draw a frame that was recorded whole. The next clip then follows no other."""
        self._subject = self._night = None
        surface.blit(self._paint(frame.strokes, night))

    def draw_clip(
        self, surface: Surface, board: Board, subject: object, paint: Callable[[Surface], None]
    ) -> None:
        """Draw a board over a background, which is painted once for each `subject`.

        At dawn and dusk, the last clip's background fades out with its light.
        """
        night, first = board.table.turn % 2 == 1, subject != self._subject
        if first:
            paint(background := Recorder(surface.size))
            self._fading = background.strokes if self._night in (None, night) else self._background
            self._subject, self._night, self._background = subject, night, background.strokes
        board.draw(cards := Recorder(surface.size))
        opacity = round(255 * (board.night if night else 1 - board.night))
        if opacity < 255:
            surface.blit(self._paint(self._fading + cards.strokes, not night))
        # A light that does not show yet can wait: a clip's first frame has enough to do.
        if opacity or not first:
            now = self._paint(self._background + cards.strokes, night)
            # Blending at full strength takes SDL ten times as long as at any other.
            now.set_alpha(opacity if opacity < 255 else None)
            surface.blit(now)
            now.set_alpha(None)

    def _paint(self, strokes: list[Stroke], night: bool) -> Surface:
        if not (other := self._canvases[not night]).strokes:
            other.paint(strokes)  # Or the first dawn would have to paint all of it.
        return self._canvases[night].paint(strokes)
