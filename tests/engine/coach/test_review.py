from dataclasses import replace
from itertools import pairwise

import pytest

import engine.coach.hints
import engine.coach.review
import engine.coach.tells
import engine.coach.weighing
from engine import Card, Seat, read_action, read_record
from engine.ai import Level
from engine.coach.ideas import Idea
from engine.coach.reasons.decision import Decision
from engine.coach.review import review
from engine.coach.weighing import better_move, rate

from .test_hints import LAST_NIGHT
from .test_tricks import DAY, START

STALLING = "novote; move seer medium; peace; omen girl; move seer medium\n"


def rate_all_alike(monkeypatch):
    monkeypatch.setattr(
        engine.coach.weighing, "rate_actions", lambda _, *also: dict.fromkeys(also, 0.5)
    )


def test_the_chart_has_a_chance_for_every_position_and_ends_with_the_result():
    found = review(read_record(START + DAY + "resign investigator").game, [Seat.INVESTIGATOR])
    assert len(found.chances) == 4
    assert all(0 < chance < 1 for chance in found.chances[:-1])
    assert found.chances[-1] == 1
    assert found.remarks == ()


def test_every_choice_of_the_players_is_weighed_and_none_of_the_opponents(monkeypatch):
    rate_all_alike(monkeypatch)
    game = read_record(START + LAST_NIGHT).game
    choices = [
        after.number
        for before, after in pairwise(game.public.history())
        if before.table.to_move is Seat.ALPHA and len(game.rewound(before.number).legal()) > 1
    ]
    assert [remark.number for remark in review(game, [Seat.ALPHA]).remarks] == choices


def test_killing_the_last_wolf_is_a_mistake_and_each_mistake_has_a_legal_better_move():
    start = "omen seer; use piper; novote; use chief; kill seer; omen guard; move guard girl"
    game = read_record(START + start + "; novote; move guard girl; kill guard").game
    mistakes = review(game, [Seat.ALPHA]).mistakes
    (last,) = [each for each in mistakes if each.number == game.public.number]
    assert last.chance == 0 < last.best_chance
    assert [each.loss for each in mistakes] == sorted((m.loss for m in mistakes), reverse=True)
    for each in mistakes:
        assert game.rewound(each.number - 1).objection(each.hint.action) is None


def test_what_can_be_proved_overrules_the_judges_estimate(monkeypatch):
    rate_all_alike(monkeypatch)
    game = read_record(START + LAST_NIGHT + "peace").game
    last = review(game, [Seat.ALPHA]).remarks[-1]
    assert (last.number, str(last.hint.action), last.loss) == (
        game.public.number,
        "kill chief",
        0.5,
    )
    assert last.hint.reason.idea is Idea.WIN


def test_leaving_a_proven_wolf_alone_is_a_mistake_even_where_the_judge_sees_no_loss(monkeypatch):
    rate_all_alike(monkeypatch)
    known = read_record(START + DAY).game.public
    suspects = (Card.GUARD, Card.MEDIUM), (Card.MEDIUM, Card.SEER)
    decision, played = Decision(replace(known, suspects=suspects)), read_action("novote")
    assert better_move(decision, played, rate(decision, played)).cards[0] is Card.MEDIUM


def test_the_review_finds_no_fault_with_a_player_who_follows_the_hints():
    game = read_record(START).game
    for _ in range(5):
        game = game.play(engine.coach.hints.hint(game, seed=0).action)
    found = review(game)
    assert len(found.remarks) > 3
    assert found.mistakes == []


@pytest.mark.parametrize(("chance", "kept"), [(0.51, False), (0.6, True)])
def test_a_move_without_a_reason_is_advised_only_if_it_is_clearly_better(monkeypatch, chance, kept):
    idle = read_action("move seer medium")
    monkeypatch.setattr(engine.coach.hints, "choose", lambda *_: idle)
    monkeypatch.setattr(
        engine.coach.weighing,
        "rate_actions",
        lambda _, *also: dict.fromkeys(also, 0.5) | {idle: chance},
    )
    game = read_record(START + "omen girl; use chief; novote").game
    found = engine.coach.hints.hint(game, seed=0)
    assert (found.action == idle) is (found.reason.idea is Idea.JUDGEMENT) is kept


def test_a_tell_is_suspicion_that_the_clues_do_not_explain(monkeypatch):
    def beliefs(position):
        """The Guard is suspected from the second omen on, which rules out nothing."""
        weight = 5 if position.number > 5 else 1
        return {pair: weight if Card.GUARD in pair else 1 for pair in position.suspects}

    rate_all_alike(monkeypatch)
    monkeypatch.setattr(engine.coach.tells, "beliefs", beliefs)
    game = read_record(START + DAY + "novote; move seer medium; kill chief; omen girl").game
    (tell,) = review(game, [], Level.HARD).tells
    assert (tell.number, tell.wolf) == (6, Card.GUARD)
    suspects = game.public.suspects
    assert tell.by_logic == sum(Card.GUARD in pair for pair in suspects) / len(suspects)
    assert tell.link.say("en") == "It left the marked Little Girl in the Guard's reach."
    assert review(game, [], Level.NORMAL).tells == ()


def test_the_investigator_is_judged_the_same_whoever_the_wolves_were():
    game = read_record(START + DAY + "novote; use medium").game
    one, other = (
        review(replace(game, wolves=wolves), [Seat.INVESTIGATOR]).remarks
        for wolves in (game.wolves, game.public.suspects[0])
    )
    assert len(one) == 2
    assert one == other


def test_the_work_on_an_endless_game_is_bounded(monkeypatch):
    asked = []
    rate_all_alike(monkeypatch)
    monkeypatch.setattr(engine.coach.review, "MOST_POSITIONS", 6)
    monkeypatch.setattr(
        engine.coach.review, "alpha_chances", lambda game: asked.append(game) or 0.5
    )
    game = read_record(START + "omen girl; move seer medium\n" + STALLING * 5).game
    found = review(game)
    assert (len(found.chances), len(asked)) == (6, 6)
    assert len(found.remarks) < 6
