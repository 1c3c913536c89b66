"""The daily puzzle, from the title screen."""

from datetime import date, timedelta

import pytest

from engine import Phrase
from engine.coach import Task
from engine.coach.puzzles import daily_puzzle, load_puzzles
from game.scenes.menus import daily

SUNDAY = date(2027, 1, 3)
MONDAY, TUESDAY = (SUNDAY + timedelta(days) for days in (1, 2))


@pytest.fixture
def turn_to(monkeypatch):
    def turn(day):
        monkeypatch.setattr(daily, "today", lambda: day)

    turn(SUNDAY)
    return turn


def streak(robot):
    robot.wait()
    (card,) = (part for part in robot.scene.parts if isinstance(part, daily.DailyCard))
    return card.streak.say("en")


def name_the_wolves(robot, day):
    robot.click(*daily_puzzle(day).game.wolves, "accuse")
    praise = robot.scene.bar(robot.app.controls.page).hint
    robot.click("done")
    return praise


def test_a_streak_grows_by_the_day_survives_a_restart_and_lapses(turn_to, start):
    robot = start((1024, 600), large_text=True)
    robot.click("daily")
    name_the_wolves(robot, SUNDAY)
    turn_to(MONDAY)
    assert streak(robot) == "*1* day in a row. Best: 1"
    for _ in range(2):
        robot.click("daily")
        assert name_the_wolves(robot, MONDAY) == Phrase("daily.praise", count=2)
    assert streak(start()) == "*2* days in a row. Best: 2"
    turn_to(MONDAY + timedelta(2))
    assert streak(robot) == "Start a new streak. Best: 2"
    assert not robot.app.storage.progress().puzzles


def test_a_puzzle_finished_after_midnight_counts_for_the_day_it_was_set(turn_to, start):
    robot = start()
    robot.click("daily")
    turn_to(MONDAY)
    assert "Today's puzzle is waiting" in name_the_wolves(robot, SUNDAY).say("en")
    assert robot.app.storage.progress().days == {SUNDAY}
    assert streak(robot) == "*1* day in a row. Best: 1"


def test_a_title_left_open_offers_the_puzzle_of_whatever_day_it_has_become(turn_to, start):
    robot = start()
    for day in MONDAY, SUNDAY + timedelta(weeks=60), SUNDAY - timedelta(weeks=500):
        turn_to(day)
        robot.wait()
        robot.click("daily")
        assert robot.scene.attempt.puzzle is daily_puzzle(day)
        robot.click("leave")


def test_a_clock_set_back_loses_no_day_and_counts_none_twice(turn_to, start):
    robot = start()
    for day in SUNDAY, MONDAY, SUNDAY:
        turn_to(day)
        robot.wait()
        robot.click("daily")
        name_the_wolves(robot, day)
    assert streak(robot) == "*1* day in a row. Best: 2"
    turn_to(SUNDAY - timedelta(weeks=3))
    assert streak(robot) == "Start a new streak. Best: 2"
    turn_to(TUESDAY)
    assert streak(robot) == "*2* days in a row. Best: 2"


def test_a_daily_win_by_force_is_ruled_on(turn_to, start):
    turn_to(TUESDAY)
    assert daily_puzzle(TUESDAY).kind is Task.WIN_BY_FORCE
    robot = start()
    robot.click("daily")
    while not robot.sees("done"):
        robot.until(lambda: robot.sees("done") or robot.scene.deciding)
        if robot.scene.deciding:
            robot.click("show_me")
            robot.play(robot.chooser.suggestion)
    assert robot.app.storage.progress().days == {TUESDAY}


def test_the_classic_puzzles_have_a_tab_of_their_own(robot):
    puzzle = load_puzzles("classic")[0]
    robot.click("puzzles", ("tab", "classic"), ("puzzle", 0), *puzzle.game.wolves, "accuse")
    assert robot.app.storage.progress().puzzles == {puzzle.id}
