"""Keeps pygame_gui's elements, and text fields, in step with what each frame asks for."""

from collections.abc import Callable, Hashable
from typing import TypeVar, cast

from pygame import Event, Rect, Surface
from pygame_gui.core import UIElement
from pygame_gui.elements import UIButton

from game.ui.entry import Entry
from game.ui.scrolling import ScrollBar
from game.ui.theme import Manager

Element = TypeVar("Element", bound=UIElement)


class Widgets:
    """An element lives while each frame asks for the same one; a text field, with its scene."""

    def __init__(self, size: tuple[int, int], scale: float) -> None:
        self.open_menu: Hashable = None
        """The key of the drop-down that is open."""
        self._manager = Manager(size, scale)
        self._entries: dict[Hashable, Entry] = {}
        self._interrupted: dict[Hashable, Entry] = {}
        self._alive: dict[Hashable, tuple[Hashable, UIElement]] = {}
        self._asked: set[Hashable] = set()
        self._paused = False

    def keep(
        self, key: Hashable, rect: Rect, looks: Hashable, build: Callable[[Manager, Rect], Element]
    ) -> Element:
        """The element with this key. It is built anew if its place or its `looks` have changed."""
        self._asked.add(key)
        wanted = tuple(rect), looks
        if key in self._alive and self._alive[key][0] != wanted:
            self._drop(key)
        if key not in self._alive:
            self._alive[key] = wanted, build(self._manager, rect)
        element = self._alive[key][1]
        if not element.visible:
            element.show()  # type: ignore[no-untyped-call]
        return cast("Element", element)

    def pause(self) -> None:
        """Only hide the buttons and bars that this frame does not ask for: they will be back."""
        self._paused = True

    def entry(self, key: Hashable, text: str, limit: int, *, focused: bool) -> Entry:
        """The text field with this key. The other arguments count only when it is made."""
        if key not in self._entries:
            entry = self._interrupted.pop(key, None)
            if entry is None or entry.line.text != text:
                entry = Entry(text, limit, focused=focused)
            self._entries[key] = entry
        return self._entries[key]

    def begin(self, size: tuple[int, int], scale: float, pointer: tuple[int, int]) -> None:
        """Start a frame."""
        self._asked, self._paused = set(), False
        if (size, scale) != (self._manager.window_resolution, self._manager.scale):
            self.release()
            self._manager = Manager(size, scale)
        self._manager.mouse_position = pointer

    def point_at(self, pointer: tuple[int, int]) -> bool:
        """Let the elements follow the mouse. Returns whether any has a new look or place."""
        before = self._on_show()
        self._manager.mouse_position = pointer
        self._manager.update(0)
        return self._on_show() != before

    def _on_show(self) -> list[tuple[Surface, Rect]]:
        return [(image, rect.copy()) for image, rect, *_ in self._manager.ui_group.visible]

    def press(self, event: Event) -> None:
        """The left button has gone down. A thumb notes at once where it was grabbed."""
        self._manager.process_events(event)
        self.point_at(event.pos)

    def let_up(self, event: Event) -> None:
        """The left button has come up."""
        self._manager.process_events(event)

    def paint(self, surface: Surface, pointer: tuple[int, int]) -> None:
        """Drop the elements that this frame did not ask for, and draw the rest."""
        for key in self._alive.keys() - self._asked:
            element = self._alive[key][1]
            if self._paused and isinstance(element, UIButton | ScrollBar) and not element.held:
                element.hide()  # type: ignore[no-untyped-call]
            else:
                self._drop(key)
        self._manager.mouse_position = pointer
        self._manager.update(0)
        self._manager.draw_ui(surface)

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
            self._manager.set_focus_set(None)
        widget.kill()  # type: ignore[no-untyped-call]
