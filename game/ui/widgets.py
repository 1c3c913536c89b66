"""Keeps pygame_gui's widgets in step with what a scene asks for in each frame."""

import json
from collections.abc import Callable, Hashable
from importlib.resources import files
from typing import TypeVar

from pygame import Surface
from pygame_gui import UIManager
from pygame_gui.core import UIElement

from game.look.fonts import CHINESE, Face
from game.look.pen import SMALLEST_TEXT, Pen
from game.ui.entry import Entry

_Widget = TypeVar("_Widget", bound=UIElement)


class Widgets(UIManager):
    """A widget lives for as long as each frame asks for it with the same looks."""

    def __init__(self, size: tuple[int, int]) -> None:
        theme = json.loads((files("assets") / "theme.json").read_text(encoding="utf-8"))
        super().__init__(size, theme, enable_live_theme_updates=False)
        self._alive: dict[Hashable, tuple[Hashable, UIElement]] = {}
        self._asked: set[Hashable] = set()
        self._entry_pixels = 0

    def _update_mouse_position(self) -> None:
        """Do nothing: `mouse_position` is set from events, which are already in pixels."""

    def ensure(self, key: Hashable, looks: Hashable, make: Callable[[], _Widget]) -> _Widget:
        """The widget for a key, made anew if its looks have changed."""
        self._asked.add(key)
        if key not in self._alive or self._alive[key][0] != looks:
            self._drop(key)
            self._alive[key] = looks, make()
        return self._alive[key][1]  # type: ignore[return-value]

    def size_entries(self, pen: Pen) -> None:
        """Load the fields' font. It is 8 MB, so this waits until a field is needed."""
        wanted = max(pen.px(22 if pen.large_text else 19), SMALLEST_TEXT * pen.density)
        # Few sizes, since pygame_gui keeps every font that it has loaded.
        pixels = next((size for size in (14, 17, 20, 24, 30, 38) if size >= wanted), 48)
        if pixels != self._entry_pixels:
            self._entry_pixels = pixels
            package, name = CHINESE[Face.TEXT]
            resource = {"package": package, "resource": name}
            font = {"name": "sc", "size": str(pixels), "regular_resource": resource}
            self.get_theme().load_theme({"text_entry_line": {"font": font}})

    def entries(self) -> dict[Hashable, Entry]:
        """The text fields on show."""
        return {key: each for key, (_, each) in self._alive.items() if isinstance(each, Entry)}

    def paint(self, surface: Surface) -> None:
        """Drop the widgets that this frame did not ask for, and draw the rest."""
        for key in self._alive.keys() - self._asked:
            self._drop(key)
        self._asked = set()
        self.update(0)
        self.draw_ui(surface)
        for entry in self.entries().values():
            entry.draw_composition(surface)

    def clear(self) -> None:
        """Drop every widget."""
        for key in list(self._alive):
            self._drop(key)

    def _drop(self, key: Hashable) -> None:
        if key in self._alive:
            _, widget = self._alive.pop(key)
            if widget.is_focused:
                self.set_focus_set(None)
            widget.kill()  # type: ignore[no-untyped-call]
