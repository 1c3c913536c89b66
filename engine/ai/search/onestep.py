"""Hard's strategy: the policy, improved by the critic's values one decision ahead."""

from dataclasses import replace
from functools import cached_property
from typing import Self

import numpy as np

from engine.ai.batch.masks import ALPHA, Flags, Floats, Ints, pack, unpack
from engine.ai.batch.positions import Kind, Step
from engine.ai.batch.transition import Transition
from engine.ai.evaluation import Evaluation
from engine.ai.net.belief import LOOSE, Beliefs
from engine.ai.search import mixing

# Win probability that the Alpha gives up, in an even game, to reveal one nat less about its wolves.
_INFORMATION_COST = 0.04
# The critic is not asked about a choice of the Alpha's that is less likely than this.
_UNLIKELY = 2e-3
# The features of a position take as long as the values of this many pairs.
_POSITION_WORK = 12
_CANDIDATES, _LEAST_PRIOR = 6, 0.01
# A gift is a pair's value above its baseline (Brown and Sandholm, "Safe and Nested Subgame Solving
# for Imperfect-Information Games", 2017). The critic errs, so only part of one is counted.
_GIFT_SHARE, _LARGEST_GIFT = 0.7, 0.3
_LEAST_VALUE_SCALE = 0.15
# The chance that an Alpha who searches plays the loose style instead.
_EPSILON = 0.25
# The greedy model's prior is the policy raised to this power.
_GREEDY_POLICY_POWER = 0.3
# Its softmax temperature, in win probability. A lower one is easy to mislead.
_GREEDY_TEMPERATURE = 0.1


