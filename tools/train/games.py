"""An endless batch of training games.

No game has wolves of its own. Each choice is drawn from what the Alpha would do on average over the
belief, and then teaches every pair that could have made it, weighted by how likely that was.

The Alpha has a fourth style here, which looks one decision ahead and takes nearly the best choice.
The Investigator learns to withstand it, with hunches of its own in most games.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

import numpy as np

from engine import Deck, standard_deck
from engine.ai.batch.advance import Outcome
from engine.ai.batch.decks import Decks
from engine.ai.batch.legal import legal_choices
from engine.ai.batch.masks import ALPHA, INVESTIGATOR, NOBODY, NONE, Floats, Ints, unpack
from engine.ai.batch.positions import Positions, Step
from engine.ai.net.belief import LOOSE, Beliefs, draw_hunches
from engine.ai.net.features import Features
from engine.ai.net.network import Nets, Pass
from engine.ai.net.policy import Policy
from engine.ai.search import onestep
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
# Looking ahead, the Alpha plays a choice that looks this much better e times as often.
_LOOKAHEAD_TEMPERATURE = 0.02


@dataclass
class Decision:
    """What one seat did in the games where it was to move."""

    games: Ints
    # The pass that gave the values, and the one that gave the policy.
    valued: Pass
    played: Pass
    policy: Policy
    picked: Ints
    # The chance with which each choice was picked, given the Investigator's hunches.
    chance: Floats
    # `[choice, pair]`: the Alpha's chance to win after each choice that it looked at, or else -1.
    worth: Floats | None
    # Where the rival chose, the net learns only what the position is worth.
    by_rival: bool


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
        self._positions = self._deal(size)
        self._draw(self._positions)
        self._beliefs = Beliefs.start(size)
        self._truth = self._first_truth(size)
        self._hunches = self._draw_hunches(size)
        # A game that is cut short stays for one more tick, to have its last position valued.
        self._cut = np.zeros(size, np.bool_)
        self.finished = 0
        self.nights = 0
        self.wins = np.zeros(2)

    def values(self, nets: Nets) -> Floats:
        return self._values(nets, self._positions, self._beliefs)

    def tick(self, nets: Nets) -> Tick:
        tick = Tick(self.size)
        self._ending = np.zeros(self.size)
        for seat, games in _by_seat(self._positions):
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

    def _values(self, nets: Nets, positions: Positions, beliefs: Beliefs) -> Floats:
        values = np.zeros((2, len(positions), 36), np.float32)
        for seat, games in _by_seat(positions):
            features = Features(self._decks, positions.take(games), beliefs.take(games), _MATHS)
            values[:, games] = Pass(nets[seat], seat, features).values()
        return values

    def _look_ahead(self, nets: Nets, now: Features, policy: Policy, believed: Policy) -> Floats:
        loose = policy.styles[LOOSE]
        rows = np.flatnonzero(loose.max(axis=1) > _SURE_LOOK * self.random.random(len(loose)))
        outcome = Outcome(self._decks, now.positions, now.choices.take(rows))
        self._draw(outcome.after)
        beliefs = now.beliefs.take(policy.owner[rows])
        beliefs = beliefs.after(ALPHA, believed.styles[:, rows], outcome.after.suspects)
        worth: Floats = np.full_like(loose, -1)
        worth[rows] = self._values(nets, outcome.after, beliefs)[ALPHA] + unpack(outcome.alpha_wins)
        return worth

    def _decide(self, nets: Nets, seat: int, games: Ints, tick: Tick) -> None:
        features = Features(
            self._decks, self._positions.take(games), self._beliefs.take(games), _MATHS
        )
        positions, choices, truth = features.positions, features.choices, self._truth.take(games)
        by_rival = seat not in self._seats
        player = self._rival if self._rival and by_rival else nets
        valued = played = Pass(nets[seat], seat, features)
        tick.value[:, games] = valued.values()
        policy = believed = _policy(
            Pass(self._rival[seat], seat, features) if self._rival else valued
        )
        if seat == INVESTIGATOR and (by_rival or not self._rival):
            played = Pass(player[seat], seat, features.with_hunches(self._hunches[:, games]))
            policy = _policy(played)
        elif self._rival and not by_rival:
            policy = _policy(played)

        styles, worth = policy.styles, None
        if seat == ALPHA:
            worth = self._look_ahead(player, features, policy, believed)
            if by_rival:
                keen = onestep.tilted(policy, policy.chances, worth, onestep.TEMPERATURE)
            else:
                keen = onestep.tilted(policy, styles[LOOSE], worth, _LOOKAHEAD_TEMPERATURE)
            styles = np.concatenate([keen[None], styles])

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
            Decision(games, valued, played, policy, picked, chance, worth, by_rival)
        )
        tick.weight[ALPHA, games] = truth.alpha[0].T
        tick.weight[INVESTIGATOR, games] = truth.pairs * truth.investigator[0, :, None]
        tick.ratio[seat, games] = likelihood[0] / chance
        tick.ratio[1 - seat, games] = joint / (kinds.sum(axis=0) + 1e-30) / chance

        outcome = Outcome(self._decks, positions, choices.take(picked))
        suspects = outcome.after.suspects
        tick.won[:, games] = won = unpack(np.stack([outcome.alpha_wins, outcome.investigator_wins]))
        tick.goes_on[games] = unpack(suspects)
        posterior = joint / chance if seat == ALPHA else truth.pairs
        self._ending[games] = (posterior * won.any(axis=0)).sum(axis=1)

        self._positions.put(games, outcome.after)
        self._truth.put(games, truth.after(seat, likelihood, suspects))
        self._beliefs.put(games, features.beliefs.after(seat, believed.styles[:, picked], suspects))

    def _draw_hunches(self, size: int) -> Floats:
        plain = self.random.random(size) < (0 if self._rival else _SHARE_WITHOUT_HUNCHES)
        hunches = draw_hunches(self.random, size)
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
        self._hunches[:, games] = self._draw_hunches(len(games))


def _policy(run: Pass) -> Policy:
    return Policy(run.features.positions, run.features.choices, run.logits())


def _by_seat(positions: Positions) -> list[tuple[int, Ints]]:
    mover = np.where(positions.suspects != 0, positions.mover, NOBODY)
    seats = [(seat, np.flatnonzero(mover == seat)) for seat in (ALPHA, INVESTIGATOR)]
    return [(seat, games) for seat, games in seats if len(games)]
