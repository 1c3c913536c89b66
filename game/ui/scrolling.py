"""A position in something too tall for its window, and its scroll bar."""

import pygame
from pygame import Rect, Surface

from game.look import palette
from game.look.cache import cached
from game.look.metrics import Metrics


class Scroll:
    """Kept by a scene from frame to frame. With `follow`, it stays at the end as that grows."""

    def __init__(self, *, follow: bool = False) -> None:
        self.offset = 0
        self.track = Rect()
        self._follow = follow
        self._height = 0

    @property
    def room(self) -> int:
        """How far it can scroll."""
        return max(0, self._height - self.track.height)

    def fit(self, window: Rect, height: int, metrics: Metrics) -> None:
        """Take this frame's measures."""
        track = Rect(window.right - metrics.px(14), window.top, metrics.px(14), window.height)
        changed = (height, track) != (self._height, self.track)
        self._height, self.track = height, track
        self.move(self.room if self._follow and changed else 0)

    def move(self, pixels: int) -> None:
        """Scroll down, or up if negative."""
        self.offset = max(0, min(self.offset + pixels, self.room))

    def reveal(self, top: int, bottom: int) -> None:
        """Scroll just enough to show a stretch of the content."""
        self.offset = min(max(self.offset, bottom - self.track.height), top)

    def drag_to(self, y: int) -> None:
        """Put the middle of the thumb at the mouse."""
        wanted = (y - self.track.top) / self.track.height * self._height - self.track.height / 2
        self.move(round(wanted) - self.offset)

    def draw(self, surface: Surface, metrics: Metrics) -> None:
        """Draw the bar, if there is anything to scroll."""
        if not self.room:
            return
        groove = self.track.inflate(-metrics.px(8), 0)
        length = max(metrics.px(24), groove.height * groove.height // self._height)
        top = groove.top + (groove.height - length) * self.offset // self.room
        surface.blit(_bar(groove.size, palette.PANEL_LIGHT), groove)
        surface.blit(_bar((groove.width, length), palette.GOLD), (groove.left, top))


@cached(4)
def _bar(size: tuple[int, int], colour: str) -> Surface:
    bar = Surface(size, pygame.SRCALPHA)
    pygame.draw.rect(bar, colour, bar.get_rect(), border_radius=bar.width)
    return bar
