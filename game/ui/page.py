"""What a scene draws on. In drawing a frame, a scene also says what can be clicked in it."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial

import pygame
from pygame import Rect, Surface

from engine import Phrase
from game.look import palette
from game.look.metrics import Metrics, columns
from game.look.text import CENTRE, Style, typeset, write
from game.ui import panels, plate
from game.ui.buttons import Button, Tone, label, ticked_label
from game.ui.entry import Entry
from game.ui.lists import Menu, field_label
from game.ui.plate import DrawnLabel, Looks, PlateButton
from game.ui.row_list import RowList
from game.ui.scrolling import Scroll, ScrollBar
from game.ui.secret_button import SecretButton, mouse_label
from game.ui.slider import STEPS, Slider
from game.ui.spots import Spot
from game.ui.widgets import Widgets

_TIP = Style(17, palette.INK)


class Page:
    """One frame: its pixels, and its spots in the order in which they were drawn."""

    def __init__(
        self,
        surface: Surface,
        metrics: Metrics,
        widgets: Widgets,
        activate: Callable[[Hashable], None],
        pointed: Hashable = None,
        *,
        by_keyboard: bool = False,
    ) -> None:
        self.surface = surface
        self.metrics = metrics
        self.pointed = pointed
        """The key of the spot under the mouse, or of the one with the keyboard's focus."""
        self.by_keyboard = by_keyboard
        self.dragged: tuple[Hashable, tuple[int, int]] | None = None
        """The key of the spot being dragged, and how far it has been."""
        self.spots: dict[Hashable, Spot] = {}
        self.entries: dict[Hashable, Entry] = {}
        self.scrolls: list[tuple[Rect, Scroll]] = []
        self.lists: list[RowList] = []
        self.default: Hashable = None
        """The spot that the keyboard starts from."""
        self.on_top: list[Callable[[], None]] = []
        """Drawing that must cover the widgets too."""
        self._widgets = widgets
        self._activate = activate
        self._aside = False
        self._menus: dict[Hashable, Menu] = {}

    @property
    def rect(self) -> Rect:
        """The whole window."""
        return self.surface.get_rect()

    def centred(self, width: float, height: float) -> Rect:
        """A rectangle in the middle of the window."""
        return Rect((0, 0), self.metrics.size(width, height)).move_to(center=self.rect.center)

    @contextmanager
    def onto(self, surface: Surface) -> Iterator[None]:
        """Draw on another surface for a while."""
        kept, self.surface = self.surface, surface
        try:
            yield
        finally:
            self.surface = kept

    @contextmanager
    def measured(self, metrics: Metrics) -> Iterator[Metrics]:
        """Draw with other metrics for a while."""
        kept, self.metrics = self.metrics, metrics
        try:
            yield metrics
        finally:
            self.metrics = kept

    def aside(self, surface: Surface) -> "Page":
        """A page on another surface, where nothing can be clicked."""
        page = Page(surface, self.metrics, self._widgets, self._activate, self.pointed)
        page._aside = True
        return page

    def pause(self) -> None:
        """This frame is an animation's. The buttons of the last are kept, unseen, for its end."""
        self._widgets.pause()

    def write(self, words: Phrase | str, style: Style, box: Rect, down: float = CENTRE) -> Rect:
        """Draw a phrase, or the text of a key."""
        return write(self.surface, self.metrics, self.metrics.say(words), style, box, down)

    def spot(self, spot: Spot) -> bool:
        """Make a place answer to the mouse and the keyboard. Returns whether it is pointed at."""
        self.spots[spot.key] = spot
        return spot.key == self.pointed

    def button(self, button: Button, rect: Rect) -> None:
        """Show a button."""
        if isinstance(button, SecretButton):
            # Its clicks never reach pygame_gui, so that it has no pressed look.
            pad = button.draw_lines(self.surface, self.metrics, rect)
            self.spot(Spot((button.key, "lines"), rect.move_to(width=pad.x - rect.x), button.press))
            self._plate(button.key, pad, Looks(self.metrics, pad.size, Tone.RED, mouse_label, ""))
            self.spot(Spot(button.key, pad, button.press, either=button.either))
            self.default = button.key
            return
        lettering, text = ticked_label if button.ticked else label, button.text(self.metrics)
        looks = Looks(
            self.metrics, rect.size, button.tone, lettering, text, button.enabled, button.selected
        )
        self._button(button, rect, looks)
        stands_out = button.enabled and button.tone not in (Tone.PLAIN, Tone.DIM)
        one_of_a_row = button.ticked or isinstance(button.key, tuple)
        if self.default is None and stands_out and not one_of_a_row:
            self.default = button.key

    def tile(self, button: Button, rect: Rect, draw: Callable[[Rect, str], None]) -> None:
        """Show a button with a picture on it. `draw` gets its room and its lettering's colour.

        It is drawn again only when the button changes.
        """

        def paint(picture: Surface, ink: str) -> None:
            with self.onto(picture):
                draw(picture.get_rect(), ink)

        drawn, states = DrawnLabel(button.key, paint), (button.enabled, button.selected)
        looks = Looks(self.metrics, rect.size, button.tone, drawn, "", *states, kind="@tile")
        self._button(button, rect, looks)

    def _button(self, button: Button, rect: Rect, looks: Looks) -> None:
        self._plate(button.key, rect, looks)
        press = button.press if button.enabled else None
        self.spot(Spot(button.key, rect, press, button.tip, button.hotkey, widget=True))

    def _plate(self, key: Hashable, rect: Rect, looks: Looks) -> None:
        if self._aside:
            self._show(plate.picture(looks), rect)
        else:
            build = partial(PlateButton, looks=looks, press=partial(self._activate, key))
            self._widgets.keep(key, rect, looks, build)

    def _show(self, picture: Surface, rect: Rect) -> None:
        self.surface.blit(picture, rect, special_flags=pygame.BLEND_PREMULTIPLIED)

    def dialog(self, rect: Rect) -> None:
        """Draw a dark sheet with a double gold edge."""
        rect = rect.inflate((2 * panels.shadow(self.metrics),) * 2)
        self._show(panels.dialog(self.metrics, rect.size), rect)

    def progress(self, share: float, rect: Rect) -> None:
        """Draw a bar of which a share, from 0 to 1, is filled."""
        self._show(panels.progress_bar(self.metrics, rect.size, share), rect)

    def slider(
        self, key: Hashable, rect: Rect, share: float, choose: Callable[[float], object]
    ) -> None:
        """Show a slider. `choose` gets each share, from 0 to 1, that it is moved to."""

        def nudge(step: int) -> None:
            choose(max(0, min(round(share * STEPS) + step, STEPS)) / STEPS)

        slider = self._widgets.keep(key, rect, None, Slider)
        slider.follow(share, choose)
        groove = rect.inflate(-slider.sliding_button_width // 2, self.metrics.px(12) - rect.height)
        self.progress(share, groove)
        self.spot(Spot(key, rect, nudge=nudge, widget=True))

    def buttons(self, buttons: Sequence[Button], row: Rect) -> None:
        """Fill a row with buttons: of equal width, unless a label needs more."""
        gap = self.metrics.px(8)
        places = columns(row, len(buttons), gap)
        needs = [button.width(self.metrics, least=0) for button in buttons]
        if any(need > place.width for need, place in zip(needs, places, strict=True)):
            left, share = row.left, (row.width - gap * (len(needs) - 1)) / sum(needs)
            for need, place in zip(needs, places, strict=True):
                place.update(left, row.top, round(need * share), row.height)
                left = place.right + gap
        for button, place in zip(buttons, places, strict=True):
            self.button(button, place)

    def choice(
        self,
        name: str,
        row: Rect,
        labels: dict[Hashable, Phrase],
        chosen: Hashable,
        choose: Callable[..., object],
        *,
        ticks: bool = True,
    ) -> None:
        """Show a row of buttons of which one is chosen. Tabs need no tick: their panel shows."""
        self.buttons(
            [
                Button(
                    (name, value),
                    partial(choose, value),
                    words,
                    ticked=ticks and value == chosen,
                    selected=value == chosen,
                )
                for value, words in labels.items()
            ],
            row,
        )

    def drop_down(self, menu: Menu, rect: Rect) -> None:
        """Show a field with a menu's choice in it. A click opens the menu."""
        tone, text = Tone.DIM if menu.faint else Tone.PLAIN, menu.text(self.metrics)
        looks = Looks(self.metrics, rect.size, tone, field_label, text, kind="@field")
        self._button(self.menu_button(menu), rect, looks)

    def menu_button(self, menu: Menu) -> Button:
        """A button that opens a menu under it."""
        self._menus[menu.key] = menu
        show = partial(setattr, self._widgets, "open_menu", menu.key)
        return Button(menu.key, show, Phrase("plain", text=menu.text(self.metrics)))

    def list_box(self, menu: Menu, rect: Rect) -> None:
        """Show a menu's options as rows, which scroll if there are too many."""

        def choose(value: Hashable) -> None:
            self._widgets.open_menu = None
            menu.choose(value)

        looks = self.metrics, menu.chosen, tuple(option.value for option in menu.options)
        build = partial(RowList, metrics=self.metrics, menu=menu, activate=self._activate)
        rows = self._widgets.keep((RowList, menu.key), rect, looks, build)
        for index in rows.rows_about():
            focused = self.pointed == (menu.key, menu.options[index].value)
            if focused and self.by_keyboard:
                rows.reveal(index)
        rows.lay_out()
        self.lists.append(rows)
        for index in rows.rows_about():
            option, row = menu.options[index], rows.row_rect(index)
            # A row out of view has no height, so that only the keyboard can reach it.
            place = row.clip(rows.window) or Rect(row.midleft, (row.width, 0))
            press = partial(choose, option.value)
            # A tip goes to the left of the list, where it hides no row.
            beside = Rect(rect.left - self.metrics.px(200), row.top - row.height, 1, 1)
            key = menu.key, option.value
            self.spot(Spot(key, place, press, option.tip, tip_under=beside, widget=True))

    def _show_open_menu(self) -> None:
        """While a menu is open, nothing else on the page answers."""
        if not (menu := self._menus.get(self._widgets.open_menu)):
            self._widgets.open_menu = None
            return
        rect = menu.drop_rect(self.metrics, self.spots[menu.key].rect, self.rect)
        self.spots, self.entries, self.scrolls, self.lists = {}, {}, [], []
        self.list_box(menu, rect)
        chosen = menu.key, menu.chosen
        self.default = chosen if chosen in self.spots else next(iter(self.spots))

    def entry(
        self,
        key: Hashable,
        rect: Rect,
        text: str,
        limit: int,
        submit: Callable[[], object] | None,
        *,
        focused: bool = False,
    ) -> None:
        """Show a text field that starts with `text`. The scene hears of edits in `on_text`."""
        entry = self.entries[key] = self._widgets.entry(key, text, limit, focused=focused)
        entry.draw(self.surface, self.metrics, rect)
        self.spot(Spot(key, rect, submit, widget=True, alone=True))

    @contextmanager
    def scrolled(self, scroll: Scroll, window: Rect, height: int) -> Iterator[int]:
        """Clip drawing to a window on something `height` tall, and yield the y of its top."""
        scroll.fit(window, height, self.metrics)
        self.scrolls.append((window, scroll))
        outer = self.surface.get_clip()
        self.surface.set_clip(window.clip(outer))
        try:
            yield window.top - scroll.offset
        finally:
            self.surface.set_clip(outer)
        if self._aside:
            for picture, place in scroll.last_bar():
                self._show(picture, place)
        elif scroll.room:
            thumb = scroll.thumb(self.metrics)
            build = partial(ScrollBar, thumb=thumb)
            self._widgets.keep(scroll, scroll.track, thumb, build).follow(scroll)

    def note(self, text: str, beside: Rect, width: float = 360) -> None:
        """Draw a slip of paper under a rectangle, or over it if there is no room."""
        metrics = self.metrics
        words = typeset(metrics, text, _TIP, metrics.px(width))
        slip = words.get_rect().inflate(metrics.size(24, 14))
        slip.midtop = beside.centerx, beside.bottom + metrics.px(6)
        if slip.bottom > self.rect.bottom:
            slip.bottom = beside.top - metrics.px(6)
        slip.clamp_ip(self.rect.inflate(-8, -8))
        self._show(panels.tool_tip(metrics, slip.size), slip)
        self.surface.blit(words, words.get_rect(center=slip.center))

    def finish(self, pointer: tuple[int, int], *, show_focus: bool) -> None:
        """Draw what lies over everything: widgets, the keyboard's focus, and a tip."""
        self._show_open_menu()
        self._widgets.paint(self.surface, pointer)
        for draw in self.on_top:
            draw()
        spot = self.spots.get(self.pointed)
        if spot and show_focus:
            for colour, gap, line in ((palette.INK, 12, 7), (palette.FOCUS, 8, 3)):
                outline = spot.rect.inflate(self.metrics.size(gap, gap))
                pygame.draw.rect(
                    self.surface, colour, outline, self.metrics.line(line), self.metrics.px(9)
                )
        if spot and spot.tip and not self.dragged:
            self.note(self.metrics.say(spot.tip), spot.tip_under or spot.rect)
