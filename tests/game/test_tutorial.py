"""The guided game and the other lessons, in the window."""

import pytest

from engine import Action, Card, Seat, standard_deck
from engine.ai import Level
from game.lessons import load_lessons
from game.lessons.conditions import Pick, Try
from game.session.session import Mark
from tests.game.seating import scene_name

INDEX = {lesson.id: index for index, lesson in enumerate(load_lessons())}


def choose(robot, choice):
    if isinstance(choice, Pick):
        robot.click((choice.mark.name.lower(), choice.card) if choice.mark else choice.card)
    else:
        robot.play(choice)
    robot.rest()


def go_wrong_in_each_way(robot):
    scene, step, game = robot.scene, robot.scene.step, robot.scene.game
    choices = {id(step.feedback_on(Try(game, c))): c for c in step.choices(game, scene.marks)}
    for feedback in step.feedback:
        if feedback.again and id(feedback) in choices:
            choose(robot, choices[id(feedback)])
            assert scene.feedback is feedback
            if not step.pick:
                robot.click("try_again")
            assert scene.game is game
            assert scene.runner.session.notes.cards == scene.marks


def play_through(robot, lesson, *, mistakes):
    for step in lesson.steps[:-1]:
        assert robot.scene.step is step
        if step.feedback and mistakes:
            go_wrong_in_each_way(robot)
            choose(robot, step.solutions(robot.scene.game)[-1])
        elif step.feedback:
            robot.click("show_me")
            if not step.pick:
                choose(robot, robot.chooser.suggestion)
        if robot.scene.step is step:
            robot.click("next")
    robot.rest()


@pytest.mark.parametrize(("size", "language"), [((1024, 600), "en"), ((1366, 697), "zh")])
def test_every_lesson_plays_through_with_every_mistake(start, size, language):
    robot = start(size, language=language, large_text=True)
    robot.click("tutorial", ("lesson", 0))
    for lesson in load_lessons():
        play_through(robot, lesson, mistakes=True)
        robot.click("next_lesson" if robot.sees("next_lesson") else "play_a_game")
    assert scene_name(robot) == "SetupScene"
    assert robot.app.storage.progress().lessons == INDEX.keys()


def test_the_first_start_leads_to_the_guided_game_and_that_to_a_real_one(start):
    robot = start(tutorial_offered=False)
    robot.click("teach_me")
    play_through(robot, load_lessons()[0], mistakes=False)
    assert robot.view.public.outcome.winner is Seat.INVESTIGATOR
    robot.click("real_game")
    session = robot.scene.session
    assert (session.people, session.players[Seat.ALPHA].level) == ([Seat.INVESTIGATOR], Level.EASY)
    assert session.game.table.deck == standard_deck()
    assert robot.app.storage.progress().lessons == {"first-game"}


def test_the_guided_game_is_offered_only_once(start):
    assert start(tutorial_offered=False).sees("teach_me")
    assert start().app.storage.settings.tutorial_offered


def test_a_wrong_choice_is_played_and_taken_back_and_after_two_the_right_one_is_shown(robot):
    robot.click("tutorial", ("lesson", INDEX["omen"]))
    shown = []
    for wolf in robot.view.wolves:
        robot.click(wolf)
        robot.rest()
        assert robot.view.table.omens == {wolf}
        assert "your own wolf" in robot.scene.feedback.say["en"]
        robot.click("try_again")
        assert (robot.view.public.number, robot.scene.deciding) == (0, True)
        shown.append(isinstance(robot.chooser.suggestion, Action))
    assert shown == [False, True]


def test_marks_made_before_they_are_asked_for_do_not_stand_in_the_way(robot):
    robot.click("tutorial", ("lesson", 0), "next", ("innocent", Card.GIRL), ("wolf", Card.SEER))
    robot.click(Card.HUNTER)
    choose(robot, robot.chooser.suggestion)
    assert robot.view.notes.cards == {}
    choose(robot, Pick(Card.GIRL, Mark.INNOCENT))
    assert robot.view.notes.cards == {Card.GIRL: Mark.INNOCENT}
