"""Saves, settings, decks and errors, as a player meets them."""

import pygame
import pytest
from pygame import Event

from engine import Card, Seat, load_record
from game.session.session import Player
from tests.game.seating import last_action, play, scene_name, sit

DAY = "omen chief; use piper"
AWKWARD = ["", "W" * 20, "狼" * 20, "<b>%s{}</b>", "a;b#c *d*", "🐺 pygame-gui.OK"]


def test_a_window_closed_in_mid_vote_carries_on_with_the_same_voters(start):
    sit(start(), DAY).click(Card.SEER, Card.GIRL, Card.CHIEF)
    robot = start()
    robot.click("continue")
    assert robot.chooser.choice.picks == (Card.SEER, Card.GIRL, Card.CHIEF)


def test_a_turn_that_was_not_ended_can_still_be_undone_next_day(start):
    play(sit(start()), DAY)
    robot = start()
    robot.click("continue", "take_seat", "undo")
    assert last_action(robot) == "omen chief"


def test_a_new_game_leaves_the_unfinished_one_in_the_list(robot):
    sit(robot, DAY).click("menu", "save_and_leave", "setup", ("mode", "two"), "start")
    robot.through_curtains()
    robot.click("menu", "save_and_leave", "games", ("continue", 1))
    assert last_action(robot) == "use piper"


def test_a_damaged_save_is_reported_and_its_last_good_copy_offered(start):
    first = sit(start(), DAY)
    play(first, "novote")
    first.app.storage.list_saves().unfinished[0].path.write_text("{ruined")
    robot = start()
    robot.click("continue", ("last_good", 0))
    assert robot.view.public.number >= 2


def test_an_unexpected_error_shows_a_dialog_names_the_log_and_keeps_the_game(robot, monkeypatch):
    play(sit(robot), "omen chief")
    monkeypatch.setattr(robot.scene, "update", lambda _: 1 / 0)
    batches = iter([[], [Event(pygame.QUIT)]])
    monkeypatch.setattr(pygame.event, "get", lambda: next(batches, []))
    robot.loop.run()
    log = next(robot.app.storage.folder.glob("*.log"))
    assert "ZeroDivisionError" in log.read_text(encoding="utf-8")
    assert str(log) in robot.scene.text.say("en")
    log.unlink()
    robot.click("ok", "continue", "take_seat")
    assert last_action(robot) == "omen chief"


def test_settings_are_remembered(start):
    first = start()
    first.click("settings", ("large_text", True), "effects_volume", ("language", "zh"), "done")
    first.resize((1100, 700))
    first.app.close()
    stored = type(first.app.storage)(first.app.storage.folder).settings
    assert (stored.large_text, stored.effects_volume) == (True, 0.5)
    assert (stored.language, stored.window_size) == ("zh", (1100, 700))


def test_a_stretched_picture_counts_as_stale_until_the_resize_settles(robot):
    robot.app.display.window.size = (1100, 700)
    robot.wait(0.05)
    assert robot.app.stack.stale
    robot.wait()
    robot.wait()
    assert (robot.app.size, robot.app.stack.stale) == ((1100, 700), False)


@pytest.mark.pixels
def test_the_language_switches_in_the_middle_of_a_choice(robot):
    sit(robot, DAY).click(Card.SEER)
    english = robot.picture()
    robot.press(pygame.K_F2)
    assert robot.picture() != english
    robot.press(pygame.K_F2)
    assert robot.picture() == english


@pytest.mark.pixels
def test_a_name_is_typed_with_an_input_method(robot):
    robot.click("setup", "solo_name")
    empty = robot.picture()
    robot.send(Event(pygame.TEXTEDITING, text="li lei"))
    assert robot.picture() != empty
    robot.press(pygame.K_BACKSPACE, pygame.K_RETURN)
    robot.type("李雷\n\x00")
    assert robot.scene.plan.solo_name.strip() == "李雷"


@pytest.mark.parametrize("language", ["en", "zh"])
def test_awkward_names_stay_text_on_screen_and_in_records(start, language):
    robot = start((1024, 600), language=language, large_text=True)
    for name, other in zip(AWKWARD, AWKWARD[1:] + AWKWARD[:1], strict=True):
        players = {Seat.ALPHA: Player(name), Seat.INVESTIGATOR: Player(other)}
        play(sit(robot, f"{DAY}; novote", players=players, practice=True), "use seer chief; yes")
        robot.click("menu", "resign", "resign")
        robot.through_curtains()
        names = robot.scene.session.names
        robot.click("home", "games", ("export", 0))
        exported = max(
            (robot.app.storage.folder / "records").iterdir(),
            key=lambda path: path.stat().st_mtime_ns,
        )
        assert load_record(exported).names == names


@pytest.mark.parametrize("size", [(1024, 600), (1280, 720)])
@pytest.mark.parametrize("language", ["en", "zh"])
def test_every_screen_holds_its_text_at_the_largest_size(start, size, language):
    robot = start(size, language=language, large_text=True)
    for name in ("setup", "tutorial", "puzzles", "games", "statistics", "settings", "rules"):
        robot.click(name)
        for key in list(robot.app.controls.page.spots):
            if isinstance(key, tuple) and key[0] in ("chapter", "level"):
                robot.click(key)
        robot.press(pygame.K_F1, pygame.K_ESCAPE, pygame.K_ESCAPE)
        assert scene_name(robot) == "TitleScene"
    sit(robot, "omen chief")
    for card in Card:
        robot.point(card)
