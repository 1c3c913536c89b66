"""Actor-critic learning from a few steps of every game at a time. Needs torch."""

import numpy as np
import torch
from pytorch_optimizer import SOAP

from engine.ai.batch.masks import Floats
from engine.ai.net.belief import LOOSE, SHARP
from engine.ai.net.network import CRITIC, Nets
from engine.ai.net.policy import Policy
from tools.train.games import Decision, Games
from tools.train.objective import of_logits, of_values

_TICKS = 8
# Each seat values a win slightly more the sooner it comes, so that neither dawdles.
_DISCOUNT = 0.999
_TRACE = 0.8
# A choice this much rarer than its prior is pushed down no further.
_NEGLIGIBLE = 1e-3
_WEIGHT_DECAY = 0.04
_ALPHA_TEMPERATURE = 0.006
# An opening that is never played looks like loose play, and so stays worse than it need be.
_OPENING_TEMPERATURE = 0.025
# Lifts the Alpha's small slopes above those that `thinned` would sample away.
_ALPHA_POLICY_WEIGHT = 3


class Learner:
    """Plays `games`, and changes `nets` in place."""

    def __init__(self, games: Games, nets: Nets) -> None:
        torch.set_num_threads(1)
        self._games, self._nets = games, nets
        self._weights = [
            {name: torch.from_numpy(w).requires_grad_() for name, w in net.items()} for net in nets
        ]
        # The features overlap heavily, and games are scarce: SOAP gets more from each than Adam.
        self._optimiser = SOAP(
            [layer for net in self._weights for layer in net.values()],
            betas=(0.9, 0.99),
            weight_decay=_WEIGHT_DECAY,
            precondition_frequency=20,
            eps=1e-4,
        )

    def step(self, rate: float, temperature: float) -> None:
        """Play on, and learn from it. The temperature rewards an Investigator for varied play."""
        games, nets, random = self._games, self._nets, self._games.random
        ticks = [games.tick(nets) for _ in range(_TICKS)]
        future = games.values(nets)
        for tick in reversed(ticks):
            surprise = tick.won + _DISCOUNT * future * tick.goes_on - tick.value
            future = tick.value + _TRACE * tick.ratio * surprise
            weight = tick.weight * tick.ratio
            for decision in tick.decisions:
                seat, rows = decision.seat, decision.games
                own, slopes = tick.weight[seat, rows], weight[:, rows] * surprise[:, rows]
                of_values(self._weights[CRITIC], decision.public, -slopes, random).backward()
                if not decision.teaches_choices:
                    continue
                if decision.worth is None:
                    slopes = _reinforce(decision, own, surprise[seat, rows], temperature)
                else:
                    slopes = _toward_worth(decision, decision.worth, own)
                of_logits(self._weights[seat], decision.private, -slopes, random).backward()
        self._optimiser.param_groups[0]["lr"] = rate
        self._optimiser.step()
        self._optimiser.zero_grad()


def _toward_worth(decision: Decision, worth: Floats, weight: Floats) -> Floats:
    """The gradient of the Alpha's logits, from every choice that it looked at.

    Rare choices count as the loose style plays them, so that a good one can come back.
    """
    policy = decision.policy
    seen, keenness = worth >= 0, _keenness(policy)
    opening = decision.public.positions.clock[policy.owner, None] == 1
    temperature = np.where(opening, _OPENING_TEMPERATURE, _ALPHA_TEMPERATURE).astype(np.float32)
    push: Floats = worth - temperature * keenness
    push -= policy.totals(policy.normalised(policy.chances * seen) * push)[policy.owner]
    push *= (push > 0) | (keenness > np.log(_NEGLIGIBLE))
    push *= policy.normalised((policy.chances + policy.styles[LOOSE]) * seen)
    push -= policy.chances * policy.totals(push)[policy.owner]
    push *= _ALPHA_POLICY_WEIGHT * weight[policy.owner]
    return push


def _reinforce(decision: Decision, weight: Floats, surprise: Floats, temperature: float) -> Floats:
    """That of the Investigator's, from the one choice that it made."""
    policy, picked = decision.policy, decision.picked
    weight = weight * policy.styles[SHARP, picked] / decision.chance
    gain = (weight * surprise).sum(axis=1, keepdims=True)
    weight, keenness = weight.sum(axis=1, keepdims=True), _keenness(policy)
    push = gain - temperature * weight * (
        keenness[picked] - policy.totals(policy.chances * keenness)
    )
    push *= (push > 0) | (keenness[picked] > np.log(_NEGLIGIBLE))
    slopes: Floats = -policy.chances * push.take(policy.owner, axis=0)
    slopes[picked] += push
    return slopes


def _keenness(policy: Policy) -> Floats:
    """Both gradients rest where this is a choice's value over the temperature, less a constant."""
    return np.log((policy.chances + 1e-20) / (policy.prior + 1e-20))
