"""The window: its size, full screen, and the difference between points and pixels."""

import os

import pygame
from pygame import Surface

from game.look import art

SMALLEST = (1024, 600)


def start_pygame() -> None:
    """Start only the parts that we use. The speaker starts the mixer if there is a device."""
    # Without these, Windows stretches the window and SDL hides an input method's candidates.
    os.environ.setdefault("SDL_WINDOWS_DPI_SCALING", "1")
    os.environ.setdefault("SDL_IME_SHOW_UI", "1")
    pygame.display.init()
    pygame.font.init()


class Display:
    """The one window."""

    def __init__(self, size: tuple[int, int], *, full_screen: bool = False) -> None:
        start_pygame()
        self.window = pygame.Window("", size, resizable=True, allow_high_dpi=True)
        self.window.minimum_size = SMALLEST
        # This fixes the pixel format, which the first picture needs.
        self.window.get_surface()
        self.window.set_icon(art.rasterise(art.source("icon-small"), (64, 64)))
        pygame.key.stop_text_input()
        self.full_screen = False
        self.set_full_screen(full_screen)

    @staticmethod
    def fitting(size: tuple[int, int]) -> tuple[int, int]:
        """A remembered size, made to fit today's desktop."""
        start_pygame()
        desktop = pygame.display.get_desktop_sizes()[0]
        width, height = map(max, map(min, size, desktop), SMALLEST)
        return width, height

    @property
    def surface(self) -> Surface:
        """What is drawn on, in pixels."""
        return self.window.get_surface()

    @property
    def density(self) -> float:
        """Pixels to a point."""
        return round(self.surface.width / self.window.size[0], 2)

    def to_pixels(self, point: tuple[int, int]) -> tuple[int, int]:
        """A mouse position, which comes in points."""
        (across, down), (width, height) = self.surface.size, self.window.size
        return int((point[0] + 0.5) * across / width), int((point[1] + 0.5) * down / height)

    def set_full_screen(self, wanted: bool) -> None:
        """Fill the desktop, or go back to a window."""
        if wanted and not self.full_screen:
            self.window.set_fullscreen(desktop=True)
        elif self.full_screen and not wanted:
            self.window.set_windowed()
        self.full_screen = wanted

    def flip(self) -> None:
        """Show what has been drawn."""
        self.window.flip()
