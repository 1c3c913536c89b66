"""Actor-critic learning from a few steps of every game at a time."""

import numpy as np

from engine.ai.batch.masks import INVESTIGATOR, Floats
from engine.ai.net.network import Nets
from tools.train.backward import Thinner, backward
from tools.train.games import Decision, Games
from tools.train.optimiser import Optimiser

_TICKS = 14
# Each seat values a win slightly more the sooner it comes, so that neither dawdles.
_DISCOUNT = 0.999
_TRACE = 0.8
# A choice this much rarer than its prior is pushed down no further.
_NEGLIGIBLE = 1e-3
_FAINT = 4e-3


class Learner:
    """Plays `games`, and turns them into steps for both seats' weights."""

    def __init__(self, games: Games, nets: Nets) -> None:
        self.games = games
        self._thin = Thinner(games.random, _FAINT)
        self._optimisers = [{name: Optimiser(w.shape) for name, w in net.items()} for net in nets]

    def steps(self, nets: Nets, temperature: float) -> list[dict[str, Floats]]:
        """Play on, and say which way to move each weight. `temperature` rewards varied play."""
        ticks = [self.games.tick(nets) for _ in range(_TICKS)]
        totals = [{name: np.zeros_like(weights) for name, weights in net.items()} for net in nets]
        future = self.games.values(nets)
        for tick in reversed(ticks):
            surprise = tick.won + _DISCOUNT * future * tick.goes_on - tick.value
            future = tick.value + _TRACE * tick.ratio * surprise
            weight = tick.weight * tick.ratio
            for decision in tick.decisions:
                seat, games, to_logits = decision.run.seat, decision.games, None
                gains = weight[:, games] * surprise[:, games]
                if not decision.by_rival:
                    to_logits = _reinforce(decision, weight[seat, games], gains[seat], temperature)
                backward(decision.run, to_logits, gains, totals[seat], self._thin)
        return [
            {name: optimiser.step(total[name]) for name, optimiser in layers.items()}
            for layers, total in zip(self._optimisers, totals, strict=True)
        ]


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
