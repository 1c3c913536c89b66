"""A position in something too tall for its window, and its scroll bar."""

import pygame
from pygame import Event, Rect, Surface
from pygame_gui.elements import UIVerticalScrollBar

from game.look.metrics import Metrics
from game.ui import theme

BAR_WIDTH = 14

_SHORTEST_THUMB = 2 * BAR_WIDTH
_THUMB_STEPS = 16


class Scroll:
    """Kept by a scene from frame to frame. With `follow`, it stays at the end as that grows."""

    def __init__(self, *, follow: bool = False) -> None:
        self.offset = 0
        self.track = Rect()
        self.bar: ScrollBar | None = None
        self._follow = follow
        self._height = 0

    @property
    def room(self) -> int:
        """How far it can scroll."""
        return max(0, self._height - self.track.height)

    def fit(self, window: Rect, height: int, metrics: Metrics) -> None:
        """Take this frame's measures."""
        track = window.move_to(width=metrics.px(BAR_WIDTH), right=window.right)
        changed = (height, track) != (self._height, self.track)
        self._height, self.track = height, track
        self.move(self.room if self._follow and changed else 0)

    def move(self, pixels: int) -> None:
        """Scroll down, or up if negative."""
        self.offset = max(0, min(self.offset + pixels, self.room))

    def reveal(self, top: int, bottom: int) -> None:
        """Scroll just enough to show a stretch of the content."""
        self.offset = min(max(self.offset, bottom - self.track.height), top)

    def thumb(self, metrics: Metrics) -> float:
        """The share of its bar that the thumb takes up. In steps, since each needs a new bar."""
        share = _THUMB_STEPS * self.track.height // self._height / _THUMB_STEPS
        return max(share, metrics.px(_SHORTEST_THUMB) / self.track.height)

    def last_bar(self) -> list[tuple[Surface, Rect]]:
        """The bar as it was last shown, for an animation: a new one would hold up its start."""
        bar = self.bar
        if not (self.room and bar and bar.sliding_button and bar.rect == self.track):
            return []
        return [(part.image, part.rect) for part in (bar, bar.sliding_button)]


def grab_thumb(bar: UIVerticalScrollBar, event: Event) -> bool:
    """Bring the thumb to a press on a bar, and hold it. pygame_gui ignores clicks on a track."""
    if event.type != pygame.MOUSEBUTTONDOWN or not bar.rect.collidepoint(event.pos):
        return False
    assert bar.sliding_button
    thumb, y = bar.sliding_button, event.pos[1]
    if not thumb.rect.top <= y < thumb.rect.bottom:
        top = bar.scroll_position + y - thumb.rect.centery
        bar.set_scroll_from_start_percentage(top / bar.scrollable_height)
    return thumb.process_event(Event(event.type, event.dict, pos=thumb.rect.center))


class ScrollBar(UIVerticalScrollBar):
    """pygame_gui's scroll bar, tied to a `Scroll`."""

    def __init__(self, manager: theme.Manager, rect: Rect, thumb: float) -> None:
        super().__init__(rect, thumb, manager)
        assert self.sliding_button
        self._thumb = self.sliding_button
        self._thumb.set_hold_range(manager.window_resolution)
        self._travel = max(1, self.scrollable_height - self._thumb.rect.height)
        self._scroll: Scroll | None = None

    @property
    def held(self) -> bool:
        return bool(self._thumb.held)

    def follow(self, scroll: Scroll) -> None:
        """Show where a scroll stands, or move it for as long as the thumb is held."""
        self._scroll, scroll.bar = scroll, self
        if not self.held:
            top = scroll.offset / scroll.room * self._travel
            self.set_scroll_from_start_percentage(top / self.scrollable_height)

    def process_event(self, event: Event) -> bool:
        return grab_thumb(self, event)

    def update(self, time_delta: float) -> None:
        super().update(time_delta)
        if self._scroll and self.held:
            self._scroll.offset = round(self.scroll_position / self._travel * self._scroll.room)
