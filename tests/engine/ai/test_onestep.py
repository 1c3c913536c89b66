"""Hard's strategy, and the belief that follows it."""

from dataclasses import replace
from random import Random

import numpy as np
import pytest

from engine import Card, Game, Phase
from engine.ai import Level
from engine.ai.batch.masks import ALPHA
from engine.ai.net.belief import posterior, uniform
from engine.ai.opponent import choose
from engine.ai.tracker import evaluate
from tests.engine.ai.games import played


def first(phase):
    return evaluate(next(game for game in played(1) if game.table.phase is phase).public)


def test_the_alpha_moves_its_chances_toward_what_looks_better():
    omen = first(Phase.OMEN)
    assert omen.strategy.sum(axis=0) == pytest.approx(1, abs=1e-5)
    searched, bare = (
        (each * omen.q_values[ALPHA]).sum() for each in (omen.strategy, omen.policy.chances)
    )
    assert searched > bare


def test_the_investigator_takes_the_vote_that_catches_the_likelier_pair():
    day = first(Phase.VOTE)
    rows = day.candidates[:2]
    q_values = 1 - np.eye(2, 36, dtype=np.float32)  # Each vote catches one pair.

    def chances(*belief):
        believing = replace(day, belief=np.pad(np.float32([belief]), ((0, 0), (0, 34))))
        return believing.for_investigator(rows, q_values)[rows, 0]

    assert chances(0.6, 0.4)[0] > 0.99
    assert chances(0.4, 0.6)[1] > 0.99
    assert chances(0.5, 0.5).min() > 0.01


def test_a_small_gain_counts_for_more_in_a_nearly_settled_game():
    omen = first(Phase.OMEN)
    prior = omen.policy.prior
    gain = np.zeros_like(prior)
    gain[0] = 0.01

    def taken(chance):
        evaluation = replace(omen)
        evaluation.values = np.full_like(omen.values, chance)
        return evaluation.for_alpha(prior, gain, 0.04)[0, 0]

    assert taken(0.95) > 1.5 * taken(0.5) > 1.5 * prior[0, 0]


def test_on_classic_hard_opens_with_the_piper_and_varies_its_omen():
    start, omens = Game.shuffled(Random(0)), set()
    for seed in range(20):
        omens.add(omen := choose(start, Level.HARD, seed))
        assert choose(start.play(omen), Level.HARD, seed).cards == (Card.PIPER,)
    assert len(omens) > 1


def test_a_choice_raises_the_pairs_that_would_make_it():
    omen = first(Phase.OMEN)
    row = np.ptp(omen.strategy, axis=1).argmax()
    keen, loath = omen.strategy[row].argmax(), omen.strategy[row].argmin()
    (belief,) = omen.then(row).belief
    assert belief[keen] > 1 / 36 > belief[loath]


def test_no_amount_of_evidence_rules_a_pair_out():
    suspects = np.array([0b111])
    belief = uniform(suspects)
    for _ in range(100):
        belief = posterior(belief, np.eye(1, 36, dtype=np.float32), suspects)
    assert belief.nonzero()[1].tolist() == [0, 1, 2]
    assert belief.sum() == pytest.approx(1)
