"""pygame_gui's list, with rows that we set and that the keyboard can bring into view."""

from collections.abc import Callable, Hashable
from functools import partial

from pygame import Event, Rect
from pygame_gui import UI_BUTTON_PRESSED
from pygame_gui.elements import UISelectionList

from game.look.metrics import Metrics
from game.ui.lists import Menu, row_label
from game.ui.scrolling import BAR_WIDTH, grab_thumb
from game.ui.theme import Manager


class RowList(UISelectionList):
    """A menu's options, scrolled to the chosen one. A row is set as it comes into view."""

    def __init__(
        self,
        manager: Manager,
        rect: Rect,
        metrics: Metrics,
        menu: Menu,
        activate: Callable[[Hashable], None],
    ) -> None:
        self._metrics, self._menu, self._activate = metrics, menu, activate
        blanks: list[str | tuple[str, str]] = [""] * len(menu.options)
        super().__init__(rect, blanks, manager, allow_double_clicks=False, starting_height=9)
        if (chosen := menu.chosen_index) is not None:
            self.item_list[chosen]["selected"] = True
            self.reveal(chosen)

    def rebuild(self) -> None:
        self.scroll_bar_width = self._metrics.px(BAR_WIDTH)  # The theme cannot say.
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
        top = window.top + index * self.list_item_height - self.offset
        return Rect(window.left, top, window.width, self.list_item_height)

    def rows_about(self) -> range:
        """The rows in view, and one more at each end for the arrow keys to reach."""
        first, last = self.offset, self.offset + self.window.height - 1
        stop = min(last // self.list_item_height + 2, len(self.item_list))
        return range(max(first // self.list_item_height - 1, 0), stop)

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

    def process_event(self, event: Event) -> bool:
        return self.scroll_bar is not None and grab_thumb(self.scroll_bar, event)

    def update(self, time_delta: float) -> None:
        """This runs at each move of the mouse, so the rows are left to `lay_out`."""

    def lay_out(self) -> None:
        """Put the rows where the scroll bar says."""
        if self.scroll_bar:
            self.scroll_bar.has_moved_recently = True
        super().update(0)
        for index in self.rows_about():
            item, option = self.item_list[index], self._menu.options[index]
            button = item["button_element"]
            if button and not button.normal_images:
                label = row_label(self._metrics, option, button.rect.size, chosen=item["selected"])
                button.normal_images = button.hovered_images = button.selected_images = [label]
                button.rebuild()
                button.drawable_shape.states_to_redraw_queue.clear()  # As for a `PlateButton`.
                if item["selected"]:
                    button.select()
                    button.update(0)
                button.bind(
                    UI_BUTTON_PRESSED, partial(self._activate, (self._menu.key, option.value))
                )
