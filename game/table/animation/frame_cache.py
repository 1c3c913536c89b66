"""All that stays put during an animation, drawn once for each clip."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from pygame import Surface


class Background(NamedTuple):
    """What to paint for one clip."""

    subject: object
    """Equal for two backgrounds only if they look the same."""
    night: bool
    paint: Callable[[Surface, bool], Iterator[None]]
    """Paints it by night or by day, yielding wherever the rest may wait for another frame."""


class FrameCache:
    """Two pictures: this clip's, and a spare that is first faded from and then made the next's."""

    def __init__(self) -> None:
        self._pictures: list[Surface] = []
        self._subject: object = None
        self._night: list[bool | None] = [None, None]
        self._ahead: tuple[object, Iterator[None]] | None = None

    def forget(self) -> None:
        """The table is at rest, so the next clip follows no other."""
        self._subject, self._night, self._ahead = None, [None, None], None

    def draw(
        self, surface: Surface, background: Background, coming: Background | None, arrived: float
    ) -> None:
        """Draw a background that is `arrived` of the way from the other light into its own."""
        subject, night, paint = background
        opacity = round(255 * arrived)
        if not self._pictures or self._pictures[0].size != surface.size:
            self._pictures = [Surface(surface.size), Surface(surface.size)]
            for picture in self._pictures:
                picture.blit(surface)  # Memory is slow the first time that it is written.
            self.forget()
        if subject != self._subject:
            self._pictures.reverse()
            self._subject, self._night = subject, [night, self._night[0]]
            ahead, self._ahead = self._ahead, None
            _finish(ahead[1] if ahead and ahead[0] == subject else paint(self._pictures[0], night))
        elif coming and opacity == 255:
            self._paint_ahead(coming)
        now, before = self._pictures
        # Blending at full strength takes SDL ten times as long as at any other.
        if opacity < 255:
            if self._night[1] in (None, night):
                self._night[1], self._ahead = not night, None
                _finish(paint(before, not night))
            surface.blit(before)
            now.set_alpha(opacity)
        surface.blit(now)
        now.set_alpha(None)

    def _paint_ahead(self, coming: Background) -> None:
        """One step in each frame: all of them would not fit in the next clip's first."""
        if self._ahead is None or self._ahead[0] != coming.subject:
            self._ahead = coming.subject, coming.paint(self._pictures[1], coming.night)
            self._night[1] = None
        next(self._ahead[1], None)


def _finish(steps: Iterator[None]) -> None:
    for _ in steps:
        pass
