"""Looks ahead along the policy's likely lines, for all pairs at once.

Beliefs in the imagined future are the public ones, so the Alpha's search sees what a move gives
away. The work is fixed by the caller and by the public position, never by the clock or the wolves.
"""

from dataclasses import dataclass, replace
from math import inf

import numpy as np

from engine.ai.batch.masks import ALPHA, Floats, Ints, unpack
from engine.ai.batch.positions import Columns, Positions
from engine.ai.evaluation import Evaluation
from engine.ai.net.belief import LOOSE, SHARP, Beliefs

# The loose style's least share in the model of the opponent.
_LOOSE_SHARE = 0.25


@dataclass(frozen=True)
class SearchBudget:
    """How many lines are followed, and for how many decisions."""

    width: int
    depth: int
    # The lambda of a lambda-return: deeper TD errors are noisier, and count for less.
    trace_decay: float = 0.93
    # Whether the opponent is known to play as `Evaluation.strategy` says.
    knows_opponent: bool = False
    # The search stops short of a depth at which its `Evaluation.work` would pass this. Decks
    # whose abilities offer many choices would otherwise take seconds.
    work: float = inf


@dataclass
class _Lines(Columns):
    """Lines of play. Arrays of two axes are `[pair, line]`."""

    root: Ints
    # Importance weight: the line's reach probability over the chance that it was sampled.
    reach: Floats
    # The critic's value one decision earlier, less the reward just received.
    expected: Floats


_Frontier = tuple[Positions, Beliefs, _Lines]


def look_ahead(
    evaluation: Evaluation,
    rows: Ints,
    focus: Floats,
    budget: SearchBudget,
    random: np.random.Generator,
) -> Floats:
    """`[row, pair]`: the Alpha's chance to win after each of these choices.

    `focus[row, pair]` says where the answer matters, and so where the work goes.
    """
    ones = np.ones((36, len(rows)), np.float32)
    frontiers = [_advance(evaluation, rows, _Lines(np.arange(len(rows)), ones, 0 * ones))]
    chances = np.zeros((len(rows), 36), np.float32)
    work = 0
    for depth in range(budget.depth + 1):
        positions, beliefs, lines = _join(frontiers)
        batches = [
            (replace(evaluation, positions=positions.take(at), beliefs=beliefs.take(at)), at)
            for _, at in positions.by_mover()
        ]
        if depth < budget.depth:
            work += sum(next_.work for next_, _ in batches)
        td_error, forks = -lines.expected, []
        for next_, index in batches:
            td_error[:, index] += next_.values[ALPHA].T
            if depth < budget.depth and work <= budget.work:
                known = next_.seat == evaluation.seat or budget.knows_opponent
                strategy = next_.strategy if known else _opponent_model(next_)
                strategy = strategy * unpack(next_.choices.allowed)
                # Known advantages are summed over every choice: a control variate for the sample.
                td_error[:, index] += (
                    budget.trace_decay * next_.policy.totals(strategy * next_.advantages).T
                )
                forks.append((next_, lines.take(index), strategy))
        by_root = (lines.root == np.arange(len(rows))[:, None]).astype(np.float32)
        # Self-normalised, so that a few heavily weighted lines cannot magnify their luck.
        covered = np.maximum(by_root @ lines.reach.T, 1)
        chances += budget.trace_decay**depth * (by_root @ (lines.reach * td_error).T) / covered
        if not forks or not (frontiers := _branch(forks, focus, budget.width, random)):
            break
    return chances.clip(0, 1)


def _branch(
    forks: list[tuple[Evaluation, _Lines, Floats]],
    focus: Floats,
    width: int,
    random: np.random.Generator,
) -> list[_Frontier]:
    """Pick about `width` next choices: all the likely ones, and an even sample of the rest."""
    reaches, masses = [], []
    for evaluation, lines, strategy in forks:
        owner = evaluation.choices.owner
        reaches.append(reach := lines.reach.T[owner] * strategy)
        masses.append((reach * focus[lines.root[owner]]).sum(axis=1, dtype=np.float64))
    every = np.concatenate(masses)
    certain = max(every.sum() / width, 1e-9)
    for _ in range(3):
        certain = max(np.minimum(every, certain).sum() / width, 1e-3 * every.sum() / width, 1e-9)

    frontiers = []
    for (evaluation, lines, _), reach, mass in zip(forks, reaches, masses, strict=True):
        share = np.minimum(mass / certain, 1)
        rows = np.flatnonzero(np.diff(np.floor(np.append(random.random(), share).cumsum())))
        if len(rows):
            owner = evaluation.choices.owner[rows]
            scaled = (reach[rows].T / share[rows]).astype(np.float32)
            expected = evaluation.values[ALPHA, owner] + evaluation.advantages[rows]
            picked = _Lines(lines.root[owner], scaled, expected.T)
            frontiers.append(_advance(evaluation, rows, picked))
    return frontiers


def _opponent_model(evaluation: Evaluation) -> Floats:
    """`[choice, pair]`: an opponent who plays as it has so far."""
    policy = evaluation.policy
    planned = evaluation.style_mixture + evaluation.styles[SHARP] * (
        evaluation.strategy - policy.styles[SHARP]
    )
    mixed: Floats = (1 - _LOOSE_SHARE) * planned + _LOOSE_SHARE * policy.styles[LOOSE]
    return mixed


def _advance(evaluation: Evaluation, rows: Ints, lines: _Lines) -> _Frontier:
    transition, beliefs = evaluation.follow(rows)
    won = unpack(transition.alpha_wins).T
    return transition.after, beliefs, _Lines(lines.root, lines.reach, lines.expected - won)


def _join(frontiers: list[_Frontier]) -> _Frontier:
    positions, beliefs, lines = zip(*frontiers, strict=True)
    return Positions.join(positions), Beliefs.join(beliefs), _Lines.join(lines)
