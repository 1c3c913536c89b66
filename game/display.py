"""The window: its size, full screen, text input, and the difference between points and pixels."""

import os
from contextlib import suppress

import pygame
from pygame import Event, Rect, Surface

from game.look import art
from game.look.metrics import SMALLEST_TEXT

Size = tuple[int, int]

SMALLEST = (1024, 600)
"""The least room that the layouts need, in points. A smaller window gets smaller points."""

# SDL centres a window with no regard for its frame, so the same is left free on opposite sides:
# enough for the taskbar on Windows, and elsewhere for the Dock, or a menu bar and a title bar.
_FREE_ON_WINDOWS = (8, 48)
_FREE_ELSEWHERE = (8, 72)


def start_pygame() -> None:
    """Start only the parts that we use. The speaker starts the mixer if there is a device."""
    # Without these, Windows stretches the window and SDL hides an input method's candidates.
    os.environ.setdefault("SDL_WINDOWS_DPI_SCALING", "1")
    os.environ.setdefault("SDL_IME_SHOW_UI", "1")
    pygame.display.init()
    pygame.font.init()


def _on_windows() -> bool:
    """There SDL counts desktops and an input method's place in pixels, and elsewhere in points."""
    return pygame.display.get_driver() == "windows"


def _room(screen: int, scaling: float) -> Size:
    """The largest window, in points, whose frame is all on a screen and under nothing."""
    desktops = pygame.display.get_desktop_sizes()
    width, height = desktops[screen if screen < len(desktops) else 0]
    (side, end), unit = (_FREE_ON_WINDOWS, scaling) if _on_windows() else (_FREE_ELSEWHERE, 1)
    return int(width / unit) - 2 * side, int(height / unit) - 2 * end


def _main_screens_scaling() -> float:
    """Only a window can tell."""
    window = pygame.Window("", (400, 400), hidden=True, allow_high_dpi=True)
    scaling = window.get_surface().width / window.size[0]
    window.destroy()
    return scaling


class Display:
    """The one window."""

    def __init__(self, size: Size, *, full_screen: bool = False, maximised: bool = False) -> None:
        start_pygame()
        self.window = pygame.Window(
            "", size, resizable=True, allow_high_dpi=True, maximized=maximised
        )
        # This fixes the pixel format, which the first picture needs.
        self.window.get_surface()
        self.window.set_icon(art.rasterise(art.source("icon-small"), (64, 64)))
        self.full_screen, self.maximised, self.minimised = False, maximised, False
        self.plain_size = size
        """Its size when it was last neither maximised nor full screen."""
        self._screen = 0
        self._caret: Rect | None = None
        self._limit_size()
        self._tell_input_method()
        self.set_full_screen(full_screen)

    @staticmethod
    def fitting(size: Size) -> Size:
        """A remembered size, made to fit today's main screen."""
        start_pygame()
        room = _room(0, _main_screens_scaling() if _on_windows() else 1)
        width, height = map(min, map(max, size, SMALLEST), room)
        return width, height

    @property
    def surface(self) -> Surface:
        """What is drawn on, in pixels."""
        return self.window.get_surface()

    @property
    def scaling(self) -> float:
        """Pixels to a point of the system's."""
        return round(self.surface.width / self.window.size[0], 2)

    @property
    def density(self) -> float:
        """Pixels to a point of ours: fewer than the system's if the window is under `SMALLEST`."""
        width, height = self.surface.size
        most = min(width / SMALLEST[0], height / SMALLEST[1])
        if round(most, 2) >= self.scaling:
            return self.scaling
        # The smallest text is then a whole number of pixels, and is not rounded up out of its box.
        return max(1, int(most * SMALLEST_TEXT)) / SMALLEST_TEXT

    def to_pixels(self, point: tuple[int, int]) -> tuple[int, int]:
        """A mouse position, which comes in points."""
        (across, down), (width, height) = self.surface.size, self.window.size
        return int((point[0] + 0.5) * across / width), int((point[1] + 0.5) * down / height)

    def follow(self, event: Event) -> None:
        """Keep up with what the system does to the window."""
        match event.type:
            case pygame.WINDOWMINIMIZED:
                self.minimised = True
            case pygame.WINDOWEXPOSED:
                self.minimised = False
            case pygame.WINDOWMAXIMIZED | pygame.WINDOWRESTORED:
                self.minimised, self.maximised = False, event.type == pygame.WINDOWMAXIMIZED
            case pygame.WINDOWDISPLAYCHANGED:
                self._screen = event.display_index
                self._limit_size()
            case pygame.WINDOWFOCUSGAINED:
                # Windows ignores what it is told of text input while another window has the focus.
                self._tell_input_method()

    def settle(self) -> None:
        """The window's size has stopped changing. Only by now is it known to be maximised."""
        if not (self.maximised or self.full_screen):
            self.plain_size = self.window.size
        self._limit_size()

    def _limit_size(self) -> None:
        # Not `self.scaling`, since this also runs before a subclass has a surface of its own.
        scaling = self.window.get_surface().width / self.window.size[0]
        width, height = map(min, SMALLEST, _room(self._screen, scaling))
        if self.window.minimum_size != (width, height):
            self.window.minimum_size = width, height

    def take_text_at(self, caret: Rect | None) -> None:
        """Open an input method beside a cursor. With none, close it, or it swallows the hotkeys."""
        was, self._caret = self._caret, caret
        if caret is not None and was is not None:
            if caret != was:
                self._place_candidates(caret)
        elif caret is not was:
            self._tell_input_method()

    def _tell_input_method(self) -> None:
        if self._caret is None:
            pygame.key.stop_text_input()
        else:
            pygame.key.start_text_input()
            self._place_candidates(self._caret)

    def _place_candidates(self, caret: Rect) -> None:
        unit = 1 if _on_windows() else self.scaling
        pygame.key.set_text_input_rect(Rect([round(side / unit) for side in caret]))

    def set_full_screen(self, wanted: bool) -> None:
        """Fill the desktop, or go back to a window."""
        if wanted and not self.full_screen:
            self.window.set_fullscreen(desktop=True)
        elif self.full_screen and not wanted:
            self.window.set_windowed()
        self.full_screen = wanted

    @property
    def focused(self) -> bool:
        """Whether it is the window that the player is working in."""
        return self.window.focused

    def flash(self) -> None:
        """Ask for the player's attention, until they come."""
        with suppress(pygame.error):  # Not every desktop can.
            self.window.flash(pygame.FLASH_UNTIL_FOCUSED)

    def flip(self) -> None:
        """Show what has been drawn."""
        self.window.flip()
