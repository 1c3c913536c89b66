"""Mixed strategies from Q-values, which are the Alpha's chance to win by choice and pair.

Always taking the best choice would let the other seat read or steer it. Both mixes assume that a
pair's value falls in proportion to the log of its probability.
"""

import numpy as np

from engine.ai.batch.masks import Floats, Ints
from engine.ai.net.policy import Policy

# Temperature of the Investigator's soft maximum over the pairs, in win probability.
RISK_TEMPERATURE = 0.3
# Softmax temperature over either seat's choices, in win probability.
_TEMPERATURE = 0.01
# Newton's method needs a near start, so the temperature begins this many times higher.
_ANNEALING = [*np.geomspace(100, 1, 12, dtype=np.float32), 1, 1]
_BLAHUT_ARIMOTO_STEPS = 12


def reweighted(policy: Policy, chances: Floats, q_values: Floats, temperature: float) -> Floats:
    """`chances`, times `exp(q_values / temperature)`."""
    q_values = np.where(chances > 0, q_values, -np.float32(9))
    q_values -= np.maximum.reduceat(q_values, policy.starts)[policy.owner]
    return policy.normalised(chances * np.exp(np.maximum(q_values / temperature, -30)))


def for_alpha(
    policy: Policy, chances: Floats, q_values: Floats, belief: Floats, information_cost: float
) -> Floats:
    """`[choice, pair]`: `chances`, moved toward higher values, less a cost for each nat revealed.

    So a choice that is better with every pair is taken far sooner than one that suits only some.
    This is the Blahut-Arimoto algorithm (Blahut, IEEE Trans. Information Theory 18, 1972).
    """
    weights = belief[policy.owner]
    strategy, marginal = chances, (chances * weights).sum(axis=1, keepdims=True) + 1e-20
    for _ in range(_BLAHUT_ARIMOTO_STEPS):
        log_ratio = np.log(((strategy * weights).sum(axis=1, keepdims=True) + 1e-20) / marginal)
        strategy = reweighted(
            policy,
            chances,
            q_values + information_cost * log_ratio,
            _TEMPERATURE + information_cost,
        )
    return strategy


def for_investigator(
    owner: Ints, prior: Floats, q_values: Floats, belief: Floats, bounds: Floats
) -> Floats:
    """The chance of each choice, so that no pair's value much exceeds its `bounds`.

    `owner` gives each choice's row in the last two, and must name every row, in order. The mix
    minimises a soft maximum over the pairs, plus its KL divergence from `prior`.
    """
    slots = owner, np.arange(len(owner)) - np.searchsorted(owner, owner)
    priors = np.zeros((len(belief), slots[1].max() + 1, 1), np.float32)
    padded_q = np.zeros((*priors.shape[:2], belief.shape[1]), np.float32)
    priors[slots], padded_q[slots] = prior[:, None], q_values
    scores, identity = np.zeros_like(priors), np.eye(priors.shape[1], dtype=np.float32)
    for heat in _ANNEALING:
        chances = _softmax(priors, scores)
        worst_case = _softmax(
            belief[..., None], (padded_q.mT @ chances - bounds[..., None]) / RISK_TEMPERATURE
        )
        losses = padded_q @ worst_case
        covariance = (padded_q * worst_case.mT) @ (padded_q - losses).mT / RISK_TEMPERATURE
        jacobian = heat * _TEMPERATURE * identity + covariance @ (chances * (identity - chances.mT))
        scores -= np.linalg.solve(jacobian, heat * _TEMPERATURE * scores + losses)
    mixed: Floats = _softmax(priors, scores)[slots][:, 0]
    return mixed


def _softmax(weights: Floats, scores: Floats) -> Floats:
    """`weights` times `exp(scores)`, summing to one along the middle axis."""
    scores = np.where(weights > 0, scores, -np.inf)
    weights = weights * np.exp(scores - scores.max(axis=1, keepdims=True))
    softened: Floats = weights / weights.sum(axis=1, keepdims=True)
    return softened
