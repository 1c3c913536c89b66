"""The window answers while the table's pictures are drawn."""

import threading

import pygame
import pytest
from pygame import Event

from engine import Seat
from game.look import art
from game.scenes import routes
from game.scenes.parts.tabletop import Tabletop
from game.scenes.routes import Screen
from tests.engine.games import game
from tests.game.seating import session, sit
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


@pytest.mark.pixels
def test_rehearsing_a_scenes_first_frame_changes_nothing_in_it(start):
    robot, finished = start((1024, 600)), game("omen chief; resign alpha")
    app, seated = robot.app, session(finished, ai=Seat.ALPHA)
    for open_scene in (
        lambda: sit(robot, "omen chief; use piper", ai=Seat.ALPHA),
        lambda: Screen.LESSON.go(app, 0),
        lambda: Screen.REVIEW.go(app, finished, seated.players, seated.notes),
        lambda: Screen.RESULT.go(app, seated, finished.outcome),
    ):
        open_scene()
        app.draw()
        shown, spots = robot.picture(), list(app.controls.page.spots)
        robot.scene.preload(app.metrics, app.size)
        assert list(app.controls.page.spots) == spots
        app.draw()
        assert robot.picture() == shown


@pytest.mark.parametrize("menu", [Screen.TITLE, Screen.SETUP, Screen.CAMPAIGN])
def test_the_village_that_a_table_let_go_is_drawn_again_before_a_menus_first_frame(
    robot, monkeypatch, menu
):
    app, drawn, source = robot.app, [], art.source
    sit(robot, "omen chief", ai=Seat.ALPHA)
    robot.scene.preload(app.metrics, app.size)
    monkeypatch.setattr(art, "source", lambda name: drawn.append(name) or source(name))
    menu.go(app)
    robot.scene.preload(app.metrics, app.size)
    assert drawn.count("backdrop-night") == 1
    app.draw()
    assert drawn.count("backdrop-night") == 1
