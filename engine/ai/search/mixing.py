"""How often to make each choice, given what each is worth to the Alpha with each pair.

Always taking the best one would let the other seat read or steer it. Both mixes rest on one fact:
a pair that is suspected e times as much is worth roughly a fixed amount less.
"""

import numpy as np

from engine.ai.batch.masks import Floats, Ints
from engine.ai.net.policy import Policy

# The Investigator suspects a pair e times as much when it stands to gain this much.
CAUTION = 0.3
# Either seat makes a choice that looks this much better, with every pair, e times as often.
_TEMPERATURE = 0.01
# Newton's method needs a near start, so it begins with a warm mix and cools it step by step.
_COOLING = [*np.geomspace(100, 1, 12, dtype=np.float32), 1, 1]
_POOLING_STEPS = 12


def tilted(policy: Policy, chances: Floats, worth: Floats, temperature: float) -> Floats:
    """`chances`, times `exp(worth / temperature)`."""
    worth = np.where(chances > 0, worth, -np.float32(9))
    worth -= np.maximum.reduceat(worth, policy.starts)[policy.owner]
    return policy.normalised(chances * np.exp(np.maximum(worth / temperature, -30)))


def for_alpha(
    policy: Policy, chances: Floats, worth: Floats, belief: Floats, secrecy: float
) -> Floats:
    """`[choice, pair]`: `chances`, tilted toward `worth`, less `secrecy` for each nat given away.

    So a choice that is better with every pair is taken far sooner than one that suits only some.
    This is Blahut and Arimoto's iteration.
    """
    weights = belief[policy.owner]
    plan, usual = chances, (chances * weights).sum(axis=1, keepdims=True) + 1e-20
    for _ in range(_POOLING_STEPS):
        shared = np.log(((plan * weights).sum(axis=1, keepdims=True) + 1e-20) / usual)
        plan = tilted(policy, chances, worth + secrecy * shared, _TEMPERATURE + secrecy)
    return plan


def for_investigator(
    owner: Ints, liking: Floats, worth: Floats, belief: Floats, allowed: Floats
) -> Floats:
    """The chance of each choice, so that no pair is left much more than it is `allowed`.

    `owner` gives each choice's row in the last two, and must name every row, in order. The mix
    minimises a soft maximum over the pairs, plus its distance from `liking`.
    """
    slots = owner, np.arange(len(owner)) - np.searchsorted(owner, owner)
    likings = np.zeros((len(belief), slots[1].max() + 1, 1), np.float32)
    worths = np.zeros((*likings.shape[:2], belief.shape[1]), np.float32)
    likings[slots], worths[slots] = liking[:, None], worth
    scores, identity = np.zeros_like(likings), np.eye(likings.shape[1], dtype=np.float32)
    for warmth in _COOLING:
        chances = _softened(likings, scores)
        feared = _softened(belief[..., None], (worths.mT @ chances - allowed[..., None]) / CAUTION)
        losses = worths @ feared
        spread = (worths * feared.mT) @ (worths - losses).mT / CAUTION
        slopes = warmth * _TEMPERATURE * identity + spread @ (chances * (identity - chances.mT))
        scores -= np.linalg.solve(slopes, warmth * _TEMPERATURE * scores + losses)
    mixed: Floats = _softened(likings, scores)[slots][:, 0]
    return mixed


def _softened(weights: Floats, scores: Floats) -> Floats:
    """`weights` times `exp(scores)`, summing to one along the middle axis."""
    scores = np.where(weights > 0, scores, -np.inf)
    weights = weights * np.exp(scores - scores.max(axis=1, keepdims=True))
    softened: Floats = weights / weights.sum(axis=1, keepdims=True)
    return softened
