"""Actor-critic learning from what hard's one-step search finds. Needs torch."""

from collections import deque

import numpy as np
import torch
from pytorch_optimizer import SOAP

from engine.ai.batch.masks import ALPHA, Floats, unpack
from engine.ai.net.network import CRITIC, Nets
from tools.train.games import Experience, Games
from tools.train.objective import Examples, critic_loss, policy_loss

# A step learns from this many ticks, and only once a few more have shown what came of them.
_TICKS, _LATER_TICKS = 4, 6
# Each seat values a win slightly more the sooner it comes, so that neither dawdles.
_DISCOUNT = 0.999
_TRACE_DECAY = 0.85
# Importance ratios are clipped to this.
_MOST_RATIO = 3
# A choice this much rarer than its prior is pushed down no further.
_NEGLIGIBLE = 1e-3
_WEIGHT_DECAY = 0.02
# An opening that is never played looks like a slip, and so stays worse than it need be.
_OPENING_TEMPERATURE = 0.025
# Lifts the small gradients above those that `subsampled` would sample away.
_POLICY_WEIGHT = 3
# The critic replays one old batch for each new one, or its values oscillate.
_REPLAY_SIZE = 600


class Learner:
    """Plays `games`, and changes the critic and the nets of `seats` in place."""

    def __init__(
        self, games: Games, nets: Nets, seats: tuple[int, ...], *, adapters_only: bool = False
    ) -> None:
        torch.set_num_threads(1)
        self._games, self._nets, self._seats = games, nets, seats
        self._weights = [
            {
                name: torch.from_numpy(w).requires_grad_("adapter" in name or not adapters_only)
                for name, w in net.items()
            }
            for net in nets
        ]
        # The features overlap heavily, and games are scarce: SOAP gets more from each than Adam.
        self._optimiser = SOAP(
            [{"params": list(net.values())} for net in self._weights],
            betas=(0.9, 0.99),
            weight_decay=_WEIGHT_DECAY,
            precondition_frequency=20,
            eps=1e-4,
        )
        self._ticks: deque[list[Experience]] = deque(maxlen=_TICKS + _LATER_TICKS)
        self._ticks.extend(games.tick(nets) for _ in range(_LATER_TICKS))
        self._examples: deque[Examples] = deque(maxlen=_REPLAY_SIZE)

    def step(self, rate: float, temperature: float, policy_rate_share: float) -> None:
        """Play on, and learn from it. The temperature rewards varied play."""
        self._ticks.extend(self._games.tick(self._nets) for _ in range(_TICKS))
        # `[seat, game, pair]`: the critic's value one tick later, and how far off it then proved.
        value, error = np.zeros((2, 2, self._games.size, 36), np.float32)
        for age, tick in enumerate(reversed(self._ticks)):
            for experience in tick:
                games, evaluation = experience.games, experience.evaluation
                td_error = _td_errors(experience, value[:, games], error[:, games])
                value[:, games] = evaluation.values
                error[:, games] = _error(experience, td_error) * (age > 0)
                if age >= _LATER_TICKS:
                    self._learn(experience, error[:, games], td_error.sum(axis=0), temperature)
        for number, group in enumerate(self._optimiser.param_groups):
            group["lr"] = rate if number == CRITIC else rate * policy_rate_share
        self._optimiser.step()
        self._optimiser.zero_grad()

    def _learn(
        self, experience: Experience, error: Floats, td_error: Floats, temperature: float
    ) -> None:
        evaluation, random = experience.evaluation, self._games.random
        # An opponent who knows the AI steers for the pairs that it thinks unlikely.
        weight = np.sqrt(experience.posterior + 1e-3) * unpack(evaluation.positions.suspects)
        weight *= ~experience.cut[:, None] / weight.sum(axis=1, keepdims=True)
        self._examples.append(
            Examples.of(evaluation.features, evaluation.values + error, weight, random)
        )
        for number in -1, int(random.integers(len(self._examples))):
            critic_loss(self._weights[CRITIC], self._examples[number]).backward()
        if (seat := evaluation.seat) in self._seats:
            gradients = _POLICY_WEIGHT * _policy_gradient(
                experience, td_error[seat], weight, temperature
            )
            policy_loss(self._weights[seat], evaluation.features, -gradients, random).backward()


def _td_errors(experience: Experience, value: Floats, error: Floats) -> Floats:
    """The picked choice's one-step TD error, and the decayed sum of the later ones."""
    looked = experience.evaluation.q_values[:, experience.picked]
    at_once = experience.won + _DISCOUNT * value * experience.goes_on - looked
    return np.stack([at_once, _TRACE_DECAY * error * experience.goes_on])


def _error(experience: Experience, td_error: Floats) -> Floats:
    """`[seat, game, pair]`: each position's lambda-return less the critic's value.

    It averages over every choice that was looked at, so the luck of the draw adds little noise.
    """
    evaluation = experience.evaluation
    expected = np.stack(
        list(map(evaluation.policy.totals, experience.assumed_policies * evaluation.q_values))
    )
    ratio = experience.assumed_policies[:, experience.picked] / experience.chance
    sampled = np.minimum(ratio, _MOST_RATIO) * td_error[0] + np.minimum(ratio, 1.5) * td_error[1]
    error: Floats = (expected + sampled - evaluation.values) * ~experience.cut[:, None]
    return error * unpack(evaluation.positions.suspects)


def _policy_gradient(
    experience: Experience, td_error: Floats, weight: Floats, temperature: float
) -> Floats:
    """The gradient of the mover's logits, from every choice that it looked at and the one it made.

    Rare choices count as the broad policy plays them, so that a good one can come back.
    """
    evaluation, picked = experience.evaluation, experience.picked
    policy, owner = evaluation.policy, evaluation.policy.owner
    q_values, value_scale = evaluation.q_values[evaluation.seat], evaluation.value_scale
    if evaluation.seat != ALPHA:
        belief = experience.posterior
        q_values = (q_values * belief[owner]).sum(axis=1, keepdims=True)
        td_error, value_scale = (
            (x * belief).sum(axis=1, keepdims=True) for x in (td_error, value_scale)
        )
        weight = weight.sum(axis=1, keepdims=True)
    temperatures = np.where(
        evaluation.positions.opening[:, None], _OPENING_TEMPERATURE, temperature
    )
    # The gradient rests where this is a choice's value over the temperature, less a constant.
    log_ratio = np.log((policy.chances + 1e-20) / (policy.prior + 1e-20))
    gradient: Floats = q_values - (temperatures * value_scale).astype(np.float32)[owner] * log_ratio
    gradient -= policy.totals(policy.chances * gradient)[owner]
    gradient *= (gradient > 0) | (log_ratio > np.log(_NEGLIGIBLE))
    share = (policy.chances + policy.broad) / 2
    evaluated = (
        evaluation.evaluated
        if evaluation.seat == ALPHA
        else evaluation.evaluated.any(axis=1, keepdims=True)
    )
    gradient *= np.where(evaluated, share, policy.chances)
    gradient[picked] += np.minimum(share[picked] / experience.chance, _MOST_RATIO) * td_error
    gradient -= policy.chances * policy.totals(gradient)[owner]
    gradient *= (weight / np.sqrt(value_scale))[owner]
    return gradient
