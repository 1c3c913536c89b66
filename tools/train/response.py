"""Training games for a best response: one seat learns, against a hard that does not."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from engine import Deck
from engine.ai.batch.masks import INVESTIGATOR, Flags, Floats, Ints
from engine.ai.batch.transition import Transition
from engine.ai.evaluation import Evaluation
from engine.ai.net.belief import MIXING_SEARCH, Beliefs
from engine.ai.net.network import Nets
from engine.ai.search.onestep import OneStepSearch
from tools.train.games import Experience, Games, TrainingSearch

# Stands in for that of `mixing` in positions yet to come. The true one makes a weaker attack.
_RISK_TEMPERATURE = 0.6


def informed(target: Evaluation, attacker: int) -> Beliefs:
    """The belief that the Investigator really acts on, as one who knows the target works it out."""
    beliefs = target.beliefs
    if attacker == INVESTIGATOR:
        return beliefs.times(np.exp(beliefs.search_log_odds[MIXING_SEARCH].clip(-30, 30)))
    if isinstance(target, OneStepSearch):
        excess = target.values[attacker] - target.value_bounds
        return beliefs.with_search_models().times(np.exp(excess.T / _RISK_TEMPERATURE))
    return beliefs


@dataclass(eq=False)
class _Responding(TrainingSearch):
    """It looks at no choice, and so learns from what happens alone."""

    rival: OneStepSearch
    attacker: int
    truth: Floats

    @cached_property
    def evaluated(self) -> Flags:
        return np.zeros((len(self.choices), 36), np.bool_)

    @cached_property
    def q_values(self) -> Floats:
        return self.values[:, self.choices.owner]

    @cached_property
    def strategy(self) -> Floats:
        return self.policy.chances if self.seat == self.attacker else self.rival.strategy

    @cached_property
    def believed(self) -> Floats:
        return self.strategy

    @cached_property
    def posterior(self) -> Floats:
        return self.truth

    def follow(self, rows: Ints) -> tuple[Transition, Beliefs]:
        return self.rival.follow(rows)


class Responses(Games):
    """The `rival` keeps its own beliefs, so the true chance of each pair is kept beside them."""

    def __init__(
        self, size: int, seed: int, decks: Sequence[Deck], rival: Nets, attacker: int
    ) -> None:
        super().__init__(size, seed, decks=decks, drafted=0)
        self._rival, self._attacker = rival, attacker
        self._truth = self._beliefs.pairs

    def _evaluate(self, nets: Nets, games: Ints) -> TrainingSearch:
        rival, seat = super()._evaluate(self._rival, games), self._attacker
        known = rival.decks, rival.positions, informed(rival, seat)
        return _Responding(nets, *known, rival, seat, self._truth[games])

    def _decide(self, nets: Nets, games: Ints) -> Experience:
        experience = super()._decide(nets, games)
        truth = self._truth[games] * experience.evaluation.strategy[experience.picked] + 1e-12
        truth *= experience.goes_on
        self._truth[games] = truth / (truth.sum(axis=1, keepdims=True) + 1e-30)
        return experience

    def _restart(self, games: Ints) -> None:
        super()._restart(games)
        self._truth[games] = 1 / 36
