"""Training games for a best response: one seat learns, against a hard that does not."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from engine import Deck
from engine.ai.batch.advance import Outcome
from engine.ai.batch.masks import INVESTIGATOR, Flags, Floats, Ints
from engine.ai.net.belief import PLANS, Beliefs
from engine.ai.net.network import Nets
from engine.ai.search.onestep import Planning
from engine.ai.thought import Thought
from tools.train.games import Decision, Games, Training

# Stands for hard's caution in positions yet to come. Hard's own value makes a weaker attack.
_CAUTION = 0.6


def informed(target: Thought, attacker: int) -> Beliefs:
    """The belief that the Investigator really acts on, as one who knows the target works it out."""
    beliefs = target.beliefs
    if attacker == INVESTIGATOR:
        return beliefs.times(np.exp(beliefs.foresight[PLANS].clip(-30, 30)))
    if isinstance(target, Planning):
        excess = target.values[attacker] - target.allowed
        return beliefs.with_foresight().times(np.exp(excess.T / _CAUTION))
    return beliefs


@dataclass(eq=False)
class _Responding(Training):
    """It looks at no choice, and so learns from what happens alone."""

    rival: Planning
    attacker: int
    truth: Floats

    @cached_property
    def seen(self) -> Flags:
        return np.zeros((len(self.choices), 36), np.bool_)

    @cached_property
    def prospects(self) -> Floats:
        return self.values[:, self.choices.owner]

    @cached_property
    def played(self) -> Floats:
        return self.policy.chances if self.seat == self.attacker else self.rival.played

    @cached_property
    def believed(self) -> Floats:
        return self.played

    @cached_property
    def wary(self) -> Floats:
        return self.truth

    def follow(self, rows: Ints) -> tuple[Outcome, Beliefs]:
        return self.rival.follow(rows)


class Responses(Games):
    """The `rival` keeps its own beliefs, so the true chance of each pair is kept beside them."""

    def __init__(
        self, size: int, seed: int, decks: Sequence[Deck], rival: Nets, attacker: int
    ) -> None:
        super().__init__(size, seed, decks=decks, drafted=0)
        self._rival, self._attacker = rival, attacker
        self._truth = self._beliefs.pairs

    def _think(self, nets: Nets, games: Ints) -> Training:
        rival, seat = super()._think(self._rival, games), self._attacker
        known = rival.decks, rival.positions, informed(rival, seat)
        return _Responding(nets, *known, rival, seat, self._truth[games])

    def _decide(self, nets: Nets, games: Ints) -> Decision:
        decision = super()._decide(nets, games)
        truth = self._truth[games] * decision.thought.played[decision.picked] + 1e-12
        truth *= decision.goes_on
        self._truth[games] = truth / (truth.sum(axis=1, keepdims=True) + 1e-30)
        return decision

    def _restart(self, games: Ints) -> None:
        super()._restart(games)
        self._truth[games] = 1 / 36
