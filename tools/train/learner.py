"""Actor-critic learning from a few steps of every game at a time. Needs torch."""

import numpy as np
import torch
from pytorch_optimizer import SOAP

from engine.ai.batch.masks import INVESTIGATOR, Floats
from engine.ai.net.network import Nets
from tools.train.games import Decision, Games
from tools.train.objective import objective

_TICKS = 14
# Each seat values a win slightly more the sooner it comes, so that neither dawdles.
_DISCOUNT = 0.999
_TRACE = 0.8
# A choice this much rarer than its prior is pushed down no further.
_NEGLIGIBLE = 1e-3
_WEIGHT_DECAY = 0.04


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

    def step(self, rate: float, temperatures: tuple[float, ...]) -> None:
        """Play on, and learn from it. Each seat's temperature rewards varied play."""
        games, nets = self._games, self._nets
        ticks = [games.tick(nets) for _ in range(_TICKS)]
        future = games.values(nets)
        for tick in reversed(ticks):
            surprise = tick.won + _DISCOUNT * future * tick.goes_on - tick.value
            future = tick.value + _TRACE * tick.ratio * surprise
            weight = tick.weight * tick.ratio
            for decision in tick.decisions:
                seat, rows, to_logits = decision.run.seat, decision.games, None
                gains = weight[:, rows] * surprise[:, rows]
                if not decision.by_rival:
                    warmth = temperatures[seat]
                    to_logits = _reinforce(decision, weight[seat, rows], gains[seat], warmth)
                gain = objective(self._weights[seat], decision.run, to_logits, gains, games.random)
                (-gain).backward()
        self._optimiser.param_groups[0]["lr"] = rate
        self._optimiser.step()
        self._optimiser.zero_grad()


def _reinforce(decision: Decision, weight: Floats, gain: Floats, temperature: float) -> Floats:
    """The gradient of the logits. It rests where chances are `prior * exp(value / temperature)`."""
    policy, picked = decision.policy, decision.picked
    if decision.run.seat == INVESTIGATOR:
        weight, gain = weight.sum(axis=1, keepdims=True), gain.sum(axis=1, keepdims=True)
    keenness = np.log((policy.chances + 1e-20) / (policy.prior + 1e-20))
    usual = policy.totals(policy.chances * keenness)
    push = gain - temperature * weight * (keenness[picked] - usual)
    push *= (push > 0) | (keenness[picked] > np.log(_NEGLIGIBLE))
    slopes = -policy.chances * push.take(policy.owner, axis=0)
    slopes[picked] += push
    return slopes
