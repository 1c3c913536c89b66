"""Play against the AI, which thinks in its own process."""

import os
from random import Random

import psutil
import pygame
import pytest

from engine import Phase, Seat, read_action
from engine.ai import Level
from game.session.seats import AI_PAUSE
from tests.game.seating import last_action, play, prompt, sit

DAY = "omen chief; use piper"
MOST_DECISIONS = 300


@pytest.fixture(autouse=True)
def _seeded(monkeypatch):
    """The robot seeds the shuffle, and this the AI."""
    monkeypatch.setattr("secrets.randbits", Random(0).getrandbits)


@pytest.mark.parametrize(("seat", "draft"), [(Seat.ALPHA, True), (Seat.INVESTIGATOR, False)])
def test_a_person_plays_a_whole_game_and_it_is_counted(robot, seat, draft):
    robot.click("setup", ("seat", seat), ("level", Level.NORMAL), ("draft", draft), "start")
    random = Random(0)
    robot.through_curtains()
    for _ in range(MOST_DECISIONS):
        if robot.sees("rematch"):
            break
        robot.play(random.choice(robot.view.legal))
        robot.through_curtains()
    assert robot.sees("rematch")
    tally = robot.app.storage.statistics().tally(seat, Level.NORMAL, rated=False)
    assert (tally.played, tally.won) == (1, robot.scene.outcome.winner is seat)


def test_two_ais_can_be_watched_to_the_end_and_paused(robot):
    robot.click("setup", ("mode", "watch"), ("alpha_level", Level.EASY), "start")
    robot.click("pause")
    before = robot.scene.session.game
    robot.until(lambda: all(job.ready() for job in robot.scene.jobs.running))
    robot.wait(10)
    assert robot.scene.session.game is before
    robot.click("resume")
    robot.until(lambda: robot.sees("rematch"))
    assert robot.scene.session.game.outcome


def test_an_ai_that_has_its_move_ready_still_takes_the_whole_pause(robot):
    play(sit(robot, f"{DAY}; novote", ai=Seat.ALPHA), "use seer chief")
    scene = robot.scene
    robot.until(lambda: last_action(robot) == "yes")
    robot.click("end_turn")
    robot.wait(0)
    robot.until(lambda: all(job.ready() for job in scene.jobs.running), step=0)
    before = scene.table.view.public.number
    robot.wait(AI_PAUSE - 0.05)
    assert scene.table.view.public.number == before
    robot.wait(0.1)
    assert scene.table.view.public.number == before + 1


def test_undo_in_mid_thought_leaves_no_stale_move(robot):
    sit(robot, f"{DAY}; novote", ai=Seat.ALPHA).play(read_action("use seer chief"))
    robot.wait(0)
    assert robot.scene.jobs.running
    robot.press(pygame.K_z)
    play(robot, "use seer hunter")
    robot.until(lambda: robot.sees("end_turn"))
    assert "A wolf beside the Hunter? No" in prompt(robot)


@pytest.mark.own_process
def test_quitting_in_mid_thought_leaves_no_process(robot):
    play(sit(robot, ai=Seat.INVESTIGATOR, level=Level.EXPERT), DAY)
    pid = robot.app.worker.submit(os.getpid).result()
    robot.click("end_turn")
    robot.wait(0)
    robot.app.close()
    assert not psutil.pid_exists(pid)


@pytest.mark.own_process
def test_if_the_process_dies_another_makes_the_move(robot):
    play(sit(robot, ai=Seat.INVESTIGATOR), DAY)
    process = psutil.Process(robot.app.worker.submit(os.getpid).result())
    process.suspend()
    robot.click("end_turn")
    robot.wait(0)
    process.kill()
    robot.through_curtains()
    assert robot.view.public.number > 2
    assert not robot.app.stack.notice


@pytest.mark.own_process
def test_if_no_process_can_be_started_the_ai_still_moves(robot, monkeypatch):
    def refuse(_):
        raise OSError("no more processes")

    monkeypatch.setattr("multiprocessing.process.BaseProcess.start", refuse)
    assert sit(robot, ai=Seat.ALPHA).view.table.phase is Phase.VOTE
    (robot.app.storage.folder / "errors.log").unlink()


def test_a_hint_can_be_played_and_the_game_is_counted_apart(robot):
    sit(robot, DAY, ai=Seat.ALPHA).click("hint")
    robot.until(lambda: not robot.scene.jobs.running)
    robot.click("hint")
    suggested = robot.chooser.suggestion
    robot.click("follow_hint")
    assert last_action(robot) == str(suggested)
    play(robot, "resign investigator")
    statistics = robot.app.storage.statistics()
    played = [
        statistics.tally(Seat.INVESTIGATOR, Level.EASY, rated=each).played for each in (True, False)
    ]
    assert played == [0, 1]


def test_taking_back_a_turn_makes_it_a_practice_game(robot):
    play(sit(robot, DAY, ai=Seat.ALPHA), "novote; use seer chief")
    robot.through_curtains()
    robot.click("menu", "take_back", "take_back")
    assert (last_action(robot), robot.scene.session.practice) == ("use piper", True)
