from dataclasses import replace
from itertools import pairwise

import engine.coach.hints
import engine.coach.review
import engine.coach.weighing
from engine import Game, Seat, read_action, read_record
from engine.coach.review import review

from .test_hints import LAST_NIGHT
from .test_reasons import five_pairs
from .test_tricks import DAY, START

STALLING = "novote; move seer medium; peace; omen girl; move seer medium\n"


def rate_all_alike(monkeypatch):
    monkeypatch.setattr(engine.coach.weighing, "rate_actions", lambda _, also: {also: 0.5})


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
    assert "The move played loses at once" in last.reason.say("en")
    assert [each.loss for each in mistakes] == sorted((m.loss for m in mistakes), reverse=True)
    for each in mistakes:
        assert each.hint.alternative == each.played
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
    assert last.hint.gain.measure == "won"


def test_a_vote_on_a_card_in_one_pair_of_five_instead_of_four_is_never_passed_over(monkeypatch):
    rate_all_alike(monkeypatch)
    monkeypatch.setattr(engine.coach.review, "alpha_chances", lambda _: 0.5)
    known = five_pairs()
    game = Game(known, known.suspects[0]).play(
        read_action("vote girl by chief cultist guard piper")
    )
    last = review(game, [Seat.INVESTIGATOR]).remarks[-1]
    assert last.mistake
    assert "targets a wolf in 4 of 5 pairs, the one played in 1." in last.reason.say("en")


def test_a_hint_never_advises_what_the_review_would_fault(monkeypatch):
    rate_all_alike(monkeypatch)
    poor = read_action("vote girl by chief cultist guard piper")
    monkeypatch.setattr(engine.coach.hints, "choose", lambda *_: poor)
    assert engine.coach.hints.hint(five_pairs(), seed=0).action.cards[0] == "guard"


def hint_for_a_weak_question(monkeypatch, its_chance):
    weak = read_action("use seer chief")
    monkeypatch.setattr(engine.coach.hints, "choose", lambda *_: weak)
    monkeypatch.setattr(
        engine.coach.weighing,
        "rate_actions",
        lambda _, also: {weak: its_chance, also: its_chance if also == weak else 0.5},
    )
    return weak, engine.coach.hints.hint(read_record(START + DAY + "novote").game, seed=0)


def test_of_two_moves_rated_alike_a_hint_gives_the_one_with_a_reason(monkeypatch):
    weak, found = hint_for_a_weak_question(monkeypatch, 0.51)
    assert found.action != weak
    assert found.gain
    assert not found.judgement


def test_a_hint_against_the_facts_gives_the_ais_figures(monkeypatch):
    weak, found = hint_for_a_weak_question(monkeypatch, 0.6)
    assert found.action == weak
    assert "this move wins 60% of games, and the other 50%" in found.reason.say("en")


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
    game = read_record(START + "omen girl; move seer medium\n" + STALLING * 200).game
    found = review(game)
    assert (len(found.chances), len(asked)) == (1003, 6)
    assert len(found.remarks) < 6
