"""Hard's strategy, and the arithmetic that mixes its choices."""

from collections import Counter
from dataclasses import replace
from random import Random

import numpy as np
import pytest

from engine import Game, Phase
from engine.ai import Level
from engine.ai.batch.masks import ALPHA
from engine.ai.net.belief import GREEDY_SEARCH, LOOSE, SHARP, Beliefs
from engine.ai.opponent import choose
from engine.ai.search import mixing
from engine.ai.tracker import evaluate
from engine.formats.deckfile import shipped_deck
from tests.engine.ai.games import played

# Two votes and two pairs: each vote catches one pair, and lets the other win.
GUESS = np.array([[0, 1], [1, 0]], np.float32)


def first(phase):
    return evaluate(next(game for game in played(1) if game.table.phase is phase).public)


def votes(q_values, belief, bounds=(0.5, 0.5)):
    owner, prior = np.zeros(len(q_values), np.int64), np.ones(len(q_values), np.float32)
    rows = (np.array([each], np.float32) for each in (belief, bounds))
    return mixing.for_investigator(owner, prior, q_values, *rows)


def test_a_slightly_likelier_pair_does_not_draw_every_vote():
    assert 0.5 < votes(GUESS, (0.6, 0.4))[0] < 0.6
    assert votes(GUESS, (0.999, 0.001))[0] > 0.9


def test_a_pair_risen_above_its_baseline_draws_more_votes():
    assert votes(GUESS, (0.5, 0.5), bounds=(0.3, 0.5))[0] == pytest.approx(0.6, abs=0.02)


def test_the_mix_settles_even_where_everything_is_at_stake():
    random = np.random.default_rng(0)
    owner, q_values = np.arange(600) // 6, random.random((600, 36), np.float32).round()
    belief = random.dirichlet([0.05] * 36, 100).astype(np.float32)
    mixed = mixing.for_investigator(owner, np.ones(600, np.float32), q_values, belief, 0 * belief)
    mixed, q_values = mixed.reshape(100, 6, 1), q_values.reshape(100, 6, 36)
    worst_case = belief * np.exp((mixed * q_values).sum(axis=1) / mixing.RISK_TEMPERATURE)
    losses = q_values @ (worst_case / worst_case.sum(axis=1, keepdims=True))[..., None]
    assert (mixed * losses).sum(axis=1) == pytest.approx(losses.min(axis=1), abs=0.02)


def test_a_vote_that_is_worse_with_every_pair_is_not_mixed_in():
    q_values = np.vstack([GUESS, np.full((1, 2), 0.6, np.float32)])
    assert votes(q_values, (0.5, 0.5))[2] < 0.001


def test_the_alpha_takes_what_suits_all_pairs_sooner_than_what_suits_one():
    evaluation = first(Phase.OMEN)
    policy, belief = evaluation.policy, evaluation.beliefs.pairs
    for_all, for_one = np.zeros((2, *policy.chances.shape), np.float32)
    for_all[0], for_one[0, 0] = 0.03, 0.03
    shared, own = (
        mixing.for_alpha(policy, policy.prior, w, belief, 0.02)[0, 0] for w in (for_all, for_one)
    )
    assert shared > 2 * own > 2 * policy.prior[0, 0]


def test_hards_alpha_moves_its_chances_toward_what_looks_better():
    omens = (game for game in played(1) if game.table.phase is Phase.OMEN)
    evaluation = evaluate(next(game for game in omens if game.table.turn > 1).public)
    q_values = np.vstack(
        [evaluation.then(row).values[ALPHA] for row in range(len(evaluation.choices))]
    )
    assert evaluation.strategy.sum(axis=0) == pytest.approx(
        np.sign(evaluation.beliefs.pairs[0]), abs=1e-5
    )
    assert (evaluation.strategy * q_values).sum() > (evaluation.policy.chances * q_values).sum()


