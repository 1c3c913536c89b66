"""An endless batch of training games.

No game has wolves of its own. Each choice is drawn from what the Alpha would do on average over the
belief, and then teaches every pair that could have made it, weighted by how likely that was.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

import numpy as np

from engine import Deck, standard_deck
from engine.ai.batch.advance import Outcome
from engine.ai.batch.decks import Decks
from engine.ai.batch.masks import ALPHA, INVESTIGATOR, NONE, Floats, Ints, unpack
from engine.ai.batch.positions import Positions, Step
from engine.ai.net.belief import SHARP, STYLE_PRIOR, Beliefs
from engine.ai.net.features import Features
from engine.ai.net.network import Nets, Pass
from engine.ai.net.policy import Policy
from engine.rules.random_decks import random_deck
from tools.train.kernels import CompiledMaths

_VARIED_DECKS = 400
_DRAFT_SHARE = 0.12
_MOST_NIGHTS = 25
_MATHS = CompiledMaths()


@dataclass
class Decision:
    """What one seat did in the games where it was to move."""

    games: Ints
    run: Pass
    policy: Policy
    picked: Ints
    # Where the rival chose, the net learns only what the position is worth.
    by_rival: bool


class Tick:
    """One step of every game. Arrays are `[seat, game, pair]`."""

    def __init__(self, size: int) -> None:
        self.decisions: list[Decision] = []
        zeros: Floats = np.zeros((4, 2, size, 36), np.float32)
        # `weight` is the chance of the pair and of that seat being sharp. `ratio` is how much
        # likelier the step was, given those, than it was to be drawn.
        self.value, self.weight, self.ratio, self.won = zeros
        self.goes_on = np.zeros((size, 36), np.bool_)


class Games:
    """The nets play `seats`. A `rival` plays any other, and all beliefs then expect the rival.

    That is how a best response is trained. Both seats are then always sharp.
    """

    def __init__(
        self,
        size: int,
        seed: int,
        rival: Nets | None = None,
        seats: Sequence[int] = (ALPHA, INVESTIGATOR),
        varied: float = 0,
        decks: Sequence[Deck] = (standard_deck(),),
    ) -> None:
        self.size, self._rival, self._seats = size, rival, seats
        self.random = np.random.default_rng(seed)
        made_up = [
            random_deck(Random(f"{seed} {n}")) for n in range(_VARIED_DECKS if varied else 0)
        ]
        self._decks = Decks([*decks, *made_up])
        self._shares = [(1 - varied) / len(decks)] * len(decks) + [varied / _VARIED_DECKS] * len(
            made_up
        )
        self._prior = (1.0, 0.0, 0.0) if rival else STYLE_PRIOR
        self._positions = self._deal(size)
        self._draw(np.arange(size))
        self._beliefs = Beliefs.start(size)
        self._truth = Beliefs.start(size, self._prior) if rival else self._beliefs
        # A game that is cut short stays for one more tick, to have its last position valued.
        self._cut = np.zeros(size, np.bool_)
        self.finished = 0
        self.nights = 0
        self.wins = np.zeros(2)

    def values(self, nets: Nets) -> Floats:
        values = np.zeros((2, self.size, 36), np.float32)
        for seat, games in self._by_seat():
            values[:, games] = Pass(nets[seat], seat, self._features(games)).values()
        return values

    def tick(self, nets: Nets) -> Tick:
        tick = Tick(self.size)
        for seat, games in self._by_seat():
            self._decide(nets, seat, games, tick)

        tick.weight[:, self._cut] = tick.ratio[:, self._cut] = 0
        ended = (tick.won * tick.weight * tick.ratio).sum(axis=2)
        self.wins += ended.sum(axis=1)
        over = np.flatnonzero(self._cut | (self._positions.suspects == 0))
        self._cut = self.random.random(self.size) < self._ending
        self._cut |= self._positions.nights > _MOST_NIGHTS
        self._restart(over)
        self._draw(np.flatnonzero(self._positions.step == Step.PLACE))
        return tick

    def _by_seat(self) -> list[tuple[int, Ints]]:
        mover = self._positions.mover
        self._ending = np.zeros(self.size)
        seats = [(seat, np.flatnonzero(mover == seat)) for seat in (ALPHA, INVESTIGATOR)]
        return [(seat, games) for seat, games in seats if len(games)]

    def _features(self, games: Ints) -> Features:
        return Features(self._decks, self._positions.take(games), self._beliefs.take(games), _MATHS)

    def _decide(self, nets: Nets, seat: int, games: Ints, tick: Tick) -> None:
        features = self._features(games)
        positions, choices, truth = features.positions, features.choices, self._truth.take(games)
        run = Pass(nets[seat], seat, features)
        policy, believed = self._policies(run)
        tick.value[:, games] = run.values()

        # `[style, game, pair]`; the Investigator has one "pair".
        kinds = truth.alpha.transpose(0, 2, 1) if seat == ALPHA else truth.investigator[..., None]
        running = kinds.transpose(1, 0, 2).reshape(len(games), -1).cumsum(axis=1)
        drawn = (
            running > running[:, -1:] * self.random.uniform(0, 0.999999, (len(games), 1))
        ).argmax(1)
        style, pair = np.divmod(drawn[choices.owner], kinds.shape[2])
        picked = policy.sample(policy.styles[style, np.arange(len(choices)), pair], self.random)
        tick.decisions.append(Decision(games, run, policy, picked, seat not in self._seats))

        likelihood = policy.styles[:, picked]
        joint = (kinds * likelihood).sum(axis=0)
        chance = joint.sum(axis=1, keepdims=True)
        tick.weight[ALPHA, games] = truth.alpha[SHARP].T
        tick.weight[INVESTIGATOR, games] = truth.pairs * truth.investigator[SHARP, :, None]
        tick.ratio[seat, games] = likelihood[SHARP] / chance
        tick.ratio[1 - seat, games] = joint / (kinds.sum(axis=0) + 1e-30) / chance

        outcome = Outcome(self._decks, positions, choices.take(picked))
        suspects = outcome.after.suspects
        tick.won[:, games] = won = unpack(np.stack([outcome.alpha_wins, outcome.investigator_wins]))
        tick.goes_on[games] = unpack(suspects)
        posterior = joint / chance if seat == ALPHA else truth.pairs
        self._ending[games] = (posterior * won.any(axis=0)).sum(axis=1)

        self._positions.put(games, outcome.after)
        self._truth.put(games, truth.after(seat, likelihood, suspects))
        if self._rival:
            likelihood = believed.styles[:, picked]
            self._beliefs.put(games, features.beliefs.after(seat, likelihood, suspects))

    def _policies(self, run: Pass) -> tuple[Policy, Policy]:
        """How the mover plays, and how it is believed to."""
        seat, features = run.seat, run.features

        def policy(by: Pass) -> Policy:
            return Policy(features.positions, features.choices, by.logits())

        believed = policy(Pass(self._rival[seat], seat, features) if self._rival else run)
        return policy(run) if self._rival and seat in self._seats else believed, believed

    def _deal(self, size: int) -> Positions:
        random = self.random
        deck = random.choice(len(self._shares), size, p=self._shares)
        board = random.random((9, size)).argsort(axis=0)
        if not self._rival:
            board[:, random.random(size) < _DRAFT_SHARE] = NONE
        return Positions.start(self._decks, deck, board)

    def _draw(self, games: Ints) -> None:
        pile = unpack(self._positions.unplaced(games), 9)
        self._positions.subject[games] = (pile * (1 + self.random.random(pile.shape))).argmax(1)

    def _restart(self, games: Ints) -> None:
        if not len(games):
            return
        self.finished += len(games)
        self.nights += int(self._positions.nights[games].sum())
        self._cut[games] = False
        self._positions.put(games, self._deal(len(games)))
        self._beliefs.put(games, Beliefs.start(len(games)))
        self._truth.put(games, Beliefs.start(len(games), self._prior))
