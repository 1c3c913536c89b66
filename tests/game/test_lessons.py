"""Every way through every lesson, without a window."""

from dataclasses import replace

import pytest

from engine import Card, read_action
from engine.formats.deckfile import shipped_deck
from game.lessons import Answer, load_lessons
from game.lessons.conditions import Trial
from game.lessons.script import fits
from tests.engine.games import game
from tools.lessons.__main__ import FOLDER, main
from tools.lessons.checking import faults

LESSONS = {lesson.id: lesson for lesson in load_lessons()}


def test_the_lessons_of_the_first_release_keep_their_ids_and_so_stay_done():
    assert {"omen", "reach", "vote", "questions", "rest", "abilities", "winning"} < LESSONS.keys()


@pytest.mark.parametrize("lesson", LESSONS.values(), ids=LESSONS)
def test_every_choice_is_answered_and_the_words_fit_the_table(lesson):
    assert list(faults(lesson.steps)) == []
    assert lesson.steps[0].game.table.deck == shipped_deck("lantern")
    assert any(step.answers for step in lesson.steps)
    assert not lesson.steps[-1].answers


@pytest.mark.parametrize(
    ("change", "fault"),
    [
        ({"given": {"pairs": 1}}, "pairs is 36"),
        ({"given": {"seer": "other"}}, "takes it for other"),
        ({"answers": (Answer("omen chief"),)}, "gets no answer"),
        ({"answers": (Answer(), Answer("omen chief"))}, "no choice gets"),
        ({"answers": (Answer(again=True),)}, "no choice is right"),
        ({"answers": (Answer("omen chief", again=True), Answer())}, "without a reason"),
        ({"then": ["kill *"]}, "no legal action fits"),
        ({"text": {"en": "The {dead}", "zh": "{dead}"}}, "there is no dead"),
    ],
)
def test_a_step_that_does_not_fit_its_position_is_found_out(change, fault):
    assert fault in next(faults([replace(LESSONS["omen"].steps[0], **change)]))


def test_a_swap_that_serves_nobody_is_found_out():
    # The Chief in the centre is reached by the same cards after this swap.
    idle = game("omen chief; move girl guard")
    assert "serves nobody" in next(faults([replace(LESSONS["omen"].steps[0], game=idle)]))


def test_a_pattern_has_wildcards_alternatives_and_conditions():
    trial = Trial(game(""), read_action("omen seer"))
    assert Card.SEER in trial.game.wolves
    assert fits(trial, "kill * | omen * if wolf, not threat")
    assert not fits(trial, "omen * if wolf, threat")
    assert not fits(trial, "kill *")


def test_the_tool_replaces_only_a_record_that_does_not_fit(tmp_path):
    text = (FOLDER / "2-reach.toml").read_text("utf-8")
    sound, spoilt = tmp_path / "sound.toml", tmp_path / "spoilt.toml"
    sound.write_text(text, "utf-8")
    spoilt.write_text(text.replace("\nboard ", "\nboard seer "), "utf-8")
    assert main([str(sound), str(spoilt)]) == 0
    assert sound.read_text("utf-8") == spoilt.read_text("utf-8") == text


def test_the_tool_names_the_fault_that_no_position_mends(tmp_path, capsys):
    path = tmp_path / "lesson.toml"
    text = (FOLDER / "2-reach.toml").read_text("utf-8")
    path.write_text(text.replace("given = {", "given = { pairs = 1,", 1), "utf-8")
    assert main([str(path), "--games", "3"]) == 1
    assert "pairs is 36, but the text takes it for 1" in capsys.readouterr().err
