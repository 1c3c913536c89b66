"""Hints and remarks, as the window shows them."""

from dataclasses import replace

import pygame
import pytest

from engine import Card, Seat, read_action
from engine.ai import Level
from engine.coach import Hint, Remark
from engine.coach.facts import Fact, Measure
from game.scenes.routes import Screen
from game.session.session import Player
from game.table.layout import layout_for
from game.table.panels.advice import hint_note, remark_note
from game.ui.buttons import Button
from tests.engine.games import game

# The Alpha kills both wolves, which is a mistake whatever the net prefers.
BLUNDER = (
    "omen seer; use hunter seer; novote; move guard girl; peace; omen guard; use piper; "
    "novote; move guard girl; kill guard"
)
PLAYERS = {Seat.ALPHA: Player(), Seat.INVESTIGATOR: Player(level=Level.EASY)}


def open_review(robot, known):
    Screen.REVIEW.open(robot.app, known, PLAYERS)
    robot.until(lambda: not robot.scene.jobs.running)
    robot.wait()
    return robot.scene


def test_a_review_opens_on_its_large_chart_with_each_mistake_one_click_away(robot):
    scene = open_review(robot, game(BLUNDER))
    assert {remark.seat for remark in scene.review.remarks} == {Seat.ALPHA}
    spots = robot.app.controls.page.spots
    assert spots["large_chart"].rect.width > 2 * spots["chart"].rect.width
    robot.click(("mistake", 0))
    assert scene.number + 1 == scene.review.mistakes[0].number
    assert scene.bar(robot.app.controls.page).order.say("en") == "The Alpha had a better move"
    assert robot.sees("close_note")
    robot.press(pygame.K_ESCAPE)
    assert (robot.scene, robot.sees("close_note"), robot.sees("chart")) == (scene, False, True)

    robot.click("eyes", "eyes")
    assert not robot.sees("why")


def test_a_hint_can_be_had_for_either_seat_in_a_review_but_not_for_secret_wolves(robot):
    scene = open_review(robot, game("omen seer; use piper"))
    for number in 0, 2:
        scene.go_to(number)
        robot.click("hint")
        robot.until(lambda: robot.sees("close_note"))
    open_review(robot, game("omen seer; use piper").public)
    assert robot.app.controls.page.spots["hint"].press is None
    robot.click("later", "later", "hint")
    robot.until(lambda: robot.sees("close_note"))


@pytest.mark.parametrize("size", [(1024, 600), (1280, 720)])
@pytest.mark.parametrize("language", ["en", "zh"])
def test_the_longest_hint_or_remark_fits_its_note(start, size, language):
    page = start(size, language=language, large_text=True).app.controls.page
    facts = [
        Fact(measure, 1, -1, 1, 23, Card.HUNTER)
        if measure in (Measure.PIPE, Measure.BADGE)
        else Fact(measure, 35, 34, 36, 23, Card.HUNTER, ("if_passed", "with_pipe"))
        for measure in Measure
    ]
    facts.sort(key=lambda fact: -len(fact.phrase("better", "played").say(language)))
    one, other = (
        read_action(f"vote {x} by bartender cultist hunter medium")
        for x in Card
        if x in ("girl", "guard")
    )
    remark = Remark(1, Seat.ALPHA, other, 0, 1, Hint(one, other, *facts[:2], judgement=True))
    rated, close = replace(remark.hint, chances=(1, 0.5)), Button("hint", print)
    for note in remark_note(remark, close), hint_note(rated, close):
        note.draw(page, getattr(layout_for(page.metrics, page.surface.size), note.covers))