class OneStepSearch(Evaluation):
    """Plays hard's strategy, and updates `baseline_values` and `search_log_odds` in `Beliefs`."""

    @cached_property
    def evaluated(self) -> Flags:
        """`[choice, pair]`: what the critic is asked about."""
        if self.seat == ALPHA:
            evaluated = self.policy.chances > _UNLIKELY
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
    def candidates(self) -> Ints:
        """The choices that an Investigator weighs."""
        return self.policy.likeliest(self.policy.styles[LOOSE, :, 0], _CANDIDATES, _LEAST_PRIOR)

    @cached_property
    def q_values(self) -> Floats:
        """`[seat, choice, pair]`: the value after a choice, or before it if not evaluated."""
        rows = np.flatnonzero(self.evaluated.any(axis=1))
        transition, beliefs = super().follow(rows)
        after = self.values_after(transition, beliefs, pack(self.evaluated[rows]))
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
        if self.seat != ALPHA:
            mixed = self.investigator_mix(self.candidates, q_values[self.candidates])
            return np.where(self.choices.kind[:, None] == Kind.PLACE, policy.chances, mixed)
        mixed = self.alpha_mix(policy.chances, q_values * self.evaluated, _INFORMATION_COST)
        # The best first action gains little, and one that never varies is dull.
        varied = policy.normalised(np.sqrt(policy.prior * policy.chances))
        first = self.positions.opening & (self.positions.step != Step.OMEN)
        return np.where(first[policy.owner, None], varied, mixed)

    @cached_property
    def greedy_strategy(self) -> Floats:
        """`[choice, pair]`: the play of an Alpha who searches greedily, guessed from one step."""
        return self.greedy_policy(self.advantages, _GREEDY_TEMPERATURE)

    @property
    def search_model_policies(self) -> Floats:
        """`[model, choice, pair]`: the Alpha's play under each model of its search."""
        return np.stack([self.strategy, self.greedy_strategy])

    @cached_property
    def posterior(self) -> Floats:
        """`[position, pair]`: each pair's probability, over the styles and the search models."""
        return self.beliefs.with_search_models().pairs

    @cached_property
    def value_scale(self) -> Floats:
        """`[position, pair]`: 1 in an even game, and less where little is left to win or lose."""
        chance = self.values[ALPHA]
        value_scale: Floats = np.maximum(4 * chance * (1 - chance), _LEAST_VALUE_SCALE)
        return value_scale

    @cached_property
    def value_bounds(self) -> Floats:
        """`[position, pair]`: the value to hold each pair to: its own, less most of its gift."""
        gift = (self.values[ALPHA] - self.beliefs.baseline_values.T).clip(
            -_LARGEST_GIFT, _LARGEST_GIFT
        )
        bounds: Floats = self.values[ALPHA] - _GIFT_SHARE * gift
        return bounds

    def follow(self, rows: Ints) -> tuple[Transition, Beliefs]:
        transition, beliefs = super().follow(rows)
        owner, before = self.choices.owner[rows], self.positions
        if self.seat != ALPHA:
            # The luck of the Investigator's own draw moves the baseline, and so is no gift.
            expected = self.policy.totals(self.strategy * self.advantages)
            beliefs.baseline_values += (self.advantages[rows] - expected[owner]).T
            return transition, beliefs

        beliefs.search_log_odds += self.log_likelihood_ratio(self.search_model_policies, rows).mT
        if (first := (before.opening & (before.step == Step.OMEN))[owner]).any():
            beliefs.baseline_values[:, first] = self.values[ALPHA, owner[first]].T
        return transition, beliefs

    def with_search_models(self) -> Self:
        """This evaluation, with `posterior` as the belief that the nets see."""
        updated = replace(self, beliefs=self.beliefs.with_search_models())
        # A pair's value falls once it is suspected. Its baseline follows, so its gift stays.
        updated.beliefs.baseline_values = (
            self.beliefs.baseline_values + (updated.values - self.values)[ALPHA].T
        )
        return updated

    def likeliest_choices(self, most: int) -> Ints:
        """The likeliest choices of one position, counting those that only a few pairs make."""
        return self.policy.likeliest(np.sqrt(self.strategy) @ self.beliefs.pairs[0], most, 1e-3)

    def advantages_of(self, rows: Ints, q_values: Floats) -> Floats:
        """`[choice, pair]`: these choices' values above the strategy's mean; 0 for the rest."""
        strategy, advantages = self.strategy[rows], np.zeros_like(self.strategy)
        advantages[rows] = q_values - (strategy * q_values).sum(axis=0) / (
            strategy.sum(axis=0) + 1e-30
        )
        return advantages

    def greedy_policy(self, advantages: Floats, temperature: float) -> Floats:
        """`[choice, pair]`: the play of an Alpha who seeks these advantages, and hides nothing."""
        policy = self.policy
        prior = policy.chances**_GREEDY_POLICY_POWER * policy.prior ** (1 - _GREEDY_POLICY_POWER)
        mixed = mixing.reweighted(
            policy, prior, advantages / self.value_scale[policy.owner], temperature
        )
        return np.where(self.positions.opening[policy.owner, None], self.strategy, mixed)

    def log_likelihood_ratio(self, model: Floats, rows: Ints, epsilon: float = _EPSILON) -> Floats:
        """`[row, pair]`: of these choices, under `model` against under the styles."""
        likelihood = (1 - epsilon) * model[..., rows, :] + epsilon * self.policy.styles[LOOSE, rows]
        evidence: Floats = np.log((likelihood + 1e-20) / (self.style_mixture[rows] + 1e-20))
        return evidence

    def alpha_mix(self, prior: Floats, q_values: Floats, information_cost: float) -> Floats:
        """`[choice, pair]`: `prior`, moved toward the choices of higher value."""
        scaled = q_values / self.value_scale[self.choices.owner]
        return mixing.for_alpha(self.policy, prior, scaled, self.beliefs.pairs, information_cost)

    def investigator_mix(self, rows: Ints, q_values: Floats) -> Floats:
        """`[choice, 1]`: how often to make each of these choices, given `q_values[row, pair]`."""
        policy, belief = self.policy, self.posterior
        mixed = np.zeros_like(policy.chances)
        mixed[rows, 0] = mixing.for_investigator(
            policy.owner[rows], policy.styles[LOOSE, rows, 0], q_values, belief, self.value_bounds
        )
        return mixed
