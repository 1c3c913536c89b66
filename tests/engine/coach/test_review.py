from dataclasses import replace

import pytest

import engine.coach.review
from engine import Seat, read_record
from engine.coach.review import review

from .test_hints import LAST_NIGHT
from .test_tricks import DAY, START

STALLING = "novote; move seer medium; peace; omen girl; move seer medium\n"


@pytest.fixture(autouse=True)
def few_searches(monkeypatch):
    monkeypatch.setattr(engine.coach.review, "MOST_SEARCHED", 5)


def test_the_chart_has_a_chance_for_every_position_and_ends_with_the_result():
    game = read_record(START + DAY + "resign investigator").game
    found = review(game)
    assert len(found.chances) == 4
    assert all(0 < chance < 1 for chance in found.chances[:-1])
    assert found.chances[-1] == 1
    assert 3 not in [swing.number for swing in found.swings]


def test_killing_the_last_wolf_is_a_swing_and_each_swing_has_a_legal_better_action():
    start = "omen seer; use piper; novote; use chief; kill seer; omen guard; move guard girl"
    game = read_record(START + start + "; novote; move guard girl; kill guard").game
    swings = review(game).swings
    (last,) = [swing for swing in swings if swing.number == game.public.number]
    assert (last.seat, last.better.verb != "kill") == (Seat.ALPHA, True)
    assert [swing.loss for swing in swings] == sorted((s.loss for s in swings), reverse=True)
    for swing in swings:
        assert game.rewound(swing.number - 1).objection(swing.better) is None


def test_what_can_be_proved_overrules_the_judges_estimate(monkeypatch):
    monkeypatch.setattr(engine.coach.review, "rate_actions", lambda _, also: {also: 0.5})
    game = read_record(START + LAST_NIGHT + "peace").game
    (swing,) = review(game).swings
    assert (swing.number, str(swing.better), swing.loss) == (game.public.number, "kill chief", 0.5)
    assert swing.reason.key == "hint.wins"


def test_the_investigator_is_judged_the_same_whoever_the_wolves_were(monkeypatch):
    monkeypatch.setattr(engine.coach.review, "SMALLEST_LOSS", 0)
    game = read_record(START + DAY + "novote; use medium").game

    def judged(wolves):
        swings = review(replace(game, wolves=wolves)).swings
        return [swing for swing in swings if swing.seat is Seat.INVESTIGATOR]

    swings = judged(game.wolves)
    assert len(swings) == 2
    assert swings == judged(game.public.suspects[0])


def test_the_work_on_an_endless_game_is_bounded(monkeypatch):
    asked = []
    monkeypatch.setattr(engine.coach.review, "MOST_CHARTED", 20)
    monkeypatch.setattr(engine.coach.review, "MOST_SEARCHED", 1)
    monkeypatch.setattr(
        engine.coach.review, "alpha_chances", lambda game: asked.append(game) or 0.5
    )
    game = read_record(START + "omen girl; move seer medium\n" + STALLING * 200).game
    assert len(review(game).chances) == 1003
    assert len(asked) == 2 * 20
