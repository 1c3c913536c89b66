"""From the net's scores to the chance of each choice."""

import numpy as np

from engine.ai import settings
from engine.ai.batch.masks import Floats, Ints
from engine.ai.batch.positions import Choices, Kind


class Policy:
    """`chances`, `broad` and `prior`, each `[choice, pair]`, for a batch of positions."""

    def __init__(self, choices: Choices, logits: Floats) -> None:
        self.owner = owner = choices.owner
        self.starts = np.searchsorted(owner, np.arange(owner[-1] + 1))

        # Each kind starts equal, so that twelve Moves do not drown the one way to take the Pipe.
        group = owner * len(Kind) + choices.kind
        share: Floats = (1 / np.bincount(group)[group, None]).astype(np.float32)
        self.prior = self.normalised((logits > -np.inf) * share)
        top = np.maximum(np.maximum.reduceat(logits, self.starts), -1e9)
        root = np.exp(np.maximum(logits - top.take(owner, axis=0), -40) / 2)
        self.chances = self.normalised(self.prior * root * root)
        tempered = self.normalised(self.prior * root)
        self.broad: Floats = tempered + settings.BROAD_EPSILON * (self.prior - tempered)

    def broadened(self, strategy: Floats, share: float) -> Floats:
        """A strategy, but for a share of broad play."""
        return strategy + share * (self.broad - strategy)

    def likelihood(self, strategy: Floats) -> Floats:
        """The play of an Alpha who only roughly follows a strategy, as people and strangers do."""
        broadened = self.broadened(strategy, settings.BELIEF_BROAD_SHARE)
        return broadened + settings.BELIEF_PRIOR_SHARE * (self.prior - strategy)

    def softmax(self, prior: Floats, scores: Floats) -> Floats:
        """`prior` times `exp(scores)`, summing to one in each position."""
        scores = np.where(prior > 0, scores, np.float32(-1e9))
        scores -= np.maximum.reduceat(scores, self.starts)[self.owner]
        return self.normalised(prior * np.exp(np.maximum(scores, -30)))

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
