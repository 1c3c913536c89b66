"""pygame_gui's button, with pointed ends and a label that we set."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import pygame
from pygame import Rect, Surface
from pygame_gui.core import ObjectID
from pygame_gui.core.drawable_shapes import RoundedRectangleShape
from pygame_gui.core.interfaces import IUIManagerInterface
from pygame_gui.elements import UIButton

from game.look import shapes
from game.look.cache import cached
from game.look.metrics import Metrics
from game.ui import theme
from game.ui.buttons import Tone

_STATES = ["normal", "hovered", "active", "selected", "disabled"]


class Looks(NamedTuple):
    """All that a button's picture depends on, but for the mouse."""

    metrics: Metrics
    size: tuple[int, int]
    tone: Tone
    label: Callable[[Metrics, tuple[int, int], str, str], Surface]
    """Draws a text in a colour, on a clear picture of the button's size."""
    text: str
    enabled: bool = True
    selected: bool = False
    kind: str = "@plate"
    """Its class in the theme."""


@dataclass(frozen=True)
class DrawnLabel:
    """A label that a scene draws. Those with one key are equal, so a button outlives the frame."""

    key: Hashable
    draw: Callable[[Surface, str], None] = field(compare=False)

    def __call__(self, _metrics: Metrics, size: tuple[int, int], _text: str, ink: str) -> Surface:
        self.draw(picture := Surface(size, pygame.SRCALPHA), ink)
        return picture


class _RoundedShape(RoundedRectangleShape):
    """Drawn as a square and then widened, since pygame_gui smooths by drawing 16 times the pixels.

    Buttons of one height then also share their entries in its cache.
    """

    def __init__(self, rect: Rect, theming: dict[str, Any], manager: IUIManagerInterface) -> None:
        self._whole = rect
        super().__init__(rect.move_to(width=min(rect.size)), theming, _STATES, manager)
        # Draw each state when it is first shown, and not all of them in a screen's first frames.
        self.states_to_redraw_queue.clear()

    def finalise_images_and_text(
        self, image_state_str: str, state_str: str, *rest: Any, **named: Any
    ) -> None:
        state = self.states[state_str]
        state.surface = shapes.stretched(state.surface, self._whole.size)
        super().finalise_images_and_text(image_state_str, state_str, *rest, **named)

    def collide_point(self, point: Any) -> bool:
        return self._whole.collidepoint(point)


class _PointedShape(_RoundedShape):
    """The outline is ours. pygame_gui fills, borders, smooths and caches it, for each state."""

    def clear_and_create_shape_surface(
        self, surface: Surface, rect: Rect, *_: Any, **__: Any
    ) -> Surface:
        mask = Surface(rect.size, pygame.SRCALPHA)
        pygame.draw.polygon(mask, "white", shapes.plate_corners(rect.size))
        return mask


class PlateButton(UIButton):
    """Its text is a picture: pygame_gui's has one font, and is looked up as a translation's key."""

    def __init__(
        self,
        manager: theme.Manager,
        rect: Rect,
        looks: Looks,
        press: Callable[[], None] | None = None,
    ) -> None:
        self._looks = looks
        ids = ObjectID(None if looks.tone is Tone.PLAIN else looks.tone.value, looks.kind)
        super().__init__(rect, "", manager, object_id=ids, command=press)
        if not looks.enabled:
            self.disable()  # type: ignore[no-untyped-call]
        elif looks.selected:
            self.select()  # type: ignore[no-untyped-call]

    def rebuild(self) -> None:
        looks = self._looks
        state = "disabled" if not looks.enabled else "selected" if looks.selected else "normal"
        ink = self.ui_theme.get_colour(f"{state}_text", self.combined_element_ids)
        label = looks.label(looks.metrics, looks.size, looks.text, ink.hex[:7])
        theming = {
            **self.colours,
            **{f"{each}_images": [label] for each in _STATES},
            "border_width": self.border_width,
            "shape_corner_radius": self.shape_corner_radius,
        }
        shape = _RoundedShape if self.shape == "rounded_rectangle" else _PointedShape
        self.drawable_shape = shape(self.rect, theming, self.ui_manager)
        self.on_fresh_drawable_shape_ready()  # type: ignore[no-untyped-call]

    def _set_inactive(self) -> None:
        """After a click, pygame_gui would show a selected button as a normal one."""
        assert self.drawable_shape
        self.drawable_shape.set_active_state("selected" if self.is_selected else "normal")


@cached(40)
def picture(looks: Looks) -> Surface:
    """A button that cannot be clicked."""
    return theme.picture(
        looks.size, looks.metrics.scale, lambda manager, rect: PlateButton(manager, rect, looks)
    )
