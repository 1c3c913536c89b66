"""Hints and remarks, as the window shows them."""

from dataclasses import replace

import pygame
import pytest

from engine import Card, Phrase, Seat, read_action
from engine.ai import Level
from engine.coach import Hint, Remark, Review, Task, Tell
from engine.coach.chains import chain
from engine.coach.ideas import Idea, Reason, Strength
from engine.coach.puzzles import load_daily_stock
from engine.words import catalogue
from game.scenes.routes import Screen
from game.session.session import Player
from game.table.layout import layout_for
from game.table.panels.advice import ChainNote, HintNote, RemarkNote, note, tell_note
from game.ui.buttons import Button
from game.ui.page import Page
from tests.engine.coach.test_hints import LAST_NIGHT
from tests.engine.games import game
from tests.game.seating import sit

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


def test_a_review_opens_on_the_board_and_one_chart_with_each_mistake_a_click_away(start):
    robot = start((1366, 768))
    scene = open_review(robot, game(BLUNDER))
    assert {remark.seat for remark in scene.review.remarks} == {Seat.ALPHA}
    assert [*map(robot.sees, (("cell", 4), "chart", "large_chart"))] == [True, True, False]
    robot.click("enlarge")
    assert [*map(robot.sees, (("cell", 4), "chart", "large_chart"))] == [False, False, True]
    robot.click(("mistake", 0))
    assert scene.number + 1 == scene.review.mistakes[0].number
    assert robot.sees("close_note")
    assert robot.sees("chart")
    robot.press(pygame.K_ESCAPE)
    assert (robot.scene, robot.sees("close_note")) == (scene, False)

    robot.click("eyes", "eyes")
    assert not robot.sees("why")


def test_next_remark_visits_every_tell_and_mistake_but_not_through_the_investigators_eyes(robot):
    scene = open_review(robot, game(BLUNDER))
    tell = Tell(1, read_action("omen seer"), Card.GUARD, 0.2, 0.4, Phrase("plain", text=""))
    scene.review = replace(scene.review, tells=(tell,))
    expected = sorted([1, *(remark.number - 1 for remark in scene.review.mistakes)])
    visited = []
    for _ in expected:
        robot.click("next_remark")
        visited.append(scene.number)
    assert visited == expected
    scene.go_to(1)
    assert scene.aside().cards == (Card.GUARD,)
    robot.click("eyes", "eyes")
    assert not robot.sees("close_note")


def test_past_the_last_position_weighed_the_chart_says_so_and_gives_no_figure(robot, monkeypatch):
    scene, written = open_review(robot, game(BLUNDER)), set()
    scene.review = Review(scene.review.chances[:4], ())
    write = Page.write

    def spy(page, words, *rest, **more):
        written.add(getattr(words, "key", words))
        return write(page, words, *rest, **more)

    scene.go_to(3)
    monkeypatch.setattr(Page, "write", spy)
    robot.click("later")
    written.clear()
    robot.click("later")
    assert written & {"review.too_long", "review.chance"} == {"review.too_long"}


def test_the_first_press_nudges_the_second_gives_the_move_and_figures_wait_behind_why(robot):
    sit(robot, LAST_NIGHT, ai=Seat.INVESTIGATOR).click("hint")
    robot.until(lambda: robot.sees("show_move"))
    assert (robot.chooser.suggestion, robot.sees("follow_hint")) == (None, False)
    robot.click("hint")
    assert str(robot.chooser.suggestion) == "kill chief"
    robot.click("figures", "follow_hint")
    assert Card.CHIEF in robot.view.table.dead


def test_a_hint_can_be_had_for_either_seat_in_a_review_but_not_for_secret_wolves(robot):
    scene = open_review(robot, game("omen seer; use piper"))
    for number in 0, 2:
        scene.go_to(number)
        robot.click("hint")
        robot.until(lambda: robot.sees("show_move"))
    open_review(robot, game("omen seer; use piper").public)
    assert robot.app.controls.page.spots["hint"].press is None
    robot.click("later", "later", "hint")
    robot.until(lambda: robot.sees("show_move"))


@pytest.mark.parametrize("size", [(1024, 600), (1366, 697)])
@pytest.mark.parametrize("language", ["en", "zh"])
def test_the_longest_of_each_kind_of_note_fits(start, size, language):
    page = start(size, language=language, large_text=True).app.controls.page
    deck, close = game().table.deck, Button("hint", print)
    vote = read_action("vote girl by bartender cultist hunter medium chief")
    clause = Phrase("means.veto", card=Card.GIRL)
    cases = (key.split(".")[1:] for key in catalogue() if key.startswith("idea."))
    reasons = [
        Reason(Idea(idea), case, Strength.GOOD, Card.GIRL, vote.cards[1:], Card.BARTENDER, clause)
        for idea, case in cases
        if case not in ("name", "nudge")
    ]
    links = chain(next(p for p in load_daily_stock() if p.kind is Task.NAME_THE_WOLVES).game.public)
    clue = replace(links[0].clue, group=tuple(Card)[:7])
    wordy = max(reasons, key=lambda each: len(each.words.say(language)))
    nudging = max((r for r in reasons if r.worth_a_nudge), key=lambda r: len(r.nudge.say(language)))
    link = Phrase("tell.no_reach", wolf=Card.GIRL, card=Card.BARTENDER)
    for aside in (
        *(note(Phrase(f"idea.{idea}.name"), link) for idea in Idea),
        HintNote(Hint(vote, nudging, (clue,)), deck).aside(close),
        RemarkNote(Remark(1, Seat.ALPHA, None, 0, 1, Hint(vote, wordy)), deck).aside(close),
        tell_note(
            Tell(1, read_action("pipe girl bartender"), Card.GIRL, 0.1, 1, link), deck, close
        ),
        ChainNote([links[0]._replace(clue=clue, innocents=clue.group, splits=True)]).aside(),
    ):
        aside.draw(page, layout_for(page.metrics, page.surface.size).log)
