"""A rated game offers no help, and every way out of it is a loss."""

import shutil
from dataclasses import replace

import pygame
import pytest
from pygame import Event

from engine import Seat, write_record
from engine.ai import Level
from game.scenes import routes
from game.storage.rating import rated_games
from tests.engine.games import SHUFFLE, game
from tests.game.seating import play, prompt, scene_name, session, sit
from tests.game.table.test_glance import LAST_BLUE
from tests.game.test_deciding import DAY

RATED = {"ai": Seat.ALPHA, "rated": True}
QUESTION = "novote; use seer chief"


def results(robot):
    games = rated_games(robot.app.storage.statistics(), Seat.INVESTIGATOR)
    return [(each.result.level, each.result.won) for each in games]


def told(robot):
    return robot.scene.text.say("en")


def leave(robot):
    robot.click("menu", "save_and_leave")


@pytest.fixture
def saves(tmp_path):
    return tmp_path / "saves"


def test_casual_is_first_for_a_new_player_and_the_last_choice_is_remembered(start):
    robot = start()
    robot.click("setup")
    assert robot.place(("rated", False)) < robot.place(("rated", True))
    robot.click("start")
    assert not robot.scene.session.rated
    leave(robot)
    robot.click("setup", ("rated", True), "start", "menu", "resign")
    assert "counts as a loss" in told(robot)
    robot.click("resign", "same_seats")
    assert robot.scene.session.rated
    assert results(robot) == [(Level.EASY, False)]
    later = start()
    later.click("setup")
    assert later.scene.plan.rated


def test_a_game_with_cards_of_the_players_own_is_casual(start):
    robot = start(rated=True)
    decks = robot.app.storage.decks
    key, classic = decks.copy("classic", "Mine"), decks.get("classic").deck()
    one, other, *_ = classic.abilities
    decks.change(key, classic.changed(one, replace(classic[one], reach=classic[other].reach)))
    robot.app.change(deck=key)
    robot.click("setup", ("rated", True), "start")
    assert not robot.scene.session.rated


def test_the_table_of_a_rated_game_offers_no_help(robot):
    play(sit(robot, DAY, **RATED), QUESTION)
    robot.through_curtains()
    assert not robot.sees("hint")
    robot.press(pygame.K_h)
    assert "No hints" in told(robot)
    robot.click("ok", "menu")
    assert not robot.sees("take_back")


@pytest.mark.parametrize("rated", [False, True])
def test_only_a_casual_game_has_the_night_warning(robot, rated):
    play(sit(robot, LAST_BLUE, ai=Seat.ALPHA, rated=rated), SHUFFLE)
    assert ("tonight" in prompt(robot)) is not rated


def test_saving_is_free_and_no_other_screen_opens_the_game(start, tmp_path):
    robot = sit(start(), DAY, **RATED)
    leave(robot)
    robot = start()
    robot.click("games")
    assert [robot.sees((key, 0)) for key in ("continue", "replay", "export")] == [
        True,
        False,
        False,
    ]
    record = tmp_path / "record.txt"
    for typed in game(DAY).public, game(f"{DAY}; resign alpha", "girl piper"):
        record.write_text(write_record(typed), encoding="utf-8")
        robot.send(Event(pygame.DROPFILE, file=str(record)))
        assert "still in play" in told(robot)
        robot.click("ok")
    assert results(robot) == []
    robot.click(("continue", 0), "menu", "resign", "resign")
    robot.send(Event(pygame.DROPFILE, file=str(record)))
    assert scene_name(robot) == "ReviewScene"


def test_deleting_the_last_copy_is_a_loss_and_says_so(robot, saves):
    leave(sit(robot, DAY, **RATED))
    shutil.copy(next(saves.glob("*.json")), saves / "copy.json")
    robot.click("games", ("delete", 0))
    assert "loss" not in told(robot)
    robot.click("delete", ("delete", 0))
    assert results(robot) == []
    assert "counts as a loss" in told(robot)
    robot.click("delete")
    assert results(robot) == [(Level.EASY, False)]