def test_a_small_gain_counts_for_more_in_a_nearly_settled_game():
    opening = first(Phase.OMEN)
    prior = opening.policy.prior
    gain = np.zeros_like(prior)
    gain[0] = 0.01

    def taken(chance):
        evaluation = replace(opening)
        evaluation.values = np.full_like(opening.values, chance)
        return evaluation.alpha_mix(prior, gain, 0.04)[0, 0]

    assert taken(0.95) > 1.5 * taken(0.5) > 1.5 * prior[0, 0]


@pytest.mark.parametrize("level", [Level.HARD, Level.EXPERT])
def test_one_deal_is_opened_in_several_ways(level):
    start, actions = Game.shuffled(Random(0), shipped_deck("lantern")), Counter()
    for seed in range(30):
        game = start.play(choose(start, level, seed))
        actions[choose(game, level, seed)] += 1
    assert len(actions) >= 5
    assert max(actions.values()) <= 21


def test_every_pair_starts_at_its_baseline_which_the_investigators_draws_keep_on_average():
    opening = first(Phase.OMEN)
    assert opening.then(0).beliefs.baseline_values[:, 0] == pytest.approx(opening.values[ALPHA, 0])
    day = first(Phase.VOTE)
    rows = np.flatnonzero(day.strategy[:, 0])
    later = day.follow(rows)[1].baseline_values
    assert (later != day.beliefs.baseline_values).any()
    assert later @ day.strategy[rows, 0] == pytest.approx(
        day.beliefs.baseline_values[:, 0], abs=1e-5
    )


def test_hard_guards_more_against_a_pair_that_has_steered_the_game_its_way():
    day = first(Phase.VOTE)
    rows = np.flatnonzero(day.strategy[:, 0])
    q_values = day.q_values[ALPHA, rows]
    pair = (np.ptp(q_values, axis=0) * day.beliefs.pairs[0]).argmax()

    def left(gain):
        baseline = day.values[ALPHA].T.copy()
        baseline[pair] -= gain
        return (
            replace(day, beliefs=replace(day.beliefs, baseline_values=baseline)).strategy[rows, 0]
            @ q_values[:, pair]
        )

    assert left(0.3) < left(0) < left(-0.3)


def test_reading_the_alpha_by_the_search_models_keeps_the_pairs_that_logic_allows():
    beliefs = first(Phase.VOTE).beliefs
    plain, read = beliefs.pairs[0], beliefs.with_search_models().pairs[0]
    assert ((read > 0) == (plain > 0)).all()
    assert read.sum() == pytest.approx(1)
    assert read != pytest.approx(plain)


@pytest.mark.parametrize("evidence", [-500, 500])
def test_no_amount_of_evidence_rules_a_pair_out(evidence):
    beliefs = Beliefs.start(1)
    beliefs.search_log_odds[GREEDY_SEARCH, 0] = evidence
    read = beliefs.with_search_models().pairs[0]
    assert (read > 0).all()
    assert read.sum() == pytest.approx(1)
    assert (read[0] > read[1]) == (evidence > 0)


def test_an_alpha_who_searches_is_not_taken_for_a_random_one():
    beliefs = Beliefs.start(1)
    beliefs.alpha[SHARP] = beliefs.alpha[LOOSE] = 1e-6
    beliefs.search_log_odds[GREEDY_SEARCH] = 5
    assert beliefs.with_search_models().alpha[SHARP].sum() > 0.95
    assert beliefs.search_model_chances[GREEDY_SEARCH] == pytest.approx(1, abs=0.05)


def test_suspecting_a_pair_takes_nothing_off_what_it_has_gained():
    day = first(Phase.VOTE)
    posterior = day.with_search_models()
    assert posterior.values != pytest.approx(day.values, abs=1e-3)
    gained, still = (
        each.values[ALPHA].T - each.beliefs.baseline_values for each in (day, posterior)
    )
    assert still == pytest.approx(gained, abs=1e-6)
