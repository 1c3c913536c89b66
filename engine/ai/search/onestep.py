"""Hard's strategy: the policy, improved by the critic's values one decision ahead.

It is KL-regularised search: each choice's probability is multiplied by exp(value / temperature)
(Jacob et al., "Modeling Strong and Human-Like Gameplay with KL-Regularized Search", ICML 2022;
Sokota et al., "The Update-Equivalence Framework for Decision-Time Planning", ICLR 2024).
"""

from functools import cached_property

import numpy as np

from engine.ai import settings
from engine.ai.batch.masks import ALPHA, Flags, Floats, Ints, pack, unpack
from engine.ai.batch.positions import Kind
from engine.ai.evaluation import Evaluation

# The features of a position take as long as the values of this many pairs.
_POSITION_WORK = 12


class OneStepSearch(Evaluation):
    """Plays hard's strategy. All its Q-values are the Alpha's chance to win, unless by seat."""

    @cached_property
    def candidates(self) -> Ints:
        """The choices that an Investigator weighs."""
        most, least = settings.INVESTIGATOR_CANDIDATES, settings.INVESTIGATOR_LEAST_CHANCE
        return self.policy.likeliest(self.policy.broad[:, 0], most, least)

    @cached_property
    def evaluated(self) -> Flags:
        """`[choice, pair]`: what the critic is asked about."""
        if self.seat == ALPHA:
            evaluated = self.policy.chances > settings.ALPHA_LEAST_CHANCE
        else:
            evaluated = np.zeros((len(self.choices), 36), np.bool_)
            evaluated[self.candidates] = unpack(self.choices.allowed[self.candidates])
        # What follows a placing depends on a card that is not drawn yet.
        evaluated[self.choices.kind == Kind.PLACE] = False
        return evaluated

    @property
    def work(self) -> int:
        return int(self.evaluated.sum() + _POSITION_WORK * self.evaluated.any(axis=1).sum())

    @cached_property
    def q_values(self) -> Floats:
        """`[seat, choice, pair]`: the value after a choice, or before it if not evaluated."""
        rows = np.flatnonzero(self.evaluated.any(axis=1))
        # The strategy is not known yet, so the belief that follows supposes the policy.
        transition, belief = self.follow(rows, self.policy.chances)
        after = self.values_after(transition, belief, pack(self.evaluated[rows]))
        q_values = self.values[:, self.choices.owner]
        q_values[:, rows] = np.where(self.evaluated[rows], after, q_values[:, rows])
        return q_values

    @cached_property
    def advantages(self) -> Floats:
        advantages: Floats = self.q_values[ALPHA] - self.values[ALPHA, self.choices.owner]
        return advantages

    @cached_property
    def strategy(self) -> Floats:
        policy, q_values = self.policy, self.q_values[ALPHA]
        if self.seat == ALPHA:
            temperature = settings.ALPHA_TEMPERATURE
            return self.for_alpha(policy.chances, q_values * self.evaluated, temperature)
        improved = self.for_investigator(self.candidates, q_values[self.candidates])
        return np.where(self.choices.kind[:, None] == Kind.PLACE, policy.chances, improved)

    @cached_property
    def value_scale(self) -> Floats:
        """`[position, pair]`: 1 in an even game, and less where little is left to win or lose."""
        chance = self.values[ALPHA]
        value_scale: Floats = np.maximum(4 * chance * (1 - chance), settings.LEAST_VALUE_SCALE)
        return value_scale

    def for_alpha(self, prior: Floats, q_values: Floats, temperature: float) -> Floats:
        """`[choice, pair]`: `prior`, moved toward each pair's choices of higher value."""
        scale = temperature * self.value_scale[self.choices.owner]
        return self.policy.softmax(prior, q_values / scale)

    def for_investigator(self, rows: Ints, q_values: Floats) -> Floats:
        """`[choice, 1]`: the broad policy over these choices, moved by `q_values[row, pair]`."""
        prior, losses = np.zeros((2, len(self.choices), 1), np.float32)
        prior[rows] = self.policy.broad[rows]
        losses[rows, 0] = (q_values * self.belief[self.choices.owner[rows]]).sum(axis=1)
        return self.policy.softmax(prior, -losses / settings.INVESTIGATOR_TEMPERATURE)
