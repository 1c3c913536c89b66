"""An endless batch of training games, in which hard plays itself, or partly the normal level.

No game has wolves of its own. Each choice is drawn from what the mover does on average over the
pairs, and so one game teaches every pair that logic allows.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from random import Random

import numpy as np

from engine import Deck, standard_deck
from engine.ai.batch.decks import DeckTables
from engine.ai.batch.masks import NONE, Flags, Floats, Ints, unpack
from engine.ai.batch.positions import Positions, Step
from engine.ai.heuristic import score_choices
from engine.ai.net.belief import posterior, uniform
from engine.ai.net.features import Features
from engine.ai.net.network import Nets
from engine.ai.search.onestep import OneStepSearch
from engine.ai.settings import NORMAL
from engine.rules.random_decks import random_deck
from tools.train.kernels import CompiledKernels

# The numpy rules slow down with every deck in play, so a few at a time are made up, and replaced.
_FRESH_DECKS, _TICKS_A_DECK = 6, 20
_MOST_NIGHTS = 25
_BROAD_SHARE = 0.12
# On made-up decks the normal level makes this share of the moves. In pure self-play there the Alpha
# wins one game in ten, and both seats grow careless.
_NORMAL_SHARE = 0.7
_KERNELS = CompiledKernels()


class TrainingSearch(OneStepSearch):
    """Hard's search, with the compiled loops."""

    @cached_property
    def features(self) -> Features:
        return Features(self.decks, self.positions, self.belief, _KERNELS)

    def behaviour(self, normal_share: Floats) -> Floats:
        """`[choice, pair]`: hard, exploring a little, but for each position's share of normal."""
        policy = self.policy
        own = policy.broadened(self.strategy, _BROAD_SHARE)
        if not normal_share.any():
            return own
        normal = policy.softmax(policy.prior, score_choices(self.features, NORMAL) / NORMAL.noise)
        mixed: Floats = own + normal_share[policy.owner, None] * (normal - own)
        return mixed


@dataclass
class Experience:
    """What one seat did in the games where it was to move."""

    games: Ints
    evaluation: OneStepSearch
    # `[game, pair]`: each pair's true chance. The evaluation's belief takes the Alpha for hard.
    posterior: Floats
    picked: Ints
    # `[game, 1]`: the chance with which that choice was picked.
    chance: Floats
    # `[seat, choice, pair]`: how the mover plays in each seat's values. Those suppose that the
    # seat itself follows its strategy, and that the other explores.
    assumed_policies: Floats
    # `[seat, game, pair]`: who won by it.
    won: Floats
    # `[game, pair]`
    goes_on: Flags
    # A game that is cut short stays for one more decision, only to have its position valued.
    cut: Flags


class Games:
    """A share of them is `varied`, with a made-up deck, and a share is `drafted`."""

    def __init__(
        self,
        size: int,
        seed: int,
        varied: float = 0,
        decks: Sequence[Deck] = (standard_deck(),),
        drafted: float = 0.08,
    ) -> None:
        self.size, self._varied, self._drafted = size, varied, drafted
        self.random = np.random.default_rng(seed)
        self._given, self._ticks = len(decks), 0
        self._add_decks(decks)
        self._positions = self._deal(size)
        self._draw(self._positions)
        self._belief = uniform(self._positions.suspects)
        self._posterior = self._belief.copy()
        self._cut = np.zeros(size, np.bool_)
        self.finished = 0
        self.nights = 0
        self.wins = np.zeros(2)

    def tick(self, nets: Nets) -> list[Experience]:
        """One decision in every game."""
        self._ticks += 1
        if self._varied and self._ticks % _TICKS_A_DECK == 0:
            kept = np.union1d(np.arange(self._given), self._positions.deck)
            self._positions.deck = np.searchsorted(kept, self._positions.deck)
            self._add_decks([self._decks.decks[number] for number in kept])
        over = self._cut.copy()
        decisions = [self._decide(nets, games) for _, games in self._positions.by_mover()]
        self._restart(np.flatnonzero(over | (self._positions.suspects == 0)))
        self._draw(self._positions)
        return decisions

    def _add_decks(self, kept: Sequence[Deck]) -> None:
        random = Random(self.random.bytes(8))
        fresh = [random_deck(random) for _ in range(_FRESH_DECKS if self._varied else 0)]
        self._decks = DeckTables([*kept, *fresh])

    def _evaluate(self, nets: Nets, games: Ints) -> TrainingSearch:
        return TrainingSearch(nets, self._decks, self._positions.take(games), self._belief[games])

    def _decide(self, nets: Nets, games: Ints) -> Experience:
        evaluation = self._evaluate(nets, games)
        seat, policy, before = evaluation.seat, evaluation.policy, self._posterior[games]
        made_up = evaluation.positions.deck >= self._given
        behaviour = evaluation.behaviour(np.float32(_NORMAL_SHARE) * made_up)
        chances = behaviour * before[policy.owner]
        chances = policy.normalised(chances.sum(axis=1, keepdims=True))
        picked = policy.sample(chances[:, 0], self.random)
        assumed_policies = np.stack([behaviour] * 2)
        assumed_policies[seat] = evaluation.strategy

        transition, self._belief[games] = evaluation.follow(picked)
        wins = np.stack([transition.alpha_wins, transition.investigator_wins])
        won = unpack(wins).astype(np.float32)
        likelihood = behaviour[picked] / chances[picked]
        self._posterior[games] = posterior(before, likelihood, transition.after.suspects)
        ended, cut = (won * before * likelihood).sum(axis=2), self._cut[games]
        self.wins += ended @ ~cut
        self._cut[games] = self.random.random(len(games)) < ended.sum(axis=0)
        self._cut[games] |= evaluation.positions.nights > _MOST_NIGHTS
        self._positions.put(games, transition.after)
        goes_on = unpack(transition.after.suspects)
        return Experience(
            games, evaluation, before, picked, chances[picked], assumed_policies, won, goes_on, cut
        )

    def _deal(self, size: int) -> Positions:
        random = self.random
        fresh = len(self._decks.decks) - 1 - random.integers(_FRESH_DECKS, size=size)
        given = random.integers(self._given, size=size)
        deck = np.where(random.random(size) < self._varied, fresh, given)
        board = random.random((9, size)).argsort(axis=0)
        board[:, random.random(size) < self._drafted] = NONE
        return Positions.start(self._decks, deck, board)

    def _draw(self, positions: Positions) -> None:
        games = np.flatnonzero(positions.step == Step.PLACE)
        pile = unpack(positions.unplaced(games), 9)
        positions.subject[games] = (pile * (1 + self.random.random(pile.shape))).argmax(1)

    def _restart(self, games: Ints) -> None:
        if not len(games):
            return
        self.finished += len(games)
        self.nights += int(self._positions.nights[games].sum())
        self._cut[games] = False
        self._positions.put(games, self._deal(len(games)))
        self._belief[games] = self._posterior[games] = uniform(self._positions.suspects[games])
