"""The puzzles and the review."""

from random import Random

import pygame
import pytest
from pygame import Event

from engine import Game, Seat, write_record
from engine.coach import Task, load_puzzles
from engine.coach.chains import chain
from game.scenes import routes
from game.scenes.learn.review import practice_game
from game.table.panels.marks import marks_in
from tests.engine.games import QUIET_DAY, SHUFFLE, game
from tests.game.seating import play, prompt

TRICKY = (
    f"omen chief; {QUIET_DAY}; peace; omen seer; use seer guard; yes; "
    f"vote guard by bartender girl hunter piper; pass; {SHUFFLE}; kill seer"
)


def open_puzzle(robot, kind, seat):
    index, puzzle = next(
        (at, each)
        for at, each in enumerate(load_puzzles("classic"))
        if (each.kind, each.seat) == (kind, seat)
    )
    robot.click("puzzles", ("puzzle", index))
    return puzzle


@pytest.mark.parametrize("kind", Task)
def test_a_puzzle_opens_with_no_card_marked_even_with_the_automatic_notebook(start, kind):
    robot = start(automatic_notebook=True)
    open_puzzle(robot, kind, Seat.INVESTIGATOR)
    robot.until(lambda: not robot.scene.jobs.running)
    assert (robot.view.deduction, robot.view.wolves, marks_in(robot.view)) == (False, None, {})


def test_a_wrong_pair_is_explained_and_the_right_one_is_remembered(robot):
    puzzle = open_puzzle(robot, Task.NAME_THE_WOLVES, Seat.INVESTIGATOR)
    assert not robot.view.deduction
    robot.click(*next(iter(puzzle.game.public.ruled_out())), "accuse")
    assert robot.scene.bar(robot.app.controls.page).hint.key.startswith("ruled_out.")
    assert not robot.app.storage.progress().puzzles
    assert "Not the " in robot.scene.attempt.text.say("en")
    robot.click(*(("wolf", card) for card in puzzle.game.wolves), "accuse")
    for link in chain(puzzle.game.public):
        assert robot.scene.aside().clues[-1] == link.clue
        if len(link.pairs) > 1:
            robot.click("later_clue")
    assert robot.app.storage.progress().puzzles == {puzzle.id}


@pytest.mark.parametrize("seat", Seat)
def test_a_forced_win_can_be_played_out_and_a_blunder_is_answered(robot, seat):
    puzzle = open_puzzle(robot, Task.WIN_BY_FORCE, seat)

    def ruled():
        robot.until(lambda: not (robot.scene.jobs.running or robot.scene.busy))
        robot.wait()
        return robot.scene.deciding

    while ruled():
        assert len(robot.view.legal) > 1
        robot.play(min(robot.view.legal, key=lambda action: len(action.cards)))
    assert not robot.app.storage.progress().puzzles
    assert "The win was lost here: " in prompt(robot)
    lost_at = robot.view.public.number
    robot.click("try_again")
    assert puzzle.game.public.number <= robot.view.public.number < lost_at
    assert (robot.view.wolves is None) == (seat is Seat.INVESTIGATOR)
    while ruled():
        assert len(robot.view.legal) > 1
        robot.click("show_me")
        robot.play(robot.chooser.suggestion)
    assert robot.app.storage.progress().puzzles == {puzzle.id}


def review(robot, tmp_path, actions=TRICKY):
    path = tmp_path / "对局 1.txt"
    path.write_text(write_record(game(actions)), encoding="utf-8")
    robot.send(Event(pygame.DROPFILE, file=str(path)))
    return robot.scene


def test_a_dropped_record_can_be_stepped_and_scrubbed_with_its_tricks_marked(robot, tmp_path):
    scene = review(robot, tmp_path)
    robot.click(*["later"] * 5)
    assert "A bluffed peaceful night" in prompt(robot)
    chart = robot.app.controls.page.spots["chart"].rect
    robot.drag(chart.center, chart.move(20, 0).midright)
    assert scene.table.view.public.outcome
    assert "A wolf sacrificed" in prompt(robot)


def test_quick_clicks_step_through_a_review_without_waiting_for_its_animations(start, tmp_path):
    robot = start(animation_speed=1)
    scene = review(robot, tmp_path)
    robot.wait()
    later = robot.place("later")
    for _ in range(4):
        robot.click_at(later)
        robot.wait(0.1)
    assert scene.number == 4


def test_the_investigators_view_hides_the_wolves_and_the_tricks(robot, tmp_path):
    scene = review(robot, tmp_path)
    robot.click(*["later"] * 5, "eyes", "eyes")
    assert scene.table.view.wolves is None
    assert "bluffed" not in prompt(robot)


def test_play_from_here_starts_a_practice_game(robot, tmp_path):
    review(robot, tmp_path)
    robot.click("later", "later", "play_on", "as_investigator")
    play(robot, "novote")
    assert robot.scene.session.practice
    assert robot.scene.session.people == [Seat.INVESTIGATOR]


def test_a_practising_investigator_cannot_use_what_the_review_showed():
    known = game(f"omen chief; {QUIET_DAY}; kill chief")
    drawn = {practice_game(known, Seat.INVESTIGATOR, Random(seed)).wolves for seed in range(300)}
    assert drawn == set(known.public.suspects)
    draft = Game.shuffled(Random(0), draft=True)
    piles = {practice_game(draft, Seat.ALPHA, Random(seed)).pile for seed in range(5)}
    assert len(piles) == 5
    assert {pile[0] for pile in piles} == {draft.table.drawn}


def test_a_file_that_is_no_record_gets_a_message_with_its_line(robot, tmp_path):
    path = tmp_path / "bad.txt"
    path.write_text("werewolf-village 1\nwolves guard baker", encoding="utf-8")
    routes.open_record(robot.app, path)
    assert 'line 2: "baker" is not a card' in robot.scene.text.say("en")
