from dataclasses import replace
from itertools import islice

import pytest

from engine import Problem, Seat, Verb, read_action
from engine.coach.facts import Fact, Measure
from engine.coach.reasons import contrast
from engine.words import LANGUAGES, catalogue
from tests.engine.games import game

from .counting import count
from .positions import decisions

DAY = "omen chief; use piper;"
# Day 3. The Seer is dead, the Guard is a wolf in four of the five pairs left, and the Girl in one.
FIVE_PAIRS = "omen seer; use piper; novote; use chief; kill seer; omen chief; move seer medium"


def five_pairs():
    known = game(FIVE_PAIRS).public
    pairs = ("cultist guard", "chief guard", "guard hunter", "guard piper", "girl medium")
    return replace(known, suspects=tuple(sorted(game(wolves=each).wolves for each in pairs)))


def checked(position, hint):
    """The hint's facts, each counted again by playing the referee."""
    facts = [fact for fact in (hint.gain, hint.cost) if fact]
    for fact in facts:
        counted = [count(position, move, fact) for move in (hint.action, hint.alternative)]
        assert counted == [fact.ours, fact.theirs], (hint, position.table)
        assert fact.ours != fact.theirs
    return facts


@pytest.fixture(scope="module")
def hints():
    return [(known, contrast(known, move)) for known, move in islice(decisions(seed=0), 200)]


def test_in_200_positions_every_fact_is_true_and_differs_between_the_two_moves(hints):
    explained = dict.fromkeys(Seat, 0)
    for position, hint in hints:
        assert hint.alternative != hint.action
        assert position.objection(hint.alternative) is None
        checked(position, hint)
        explained[position.table.to_move] += hint.gain is not None
    assert min(explained.values()) >= 25


def test_where_no_fact_favours_the_move_it_is_called_the_ais_judgement(hints):
    unexplained = [hint for _, hint in hints if hint.gain is None]
    assert unexplained
    for hint in unexplained:
        assert "AI's judgement" in hint.reason.say("en")
        assert "电脑的判断" in hint.reason.say("zh")


def test_the_investigators_reasons_need_only_the_public_game_and_the_alphas_need_more(hints):
    for position, hint in hints[::10]:
        if position.table.to_move is Seat.INVESTIGATOR:
            assert contrast(position.public, hint.action) == hint
        else:
            with pytest.raises(Problem, match="wolves"):
                contrast(position.public, hint.action)


def test_a_first_vote_is_not_praised_for_what_is_true_of_every_vote():
    hint = contrast(game(DAY), read_action("vote guard by girl hunter piper chief"))
    assert hint.alternative.verb is Verb.VOTE
    assert (hint.gain, hint.judgement) == (None, True)


def test_a_vote_on_an_unlikely_card_is_set_against_the_likely_one_and_not_praised():
    hint = contrast(five_pairs(), read_action("vote girl by bartender cultist hunter piper"))
    assert hint.alternative.cards[0] == "guard"
    assert hint.judgement
    assert "The other move targets a wolf in 4 of 5 pairs, this one in 1." in hint.reason.say("en")


def test_a_question_is_weighed_by_the_answer_that_tells_less():
    # The Seer stands in a corner: 15 pairs hold a neighbour, and 8 hold the Seer, who may lie.
    hint = contrast(game(DAY + "novote"), *map(read_action, ("use seer seer", "use chief")))
    assert hint.gain.phrase("this", "other").say("en") == (
        "This move gets an answer that is sure to rule out 13 of 36 pairs, the other none."
    )


@pytest.mark.parametrize(
    ("position", "moves", "measure"),
    [
        (game("omen seer"), ("use hunter seer", "use piper"), "wolves_alive"),
        (game("omen seer"), ("move hunter bartender", "move guard girl"), "wolf_exposed"),
        (game("omen chief", hunter="martyr"), ("use hunter girl", "use piper"), "deaths_needed"),
        (game(DAY + "novote", hunter="tracker"), ("use hunter b", "use chief"), "rules_out"),
        (
            game(DAY + "novote; use chief; peace; omen girl; use guard seer;"
                 "vote guard by seer chief piper girl"),
            ("fail", "pass"),
            "costs_badge",
        ),
        (
            game("omen chief; use chief; novote; use piper; peace; omen chief; move seer medium"),
            ("pipe chief piper", "novote"),
            "shot_at_wolf",
        ),
    ],
)  # fmt: skip
def test_facts_that_games_seldom_bring_up_are_true_too(position, moves, measure):
    hint = contrast(position, *map(read_action, moves))
    assert measure in [fact.measure for fact in checked(position, hint)]


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_measure_has_words_and_none_says_you(language):
    assert {f"fact.{measure}" for measure in Measure} == {
        key for key in catalogue() if key.startswith("fact.")
    }
    for measure in Measure:
        words = Fact(measure, 1, 0, 5, 3, None).phrase("better", "played").say(language)
        assert not {"you", "your", "yours", "你"} & {*words.lower().split(), *words}
