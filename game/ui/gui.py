"""pygame_gui's manager, button and list, dressed as ours."""

import json
from collections.abc import Callable, Sequence
from functools import partial

import pygame_gui
from pygame import Rect, Surface
from pygame_gui.elements import UIButton, UISelectionList

from assets import FOLDER


class Manager(pygame_gui.UIManager):
    """Takes the mouse's position from our events, which are already in pixels."""

    def __init__(self) -> None:
        theme = json.loads((FOLDER / "theme.json").read_text(encoding="utf-8"))
        super().__init__((1, 1), theme, enable_live_theme_updates=False)

    def _update_mouse_position(self) -> None:
        """Leave `mouse_position` as it was set."""


class PlateButton(UIButton):
    """A button with three pictures: at rest, hovered and pressed. With no `press`, disabled."""

    def __init__(
        self,
        manager: Manager,
        rect: Rect,
        faces: Sequence[Surface],
        press: Callable[[], None] | None,
    ) -> None:
        self._faces = faces
        super().__init__(rect, "", manager)
        if press:
            self.bind(pygame_gui.UI_BUTTON_PRESSED, lambda _data: press())
        else:
            self.disable()  # type: ignore[no-untyped-call]

    def rebuild(self) -> None:
        _set_images(self, self._faces)
        super().rebuild()  # type: ignore[no-untyped-call]


class RowList(UISelectionList):
    """A scrolling list whose rows are pictures, which `paint` draws as they come into view."""

    def __init__(
        self,
        manager: Manager,
        rect: Rect,
        count: int,
        row_height: int,
        paint: Callable[[int, tuple[int, int]], Surface],
        press: Callable[[int], None],
    ) -> None:
        self._row_height, self._paint, self._press = row_height, paint, press
        super().__init__(rect, [""] * count, manager, allow_double_clicks=False, starting_height=9)

    def rebuild(self) -> None:
        # The theme's measures are pixels, and ours follow the window.
        self.list_item_height, self.scroll_bar_width = self._row_height, self._row_height // 3
        super().rebuild()

    @property
    def window(self) -> Rect:
        """Where the rows show."""
        assert self.item_list_container
        return Rect(self.item_list_container.rect)

    @property
    def offset(self) -> int:
        """How many pixels it is scrolled down."""
        share = self.scroll_bar.start_percentage if self.scroll_bar else 0
        return max(0, min(round(share * self.total_height_of_list), self.lowest_list_pos))

    def row_rect(self, index: int) -> Rect:
        """Where a row is, or would be if the list had no ends."""
        window = self.window
        top = window.top + index * self._row_height - self.offset
        return Rect(window.left, top, window.width, self._row_height)

    def rows_about(self) -> range:
        """The rows in view, and one more at each end for the arrow keys to reach."""
        first, last = self.offset, self.offset + self.window.height - 1
        stop = min(last // self._row_height + 2, len(self.item_list))
        return range(max(first // self._row_height - 1, 0), stop)

    def move(self, pixels: int) -> None:
        """Scroll down, or up if negative."""
        if pixels and self.scroll_bar:
            share = max(0, min(self.offset + pixels, self.lowest_list_pos))
            self.scroll_bar.set_scroll_from_start_percentage(share / self.total_height_of_list)
            # That stops short of the end when the thumb is at its smallest.
            self.scroll_bar.start_percentage = share / self.total_height_of_list

    def reveal(self, index: int) -> None:
        """Scroll just enough to show a row."""
        row = self.row_rect(index)
        self.move(row.top - row.clamp(self.window).top)

    def update(self, time_delta: float) -> None:
        if self.scroll_bar:
            # Otherwise the rows would follow the thumb a frame late, and frames come on demand.
            self.scroll_bar.update(time_delta)
            self.scroll_bar.has_moved_recently = True
        super().update(time_delta)
        for index in self.rows_about():
            button = self.item_list[index]["button_element"]
            if button and not button.normal_images:
                _set_images(button, [self._paint(index, button.rect.size)] * 3)
                button.rebuild()
                button.bind(pygame_gui.UI_BUTTON_PRESSED, partial(self._press, index))


def _set_images(button: UIButton, faces: Sequence[Surface]) -> None:
    """The theme can only name image files, and ours are drawn to size."""
    button.normal_images, button.hovered_images, button.selected_images = ([face] for face in faces)
    button.disabled_images = button.normal_images
    button.normal_image_positions = button.hovered_image_positions = [(0.5, 0.5)]
    button.selected_image_positions = button.disabled_image_positions = [(0.5, 0.5)]
