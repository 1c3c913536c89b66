"""An endless batch of training games, in which hard plays itself.

No game has wolves of its own. Each choice is drawn from what the mover does on average over the
belief, so the belief is always the truth, and one game teaches every pair that logic allows.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from random import Random

import numpy as np

from engine import Deck, standard_deck
from engine.ai.batch.decks import DeckTables
from engine.ai.batch.masks import ALPHA, NONE, Flags, Floats, Ints, unpack
from engine.ai.batch.positions import Positions, Step
from engine.ai.net.belief import SHARP, Beliefs
from engine.ai.net.features import Features
from engine.ai.net.network import Nets
from engine.ai.search.onestep import OneStepSearch
from engine.rules.random_decks import random_deck
from tools.train.kernels import CompiledKernels

_VARIED_DECKS = 400
_MOST_NIGHTS = 25
_KERNELS = CompiledKernels()


class TrainingSearch(OneStepSearch):
    """Hard's search, with the compiled loops."""

    @cached_property
    def features(self) -> Features:
        return Features(self.decks, self.positions, self.beliefs, _KERNELS)

    @cached_property
    def believed(self) -> Floats:
        """`[choice, pair]`: how the mover plays, as far as the other seat can tell."""
        if self.seat == ALPHA:
            shares = self.beliefs.search_model_chances[:, self.choices.owner]
            change = (shares * (self.search_model_policies - self.style_mixture)).sum(axis=0)
        else:
            change = self.styles[SHARP] * (self.strategy - self.policy.chances)
        believed: Floats = np.maximum(self.style_mixture + change, 0)
        return believed


@dataclass
class Experience:
    """What one seat did in the games where it was to move."""

    games: Ints
    evaluation: OneStepSearch
    picked: Ints
    # `[game, 1]`: the chance with which that choice was picked.
    chance: Floats
    # `[seat, choice, pair]`: how the mover plays in each seat's values. Those suppose that the
    # seat itself is sharp, and that the other plays as believed.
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
        self.size, self._drafted = size, drafted
        self.random = np.random.default_rng(seed)
        made_up = [
            random_deck(Random(f"{seed} {n}")) for n in range(_VARIED_DECKS if varied else 0)
        ]
        self._decks = DeckTables([*decks, *made_up])
        self._shares = [(1 - varied) / len(decks)] * len(decks)
        self._shares += [varied / _VARIED_DECKS] * len(made_up)
        self._positions = self._deal(size)
        self._draw(self._positions)
        self._beliefs = Beliefs.start(size)
        self._cut = np.zeros(size, np.bool_)
        self.finished = 0
        self.nights = 0
        self.wins = np.zeros(2)

    def tick(self, nets: Nets) -> list[Experience]:
        """One decision in every game."""
        over = self._cut.copy()
        decisions = [self._decide(nets, games) for _, games in self._positions.by_mover()]
        self._restart(np.flatnonzero(over | (self._positions.suspects == 0)))
        self._draw(self._positions)
        return decisions

    def _evaluate(self, nets: Nets, games: Ints) -> TrainingSearch:
        return TrainingSearch(
            nets, self._decks, self._positions.take(games), self._beliefs.take(games)
        )

    def _decide(self, nets: Nets, games: Ints) -> Experience:
        evaluation = self._evaluate(nets, games)
        seat, policy, believed = evaluation.seat, evaluation.policy, evaluation.believed
        chances = believed * evaluation.posterior[policy.owner]
        chances = policy.normalised(chances.sum(axis=1, keepdims=True))
        picked = policy.sample(chances[:, 0], self.random)
        assumed_policies = np.stack([believed] * 2)
        assumed_policies[seat] = evaluation.strategy

        transition, beliefs = evaluation.follow(picked)
        won = unpack(np.stack([transition.alpha_wins, transition.investigator_wins])).astype(
            np.float32
        )
        posterior = evaluation.posterior * believed[picked] / chances[picked]
        ended, cut = (won * posterior).sum(axis=2), self._cut[games]
        self.wins += ended @ ~cut
        self._cut[games] = self.random.random(len(games)) < ended.sum(axis=0)
        self._cut[games] |= evaluation.positions.nights > _MOST_NIGHTS
        self._positions.put(games, transition.after)
        self._beliefs.put(games, beliefs)
        goes_on = unpack(transition.after.suspects)
        return Experience(
            games, evaluation, picked, chances[picked], assumed_policies, won, goes_on, cut
        )

    def _deal(self, size: int) -> Positions:
        random = self.random
        deck = random.choice(len(self._shares), size, p=self._shares)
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
        self._beliefs.put(games, Beliefs.start(len(games)))