def test_a_save_removed_by_hand_is_a_loss_and_is_casual_if_it_comes_back(start, saves):
    leave(sit(start(), DAY, **RATED))
    aside = saves.rename(saves.with_name("aside"))
    robot = start()
    assert "counts as a loss" in told(robot)
    aside.rename(saves)
    robot = start()
    robot.click("continue")
    assert not robot.scene.session.rated
    assert results(robot) == [(Level.EASY, False)]


def test_a_damaged_save_is_no_loss_until_it_is_deleted(start, saves):
    leave(sit(start(), DAY, **RATED))
    for path in saves.glob("game-*"):
        path.write_bytes(b"")
    robot = start()
    assert results(robot) == []
    robot.click("continue", ("delete", 0))
    assert "counts as a loss" in told(robot)
    robot.click("delete")
    assert results(robot) == [(Level.EASY, False)]


def test_a_new_rated_game_waits_until_the_last_is_finished_or_given_up(start):
    robot = sit(start(rated=True), DAY, **RATED)
    first = robot.scene.session.id
    leave(robot)
    robot.click("setup", "start", "finish_it")
    assert robot.scene.session.id == first
    leave(robot)
    robot.click("setup", "start")
    assert "counts as a loss" in told(robot)
    robot.click("give_up")
    assert robot.scene.session.id != first
    assert results(robot) == [(Level.EASY, False)]


@pytest.mark.parametrize("as_spare", [False, True])
def test_an_older_copy_of_the_save_takes_nothing_back(start, saves, as_spare):
    robot = sit(start(), DAY, **RATED)
    (path,) = saves.glob("*.json")
    older = path.read_bytes()
    play(robot, QUESTION)
    robot.until(lambda: robot.sees("end_turn"))
    played = robot.scene.session.game.public.actions()
    path.with_suffix(".bak").write_bytes(older)
    path.write_bytes(b"" if as_spare else older)
    robot = start()
    robot.click("continue", *[("last_good", 0)] * as_spare)
    assert robot.scene.session.game.public.actions()[: len(played)] == played
    assert robot.scene.session.rated


def test_what_can_be_undone_still_can_be(robot):
    play(sit(robot, DAY, **RATED), f"novote; {SHUFFLE}")
    robot.click("undo", "undo")
    play(robot, "vote medium by cultist girl guard piper")
    assert robot.app.stack.notice is None
    assert robot.view.public.actions()[2].verb == "vote"


def test_a_second_window_cannot_play_another_line(start):
    one, other = sit(start(), DAY, **RATED), start()
    other.click("continue")
    play(other, QUESTION)
    other.until(lambda: other.sees("end_turn"))
    play(one, "vote medium by cultist girl guard piper")
    assert one.app.stack.notice.key == "rated.moved_on"
    assert one.scene.session.game.public.actions()[:5] == other.scene.session.game.public.actions()


def test_a_result_that_could_not_be_written_is_counted_at_the_next_start(start, tmp_path):
    robot = sit(start(), DAY, **RATED)
    blocked = tmp_path / "statistics.json"
    blocked.write_text('{"format": "werewolf-village statistics", "version": 99}')
    play(robot, "resign investigator")
    robot.app.flush()
    blocked.unlink()
    assert results(start()) == [(Level.EASY, False)]


@pytest.mark.own_process
def test_if_another_level_has_to_move_the_player_is_told_and_it_counts_as_that_one(
    robot, monkeypatch
):
    def refuse(_):
        raise OSError("no more processes")

    monkeypatch.setattr("multiprocessing.process.BaseProcess.start", refuse)
    routes.take_seats(robot.app, session(game(""), level=Level.EXPERT, **RATED))
    robot.until(lambda: robot.sees("ok"))
    assert "the Normal AI has moved" in told(robot)
    robot.click("ok")
    play(robot, "resign investigator")
    assert results(robot) == [(Level.NORMAL, False)]
    (robot.app.storage.folder / "errors.log").unlink()


def test_the_solo_name_is_kept_apart_from_those_of_two_people(start):
    robot = start()
    robot.click("setup", ("mode", "two"), ("name", 0, 0))
    robot.type("小明")
    robot.click("start")
    robot = start()
    robot.click("setup", "start")
    assert robot.scene.session.names == {}
    assert robot.app.settings.names == ("小明", "")
