"""The window answers while the table's pictures are drawn."""

import threading

import pygame
import pytest
from pygame import Event

from game.scenes import routes
from game.scenes.parts.tabletop import Tabletop
from tests.game.storage.sessions import solo


@pytest.fixture
def run_while_loading(robot, monkeypatch):
    """Runs the real loop at a table whose pictures take until the window's third showing."""
    monkeypatch.setattr("game.preloader._UNNOTICED_SECONDS", 0)
    monkeypatch.setattr("game.preloader._FRAME_SECONDS", 0.001)
    loaded, happened, draw = threading.Event(), [], robot.app.draw

    def run(*events):
        def flip():
            happened.append("shown")
            if len(happened) == 1:
                for event in events:
                    pygame.event.post(event)
            if len(happened) == 3 or not robot.app.running:
                loaded.set()

        def draw_once():
            happened.append("drawn" if loaded.is_set() else "drawn too soon")
            draw()
            robot.app.quit()

        monkeypatch.setattr(Tabletop, "preload", lambda *_: loaded.wait(60))
        routes.take_seats(robot.app, solo())
        monkeypatch.setattr(robot.app.display, "flip", flip)
        monkeypatch.setattr(robot.app, "draw", draw_once)
        pygame.event.clear()
        robot.loop.run()
        return happened

    return run


def test_the_window_is_shown_meanwhile_and_keys_meant_for_the_old_picture_are_dropped(
    robot, run_while_loading
):
    happened = run_while_loading(Event(pygame.KEYDOWN, key=pygame.K_F2, mod=0))
    assert happened[:3] == ["shown"] * 3
    assert happened[-2:] == ["drawn", "shown"]
    assert robot.app.language == "en"


def test_the_window_can_be_closed_meanwhile(robot, run_while_loading):
    assert run_while_loading(Event(pygame.QUIT)) == ["shown"] * 2
    assert not robot.app.running
