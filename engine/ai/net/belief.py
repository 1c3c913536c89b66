"""What the public record says about the wolves, and about how each player plays."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from engine.ai.batch.masks import ALPHA, Floats, Ints, unpack
from engine.ai.batch.positions import Columns

# A player is taken to have one of three styles: the policy's own, a looser one, or none at all.
SHARP, LOOSE, RANDOM = range(3)
STYLE_PRIOR = (0.78, 0.17, 0.05)
# Or the Alpha looks ahead: it plans and hides as hard does, or searches for its own pair's best.
PLANS, SEARCHES = range(2)
# Before play, the log of the odds on each of those two, against the three styles together.
_FORESIGHT_ODDS = np.log([0.4, 0.5], dtype=np.float32)[:, None, None]

# Keeps every pair that logic allows above float32's underflow, however long the game.
_FLOOR = 1e-12


@dataclass
class Beliefs(Columns):
    """Bayesian beliefs for a batch of positions. Both players can work them out."""

    alpha: Floats  # [style, pair, position]
    investigator: Floats  # [style, position]
    # Only `Planning` keeps these two.
    # The pair's worth to the Alpha at the start, plus its luck in the Investigator's draws since.
    due: Floats  # [pair, position]
    # The log of how much better each way of looking ahead explains the Alpha than the styles do.
    foresight: Floats  # [way, pair, position]

    @classmethod
    def start(cls, size: int) -> Self:
        """Before the first decision."""
        styles = np.tile(np.array(STYLE_PRIOR, np.float32)[:, None], size)
        tallies = np.zeros((3, 36, size), np.float32)
        return cls(np.tile(styles[:, None] / 36, (36, 1)), styles, tallies[0], tallies[1:])

    @property
    def pairs(self) -> Floats:
        """`[position, pair]`: the chance that each pair is the wolves."""
        return np.ascontiguousarray(self.alpha.sum(axis=0).T)

    def times(self, factors: Floats | float) -> Self:
        alpha = self.alpha * factors
        return replace(self, alpha=alpha / np.maximum(alpha.sum(axis=(0, 1)), 1e-30))

    @property
    def _foresight_odds(self) -> Floats:
        """`[pair, position]`: the log of the odds on an Alpha who looks ahead in either way."""
        odds: Floats = np.logaddexp(*(self.foresight + _FORESIGHT_ODDS))
        return odds

    @property
    def looks_ahead(self) -> Floats:
        """`[way, position, pair]`: the chance of each way, if these are the wolves."""
        every = np.logaddexp(self._foresight_odds, 0)
        return np.exp(self.foresight + _FORESIGHT_ODDS - every).mT

    def with_foresight(self) -> Self:
        """The beliefs of one who also allows for an Alpha that looks ahead, and calls it sharp."""
        pairs = self.alpha.sum(axis=0)
        odds = self._foresight_odds * (pairs > 0)
        scale = odds.max(axis=0).clip(0, None)
        alpha = self.alpha * (np.exp(-scale) + _FLOOR)
        alpha[SHARP] += pairs * np.exp(odds - scale)
        return replace(self, alpha=alpha, foresight=0 * self.foresight).times(1)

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
