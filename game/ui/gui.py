"""pygame_gui's manager and button, dressed as ours."""

import json
from collections.abc import Callable, Sequence

import pygame_gui
from pygame import Rect, Surface
from pygame_gui.elements import UIButton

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
        # The theme can only name image files, and ours are drawn to size.
        self.normal_images, self.hovered_images, self.selected_images = (
            [face] for face in self._faces
        )
        self.disabled_images = self.normal_images
        self.normal_image_positions = self.hovered_image_positions = [(0.5, 0.5)]
        self.selected_image_positions = self.disabled_image_positions = [(0.5, 0.5)]
        super().rebuild()  # type: ignore[no-untyped-call]
