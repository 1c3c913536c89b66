"""Hard's plan: the policy, mixed again by what the critic says one decision on."""

from dataclasses import replace
from functools import cached_property
from typing import Self

import numpy as np

from engine.ai.batch.advance import Outcome
from engine.ai.batch.masks import ALPHA, Flags, Floats, Ints, pack, unpack
from engine.ai.batch.positions import Kind, Step
from engine.ai.net.belief import LOOSE, Beliefs
from engine.ai.search import mixing
from engine.ai.thought import Thought

# What the Alpha pays, in an even game, to give away one nat less.
_SECRECY = 0.04
_UNLIKELY = 2e-3
_CANDIDATES, _LEAST_LIKING = 6, 0.01
# The critic errs, so only this share of a pair's gain is taken back, and only up to this size.
_TAKEN_BACK, _MOST_GAIN = 0.7, 0.3
_LEAST_STAKES = 0.15
# How often an Alpha who looks ahead is taken to play loosely instead.
_SLIPS = 0.25
# One who searches is taken to like a choice as this power of the policy's chance.
_SEARCHER_HABIT = 0.3
# It takes e times as often what gains this much. A sharper guess from one step is easy to mislead.
_SEARCHER_TEMPERATURE = 0.1


class Planning(Thought):
    """A thought that plays hard's plan, and keeps the two tallies in `Beliefs` that need it."""

    @cached_property
    def seen(self) -> Flags:
        """`[choice, pair]`: what the critic is asked about."""
        if self.seat == ALPHA:
            seen = self.policy.chances > _UNLIKELY
        else:
            seen = np.zeros((len(self.choices), 36), np.bool_)
            seen[self.candidates] = unpack(self.choices.allowed[self.candidates])
        # What follows a placing depends on a card that is not drawn yet.
        seen[self.choices.kind == Kind.PLACE] = False
        return seen

    @cached_property
    def candidates(self) -> Ints:
        """The choices that an Investigator weighs."""
        return self.policy.likeliest(self.policy.styles[LOOSE, :, 0], _CANDIDATES, _LEAST_LIKING)

    @cached_property
    def prospects(self) -> Floats:
        """`[seat, choice, pair]`: each seat's chance after a choice, or before it if not seen."""
        rows = np.flatnonzero(self.seen.any(axis=1))
        outcome, beliefs = super().follow(rows)
        after = self.values_after(outcome, beliefs, pack(self.seen[rows]))
        prospects = self.values[:, self.choices.owner]
        prospects[:, rows] = np.where(self.seen[rows], after, prospects[:, rows])
        return prospects

    @cached_property
    def gains(self) -> Floats:
        gains: Floats = self.prospects[ALPHA] - self.values[ALPHA, self.choices.owner]
        return gains

    @cached_property
    def played(self) -> Floats:
        policy, worth = self.policy, self.prospects[ALPHA]
        if self.seat != ALPHA:
            mixed = self.investigator_mix(self.candidates, worth[self.candidates])
            return np.where(self.choices.kind[:, None] == Kind.PLACE, policy.chances, mixed)
        plan = self.alpha_mix(policy.chances, worth * self.seen, _SECRECY)
        # The best first action gains little, and one that never varies is dull.
        varied = policy.normalised(np.sqrt(policy.prior * policy.chances))
        first = self.positions.opening & (self.positions.step != Step.OMEN)
        return np.where(first[policy.owner, None], varied, plan)

    @cached_property
    def searched(self) -> Floats:
        """`[choice, pair]`: how an Alpha who searches plays, as far as one step can tell."""
        return self.searcher(self.gains, _SEARCHER_TEMPERATURE)

    @property
    def foresighted(self) -> Floats:
        """`[way, choice, pair]`: how an Alpha plays who looks ahead in each way."""
        return np.stack([self.played, self.searched])

    @cached_property
    def wary(self) -> Floats:
        """`[position, pair]`: the belief of one who allows for an Alpha that looks ahead."""
        return self.beliefs.with_foresight().pairs

    @cached_property
    def stakes(self) -> Floats:
        """`[position, pair]`: 1 in an even game, and less where little is left to win or lose."""
        chance = self.values[ALPHA]
        stakes: Floats = np.maximum(4 * chance * (1 - chance), _LEAST_STAKES)
        return stakes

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
            usual = self.policy.totals(self.played * self.gains)
            beliefs.due += (self.gains[rows] - usual[owner]).T
            return outcome, beliefs

        beliefs.foresight += self.evidence(self.foresighted, rows).mT
        if (first := (before.opening & (before.step == Step.OMEN))[owner]).any():
            beliefs.due[:, first] = self.values[ALPHA, owner[first]].T
        return outcome, beliefs

    def with_foresight(self) -> Self:
        """This thought, but the nets too see the `wary` belief."""
        wary = replace(self, beliefs=self.beliefs.with_foresight())
        # A pair is worth less once it is suspected, which takes nothing off what it had gained.
        wary.beliefs.due = self.beliefs.due + (wary.values - self.values)[ALPHA].T
        return wary

    def favourites(self, most: int) -> Ints:
        """The likeliest choices of one position, counting those that only a few pairs like."""
        return self.policy.likeliest(np.sqrt(self.played) @ self.beliefs.pairs[0], most, 1e-3)

    def gains_over_usual(self, rows: Ints, worth: Floats) -> Floats:
        """`[choice, pair]`: how much more than the plan these choices are worth; 0 for the rest."""
        played, gains = self.played[rows], np.zeros_like(self.played)
        gains[rows] = worth - (played * worth).sum(axis=0) / (played.sum(axis=0) + 1e-30)
        return gains

    def searcher(self, gains: Floats, temperature: float) -> Floats:
        """`[choice, pair]`: an Alpha who goes for these gains, and hides nothing."""
        policy = self.policy
        liking = policy.chances**_SEARCHER_HABIT * policy.prior ** (1 - _SEARCHER_HABIT)
        plan = mixing.tilted(policy, liking, gains / self.stakes[policy.owner], temperature)
        return np.where(self.positions.opening[policy.owner, None], self.played, plan)

    def evidence(self, plan: Floats, rows: Ints, slips: float = _SLIPS) -> Floats:
        """`[row, pair]`: the log of how much better a plan explains a choice than the styles do."""
        likelihood = (1 - slips) * plan[..., rows, :] + slips * self.policy.styles[LOOSE, rows]
        evidence: Floats = np.log((likelihood + 1e-20) / (self.habitual[rows] + 1e-20))
        return evidence

    def alpha_mix(self, usual: Floats, worth: Floats, secrecy: float) -> Floats:
        """`[choice, pair]`: the `usual` chances, tilted toward what each choice is worth."""
        scaled = worth / self.stakes[self.choices.owner]
        return mixing.for_alpha(self.policy, usual, scaled, self.beliefs.pairs, secrecy)

    def investigator_mix(self, rows: Ints, worth: Floats) -> Floats:
        """`[choice, 1]`: how often to make each of these choices, given `worth[row, pair]`."""
        policy, belief = self.policy, self.wary
        mixed = np.zeros_like(policy.chances)
        mixed[rows, 0] = mixing.for_investigator(
            policy.owner[rows], policy.styles[LOOSE, rows, 0], worth, belief, self.allowed
        )
        return mixed
