"""Actor-critic learning from what hard's look ahead finds. Needs torch."""

from collections import deque

import numpy as np
import torch
from pytorch_optimizer import SOAP

from engine.ai.batch.masks import ALPHA, Floats, unpack
from engine.ai.net.belief import LOOSE
from engine.ai.net.network import CRITIC, Nets
from tools.train.games import Decision, Games
from tools.train.objective import Examples, of_logits, of_values

# A step learns from this many ticks, and only once a few more have shown what came of them.
_TICKS, _LATER_TICKS = 4, 6
# Each seat values a win slightly more the sooner it comes, so that neither dawdles.
_DISCOUNT = 0.999
_TRACE = 0.85
# A choice counts at most this many times for having been picked too seldom.
_MOST_RATIO = 3
# A choice this much rarer than its prior is pushed down no further.
_NEGLIGIBLE = 1e-3
_WEIGHT_DECAY = 0.02
# An opening that is never played looks like loose play, and so stays worse than it need be.
_OPENING_TEMPERATURE = 0.025
# Lifts the small slopes above those that `thinned` would sample away.
_POLICY_WEIGHT = 3
# The critic learns each decision again once, from among this many, or its values swing to and fro.
_REMEMBERED = 600


class Learner:
    """Plays `games`, and changes the critic and the nets of `seats` in place."""

    def __init__(self, games: Games, nets: Nets, seats: tuple[int, ...]) -> None:
        torch.set_num_threads(1)
        self._games, self._nets, self._seats = games, nets, seats
        self._weights = [
            {name: torch.from_numpy(w).requires_grad_() for name, w in net.items()} for net in nets
        ]
        # The features overlap heavily, and games are scarce: SOAP gets more from each than Adam.
        self._optimiser = SOAP(
            [{"params": list(net.values())} for net in self._weights],
            betas=(0.9, 0.99),
            weight_decay=_WEIGHT_DECAY,
            precondition_frequency=20,
            eps=1e-4,
        )
        self._ticks: deque[list[Decision]] = deque(maxlen=_TICKS + _LATER_TICKS)
        self._ticks.extend(games.tick(nets) for _ in range(_LATER_TICKS))
        self._examples: deque[Examples] = deque(maxlen=_REMEMBERED)

    def step(self, rate: float, temperature: float, policy_pace: float) -> None:
        """Play on, and learn from it. The temperature rewards varied play."""
        self._ticks.extend(self._games.tick(self._nets) for _ in range(_TICKS))
        # `[seat, game, pair]`: the critic's value one tick later, and how far off it then proved.
        value, error = np.zeros((2, 2, self._games.size, 36), np.float32)
        for age, tick in enumerate(reversed(self._ticks)):
            for decision in tick:
                games, thought = decision.games, decision.thought
                surprise = _surprise(decision, value[:, games], error[:, games])
                value[:, games] = thought.values
                error[:, games] = _error(decision, surprise) * (age > 0)
                if age >= _LATER_TICKS:
                    self._learn(decision, error[:, games], surprise.sum(axis=0), temperature)
        for number, group in enumerate(self._optimiser.param_groups):
            group["lr"] = rate if number == CRITIC else rate * policy_pace
        self._optimiser.step()
        self._optimiser.zero_grad()

    def _learn(
        self, decision: Decision, error: Floats, surprise: Floats, temperature: float
    ) -> None:
        thought, random = decision.thought, self._games.random
        # An opponent who knows the AI steers for the pairs that it thinks unlikely.
        weight = np.sqrt(thought.wary + 1e-3) * unpack(thought.positions.suspects)
        weight *= ~decision.cut[:, None] / weight.sum(axis=1, keepdims=True)
        self._examples.append(Examples.of(thought.features, thought.values + error, weight, random))
        for number in -1, int(random.integers(len(self._examples))):
            of_values(self._weights[CRITIC], self._examples[number]).backward()
        if (seat := thought.seat) in self._seats:
            slopes = _POLICY_WEIGHT * _toward_better(decision, surprise[seat], weight, temperature)
            of_logits(self._weights[seat], thought.features, -slopes, random).backward()


def _surprise(decision: Decision, value: Floats, error: Floats) -> Floats:
    """How much better the picked choice did than it looked: at once, and further on."""
    looked = decision.thought.prospects[:, decision.picked]
    at_once = decision.won + _DISCOUNT * value * decision.goes_on - looked
    return np.stack([at_once, _TRACE * error * decision.goes_on])


def _error(decision: Decision, surprise: Floats) -> Floats:
    """`[seat, game, pair]`: how much more each position was worth than the critic said.

    It averages over every choice that was looked at, so the luck of the draw adds little noise.
    """
    thought = decision.thought
    expected = np.stack(list(map(thought.policy.totals, decision.supposed * thought.prospects)))
    ratio = decision.supposed[:, decision.picked] / decision.chance
    sampled = np.minimum(ratio, _MOST_RATIO) * surprise[0] + np.minimum(ratio, 1.5) * surprise[1]
    error: Floats = (expected + sampled - thought.values) * ~decision.cut[:, None]
    return error * unpack(thought.positions.suspects)


def _toward_better(
    decision: Decision, surprise: Floats, weight: Floats, temperature: float
) -> Floats:
    """The gradient of the mover's logits, from every choice that it looked at and the one it made.

    Rare choices count as the loose style plays them, so that a good one can come back.
    """
    thought, picked = decision.thought, decision.picked
    policy, owner = thought.policy, thought.policy.owner
    worth, stakes = thought.prospects[thought.seat], thought.stakes
    if thought.seat != ALPHA:
        belief = thought.wary
        worth = (worth * belief[owner]).sum(axis=1, keepdims=True)
        surprise, stakes = ((x * belief).sum(axis=1, keepdims=True) for x in (surprise, stakes))
        weight = weight.sum(axis=1, keepdims=True)
    temperatures = np.where(thought.positions.opening[:, None], _OPENING_TEMPERATURE, temperature)
    # The gradient rests where this is a choice's worth over the temperature, less a constant.
    keenness = np.log((policy.chances + 1e-20) / (policy.prior + 1e-20))
    push: Floats = worth - (temperatures * stakes).astype(np.float32)[owner] * keenness
    push -= policy.totals(policy.chances * push)[owner]
    push *= (push > 0) | (keenness > np.log(_NEGLIGIBLE))
    share = (policy.chances + policy.styles[LOOSE]) / 2
    seen = thought.seen if thought.seat == ALPHA else thought.seen.any(axis=1, keepdims=True)
    push *= np.where(seen, share, policy.chances)
    push[picked] += np.minimum(share[picked] / decision.chance, _MOST_RATIO) * surprise
    push -= policy.chances * policy.totals(push)[owner]
    push *= (weight / np.sqrt(stakes))[owner]
    return push
