"""What the public record says about the wolves, and about how each player plays."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from engine.ai.batch.masks import ALPHA, Floats, Ints, unpack
from engine.ai.batch.positions import Columns

# A player is taken to have one of three styles: the policy's own, a looser one, or none at all.
SHARP, LOOSE, RANDOM = range(3)
STYLE_PRIOR = (0.78, 0.17, 0.05)

# Keeps every pair that logic allows above float32's underflow, however long the game.
_FLOOR = 1e-12


@dataclass
class Beliefs(Columns):
    """Bayesian beliefs for a batch of positions. Both players can work them out."""

    alpha: Floats  # [style, pair, position]
    investigator: Floats  # [style, position]

    @classmethod
    def start(cls, size: int, prior: tuple[float, float, float] = STYLE_PRIOR) -> Self:
        styles = np.tile(np.array(prior, np.float32)[:, None], size)
        return cls(np.repeat(styles[:, None] / 36, 36, axis=1), styles)

    @property
    def pairs(self) -> Floats:
        """`[position, pair]`: the chance that each pair is the wolves."""
        return np.ascontiguousarray(self.alpha.sum(axis=0).T)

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
