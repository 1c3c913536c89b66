"""Keeps buttons, lists and text fields in step with what a scene asks for in each frame."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from functools import cached_property
from typing import TYPE_CHECKING, cast

from pygame import Rect, Surface

from game.look.metrics import Metrics
from game.ui.buttons import Looks
from game.ui.entry import Entry
from game.ui.lists import ROW_HEIGHT, Menu, row_face

if TYPE_CHECKING:
    from pygame_gui.core import UIElement

    from game.ui.gui import Manager, RowList


class Widgets:
    """A button or a list lives while each frame asks for the same one; a field, with its scene.

    pygame_gui takes as long to load as all the rest, so the first frame does without it and
    draws the same buttons as plain pictures. Clicks wait in the queue meanwhile.
    """

    def __init__(self) -> None:
        self.awake = False
        self.open_menu: Hashable = None
        """The key of the drop-down that is open."""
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
        self,
        key: Hashable,
        rect: Rect,
        face: Callable[[Looks, int], Surface],
        looks: Looks,
        press: Callable[[], None] | None,
    ) -> None:
        """Keep a button on show."""
        from game.ui.gui import PlateButton

        wanted = rect.topleft, looks, press is None
        if self._lacks(key, wanted):
            faces = [face(looks, light) for light in (0, 26, -18)]
            self._alive[key] = wanted, PlateButton(self.manager, rect, faces, press)

    def rows(
        self, menu: Menu, rect: Rect, metrics: Metrics, activate: Callable[[Hashable], None]
    ) -> RowList:
        """Keep a list on show. A new one is scrolled to its chosen row."""
        from game.ui.gui import RowList

        def paint(index: int, size: tuple[int, int]) -> Surface:
            option = menu.options[index]
            return row_face(metrics, option, size, chosen=option.value == menu.chosen)

        def press(index: int) -> None:
            activate((menu.key, menu.options[index].value))

        key = RowList, menu.key
        wanted = tuple(rect), metrics, menu.chosen, tuple(each.value for each in menu.options)
        if self._lacks(key, wanted):
            height = metrics.px(ROW_HEIGHT)
            rows = RowList(self.manager, rect, len(menu.options), height, paint, press)
            rows.reveal(menu.chosen_index or 0)
            self._alive[key] = wanted, rows
        return cast("RowList", self._alive[key][1])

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

    def begin(self, size: tuple[int, int], pointer: tuple[int, int]) -> None:
        """Start a frame."""
        self._asked = set()
        if self.awake:
            self.manager.mouse_position = pointer
            if self.manager.window_resolution != size:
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
        self.open_menu = None
        self._interrupted |= {key: each for key, each in self._entries.items() if each.focused}
        self._entries = {}

    def _drop(self, key: Hashable) -> None:
        _, widget = self._alive.pop(key)
        if widget.is_focused:
            self.manager.set_focus_set(None)
        widget.kill()  # type: ignore[no-untyped-call]
