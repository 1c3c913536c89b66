"""Keeps pygame_gui's widgets in step with what a scene asks for in each frame."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from functools import cached_property
from typing import TYPE_CHECKING

from pygame import Rect, Surface

from game.look.metrics import Metrics
from game.ui.buttons import Looks, face

if TYPE_CHECKING:
    from pygame_gui.core import UIElement

    from game.ui.entry import Entry
    from game.ui.gui import Manager


class Widgets:
    """A widget lives for as long as each frame asks for it with the same looks.

    pygame_gui takes as long to load as all the rest, so the first frame does without it and
    draws the same buttons as plain pictures. Clicks wait in the queue meanwhile.
    """

    def __init__(self) -> None:
        self.awake = False
        self.entries: dict[Hashable, Entry] = {}
        """The text fields on show."""
        self._alive: dict[Hashable, tuple[Hashable, UIElement]] = {}
        self._asked: set[Hashable] = set()

    @cached_property
    def manager(self) -> Manager:
        """pygame_gui itself."""
        from game.ui.gui import Manager

        return Manager()

    def button(
        self, key: Hashable, rect: Rect, looks: Looks, press: Callable[[], None] | None
    ) -> None:
        """Keep a button on show."""
        from game.ui.gui import PlateButton

        wanted = rect.topleft, looks, press is None
        if self._lacks(key, wanted):
            faces = [face(looks, light) for light in (0, 26, -18)]
            self._alive[key] = wanted, PlateButton(self.manager, rect, faces, press)

    def entry(self, key: Hashable, rect: Rect, metrics: Metrics, text: str, limit: int) -> None:
        """Keep a text field on show. `text` counts only when the field is made."""
        from game.ui.entry import Entry

        wanted = tuple(rect), metrics
        if self._lacks(key, wanted):
            self.manager.size_entries(metrics)
            self.entries[key] = Entry(self.manager, metrics, rect, text, limit)
            self._alive[key] = wanted, self.entries[key]

    def _lacks(self, key: Hashable, wanted: Hashable) -> bool:
        self._asked.add(key)
        if key in self._alive and self._alive[key][0] != wanted:
            self._drop(key)
        return key not in self._alive

    def begin(self, size: tuple[int, int]) -> None:
        """Start a frame."""
        self._asked = set()
        if self.awake and self.manager.window_resolution != size:
            self.manager.set_window_resolution(size)

    def paint(self, surface: Surface, pointer: tuple[int, int]) -> None:
        """Drop the widgets that this frame did not ask for, and draw the rest."""
        for key in self._alive.keys() - self._asked:
            self._drop(key)
        if self._alive:
            self.manager.mouse_position = pointer
            self.manager.update(0)
            self.manager.draw_ui(surface)
        for entry in self.entries.values():
            entry.draw_composition(surface)

    def clear(self) -> None:
        """Drop every widget."""
        for key in list(self._alive):
            self._drop(key)

    def _drop(self, key: Hashable) -> None:
        _, widget = self._alive.pop(key)
        self.entries.pop(key, None)
        if widget.is_focused:
            self.manager.set_focus_set(None)
        widget.kill()  # type: ignore[no-untyped-call]
