"""Every way through every lesson, without a window."""

from dataclasses import replace

import pytest

from engine import Card, Verb, read_action
from engine.formats.deckfile import default_deck
from game.lessons import Feedback, load_lessons
from game.lessons.conditions import Try
from game.lessons.script import fits, play_out
from tests.engine.games import game
from tools.lessons.__main__ import FOLDER, main
from tools.lessons.checking import faults

LESSONS = {lesson.id: lesson for lesson in load_lessons()}
RELEASED = {"omen", "reach", "notebook", "vote", "questions", "rest", "abilities", "winning"}


def walk(lesson):
    """Each step, with the game in which a learner who is always right meets it."""
    for step in lesson.steps:
        if step.record:
            now = step.position()
        yield step, now
        if step.feedback:
            right = Try(now, step.solutions(now)[0])
            now = play_out(right.after, step.feedback_on(right).then)
        now = play_out(now, step.then)


def test_released_lessons_keep_their_ids_and_so_stay_done():
    assert LESSONS.keys() >= RELEASED


@pytest.mark.parametrize("lesson", LESSONS.values(), ids=LESSONS)
def test_every_choice_gets_feedback_and_the_words_fit_the_table(lesson):
    assert list(faults(lesson.steps)) == []
    assert lesson.steps[0].position().table.deck == default_deck()
    assert any(step.feedback for step in lesson.steps)
    assert not lesson.steps[-1].feedback


def test_the_guided_game_is_one_whole_game_in_which_a_kill_proves_the_last_wolf():
    (_, first), *_, (_, voting), (_, last) = walk(load_lessons()[0])
    assert first.public.number == 0
    assert last.rewound(0).table == first.table
    assert last.outcome.winner is load_lessons()[0].seat
    kill = [
        each for each in voting.public.history() if each.action and each.action.verb is Verb.KILL
    ]
    assert Card.GUARD not in kill[-1].previous.certain_wolves
    assert Card.GUARD in kill[-1].certain_wolves


@pytest.mark.parametrize("name", ["first-game", "reach"])
def test_a_wrong_swap_is_told_a_card_to_move_and_never_to_try_what_it_just_did(name):
    told = set()
    for step, now in walk(LESSONS[name]):
        right = [] if step.pick else step.solutions(now)
        if not (right and right[0].verb in (Verb.MOVE, Verb.PIPE)):
            continue
        for wrong in now.legal():
            if wrong.verb is right[0].verb and wrong not in right:
                nudge = step.nudge(Try(now, wrong))
                card = nudge.details["card"]
                assert any(card in each.cards for each in right)
                assert (card in wrong.cards) == (nudge.key == "tutorial.other_way")
                told.add(nudge.key)
    assert told == {"tutorial.other_way", "tutorial.other_card"}


@pytest.mark.parametrize(
    ("change", "fault"),
    [
        ({"given": {"voters": 1}}, "voters is 4"),
        ({"feedback": (Feedback("omen chief"),)}, "gets no feedback"),
        ({"feedback": (Feedback(), Feedback("omen chief"))}, "no choice gets"),
        ({"feedback": (Feedback(again=True),)}, "no choice is right"),
        ({"feedback": (Feedback("omen chief", again=True), Feedback())}, "without a reason"),
        ({"then": ["kill *"]}, "no legal action fits"),
        ({"text": {"en": "The {omen}", "zh": "{omen}"}}, "there is no omen"),
    ],
)
def test_a_step_that_does_not_fit_its_position_is_found_out(change, fault):
    assert fault in next(faults([replace(LESSONS["omen"].steps[0], **change)]))


def test_a_pattern_has_wildcards_alternatives_and_a_condition():
    tried = Try(game(""), read_action("omen seer"))
    assert Card.SEER in tried.game.wolves
    assert fits(tried, "kill * | omen * if not threat")
    assert not fits(tried, "omen * if threat")
    assert not fits(tried, "kill *")


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        ('omen = ["seer"]', 'omen = ["girl"]', "step 1: omen is"),
        ("{card}", "{cart}", "there is no 'cart'"),
        ("board medium", "board seer", "all nine cards"),
    ],
)
def test_the_tool_names_the_fault_in_a_file(tmp_path, capsys, old, new, fault):
    sound, spoilt = FOLDER / "2-reach.toml", tmp_path / "spoilt.toml"
    spoilt.write_text(sound.read_text("utf-8").replace(old, new), "utf-8")
    assert (main([str(sound)]), main([str(spoilt)])) == (0, 1)
    assert fault in capsys.readouterr().err.lower()
