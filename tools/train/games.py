"""An endless batch of training games.

No game has wolves of its own. Each choice is drawn from what the Alpha would do on average over the
belief, and then teaches every pair that could have made it, weighted by how likely that was.

The Alpha has a fourth style here, which looks one decision ahead and takes nearly the best choice.
The Investigator learns to withstand it. In most games it has hunches, private errors in its belief,
which vary its votes about as much as hard's plan does, and cost far less.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

import numpy as np

from engine import Deck, standard_deck
from engine.ai.batch.advance import Outcome
from engine.ai.batch.decks import Decks
from engine.ai.batch.legal import legal_choices
from engine.ai.batch.masks import (
    ALPHA,
    INVESTIGATOR,
    NONE,
    PAIRS,
    Flags,
    Floats,
    Ints,
    pack,
    unpack,
)
from engine.ai.batch.positions import Positions, Step
from engine.ai.net.belief import LOOSE, STYLE_PRIOR, Beliefs
from engine.ai.net.features import Features
from engine.ai.net.network import Nets, logits, values
from engine.ai.net.policy import Policy
from engine.ai.search import mixing
from engine.ai.search.onestep import Planning
from engine.rules.random_decks import random_deck
from tools.train.kernels import CompiledMaths

_VARIED_DECKS = 400
_DRAFT_SHARE = 0.12
_SHARE_WITHOUT_HUNCHES = 0.15
# Without these, an opening that looks poor at first is never played well enough to prove itself.
_FORCED_OPENING_SHARE = 0.6
_MOST_NIGHTS = 25
_MATHS = CompiledMaths()
# The first style of each seat is the one whose chance to win is learned.
_ALPHA_STYLES = (0.55, 0.27, 0.13, 0.05)
# A choice that is less likely than this with every pair is looked at only now and then.
_SURE_LOOK = 0.04
# A pair less likely than this is either dropped from the game or given this weight, by lot.
_LEAST_WEIGHT = 0.05
# Looking ahead, the Alpha plays a choice that looks this much better e times as often.
_LOOKAHEAD_TEMPERATURE = 0.02


@dataclass
class Decision:
    """What one seat did in the games where it was to move."""

    games: Ints
    seat: int
    # What the critic saw, and what the mover saw: an Investigator has hunches.
    public: Features
    private: Features
    policy: Policy
    picked: Ints
    # The chance with which each choice was picked, given the Investigator's hunches.
    chance: Floats
    # `[choice, pair]`: the Alpha's chance to win after each choice that it looked at, or else -1.
    worth: Floats | None
    # Whether the mover's net learns from it. The critic always does.
    teaches_choices: bool


class Tick:
    """One step of every game. Arrays are `[seat, game, pair]`."""

    def __init__(self, size: int) -> None:
        self.decisions: list[Decision] = []
        zeros: Floats = np.zeros((4, 2, size, 36), np.float32)
        # `weight` is the chance of the pair and of that seat's first style. `ratio` is how much
        # likelier the step was, given those, than it was to be drawn.
        self.value, self.weight, self.ratio, self.won = zeros
        self.goes_on = np.zeros((size, 36), np.bool_)


class Games:
    """The nets of `seats` learn. A `rival` plays any other as hard, and all beliefs expect it.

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
        self._positions = self._deal(size)
        self._draw(self._positions)
        self._beliefs = Beliefs.start(size)
        self._truth = self._first_truth(size)
        self._taught = self._positions.suspects.copy()
        self._hunches = self._draw_hunches(size)
        # A game that is cut short stays for one more tick, to have its last position valued.
        self._cut = np.zeros(size, np.bool_)
        self.finished = 0
        self.nights = 0
        self.wins = np.zeros(2)

    def values(self, nets: Nets) -> Floats:
        return self._values(nets, self._positions, self._beliefs, self._taught)

    def tick(self, nets: Nets) -> Tick:
        tick = Tick(self.size)
        self._ending = np.zeros(self.size)
        for seat, games in self._positions.by_mover():
            self._decide(nets, seat, games, tick)

        tick.weight[:, self._cut] = tick.ratio[:, self._cut] = 0
        ended = (tick.won * tick.weight * tick.ratio).sum(axis=2)
        self.wins += ended.sum(axis=1)
        over = np.flatnonzero(self._cut | (self._positions.suspects == 0))
        self._cut = self.random.random(self.size) < self._ending
        self._cut |= self._positions.nights > _MOST_NIGHTS
        self._restart(over)
        self._draw(self._positions)
        return tick

    def _values(self, nets: Nets, positions: Positions, beliefs: Beliefs, pairs: Ints) -> Floats:
        chances = np.zeros((2, len(positions), 36), np.float32)
        for seat, games in positions.by_mover():
            features = Features(self._decks, positions.take(games), beliefs.take(games), _MATHS)
            chances[:, games] = values(nets, seat, features, pairs[games])
        return chances

    def _look_ahead(
        self, nets: Nets, now: Features, policy: Policy, believed: Policy, taught: Flags
    ) -> Floats:
        loose = policy.styles[LOOSE]
        seen = loose > _SURE_LOOK * self.random.random((len(loose), 1), np.float32)
        seen &= taught[policy.owner] & (policy.prior < 1)
        rows = np.flatnonzero(seen.any(axis=1))
        outcome = Outcome(self._decks, now.positions, now.choices.take(rows))
        self._draw(after := outcome.after)
        beliefs = now.beliefs.take(policy.owner[rows])
        beliefs = beliefs.after(ALPHA, believed.styles[:, rows], after.suspects)
        worth = np.zeros_like(loose)
        worth[rows] = self._values(nets, after, beliefs, pack(seen[rows]) & after.suspects)[ALPHA]
        worth[rows] += unpack(outcome.alpha_wins)
        return np.where(seen, worth, -1)

    def _thinned(self, truth: Beliefs) -> Beliefs:
        """The same on average, with fewer pairs: the critic's work grows with their number."""
        weights = truth.pairs.T
        kept = weights > _LEAST_WEIGHT * self.random.random(weights.shape, np.float32)
        kept |= weights == weights.max(axis=0)
        return truth.times(np.where(kept, np.maximum(1, _LEAST_WEIGHT / (weights + 1e-9)), 0))

    def _decide(self, nets: Nets, seat: int, games: Ints, tick: Tick) -> None:
        features = private = Features(
            self._decks, self._positions.take(games), self._beliefs.take(games), _MATHS
        )
        positions = features.positions
        tick.value[:, games] = values(nets, seat, features, self._taught[games])
        truth = self._thinned(self._truth.take(games))
        taught = truth.pairs > 0
        learns, worth = seat in self._seats, None
        rival = self._rival and Planning(self._rival, self._decks, positions, features.beliefs)
        if rival and not learns:
            policy = rival.policy
            styles = np.stack([rival.played] * len(truth.alpha if seat == ALPHA else STYLE_PRIOR))
        else:
            if seat == INVESTIGATOR and not rival:
                hunched = features.beliefs.times(self._hunches[:, games])
                private = Features(self._decks, positions, hunched, _MATHS)
            policy = _policy(nets, seat, private)
            styles = policy.styles
            if seat == ALPHA:
                believed = rival.policy if rival else policy
                worth = self._look_ahead(nets, features, policy, believed, taught)
                keen = mixing.tilted(policy, styles[LOOSE], worth, _LOOKAHEAD_TEMPERATURE)
                styles = np.concatenate([keen[None], styles])
        choices = (rival or private).choices

        # `[style, game, pair]`; the Investigator has one "pair".
        kinds = truth.alpha.transpose(0, 2, 1) if seat == ALPHA else truth.investigator[..., None]
        running = kinds.transpose(1, 0, 2).reshape(len(games), -1).cumsum(axis=1)
        drawn = (
            running > running[:, -1:] * self.random.uniform(0, 0.999999, (len(games), 1))
        ).argmax(1)
        style, pair = np.divmod(drawn[choices.owner], kinds.shape[2])
        picked = policy.sample(styles[style, np.arange(len(choices)), pair], self.random)

        likelihood = styles[:, picked]
        joint = (kinds * likelihood).sum(axis=0)
        chance = joint.sum(axis=1, keepdims=True)
        tick.decisions.append(
            Decision(games, seat, features, private, policy, picked, chance, worth, learns)
        )
        tick.weight[ALPHA, games] = truth.alpha[0].T
        tick.weight[INVESTIGATOR, games] = truth.pairs * truth.investigator[0, :, None]
        tick.ratio[seat, games] = taught * likelihood[0] / chance
        tick.ratio[1 - seat, games] = taught * joint / (kinds.sum(axis=0) + 1e-30) / chance

        outcome = Outcome(self._decks, positions, choices.take(picked))
        suspects = outcome.after.suspects
        tick.won[:, games] = won = unpack(np.stack([outcome.alpha_wins, outcome.investigator_wins]))
        tick.goes_on[games] = unpack(suspects)
        posterior = joint / chance if seat == ALPHA else truth.pairs
        self._ending[games] = (posterior * won.any(axis=0)).sum(axis=1)

        self._positions.put(games, outcome.after)
        self._taught[games] = pack(taught) & suspects
        self._truth.put(games, truth.after(seat, likelihood, suspects))
        beliefs = features.beliefs.after(seat, policy.styles[:, picked], suspects)
        self._beliefs.put(games, rival.follow(picked)[1] if rival else beliefs)

    def _draw_hunches(self, size: int) -> Floats:
        """`[pair, game]`: factors on the Investigator's belief, from one drawn for each card."""
        plain = self.random.random(size) < _SHARE_WITHOUT_HUNCHES
        hunches: Floats = np.exp(self.random.standard_normal((9, size), np.float32)[PAIRS].sum(1))
        hunches[:, plain] = 1
        return hunches

    def _deal(self, size: int) -> Positions:
        random = self.random
        deck = random.choice(len(self._shares), size, p=self._shares)
        board = random.random((9, size)).argsort(axis=0)
        if self._rival:
            return Positions.start(self._decks, deck, board)
        lot = random.random(size)
        board[:, lot < _DRAFT_SHARE] = NONE
        positions = Positions.start(self._decks, deck, board)
        if len(forced := np.flatnonzero(lot > 1 - _FORCED_OPENING_SHARE)):
            for _ in Step.OMEN, Step.ACTION:
                now = positions.take(forced)
                choices = legal_choices(self._decks, now)
                policy = Policy(now, choices, np.zeros((len(choices), 1), np.float32))
                picked = choices.take(policy.sample(policy.prior[:, 0], random))
                positions.put(forced, Outcome(self._decks, now, picked).after)
        return positions

    def _first_truth(self, size: int) -> Beliefs:
        if self._rival:
            return Beliefs.start(size, (1, 0, 0, 0), (1, 0, 0))
        return Beliefs.start(size, _ALPHA_STYLES)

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
        self._truth.put(games, self._first_truth(len(games)))
        self._taught[games] = self._positions.suspects[games]
        self._hunches[:, games] = self._draw_hunches(len(games))


def _policy(nets: Nets, seat: int, features: Features) -> Policy:
    return Policy(features.positions, features.choices, logits(nets, seat, features))
