"""Looks ahead along the policy's likely lines, for all pairs at once.

Beliefs in the imagined future are the public ones, so the Alpha's search sees what a move gives
away. The work is fixed by the caller and by the public position, never by the clock or the wolves.
"""

from dataclasses import dataclass, replace

import numpy as np

from engine.ai.batch.masks import ALPHA, Floats, Ints, unpack
from engine.ai.batch.positions import Columns, Positions
from engine.ai.net.belief import LOOSE, SHARP, Beliefs
from engine.ai.thought import Thought

# However like the policy an opponent has played, this much of what it does next is taken as loose.
_DOUBT = 0.25


@dataclass(frozen=True)
class Effort:
    """How many lines are followed, and for how many decisions."""

    width: int
    depth: int
    # Each deeper correction counts for this much of the one before: it is noisier.
    trust: float = 0.93
    # Whether the opponent is known to play as `Thought.played` says.
    knows_opponent: bool = False


@dataclass
class _Lines(Columns):
    """Lines of play. Arrays of two axes are `[pair, line]`."""

    root: Ints
    # The chance that play comes this way, over the chance that the line was picked.
    reach: Floats
    # What the net expected one decision earlier, less what has just been won.
    expected: Floats


_Front = tuple[Positions, Beliefs, _Lines]


def look_ahead(
    thought: Thought, rows: Ints, focus: Floats, effort: Effort, random: np.random.Generator
) -> Floats:
    """`[row, pair]`: the Alpha's chance to win after each of these choices.

    `focus[row, pair]` says where the answer matters, and so where the work goes.
    """
    ones = np.ones((36, len(rows)), np.float32)
    fronts = [_advance(thought, rows, _Lines(np.arange(len(rows)), ones, 0 * ones))]
    chances = np.zeros((len(rows), 36), np.float32)
    for depth in range(effort.depth + 1):
        positions, beliefs, lines = _join(fronts)
        surprise, forks = -lines.expected, []
        for seat, index in positions.by_mover():
            next_ = replace(thought, positions=positions.take(index), beliefs=beliefs.take(index))
            surprise[:, index] += next_.values[ALPHA].T
            if depth < effort.depth:
                known = seat == thought.seat or effort.knows_opponent
                played = next_.played if known else _behaviour(next_)
                played = played * unpack(next_.choices.allowed)
                # Known gains are summed over every choice, so only the rest is left to the sample.
                surprise[:, index] += effort.trust * next_.policy.totals(played * next_.gains).T
                forks.append((next_, lines.take(index), played))
        by_root = (lines.root == np.arange(len(rows))[:, None]).astype(np.float32)
        # A pair that too few lines stand for must not have their luck magnified.
        covered = np.maximum(by_root @ lines.reach.T, 1)
        chances += effort.trust**depth * (by_root @ (lines.reach * surprise).T) / covered
        if not forks or not (fronts := _branch(forks, focus, effort.width, random)):
            break
    return chances.clip(0, 1)


def _branch(
    forks: list[tuple[Thought, _Lines, Floats]],
    focus: Floats,
    width: int,
    random: np.random.Generator,
) -> list[_Front]:
    """Pick about `width` next choices: all the likely ones, and an even sample of the rest."""
    reaches, masses = [], []
    for thought, lines, played in forks:
        owner = thought.choices.owner
        reaches.append(reach := lines.reach.T[owner] * played)
        masses.append((reach * focus[lines.root[owner]]).sum(axis=1, dtype=np.float64))
    every = np.concatenate(masses)
    certain = max(every.sum() / width, 1e-9)
    for _ in range(3):
        certain = max(np.minimum(every, certain).sum() / width, 1e-3 * every.sum() / width, 1e-9)

    fronts = []
    for (thought, lines, _), reach, mass in zip(forks, reaches, masses, strict=True):
        share = np.minimum(mass / certain, 1)
        rows = np.flatnonzero(np.diff(np.floor(np.append(random.random(), share).cumsum())))
        if len(rows):
            owner = thought.choices.owner[rows]
            scaled = (reach[rows].T / share[rows]).astype(np.float32)
            expected = thought.values[ALPHA, owner] + thought.gains[rows]
            picked = _Lines(lines.root[owner], scaled, expected.T)
            fronts.append(_advance(thought, rows, picked))
    return fronts


def _behaviour(thought: Thought) -> Floats:
    """`[choice, pair]`: an opponent who plays as it has so far."""
    policy = thought.policy
    planned = thought.habitual + thought.styles[SHARP] * (thought.played - policy.styles[SHARP])
    mixed: Floats = (1 - _DOUBT) * planned + _DOUBT * policy.styles[LOOSE]
    return mixed


def _advance(thought: Thought, rows: Ints, lines: _Lines) -> _Front:
    outcome, beliefs = thought.follow(rows)
    won = unpack(outcome.alpha_wins).T
    return outcome.after, beliefs, _Lines(lines.root, lines.reach, lines.expected - won)


def _join(fronts: list[_Front]) -> _Front:
    positions, beliefs, lines = zip(*fronts, strict=True)
    return Positions.join(positions), Beliefs.join(beliefs), _Lines.join(lines)
