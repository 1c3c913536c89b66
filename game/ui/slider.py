"""pygame_gui's slider, which also goes to wherever its track is clicked."""

from collections.abc import Callable

import pygame
from pygame import Event, Rect
from pygame_gui.elements import UIHorizontalSlider

from game.ui.theme import Manager

STEPS = 20


class Slider(UIHorizontalSlider):
    """Chooses a share from 0 to 1, in `STEPS` steps."""

    def __init__(self, manager: Manager, rect: Rect) -> None:
        super().__init__(rect, 0.0, (0.0, 1.0), manager)
        self._share = 0.0
        self._choose: Callable[[float], object] | None = None
        assert self.sliding_button
        self._knob = self.sliding_button
        self._knob.set_hold_range(manager.window_resolution)

    def follow(self, share: float, choose: Callable[[float], object]) -> None:
        """Show a share, unless the knob is held. `choose` hears of a new one."""
        self._share, self._choose = share, choose
        if not self._knob.held:
            self.set_current_value(share)

    def process_event(self, event: Event) -> bool:
        if event.type != pygame.MOUSEBUTTONDOWN or not self.hover_point(*event.pos):
            return False
        along = event.pos[0] - self.rect.left - self._knob.rect.width / 2
        self.set_current_value(max(0.0, min(along / self.scrollable_width, 1.0)))
        return self._knob.process_event(Event(event.type, event.dict, pos=self._knob.rect.center))

    def update(self, time_delta: float) -> None:
        super().update(time_delta)
        share = round(self.current_value * STEPS) / STEPS
        if self._knob.held and self._choose and share != self._share:
            self._share = share
            self._choose(share)
