"""What the public record says about the wolves, and about how each player plays."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from engine.ai.batch.masks import ALPHA, Floats, Ints, unpack
from engine.ai.batch.positions import Columns

# A player is taken to have one of three styles: the policy's own, a looser one, or none at all.
SHARP, LOOSE, RANDOM = range(3)
STYLE_PRIOR = (0.78, 0.17, 0.05)

# Keeps every pair that logic allows above float32's underflow, however long the game.
_FLOOR = 1e-12
# Before play, the log of the odds against an Alpha who looks ahead as hard does.
_ODDS_AGAINST_FORESIGHT = np.log(7 / 3, dtype=np.float32)


@dataclass
class Beliefs(Columns):
    """Bayesian beliefs for a batch of positions. Both players can work them out."""

    alpha: Floats  # [style, pair, position]
    investigator: Floats  # [style, position]
    # Only `Planning` keeps these two, each `[pair, position]`.
    # The pair's worth to the Alpha at the start, plus its luck in the Investigator's draws since.
    due: Floats
    # The log of how much better looking ahead explains the Alpha's play than the three styles do.
    foresight: Floats

    @classmethod
    def start(cls, size: int) -> Self:
        """Before the first decision."""
        styles = np.tile(np.array(STYLE_PRIOR, np.float32)[:, None], size)
        tallies = np.zeros((2, 36, size), np.float32)
        return cls(np.tile(styles[:, None] / 36, (36, 1)), styles, *tallies)

    @property
    def pairs(self) -> Floats:
        """`[position, pair]`: the chance that each pair is the wolves."""
        return np.ascontiguousarray(self.alpha.sum(axis=0).T)

    def times(self, factors: Floats) -> Self:
        alpha = self.alpha * factors
        return replace(self, alpha=alpha / np.maximum(alpha.sum(axis=(0, 1)), 1e-30))

    @property
    def looks_ahead(self) -> Floats:
        """`[position, pair]`: the chance that the Alpha looks ahead, if these are its wolves."""
        chances: Floats = 0.5 + 0.5 * np.tanh((self.foresight.T - _ODDS_AGAINST_FORESIGHT) / 2)
        return chances

    def with_foresight(self) -> Self:
        """The beliefs of one who also allows for an Alpha that looks ahead."""
        odds = np.logaddexp(self.foresight, _ODDS_AGAINST_FORESIGHT)
        odds *= self.alpha.any(axis=0)
        return self.times(np.exp(odds - odds.max(axis=0)) + _FLOOR)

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
        return replace(self, alpha=alpha, investigator=investigator)
