import re
from collections import Counter
from dataclasses import replace
from itertools import islice

import pytest

from engine import PAIRS, Card, Game, Problem, Seat, pair, read_action
from engine.coach.hints import explained
from engine.coach.ideas import Idea
from engine.coach.reasons import plain_reasons, reason_for
from engine.coach.reasons.decision import Decision
from engine.coach.reasons.investigator import averts_loss
from engine.words import LANGUAGES, catalogue
from tests.engine.games import game

from .claims import CLAUSES, IDEAS, Said
from .positions import decisions


@pytest.fixture(scope="module")
def said():
    """Every reason for every move, in games on the classic and random decks; a few of each kind."""
    found, met = [], Counter()
    for position in islice(decisions(seed=0), 300):
        decision = Decision(position)
        for action in decision.candidates:
            for each in (Said(position, action, r) for r in plain_reasons(decision, action)):
                met[kind := (case(each), clause(each), position.table.deck)] += 1
                found += [each] * (met[kind] <= 6)
    return found


def case(each):
    return f"{each.reason.idea}.{each.reason.case}"


def clause(each):
    return each.reason.clause and each.reason.clause.key


def test_every_wording_has_a_check():
    keys = {key for key in catalogue() if not key.endswith((".name", ".nudge"))}
    assert {key.removeprefix("idea.") for key in keys if key.startswith("idea.")} == set(IDEAS)
    assert {key for key in keys if re.match(r"(means|covered|badge_power|denied)\.", key)} == set(
        CLAUSES
    )


def test_all_that_a_reason_says_is_true_by_the_referee(said):
    for each in said:
        where = case(each), str(each.action), each.reason, each.wolves, each.before
        assert IDEAS[case(each)](each), where
        assert CLAUSES.get(clause(each), bool)(each), where
    assert len(set(map(case, said))) > 0.75 * len(IDEAS)


@pytest.mark.parametrize(
    ("marked", "suspects", "expected"),
    [
        ("guard", [("guard", "seer")], "line_up.wolf"),
        ("guard", [("guard", "seer"), ("girl", "chief")], "line_up.suspect"),
        ("piper", [("piper", "seer")], "catch_wolf.shot"),
    ],
)
def test_so_is_what_is_said_of_a_shot_to_come(marked, suspects, expected):
    start = game(f"omen girl; use chief; novote; use piper; peace; omen {marked}; move seer medium")
    suspects = tuple(pair(*map(Card, each)) for each in suspects)
    position = Game(replace(start.public, suspects=suspects), suspects[0])
    decision = Decision(position)
    said = [Said(position, a, r) for a in decision.candidates for r in plain_reasons(decision, a)]
    assert expected in map(case, said)
    assert all(IDEAS[expected](each) for each in said if case(each) == expected)


@pytest.mark.parametrize(
    ("actions", "deck"),
    [
        ("", {"piper": "kill omen-colour no-omen"}),
        ("omen girl; use chief; novote; move seer medium; peace; omen girl", {"markers": 1}),
    ],
)
def test_so_is_what_is_said_on_decks_that_upset_a_plan(actions, deck):
    position = game(actions, **deck)
    decision = Decision(position)
    said = [Said(position, a, r) for a in decision.candidates for r in plain_reasons(decision, a)]
    assert [case(each) for each in said if not IDEAS[case(each)](each)] == []


def test_a_reason_is_two_sentences_without_a_figure(said):
    for each in {(case(each), clause(each)): each for each in said}.values():
        for language in LANGUAGES:
            words = each.reason.words.say(language)
            assert len(re.findall("[.。]", words)) == 2, words
            assert each.reason.idea is Idea.WIN or not re.search(r"\d", words), words
            nudge = each.reason.nudge.say(language) if each.reason.worth_a_nudge else ""
            assert "None" not in words + nudge


def test_the_clues_of_a_hint_show_what_its_reason_takes_as_known(said):
    resting_on_clues = [each for each in said if each.reason.ruled_out][::3]
    assert len(resting_on_clues) > 20
    for each in resting_on_clues:
        decision = Decision(each.game)
        decision.reasons[each.action] = [each.reason]
        clues = explained(decision, each.action, 0.5).clues
        allowed = {pair for pair in PAIRS if all(clue.allows(pair) for clue in clues)}
        assert allowed.isdisjoint(each.reason.ruled_out)


def test_a_proven_wolf_and_proven_voters_are_called_just_that():
    known = game("omen chief; use piper").public
    known = replace(known, suspects=(("guard", "medium"), ("medium", "seer")))
    reason = reason_for(Decision(known), read_action("vote medium by chief girl hunter piper"))
    assert reason.words.say("en") == (
        "The Medium must be a wolf. These voters are innocent, so they cannot block the vote."
    )


def test_a_move_is_said_to_avert_tonights_loss_only_if_it_does():
    days = (each for each in decisions(seed=0) if each.table.to_move is Seat.INVESTIGATOR)
    averted = (
        Said(position, action, reason_for(decision, action))
        for position in days
        if len(position.table.living) < 6 and position.table.pipe is not Seat.ALPHA
        for decision in [Decision(position)]
        for action in position.legal()
        if averts_loss(decision, action)
    )
    assert all(map(IDEAS["buy_time.survive"], islice(averted, 6)))


def test_the_investigators_reasons_are_the_same_whoever_the_wolves_are():
    one = game("omen chief; use piper; novote")
    other = replace(one, wolves=PAIRS[0])
    for action in one.legal():
        assert plain_reasons(Decision(one), action) == plain_reasons(Decision(other), action)


def test_the_alphas_reasons_need_the_wolves():
    with pytest.raises(Problem, match="wolves"):
        Decision(game().public)
