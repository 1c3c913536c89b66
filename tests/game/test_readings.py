"""Every reading of every ability works in the window, and has its words."""

import re
from pathlib import Path

import pygame
import pytest

from engine import Card, Line, Seat, Verb, read_action
from engine.rules.abilities import Effect
from engine.rules.abilities.ready_made import READINGS
from game.scenes import routes
from game.session.session import Notes
from game.table.narration import describe, tell, why_ruled_out
from tests.engine.games import game
from tests.game.seating import NOTES, last_action, play, prompt, session, tip

# The first readings are played in the recorded games.
LATER = [(card, reading) for card in Card for reading in list(READINGS[card])[1:]]
ROOT = Path(__file__).parents[2]
QUIET = "omen chief; move bartender hunter; novote; move bartender hunter; peace; omen piper"


def sit(robot, actions, wolves="guard seer", notes=None, **readings):
    routes.take_seats(robot.app, session(game(actions, wolves, **readings), notes=notes or Notes()))
    robot.through_curtains()
    return robot


def test_no_code_names_a_card():
    named = re.compile(
        rf"(?m)^(?!.*>>>|\s*\(?<Card).*Card\.({'|'.join(card.name for card in Card)})\b"
    )
    files = [path for top in ("engine", "game") for path in (ROOT / top).rglob("*.py")]
    assert [path.name for path in files if named.search(path.read_text(encoding="utf-8"))] == []


@pytest.mark.parametrize("language", ["en", "zh"])
def test_every_reading_is_played_by_clicks(start, language):
    robot = start((1024, 600), language=language, large_text=True)
    for card, reading in LATER:
        ability = READINGS[card][reading]
        sit(robot, QUIET, **{card.value: reading})
        robot.point(card)
        use = [each for each in robot.view.legal if each.verb is Verb.USE]
        use = [each for each in use if each.cards[0] is card][-1]
        assert use.cards[1:] or use.line or ability.chooses is None
        assert describe(use, robot.view.table.deck).say(language)
        robot.play(use)
        assert last_action(robot) == str(use), reading
        if ability.asks:
            robot.play(robot.view.legal[0])
        if ability.effect is Effect.PIPE:
            play(robot, "novote; move guard girl")
            robot.through_curtains()
            swap = next(each for each in robot.view.legal if each.verb is Verb.PIPE)
            robot.play(swap)
            assert last_action(robot) == str(swap), reading
        assert all(tell(event).say(language) for event in robot.view.public.events)


def test_the_tracker_is_animated_logged_and_explained(start):
    robot = sit(start(animation_speed=1), "omen chief; use piper; novote", hunter="tracker")
    robot.click(Card.HUNTER, "use", Card.SEER)
    assert "Click an arrow" in prompt(robot)
    robot.click(("lane", Line.BOTTOM))
    assert robot.table.animator.clip.caption.say("en") == "The Hunter tracks the bottom row"
    robot.through_curtains()
    assert "is a wolf in the bottom row? The truth is No" in prompt(robot)
    robot.click("no_line")
    robot.rest()
    assert "A wolf in the bottom row? No" in prompt(robot)
    robot.click(("notebook", "auto"))
    robot.point(("pair", Card.GIRL, Card.SEER))
    assert "the Hunter would have had to say that a wolf was in the bottom row" in tip(robot)


def test_a_line_is_chosen_by_keyboard(robot):
    sit(robot, "omen chief", hunter="tracker")
    robot.press(pygame.K_TAB, pygame.K_1)
    robot.rest()
    robot.press(pygame.K_RETURN)
    robot.rest()
    robot.press(pygame.K_DOWN, pygame.K_RETURN)
    assert last_action(robot) == "use hunter 2"


@pytest.mark.parametrize(
    ("wolves", "words"),
    [
        ("guard seer", "The Hunter dies too. A death cannot be undone."),
        ("hunter seer", "The Hunter dies too, and is your own wolf!"),
        ("hunter piper", "you would lose the game"),
    ],
)
def test_the_martyr_is_warned_of(robot, wolves, words):
    sit(robot, "omen chief", wolves, hunter="martyr").click(Card.HUNTER, "use", Card.PIPER)
    assert words in prompt(robot)


def test_the_martyrs_death_is_final_and_in_the_recap(robot):
    play(sit(robot, "omen chief", hunter="martyr", notes=NOTES), "use hunter piper")
    assert not robot.scene.runner.can_undo
    robot.click("end_turn")
    robot.rest()
    assert "The Hunter *dies too*" in [tell(each).say("en") for each in robot.scene.missed]


def test_after_a_costly_pipe_the_omen_ends_the_turn_and_can_be_undone(robot):
    sit(robot, "omen chief; use piper; novote; move guard girl", piper="costly")
    robot.click("pipe", Card.SEER)
    assert "will then have no action" in prompt(robot)
    robot.click(Card.GIRL)
    play(robot, "peace")
    robot.point("menu")
    assert "your turn ends with the omen" in prompt(robot)
    play(robot, "omen seer")
    robot.click("undo", Card.GUARD, "end_turn")
    robot.rest()
    assert (last_action(robot), robot.view.table.to_move) == ("omen guard", Seat.INVESTIGATOR)


@pytest.mark.parametrize("vote", ["novote", "vote girl by chief guard hunter seer; fail"])
def test_after_a_costly_pipe_the_investigator_still_ends_the_turn(robot, vote):
    sit(
        robot,
        "omen chief; move guard girl; novote; use piper; peace; omen chief; use chief",
        piper="costly",
    )
    play(robot, f"pipe seer girl; {vote}")
    robot.rest()
    assert (robot.scene.seat, robot.sees("end_turn")) == (Seat.INVESTIGATOR, True)
    assert robot.scene.runner.can_undo is (vote == "novote")


def test_the_quorum_badge_changes_the_voters_and_promises_no_veto(robot):
    sit(robot, "omen chief; use chief", chief="quorum")
    assert "Voters needed: 5" in prompt(robot)
    robot.point(("slot", Seat.ALPHA, 3))
    assert "one voter more" in tip(robot)
    vote = read_action("vote girl by chief guard hunter seer piper")
    robot.click(*vote.cards)
    assert "veto" not in prompt(robot)
    robot.click("vote")
    robot.through_curtains()
    assert not robot.sees("veto")
    assert tell(robot.view.public.events[0]).say("en").startswith("Badge vote")


@pytest.mark.parametrize(("named", "words"), [("girl", "it"), ("chief", "the Chief")])
def test_the_notebook_says_whom_the_girl_was_asked_about(named, words):
    asked = game(f"omen chief; use girl {named}; yes").public
    wolves = next(each for each in asked.previous.suspects if each not in asked.suspects)
    assert f"say that {words} was out of reach" in why_ruled_out(asked, wolves).say("en")


def test_the_rules_list_every_reading_and_mark_those_in_play(robot):
    sit(robot, "omen chief", hunter="martyr").click("rules", ("chapter", "readings"))
    listed = {
        each.words.details["reading"].key: each.source
        for each in robot.scene._paragraphs()
        if "reading" in each.words.details
    }
    assert len(listed) == 16
    assert [key.split(".")[2] for key, tag in listed.items() if tag] == [
        *("any", "any", "martyr", "named", "veto")
    ]
