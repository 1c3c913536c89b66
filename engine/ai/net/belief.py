"""The public belief, `[position, pair]`: each pair's chance to be the wolves, by the record.

Both players can work it out. It is Bayesian opponent modelling (Southey et al., "Bayes' Bluff:
Opponent Modelling in Poker", UAI 2005) with one fixed model, `Policy.likelihood`.
"""

import numpy as np

from engine.ai.batch.masks import Floats, Ints, unpack

# Keeps every pair that logic allows above float32's underflow, however long the game.
_FLOOR = 1e-12


def uniform(suspects: Ints) -> Floats:
    """Every suspect pair is equally likely."""
    return posterior(np.ones((len(suspects), 36), np.float32), 1, suspects)


def posterior(belief: Floats, likelihood: Floats | float, suspects: Ints) -> Floats:
    """Bayes' rule. Where no suspect is left, the result is all zeros."""
    weights = (belief * likelihood + _FLOOR) * unpack(suspects)
    updated: Floats = weights / np.maximum(weights.sum(axis=1, keepdims=True), _FLOOR)
    return updated
