"""What the public record says about the wolves, and about how each player plays."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from engine.ai.batch.masks import ALPHA, Floats, Ints, unpack
from engine.ai.batch.positions import Columns

# A player is taken to have one of three styles: the policy's own, a looser one, or none at all.
SHARP, LOOSE, RANDOM = range(3)
STYLE_PRIOR = (0.78, 0.17, 0.05)
# Or the Alpha searches: it mixes to hide its wolves as hard does, or takes its own pair's best.
MIXING_SEARCH, GREEDY_SEARCH = range(2)
# Prior log-odds on each of those two search models, against the three styles together.
_PRIOR_LOG_ODDS = np.log([0.4, 0.5], dtype=np.float32)[:, None, None]

# Keeps every pair that logic allows above float32's underflow, however long the game.
_FLOOR = 1e-12


@dataclass
class Beliefs(Columns):
    """Bayesian beliefs for a batch of positions. Both players can work them out."""

    alpha: Floats  # [style, pair, position]
    investigator: Floats  # [style, position]
    # Only `OneStepSearch` updates the two below.
    # The pair's value to the Alpha at the start, plus its luck in the Investigator's draws since.
    baseline_values: Floats  # [pair, position]
    # Log-likelihood ratio of the Alpha's play, under each search model against under the styles.
    search_log_odds: Floats  # [model, pair, position]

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
    def _log_odds(self) -> Floats:
        """`[pair, position]`: the log-odds that either search model holds."""
        odds: Floats = np.logaddexp(*(self.search_log_odds + _PRIOR_LOG_ODDS))
        return odds

    @property
    def search_model_chances(self) -> Floats:
        """`[model, position, pair]`: the chance of each search model, if these are the wolves."""
        every = np.logaddexp(self._log_odds, 0)
        return np.exp(self.search_log_odds + _PRIOR_LOG_ODDS - every).mT

    def with_search_models(self) -> Self:
        """These beliefs, with the search models' probability added to the sharp style's."""
        pairs = self.alpha.sum(axis=0)
        odds = self._log_odds * (pairs > 0)
        scale = odds.max(axis=0).clip(0, None)
        alpha = self.alpha * (np.exp(-scale) + _FLOOR)
        alpha[SHARP] += pairs * np.exp(odds - scale)
        return replace(self, alpha=alpha, search_log_odds=0 * self.search_log_odds).times(1)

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
