"""Hard's plan: the policy, tilted for the Alpha toward what looks better one decision on.

The Alpha's net cannot see what the Investigator will make of a choice. The value after it can.
The Investigator gains nothing by the same step.
"""

from dataclasses import replace

import numpy as np

from engine.ai.batch.masks import ALPHA, INVESTIGATOR, Floats, Ints, unpack
from engine.ai.batch.positions import Kind
from engine.ai.net.policy import Policy
from engine.ai.tracker import Thought

# A choice that looks this much better is played e times as often.
TEMPERATURE = 0.04
_UNLIKELY = 1e-3


def plan(thought: Thought) -> Floats:
    """`[choice, pair]`: how likely hard is to make each choice, in a batch of positions."""
    policy = thought.policy
    if thought.seat == INVESTIGATOR:
        return policy.chances
    # What follows a placing depends on a card that is not drawn yet.
    seen = (policy.chances.max(axis=1) > _UNLIKELY) & (thought.choices.kind != Kind.PLACE)
    worth = np.zeros_like(policy.chances)
    worth[seen] = _worth(thought, np.flatnonzero(seen))
    return tilted(policy, policy.chances, worth, TEMPERATURE)


def tilted(policy: Policy, chances: Floats, worth: Floats, temperature: float) -> Floats:
    """`chances`, times `exp(worth / temperature)`."""
    worth = np.where(chances > 0, worth, -1)
    worth -= np.maximum.reduceat(worth, policy.starts)[policy.owner]
    return policy.normalised(chances * np.exp(np.maximum(worth / temperature, -30)))


def _worth(thought: Thought, rows: Ints) -> Floats:
    outcome, beliefs = thought.follow(rows)
    after, worth = outcome.after, unpack(outcome.alpha_wins).astype(np.float32)
    for seat in ALPHA, INVESTIGATOR:
        if len(index := np.flatnonzero((after.mover == seat) & (after.suspects != 0))):
            next_ = replace(thought, positions=after.take(index), beliefs=beliefs.take(index))
            worth[index] += next_.values[ALPHA]
    return worth
