"""Keeps buttons and text fields in step with what a scene asks for in each frame."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from functools import cached_property
from typing import TYPE_CHECKING

from pygame import Rect, Surface

from game.ui.buttons import Looks, face
from game.ui.entry import Entry

if TYPE_CHECKING:
    from pygame_gui.core import UIElement

    from game.ui.gui import Manager


class Widgets:
    """A button lives while each frame asks for it with the same looks; a field, with its scene.

    pygame_gui takes as long to load as all the rest, so the first frame does without it and
    draws the same buttons as plain pictures. Clicks wait in the queue meanwhile.
    """

    def __init__(self) -> None:
        self.awake = False
        self._entries: dict[Hashable, Entry] = {}
        self._interrupted: dict[Hashable, Entry] = {}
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

    def entry(self, key: Hashable, text: str, limit: int, *, focused: bool) -> Entry:
        """The text field with this key. The other arguments count only when it is made."""
        if key not in self._entries:
            entry = self._interrupted.pop(key, None)
            if entry is None or entry.line.text != text:
                entry = Entry(text, limit, focused=focused)
            self._entries[key] = entry
        return self._entries[key]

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

    def release(self) -> None:
        """Let a held button come up unpressed: the next frame makes them all anew."""
        for key in list(self._alive):
            self._drop(key)

    def clear(self) -> None:
        """The scene has changed. If it comes back, as after a dialog, so does its cursor."""
        self.release()
        self._interrupted |= {key: each for key, each in self._entries.items() if each.focused}
        self._entries = {}

    def _drop(self, key: Hashable) -> None:
        _, widget = self._alive.pop(key)
        if widget.is_focused:
            self.manager.set_focus_set(None)
        widget.kill()  # type: ignore[no-untyped-call]
