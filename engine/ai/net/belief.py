"""What the public record says about the wolves, and about how each player plays."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from engine.ai.batch.masks import ALPHA, PAIRS, Floats, Ints, unpack
from engine.ai.batch.positions import Columns

# A player is taken to have one of three styles: the policy's own, a looser one, or none at all.
SHARP, LOOSE, RANDOM = range(3)
STYLE_PRIOR = (0.78, 0.17, 0.05)

# Keeps every pair that logic allows above float32's underflow, however long the game.
_FLOOR = 1e-12
# Wider hunches cost more against ordinary play, and guard little better against a search.
_HUNCH_SPREAD = 1.0


def draw_hunches(random: np.random.Generator, games: int = 1) -> Floats:
    """`[pair, game]`: private factors on the Investigator's belief, from one drawn for each card.

    Anyone can work out the beliefs. An Alpha who also knew what they lead to could steer each vote.
    """
    by_card = _HUNCH_SPREAD * random.standard_normal((9, games), np.float32)
    factors: Floats = np.exp(by_card[PAIRS].sum(axis=1))
    return factors


@dataclass
class Beliefs(Columns):
    """Bayesian beliefs for a batch of positions. Both players can work them out."""

    alpha: Floats  # [style, pair, position]
    investigator: Floats  # [style, position]

    @classmethod
    def start(
        cls,
        size: int,
        alpha: Sequence[float] = STYLE_PRIOR,
        investigator: Sequence[float] = STYLE_PRIOR,
    ) -> Self:
        """Before the first decision, given the chance of each style."""
        return cls(
            np.tile(np.array(alpha, np.float32)[:, None, None] / 36, (36, size)),
            np.tile(np.array(investigator, np.float32)[:, None], size),
        )

    @property
    def pairs(self) -> Floats:
        """`[position, pair]`: the chance that each pair is the wolves."""
        return np.ascontiguousarray(self.alpha.sum(axis=0).T)

    def times(self, factors: Floats) -> Self:
        alpha = self.alpha * factors
        return type(self)(alpha / np.maximum(alpha.sum(axis=(0, 1)), 1e-30), self.investigator)

    def after(self, seat: int, likelihood: Floats, suspects: Ints) -> Self:
        """Beliefs after a choice, given `likelihood[style, position, pair]` and who is left.

        Where no suspect is left the result means nothing, but it is finite.
        """
        alpha, investigator = self.alpha, self.investigator
        if seat == ALPHA:
            alpha = alpha * likelihood.transpose(0, 2, 1)
        else:
            investigator = investigator * likelihood[..., 0] + _FLOOR
            investigator /= investigator.sum(axis=0)
        alpha = (alpha + _FLOOR) * unpack(suspects).T
        alpha /= np.maximum(alpha.sum(axis=(0, 1)), _FLOOR)
        return type(self)(alpha, investigator)
