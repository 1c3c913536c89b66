"""The expert's strategy for one decision, made for every pair at once from the public record."""

from contextlib import suppress

import numpy as np

from engine.ai import settings
from engine.ai.batch.masks import ALPHA, Floats, unpack
from engine.ai.batch.positions import Step
from engine.ai.evaluation import Evaluation
from engine.ai.search.onestep import OneStepSearch
from engine.ai.search.proof import OutOfBudget, Prover
from engine.ai.search.rollouts import alpha_advantages, alpha_candidates, rollout_values
from engine.ai.settings import SearchBudget

# Steps that get a third of the work: they decide less, or share a decision with the target.
_MINOR_STEPS = (Step.VOTERS, Step.APPEAL, Step.ANSWER, Step.SERVE, Step.LIFT)


def strategy(
    evaluation: OneStepSearch, random: np.random.Generator, *, search: bool = True
) -> Floats:
    """`[choice, pair]`: how likely the expert is to make each choice, in proportion."""
    policy = evaluation.policy.chances
    if evaluation.forced or evaluation.positions.step[0] == Step.PLACE:
        return policy
    wins = forced_wins(evaluation)[:, : policy.shape[1]] * (policy + 1e-9)
    proven = wins.max(axis=0) > 0
    if proven.all():
        return wins
    return np.where(proven, wins, _searched(evaluation, random) if search else evaluation.strategy)


def forced_wins(evaluation: Evaluation) -> Floats:
    """`[choice, pair]`: 1 for the choices that force the quickest win."""
    prover = Prover(evaluation.decks, evaluation.seat, settings.PROOF_BUDGET)
    positions, choices = evaluation.positions, evaluation.choices
    wins = np.zeros(len(choices), np.int64)
    with suppress(OutOfBudget):
        for turns in range(settings.PROOF_TURNS):
            found = prover.winners(positions, choices, int(positions.clock[0]) + turns)
            wins |= found & ~np.bitwise_or.reduce(wins)
    return unpack(wins).astype(np.float32)


def _searched(evaluation: OneStepSearch, random: np.random.Generator) -> Floats:
    """Hard's update, with the likeliest choices' values taken from rollouts."""
    policy, alpha = evaluation.policy, evaluation.seat == ALPHA
    most = settings.ROLLOUT_ALPHA_CANDIDATES
    rows = alpha_candidates(evaluation, most) if alpha else evaluation.candidates
    if len(rows) == 1:
        return evaluation.strategy
    budget = _budget(evaluation)
    if alpha:
        advantages = alpha_advantages(evaluation, rows, budget, random)
        return evaluation.for_alpha(policy.chances, advantages, settings.ROLLOUT_ALPHA_TEMPERATURE)
    focus = np.sqrt(policy.broad[rows]) * evaluation.belief
    return evaluation.for_investigator(
        rows, rollout_values(evaluation, rows, focus, budget, random)
    )


def _budget(evaluation: Evaluation) -> SearchBudget:
    position, full = evaluation.positions, settings.ROLLOUTS
    width = min(settings.ROLLOUT_PAIRS // (5 + int(position.suspects[0]).bit_count()), full.width)
    share = 3 if position.step[0] in _MINOR_STEPS else 1
    return SearchBudget(width // share, full.depth, full.work / share)
