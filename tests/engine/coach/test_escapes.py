from dataclasses import replace
from random import Random

import pytest

from engine.ai.search.proof import Finding, prove
from engine.coach.solving import rule_on

from .counting import each_pair, finished, is_forced, kills, winner
from .test_puzzles import FORCING

pytestmark = pytest.mark.usefixtures("proofs_are_kept")

SHORT = [each for each in FORCING if each.turns <= 2]
SAMPLE = list({(each.seat, each.turns, each.grade): each for each in SHORT}.values())


def careless_attempt(puzzle, random):
    ruling = rule_on(puzzle.game, puzzle)
    while not (ruling.escape or ruling.solved):
        game, action = ruling.game, ruling.action
        if game.table.to_move is puzzle.seat:
            verb = random.choice(sorted({each.verb for each in game.legal()}))
            action = random.choice([each for each in game.legal() if each.verb is verb])
        was_forced, ruling = ruling.forced, rule_on(game.play(action), puzzle)
        assert was_forced or not ruling.forced, "the opponent's reply was no way out"
    return ruling


@pytest.mark.parametrize("puzzle", SAMPLE, ids=lambda puzzle: puzzle.id)
def test_a_wrong_attempt_is_answered_by_a_way_out_whose_reason_is_true(puzzle):
    rulings = [careless_attempt(puzzle, Random(seed)) for seed in range(3)]
    failures = [ruling for ruling in rulings if ruling.escape]
    assert failures
    for ruling in failures:
        game, reason = ruling.game, ruling.escape.reason
        assert game.outcome or game.table.turn >= min(puzzle.game.table.turn + 2, puzzle.last_turn)
        supposed = replace(game, wolves=ruling.escape.wolves or game.wolves)
        assert supposed.wolves in game.public.suspects
        match reason.key.removeprefix("escape."):
            case "wolves_dead" | "alpha_won":
                assert winner(supposed) is puzzle.seat.opponent
            case "no_prey":
                assert not any(kills(game))
            case "wolf_lives" | "too_many":
                assert not is_forced([supposed], puzzle.seat, puzzle.last_turn)
            case "by_luck":
                wins = max(
                    sum(winner(finished(each, move)[0]) is puzzle.seat for each in each_pair(game))
                    for move in game.legal()
                )
                assert 0 < reason.details["some"] <= wins
                assert reason.details["some"] < reason.details["count"]
            case _:
                assert prove(game, puzzle.seat, puzzle.last_turn).finding is Finding.NO_WIN
