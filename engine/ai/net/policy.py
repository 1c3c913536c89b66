"""From the net's scores to the chance of each choice, in each style of play."""

from math import comb

import numpy as np

from engine.ai.batch.masks import COUNT, Floats, Ints
from engine.ai.batch.positions import Kind
from engine.ai.net.belief import LOOSE, RANDOM, SHARP
from engine.ai.net.features import Features

# The chance that each style picks from the prior, ignoring the scores.
_SHARP_EPSILON = 0.015
_LOOSE_EPSILON = 0.1
_BINOMIALS = np.array([[comb(n, k) for k in range(10)] for n in range(10)], np.float32)


class Policy:
    """`chances[choice, pair]` and `styles[style, choice, pair]`, for a batch of positions."""

    def __init__(self, features: Features, logits: Floats) -> None:
        positions, choices = features.positions, features.choices
        self.owner = owner = choices.owner
        self.starts = np.searchsorted(owner, np.arange(len(positions)))
        legal: Floats = (logits > -np.inf).astype(np.float32)

        # Each kind starts equal, so that twelve Moves do not drown the one way to take the Pipe.
        group = owner * len(Kind) + choices.kind
        share: Floats = (1 / np.bincount(group)[group, None]).astype(np.float32)
        self.prior = self.normalised(legal * share)
        top = np.maximum(np.maximum.reduceat(logits, self.starts), -1e9)
        root = np.exp(np.maximum(logits - top.take(owner, axis=0), -40) / 2)
        loose = self.prior * root
        self.chances = self.normalised(loose * root)

        # The random style picks among whole actions, and a target stands for about this many votes.
        living = COUNT[positions.alive]
        voters = living // 2 + features.decks.voters[positions.deck]
        votes = _BINOMIALS[living - 1, np.maximum(np.minimum(voters, living - 1), 1)]
        actions = np.where(choices.kind == Kind.TARGET, votes[owner], 1)
        self.styles = np.empty((3, *logits.shape), np.float32)
        self.styles[SHARP] = (1 - _SHARP_EPSILON) * self.chances + _SHARP_EPSILON * self.prior
        self.styles[LOOSE] = (1 - _LOOSE_EPSILON) * self.normalised(
            loose
        ) + _LOOSE_EPSILON * self.prior
        self.styles[RANDOM] = self.normalised(legal * actions[:, None])

    def totals(self, values: Floats) -> Floats:
        """Sum over the choices of each position."""
        return np.add.reduceat(values, self.starts)

    def normalised(self, weights: Floats) -> Floats:
        return weights / (self.totals(weights) + 1e-30).take(self.owner, axis=0)

    def likeliest(self, weights: Floats, most: int, least: float = 0) -> Ints:
        """Each position's choices of the highest `weights[choice]`, if they are above `least`."""
        order = np.lexsort((-weights, self.owner))
        kept = (np.arange(len(order)) - self.starts[self.owner] < most) & (weights[order] > least)
        kept[self.starts] = True
        return np.sort(order[kept])

    def sample(self, weights: Floats, random: np.random.Generator) -> Ints:
        """One choice for each position, in proportion to `weights[choice]`."""
        running = np.concatenate([[0.0], weights.cumsum(dtype=np.float64)])
        low, high = running[self.starts], running[np.append(self.starts[1:], len(weights))]
        points = np.minimum(low + (high - low) * random.random(len(low)), np.nextafter(high, 0))
        rows: Ints = np.searchsorted(running, points, side="right") - 1
        return rows
