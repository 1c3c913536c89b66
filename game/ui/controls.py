"""Routes the mouse and the keyboard to the spots of the page on show."""

from collections.abc import Callable, Hashable

import pygame
from pygame import Event, Surface, Vector2

from game.look.metrics import Metrics
from game.ui import keys
from game.ui.entry import Entry
from game.ui.guard import STEADY_HAND, Guard
from game.ui.page import Page
from game.ui.secret_button import SECRET_KEYS
from game.ui.spots import Spot, neighbour, next_group
from game.ui.widgets import Widgets

PRESS_KEYS = (pygame.K_RETURN, pygame.K_KP_ENTER, pygame.K_SPACE)

_ARROWS = {
    pygame.K_LEFT: Vector2(-1, 0),
    pygame.K_RIGHT: Vector2(1, 0),
    pygame.K_UP: Vector2(0, -1),
    pygame.K_DOWN: Vector2(0, 1),
}
_PAGE_KEYS = {pygame.K_PAGEUP: -1, pygame.K_PAGEDOWN: 1}
_BEYOND_A_FIELD = (
    pygame.K_TAB,
    pygame.K_UP,
    pygame.K_DOWN,
    pygame.K_ESCAPE,
    *PRESS_KEYS[:2],
    *_PAGE_KEYS,
)
_SECRET_BUTTONS = (pygame.BUTTON_LEFT, pygame.BUTTON_RIGHT)
_DRAG_START = 14
_WHEEL_STEP = 60
NOWHERE = (-1, -1)


