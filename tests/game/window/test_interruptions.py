"""Drags that are cut short, keys on other keyboards, and errors in mid-frame."""

import pygame
import pytest
from pygame import Event

from engine import Card
from game.scenes.menus.title import TitleScene
from game.ui import keys
from game.ui.page import Page
from tests.game.seating import last_action, scene_name, sit

DAY = "omen chief; use piper"
UPSETS = {
    "focus lost": Event(pygame.WINDOWFOCUSLOST),
    "minimised": Event(pygame.WINDOWMINIMIZED),
    "right button": Event(pygame.MOUSEBUTTONDOWN, pos=(5, 5), button=pygame.BUTTON_RIGHT),
    "middle button": Event(pygame.MOUSEBUTTONDOWN, pos=(5, 5), button=pygame.BUTTON_MIDDLE),
    "escape": Event(pygame.KEYDOWN, key=pygame.K_ESCAPE, mod=0),
    "no button down": Event(pygame.MOUSEMOTION, pos=(5, 5), buttons=(0, 0, 0)),
}


@pytest.fixture
def robot(start):
    return start((1024, 600))


def hold(robot, start, end):
    robot.rest()
    robot.send(Event(pygame.MOUSEBUTTONDOWN, pos=start, button=pygame.BUTTON_LEFT))
    robot.move(end)


def release(robot, point):
    robot.send(Event(pygame.MOUSEBUTTONUP, pos=point, button=pygame.BUTTON_LEFT))


def test_a_dragged_card_goes_back_whatever_cuts_the_drag_short(robot):
    sit(robot, f"{DAY}; novote")
    before, start, end = last_action(robot), robot.place(("cell", 4)), robot.place(("cell", 5))
    upsets = {name: lambda event=event: robot.send(event) for name, event in UPSETS.items()}
    upsets["another scene"] = lambda: robot.press(pygame.K_F1, pygame.K_F1)
    upsets["resized"] = lambda: (robot.resize((1030, 600)), robot.resize((1024, 600)))
    for name, upset in upsets.items():
        hold(robot, start, end)
        assert robot.app.controls.page.dragged
        upset()
        robot.send(Event(pygame.WINDOWRESTORED))
        robot.move(end)
        assert not robot.app.controls.page.dragged, name
        release(robot, end)
        assert (last_action(robot), scene_name(robot)) == (before, "PlayScene"), name
    robot.drag(start, end)
    assert last_action(robot).startswith("move")


def test_a_scroll_bar_and_a_button_are_let_go_too(robot):
    for name, upset in UPSETS.items():
        hold(robot, robot.place("rules"), robot.place("rules"))
        robot.send(upset, Event(pygame.WINDOWRESTORED))
        robot.point("rules")
        release(robot, robot.place("rules"))
        assert scene_name(robot) == "TitleScene", name
    robot.app.change(large_text=True)
    robot.click("rules", ("chapter", "cards"))
    ((_, scroll),) = robot.app.controls.page.scrolls
    for name, upset in UPSETS.items():
        hold(robot, scroll.track.center, scroll.track.midtop)
        robot.send(upset, Event(pygame.WINDOWRESTORED))
        robot.move(scroll.track.midbottom)
        assert (scroll.offset, bool(scroll.room)) == (0, True), name


@pytest.mark.pixels
def test_the_systems_shortcuts_are_not_the_games(robot):
    """SDL sends the key as well as running the shortcut (SDL_cocoaevents.m)."""
    sit(robot, DAY).press(pygame.K_TAB)
    before = robot.picture()
    for mod in (pygame.KMOD_LGUI, pygame.KMOD_LALT, pygame.KMOD_RCTRL):
        robot.rest()
        robot.press(pygame.K_h, pygame.K_m, pygame.K_RETURN, pygame.K_TAB, pygame.K_F2, mod=mod)
        assert robot.picture() == before
    robot.press(pygame.K_m, mod=pygame.KMOD_CAPS | pygame.KMOD_NUM | pygame.KMOD_LSHIFT)
    assert robot.sees("save_and_leave")


@pytest.mark.parametrize(
    ("key", "place", "meant"),
    [
        (ord("é"), pygame.KSCAN_2, "2"),
        (ord("&"), pygame.KSCAN_1, "1"),
        (ord("a"), pygame.KSCAN_Q, "a"),
        (ord(","), pygame.KSCAN_M, ","),
        (ord(";"), pygame.KSCAN_COMMA, "."),
        (ord("z"), pygame.KSCAN_Y, "z"),
        (ord("р"), pygame.KSCAN_H, "h"),
        (ord("ю"), pygame.KSCAN_PERIOD, "."),
        (pygame.K_KP_9, pygame.KSCAN_KP_9, "9"),
    ],
)
def test_french_german_and_russian_keys_mean_what_is_printed_on_them(key, place, meant):
    assert keys.character(Event(pygame.KEYDOWN, key=key, scancode=place, mod=0)) == ord(meant)


@pytest.mark.pixels
def test_a_french_digit_clicks_a_card(robot):
    sit(robot, DAY).rest()
    robot.send(Event(pygame.KEYDOWN, key=ord("("), scancode=pygame.KSCAN_5, mod=0))
    by_key = robot.picture()
    robot.press(pygame.K_ESCAPE)
    assert robot.picture() != by_key
    robot.press(pygame.K_5)
    assert robot.picture() == by_key


def fail(*_, **__):
    raise pygame.error("Text has zero width")


def test_an_error_while_drawing_leads_to_the_title_with_the_game_kept(robot, monkeypatch, tmp_path):
    sit(robot, DAY).click(Card.SEER)
    with monkeypatch.context() as patch:
        patch.setattr(Page, "finish", fail)
        robot.loop.step_safely([Event(pygame.WINDOWEXPOSED)], 0)
    robot.press(pygame.K_ESCAPE)
    assert robot.sees("continue")
    assert "zero width" in (tmp_path / "errors.log").read_text(encoding="utf-8")
    (tmp_path / "errors.log").unlink()


@pytest.mark.parametrize("broken", ["draw", "__init__"])
def test_if_even_the_title_fails_the_program_says_so_once_and_waits(
    robot, monkeypatch, tmp_path, broken
):
    told = []
    monkeypatch.setattr(TitleScene, "draw", fail)
    monkeypatch.setattr(TitleScene, broken, fail)
    monkeypatch.setattr(pygame.display, "message_box", lambda *words: told.append(words))
    for _ in range(10):
        robot.loop.step_safely([Event(pygame.WINDOWEXPOSED)], 0)
    assert robot.app.running
    assert ["errors.log" in text for _, text, _ in told] == [True]
    robot.loop.step_safely([Event(pygame.QUIT)], 0)
    assert not robot.app.running
    (tmp_path / "errors.log").unlink()
