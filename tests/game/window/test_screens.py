"""The window on other people's screens, with SDL answering as its source does there."""

import pygame
import pytest
from pygame import Event, Rect, Surface

from game.display import SMALLEST, Display
from game.storage import Storage
from tests.game.seating import play, sit

TITLE_BAR, TASKBAR = 31, 48
LAPTOPS = [
    ((1920, 1080), 1.25),
    ((1920, 1080), 1.5),
    ((1920, 1080), 1.75),
    ((1920, 1080), 2),
    ((1366, 768), 1),
    ((1366, 768), 1.25),
    ((1600, 900), 1),
    ((3840, 2160), 3),
]


@pytest.fixture
def computer(monkeypatch):
    """Windows gives desktops in pixels and windows in points (SDL_windowsmodes.c)."""

    def plug_in(driver, scaling, *desktops):
        class Window(pygame.Window):
            pixels = Surface((0, 0))

            def get_surface(self):
                super().get_surface()
                size = tuple(round(side * scaling) for side in self.size)
                if self.pixels.size != size:
                    self.pixels = Surface(size)
                return self.pixels

        monkeypatch.setattr(pygame, "Window", Window)
        monkeypatch.setattr(pygame.display, "get_driver", lambda: driver)
        monkeypatch.setattr(pygame.display, "get_desktop_sizes", lambda: list(desktops))

    return plug_in


@pytest.mark.parametrize("saved", [(3440, 1400), (1280, 720), (1, 1)])
@pytest.mark.parametrize(("pixels", "scaling"), LAPTOPS)
def test_the_window_and_its_title_bar_fit_above_the_taskbar(computer, pixels, scaling, saved):
    computer("windows", scaling, pixels)
    window = Display(Display.fitting(saved)).window
    screen = Rect(0, 0, pixels[0] / scaling, pixels[1] / scaling)
    centred = Rect((0, 0), window.size).move_to(center=screen.center)
    window.destroy()
    assert screen.contains(centred)
    assert centred.top >= TITLE_BAR
    assert centred.bottom <= screen.bottom - TASKBAR
    assert centred.height >= min(SMALLEST[1], 0.8 * screen.height)


def test_a_mac_gives_its_desktop_in_points(computer):
    computer("cocoa", 2, (1440, 900))
    assert Display.fitting((1280, 720)) == (1280, 720)
    assert Display.fitting((3440, 1400)) == (1424, 756)


@pytest.mark.parametrize(
    ("pixels", "scaling", "language"), [((1920, 1080), 2, "en"), ((1366, 768), 1.25, "zh")]
)
def test_the_game_can_be_played_in_what_room_is_left(computer, start, pixels, scaling, language):
    computer("windows", scaling, pixels)
    robot = start(Display.fitting((1280, 720)), language=language)
    robot.click("setup", "back", "settings", "done")
    play(sit(robot, "omen chief; use piper"), "novote")
    page = robot.app.controls.page
    assert robot.app.display.window.size[1] < SMALLEST[1]
    assert all(page.rect.contains(spot.rect) for spot in page.spots.values())
    assert page.metrics.density * 14 / scaling >= 10


def test_on_a_smaller_second_screen_the_window_can_be_made_to_fit(computer, start):
    computer("windows", 1.5, (3840, 2160), (1366, 768))
    robot = start((1024, 600))
    assert robot.app.display.window.minimum_size == SMALLEST
    robot.send(Event(pygame.WINDOWDISPLAYCHANGED, display_index=1))
    assert robot.app.display.window.minimum_size[1] <= 768 / 1.5 - TITLE_BAR - TASKBAR


def test_a_maximised_size_is_not_remembered_as_a_plain_one(start, tmp_path):
    """Windows tells of the new size first, and of the reason after (SDL_windowsevents.c)."""
    robot = start((1100, 640))
    robot.app.display.window.size = (1280, 657)
    robot.send(Event(pygame.WINDOWSIZECHANGED), Event(pygame.WINDOWMAXIMIZED))
    robot.wait()
    robot.wait()
    robot.app.close()
    stored = Storage(tmp_path).settings
    assert (stored.window_size, stored.maximised) == ((1100, 640), True)


@pytest.mark.parametrize(("driver", "unit"), [("windows", 1), ("cocoa", 1.5)])
def test_an_input_methods_candidates_open_at_the_cursor(computer, start, monkeypatch, driver, unit):
    """Windows wants pixels (SDL_windowskeyboard.c), and macOS points."""
    computer(driver, 1.5, (1920, 1080))
    places = []
    monkeypatch.setattr(pygame.key, "set_text_input_rect", places.append)
    robot = start((1024, 600))
    robot.click("setup", "solo_name")
    robot.type("小谢")
    field = robot.app.controls.page.spots["solo_name"].rect
    assert field.collidepoint(places[-1].centerx * unit, places[-1].centery * unit)
    assert places[-1].x > places[0].x


def test_the_input_method_is_told_again_when_the_window_gets_the_focus(start, monkeypatch):
    """WIN_StartTextInput and WIN_StopTextInput do nothing while no window has the keyboard."""
    robot, told = start((1024, 600)), []
    monkeypatch.setattr(pygame.key, "start_text_input", lambda: told.append("start"))
    monkeypatch.setattr(pygame.key, "stop_text_input", lambda: told.append("stop"))
    robot.send(Event(pygame.WINDOWFOCUSGAINED))
    robot.click("setup", "solo_name")
    robot.send(Event(pygame.WINDOWFOCUSGAINED))
    robot.click("back")
    assert told == ["stop", "start", "start", "stop"]