class Controls:
    """The state of the pointer and of the keyboard's focus. Positions are in pixels."""

    def __init__(self, surface: Surface, metrics: Metrics, on_button: Callable[[], None]) -> None:
        self.widgets = Widgets(surface.size, metrics.scale)
        self.guard = Guard()
        self.pointer = NOWHERE
        self.page = Page(surface, metrics, self.widgets, self._activate)
        self.by_keyboard = False
        self.focus: Hashable = None
        self.holding: Hashable = None
        """The key of the spot on which the left button, or a key, is being kept down."""
        self._on_button = on_button
        self._held: tuple[Hashable, tuple[int, int]] | None = None
        self._dragging = False
        self._selecting: Entry | None = None
        self._stroke: tuple[Hashable, Callable[[Hashable], object]] | None = None
        self._button_down = False
        self._aimed = True
        self._button_pressed_at: Vector2 | None = None

    def reset(self) -> None:
        """Forget all that belonged to the last scene."""
        self.let_go()
        self.widgets.clear()
        self.page.spots.clear()
        self.page.entries.clear()
        self.focus, self._aimed = None, False

    def let_go(self) -> bool:
        """End a press or a drag so that nothing comes of it. Returns whether there was one."""
        was_down = self._button_down
        self._forget_press()
        if was_down:
            self.widgets.release()
        return was_down

    def _forget_press(self) -> None:
        self._held = self._selecting = self._stroke = self.holding = None
        self._button_down = self._dragging = False

    def begin(self, surface: Surface, metrics: Metrics) -> Page:
        """A fresh page for the next frame."""
        self.widgets.begin(surface.size, metrics.scale, self.pointer)
        self.page = Page(
            surface,
            metrics,
            self.widgets,
            self._activate,
            self.pointed,
            by_keyboard=self.by_keyboard,
        )
        if self._held and self._dragging:
            key, (x, y) = self._held
            self.page.dragged = key, (self.pointer[0] - x, self.pointer[1] - y)
        return self.page

    def settle(self) -> bool:
        """After drawing: find the pointer again. Returns whether the frame is now out of date."""
        spots = self.page.spots
        if self._held and self._dragging and not getattr(spots.get(self._held[0]), "drop", None):
            self.let_go()  # The game has moved on, and this can no longer be dragged.
            return True
        if typed_in := [key for key, entry in self.page.entries.items() if entry.focused]:
            self.focus = typed_in[0]
        elif self.by_keyboard and self.focus not in spots:
            # From the row of a menu that has closed, the focus goes back to its drop-down.
            owner = self.focus[0] if isinstance(self.focus, tuple) else None
            self.focus = owner if owner in spots else self.page.default or self.focus
        return self.pointed != self.page.pointed

    @property
    def pointed(self) -> Hashable:
        """The key of the spot that the player is attending to."""
        if self.by_keyboard:
            return self.focus
        # What a new scene happens to put under a resting mouse is not being pointed at.
        spot = self._spot_at(self.pointer) if self._aimed else None
        if spot is None or (spot.needs_aim and self._button_pressed_at is not None):
            return None
        return spot.key

    @property
    def typing(self) -> Entry | None:
        """The text field that has the cursor, if any."""
        return next((each for each in self.page.entries.values() if each.focused), None)

    def move_to(self, pointer: tuple[int, int]) -> bool:
        """Follow the mouse. Returns whether the page must be drawn again."""
        if pointer == self.pointer:
            return False
        before, self.pointer, self._aimed = self.pointer, pointer, True
        self.guard.moved(pointer, density := self.page.metrics.density)
        pressed_at = self._button_pressed_at
        if pressed_at is not None and pressed_at.distance_to(pointer) > STEADY_HAND * density:
            self._button_pressed_at = None
        was_keyboard, self.by_keyboard = self.by_keyboard, False
        if self.holding != self.pointed:
            self.holding = None
        if self._selecting:
            self._selecting.point_at(pointer[0], select=True)
        elif self._stroke:
            self._paint_from(before, *self._stroke)
        elif self._held and (spot := self.page.spots.get(self._held[0])) and spot.drop:
            far = Vector2(pointer).distance_to(self._held[1]) > self.page.metrics.px(_DRAG_START)
            self._dragging |= far
        busy = self._slide() or self._dragging or bool(self._selecting or self._stroke)
        busy |= self.widgets.point_at(pointer)
        return was_keyboard or busy or self.pointed != self.page.pointed

    def _paint_from(
        self, start: tuple[int, int], group: Hashable, paint: Callable[[Hashable], object]
    ) -> None:
        for spot in list(self.page.spots.values()):
            # A diagonal stroke must not catch the corners of the spots beside it.
            if spot.group == group and spot.rect.scale_by(0.7).clipline(start, self.pointer):
                paint(spot.key)

    def handle(self, event: Event) -> bool:
        """Act on a press, a release, the wheel or a key. Returns whether it found a use."""
        match event.type:
            case pygame.MOUSEBUTTONDOWN:
                return self._press(event)
            case pygame.MOUSEBUTTONUP if event.button == pygame.BUTTON_LEFT:
                self._release(event)
            case pygame.MOUSEWHEEL:
                self._scroll(-event.y * self.page.metrics.px(_WHEEL_STEP))
            case pygame.KEYDOWN:
                return self._key(event)
            case pygame.TEXTINPUT if self.typing:
                self.typing.commit(event.text)
            case pygame.TEXTEDITING if self.typing:
                self.typing.compose(event.text)
        return True

    def _spot_at(self, point: tuple[int, int]) -> Spot | None:
        under = [spot for spot in self.page.spots.values() if spot.rect.collidepoint(point)]
        # Widgets are drawn last, so they lie on top.
        return max(reversed(under), key=lambda spot: spot.widget, default=None)

    def _activate(self, key: Hashable) -> None:
        spot = self.page.spots.get(key)
        if spot and spot.press:
            if spot.widget:
                self._on_button()
                self._button_pressed_at = Vector2(self.pointer)
            menu = self.widgets.open_menu
            spot.press()
            if self.widgets.open_menu != menu:
                self.guard.arm(self.pointer)  # Something else now lies under the mouse.

    def _press(self, event: Event) -> bool:
        self.by_keyboard = False
        spot = self._spot_at(event.pos)
        if spot and spot.either and event.button in _SECRET_BUTTONS:
            return self._secretly(spot.either, left=event.button == pygame.BUTTON_LEFT)
        in_a_list = any(rows.rect.collidepoint(event.pos) for rows in self.page.lists)
        if self.widgets.open_menu is not None and not (in_a_list or self.guard.blocking):
            self.widgets.open_menu = None
            return True
        if event.button == pygame.BUTTON_RIGHT:
            if spot and spot.secondary:
                spot.secondary()
            return bool(spot and spot.secondary)
        if event.button != pygame.BUTTON_LEFT or self.guard.blocking:
            return True
        self.widgets.press(event)
        if any(each.room and each.track.collidepoint(event.pos) for _, each in self.page.scrolls):
            spot = None
        self._button_down, self._dragging = True, False
        self._held = (spot.key, event.pos) if spot and not spot.widget else None
        self.focus = self.holding = spot.key if spot else None
        # A click on the background or on a scroll bar leaves the cursor in its field.
        if spot:
            self._selecting = self._give_cursor(spot.key)
        if self._selecting and event.dict.get("clicks", 1) > 1:
            self._selecting.line.select_all()
            self._selecting = None
        elif self._selecting:
            self._selecting.point_at(event.pos[0], select=False)
        if spot and spot.stroke:
            self._held, self._stroke = None, (spot.group, spot.stroke())
            self._stroke[1](spot.key)
        self._slide()
        return True

    def _secretly(self, either: Callable[[bool], object], *, left: bool) -> bool:
        """Both act as they go down, and leave no focus or pressed look to tell them apart."""
        if not self.guard.blocking:
            self._on_button()
            either(left)
        return True

    def _slide(self) -> bool:
        spot = self.page.spots.get(self._held[0]) if self._held else None
        if spot and spot.slide:
            spot.slide(max(0.0, min((self.pointer[0] - spot.rect.left) / spot.rect.width, 1.0)))
        return bool(spot and spot.slide)

    def _release(self, event: Event) -> None:
        held, dragged = self._held, self._dragging
        self._forget_press()
        source = self.page.spots.get(held[0]) if held else None
        target = self._spot_at(event.pos)
        self.widgets.let_up(event)
        if source and source is target:
            self._activate(source.key)
        elif source and source.drop and dragged and target:
            source.drop(target.key)

    def _scroll(self, pixels: int) -> None:
        if self.by_keyboard and self.page.lists:
            self.by_keyboard = False  # Or the list would turn back to the row with the focus.
        scrolls = [(rows.window, rows.move) for rows in self.page.lists]
        scrolls += [(window, scroll.move) for window, scroll in self.page.scrolls]
        under = [move for window, move in scrolls if window.collidepoint(self.pointer)]
        for move in under or [move for _, move in scrolls[:1]]:
            move(pixels)

    def _key(self, event: Event) -> bool:
        entry, focused = self.typing, self.page.spots.get(self.focus)
        if entry and (entry.composing or event.key not in _BEYOND_A_FIELD):
            entry.press(event)
        elif keys.for_the_system(event):
            pass
        elif self.widgets.open_menu is not None and event.key in (pygame.K_ESCAPE, pygame.K_TAB):
            self.widgets.open_menu = None
        elif event.key in _PAGE_KEYS:
            self._scroll(_PAGE_KEYS[event.key] * self.page.metrics.px(300))
        elif event.key in (pygame.K_LEFT, pygame.K_RIGHT) and focused and focused.nudge:
            self.by_keyboard = True
            focused.nudge(round(_ARROWS[event.key].x))
        elif event.key == pygame.K_TAB or event.key in _ARROWS:
            self._travel(event)
        elif event.key in PRESS_KEYS:
            self._press_focus(typing=entry is not None)
        else:
            return self._hotkey(keys.character(event))
        return True

    def _hotkey(self, key: int) -> bool:
        either = next((spot.either for spot in self.page.spots.values() if spot.either), None)
        if either and key in SECRET_KEYS:
            return self._secretly(either, left=key == SECRET_KEYS[0])
        spot = next((spot for spot in self.page.spots.values() if spot.hotkey == key), None)
        if spot and not self.guard.locked:
            self.holding = spot.key
            self._activate(spot.key)
        return spot is not None

    def _press_focus(self, *, typing: bool) -> None:
        if not (self.by_keyboard or typing):
            # The first press only shows where the focus is.
            self.put_focus(self.page.default)
        elif not self.guard.blocking:
            self.holding = self.focus
            self._activate(self.focus)

    def _travel(self, event: Event) -> None:
        spots = list(self.page.spots.values())
        current = self.page.spots.get(self.focus) if self.by_keyboard or self.typing else None
        self.guard.relax()
        if current is None:
            target = self.page.spots.get(self.page.default) or next_group(spots, None, 1)
        elif event.key == pygame.K_TAB:
            target = next_group(spots, current, -1 if event.mod & pygame.KMOD_SHIFT else 1)
        else:
            target = neighbour(spots, current, _ARROWS[event.key])
        self.put_focus(target.key if target else None)

    def put_focus(self, key: Hashable) -> None:
        """Give the keyboard to a spot."""
        self.by_keyboard, self.focus = True, key
        self._give_cursor(key)

    def _give_cursor(self, key: Hashable) -> Entry | None:
        for each, entry in self.page.entries.items():
            entry.set_focus(focused=each == key)
        return self.page.entries.get(key)
