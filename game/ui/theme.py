"""pygame_gui's manager, with the look in `assets/theme.json` scaled to the window."""

import json
from collections.abc import Callable
from functools import cache
from typing import Any

import pygame
from pygame import Rect, Surface
from pygame_gui import UIManager
from pygame_gui.core.interfaces import IUIAppearanceThemeInterface
from pygame_gui.core.surface_cache import SurfaceCache

from assets import FOLDER
from game.look.cache import cached
from game.look.metrics import Metrics

# The file gives these at 1600x900, like every measure of ours. pygame_gui takes whole pixels.
_MEASURES = (
    "border_width",
    "shadow_width",
    "shape_corner_radius",
    "list_item_height",
    "sliding_button_width",
)
_SHAPES_KEPT = 100


@cache
def blocks() -> dict[str, dict[str, dict[str, str]]]:
    """The theme as it is written."""
    return dict(json.loads((FOLDER / "theme.json").read_text(encoding="utf-8")))


def measure(metrics: Metrics, block: str, name: str) -> int:
    """One of the theme's measures in pixels. One that is not zero never vanishes."""
    written = float(blocks()[block]["misc"][name])
    return metrics.line(written) if written else 0


class _ShapeCache(SurfaceCache):
    """Keeps shapes as they come. pygame_gui would spend a frame packing each into a 4 MB sheet."""

    def __init__(self) -> None:
        super().__init__()  # type: ignore[no-untyped-call]
        self.cache_surfaces.clear()

    def update(self) -> None:
        for oldest in list(self.cache_short_term_lookup)[:-_SHAPES_KEPT]:
            del self.cache_short_term_lookup[oldest]


@cached(2)
def _theme(scale: float) -> IUIAppearanceThemeInterface:
    """Shared between managers, with its cache of drawn shapes."""
    scaled = {name: dict(block) for name, block in blocks().items()}
    for name, block in scaled.items():
        block["misc"] = {
            key: str(measure(Metrics(scale), name, key)) if key in _MEASURES else value
            for key, value in block.get("misc", {}).items()
        }
    theme = UIManager((1, 1), scaled, enable_live_theme_updates=False).get_theme()
    theme.shape_cache = _ShapeCache()
    return theme


class Manager(UIManager):
    """Is told where the mouse is, since our events are already in pixels."""

    def __init__(self, size: tuple[int, int], scale: float) -> None:
        self.scale = scale
        super().__init__(size, enable_live_theme_updates=False)
        self.mouse_position = -1, -1

    def create_new_theme(self, theme_path: Any = None) -> Any:
        return _theme(self.scale)

    def _update_mouse_position(self) -> None:
        """Leave `mouse_position` as it was set."""

    def update(self, time_delta: float) -> None:
        super().update(time_delta)
        # pygame_gui notes here every element that is killed, and never looks or forgets.
        self.ui_group.lostsprites.clear()


@cached(2)
def _offstage(scale: float) -> Manager:
    """Kept, since each new manager lengthens a global list of folders of translations."""
    return Manager((1, 1), scale)


def picture(
    size: tuple[int, int], scale: float, build: Callable[[Manager, Rect], object]
) -> Surface:
    """Elements that nobody will touch, as pygame_gui draws them: with premultiplied alpha."""
    manager, surface = _offstage(scale), Surface(size, pygame.SRCALPHA)
    manager.window_resolution = size
    manager.clear_and_reset()  # type: ignore[no-untyped-call]
    build(manager, surface.get_rect())
    manager.update(0)
    manager.draw_ui(surface)
    return surface
