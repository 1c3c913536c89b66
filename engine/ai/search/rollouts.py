"""Truncated rollouts for all pairs at once, each valued as a lambda-return of the critic.

The belief along a rollout is the public one, so the Alpha's search sees what a move gives away.
The work is fixed by the caller and by the public position, never by the clock or the wolves.
"""

from dataclasses import dataclass, replace

import numpy as np

from engine.ai import settings
from engine.ai.batch.masks import ALPHA, Floats, Ints, unpack
from engine.ai.batch.positions import Columns, Positions
from engine.ai.evaluation import Evaluation
from engine.ai.settings import SearchBudget


@dataclass
class _Rollouts(Columns):
    """Arrays of two axes are `[pair, rollout]`."""

    root: Ints
    # Importance weight: the rollout's reach probability over the chance that it was sampled.
    reach: Floats
    # The critic's value one decision earlier, less the reward just received.
    expected: Floats
    belief: Floats


_Frontier = tuple[Positions, _Rollouts]


def alpha_candidates(evaluation: Evaluation, most: int) -> Ints:
    """The likeliest choices of one position, counting those that only a few pairs make."""
    weights = np.sqrt(evaluation.strategy) @ evaluation.belief[0]
    return evaluation.policy.likeliest(weights, most, 1e-3)


def alpha_advantages(
    evaluation: Evaluation, rows: Ints, budget: SearchBudget, random: np.random.Generator
) -> Floats:
    """`[choice, pair]`: these choices' values above the strategy's mean, and 0 for the rest."""
    strategy, advantages = evaluation.strategy[rows], np.zeros_like(evaluation.strategy)
    q_values = rollout_values(evaluation, rows, strategy**0.25 * evaluation.belief, budget, random)
    advantages[rows] = q_values - (strategy * q_values).sum(axis=0) / (strategy.sum(axis=0) + 1e-30)
    return advantages


def rollout_values(
    evaluation: Evaluation,
    rows: Ints,
    focus: Floats,
    budget: SearchBudget,
    random: np.random.Generator,
    *,
    knows_opponent: bool = False,
) -> Floats:
    """`[row, pair]`: the Alpha's chance to win after each of these choices.

    `focus[row, pair]` says where the answer matters, and so where the work goes.
    """
    ones = np.ones((36, len(rows)), np.float32)
    frontiers = [_advance(evaluation, rows, np.arange(len(rows)), ones, 0 * ones)]
    chances = np.zeros((len(rows), 36), np.float32)
    work, decay = 0, settings.TRACE_DECAY
    for depth in range(budget.depth + 1):
        positions, rollouts = _join(frontiers)
        batches = [
            (replace(evaluation, positions=positions.take(at), belief=rollouts.belief.T[at]), at)
            for _, at in positions.by_mover()
        ]
        if depth < budget.depth:
            work += sum(next_.work for next_, _ in batches)
        td_error, forks = -rollouts.expected, []
        for next_, index in batches:
            td_error[:, index] += next_.values[ALPHA].T
            if depth < budget.depth and work <= budget.work:
                strategy = next_.strategy
                if next_.seat != evaluation.seat and not knows_opponent:
                    strategy = next_.policy.broadened(strategy, settings.ROLLOUT_BROAD_SHARE)
                strategy = strategy * unpack(next_.choices.allowed)
                # Known advantages are summed over every choice: a control variate for the sample.
                td_error[:, index] += decay * next_.policy.totals(strategy * next_.advantages).T
                forks.append((next_, rollouts.take(index), strategy))
        by_root = (rollouts.root == np.arange(len(rows))[:, None]).astype(np.float32)
        # Self-normalised, so that a few heavily weighted rollouts cannot magnify their luck.
        covered = np.maximum(by_root @ rollouts.reach.T, 1)
        chances += decay**depth * (by_root @ (rollouts.reach * td_error).T) / covered
        if not forks or not (frontiers := _branch(forks, focus, budget.width, random)):
            break
    return chances.clip(0, 1)


def _branch(
    forks: list[tuple[Evaluation, _Rollouts, Floats]],
    focus: Floats,
    width: int,
    random: np.random.Generator,
) -> list[_Frontier]:
    """Pick about `width` next choices: all the likely ones, and an even sample of the rest."""
    reaches, masses = [], []
    for evaluation, rollouts, strategy in forks:
        owner = evaluation.choices.owner
        reaches.append(reach := rollouts.reach.T[owner] * strategy)
        masses.append((reach * focus[rollouts.root[owner]]).sum(axis=1, dtype=np.float64))
    every = np.concatenate(masses)
    certain = max(every.sum() / width, 1e-9)
    for _ in range(3):
        certain = max(np.minimum(every, certain).sum() / width, 1e-3 * every.sum() / width, 1e-9)

    frontiers = []
    for (evaluation, rollouts, _), reach, mass in zip(forks, reaches, masses, strict=True):
        share = np.minimum(mass / certain, 1)
        rows = np.flatnonzero(np.diff(np.floor(np.append(random.random(), share).cumsum())))
        if len(rows):
            owner = evaluation.choices.owner[rows]
            scaled = (reach[rows].T / share[rows]).astype(np.float32)
            expected = evaluation.values[ALPHA, owner] + evaluation.advantages[rows]
            frontiers.append(_advance(evaluation, rows, rollouts.root[owner], scaled, expected.T))
    return frontiers


def _advance(
    evaluation: Evaluation, rows: Ints, root: Ints, reach: Floats, expected: Floats
) -> _Frontier:
    transition, belief = evaluation.follow(rows)
    won = unpack(transition.alpha_wins).T
    return transition.after, _Rollouts(root, reach, expected - won, belief.T)


def _join(frontiers: list[_Frontier]) -> _Frontier:
    positions, rollouts = zip(*frontiers, strict=True)
    return Positions.join(positions), _Rollouts.join(rollouts)
