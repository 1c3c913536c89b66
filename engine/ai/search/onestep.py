"""Hard's plan: the policy, mixed again by what the critic says one decision on."""

from dataclasses import replace
from functools import cached_property

import numpy as np

from engine.ai.batch.advance import Outcome
from engine.ai.batch.masks import ALPHA, Floats, Ints
from engine.ai.batch.positions import Kind, Step
from engine.ai.net.belief import LOOSE, Beliefs
from engine.ai.search import mixing
from engine.ai.thought import Thought

# What the Alpha pays to give away one nat less. With less, it is easily read.
_SECRECY = 0.03
_UNLIKELY = 1e-3
_CANDIDATES, _LEAST_LIKING = 6, 0.01
# The critic errs, so only this share of a pair's gain is taken back, and only up to this size.
_TAKEN_BACK, _MOST_GAIN = 0.7, 0.3
# How often an Alpha who looks ahead is taken to play loosely instead.
_SLIPS = 0.05


class Planning(Thought):
    """A thought that plays hard's plan, and keeps the two tallies in `Beliefs` that need it."""

    @cached_property
    def played(self) -> Floats:
        policy = self.policy
        if self.seat != ALPHA:
            return self._investigation[0]
        # What follows a placing depends on a card that is not drawn yet.
        seen = (policy.chances.max(axis=1) > _UNLIKELY) & (self.choices.kind != Kind.PLACE)
        worth = np.zeros_like(policy.chances)
        worth[seen] = self._worth(np.flatnonzero(seen))
        plan = mixing.for_alpha(policy, worth, self.beliefs.pairs, _SECRECY)
        # The best opening gains little, and one that never varies is dull and easy to prepare for.
        varied = policy.normalised(np.sqrt(policy.prior * policy.chances))
        return np.where(self.positions.opening[policy.owner, None], varied, plan)

    @cached_property
    def allowed(self) -> Floats:
        """`[position, pair]`: its worth to the Alpha, less most of its gain on its due."""
        gain = (self.values[ALPHA] - self.beliefs.due.T).clip(-_MOST_GAIN, _MOST_GAIN)
        allowed: Floats = self.values[ALPHA] - _TAKEN_BACK * gain
        return allowed

    def follow(self, rows: Ints) -> tuple[Outcome, Beliefs]:
        outcome, beliefs = super().follow(rows)
        owner, before = self.choices.owner[rows], self.positions
        if self.seat != ALPHA:
            # What the draw among its own choices gave or took is no gain of the Alpha's making.
            luck = self.worth_after(outcome, beliefs) - self._investigation[1][owner]
            return outcome, replace(beliefs, due=beliefs.due + luck.T)

        styles, believed = self.policy.styles[:, rows], self.beliefs.alpha[..., owner] + 1e-30
        usual = (believed * styles.transpose(0, 2, 1)).sum(axis=0) / believed.sum(axis=0)
        planned = (1 - _SLIPS) * self.played[rows] + _SLIPS * styles[LOOSE]
        foresight = beliefs.foresight + np.log((planned.T + 1e-20) / (usual + 1e-20))
        beliefs = replace(beliefs, foresight=foresight)
        if (first := (before.opening & (before.step == Step.OMEN))[owner]).any():
            beliefs.due[:, first] = self.values[ALPHA, owner[first]].T
        return outcome, beliefs

    def investigator_mix(self, rows: Ints, worth: Floats) -> Floats:
        """`[choice, 1]`: how often to make each of these choices, given `worth[row, pair]`."""
        policy, belief = self.policy, self.beliefs.with_foresight().pairs
        mixed = np.zeros_like(policy.chances)
        mixed[rows, 0] = mixing.for_investigator(
            policy.owner[rows], policy.styles[LOOSE, rows, 0], worth, belief, self.allowed
        )
        return mixed

    @cached_property
    def _investigation(self) -> tuple[Floats, Floats]:
        """The Investigator's plan, and what it leaves each pair `[position, pair]`."""
        policy = self.policy
        rows = policy.likeliest(policy.styles[LOOSE, :, 0], _CANDIDATES, _LEAST_LIKING)
        worth = self._worth(rows)
        mixed = self.investigator_mix(rows, worth)
        starts = np.searchsorted(policy.owner[rows], np.arange(len(self.positions)))
        left = np.add.reduceat(mixed[rows] * worth, starts)
        return np.where(self.choices.kind[:, None] == Kind.PLACE, policy.chances, mixed), left

    def _worth(self, rows: Ints) -> Floats:
        return self.worth_after(*super().follow(rows))
