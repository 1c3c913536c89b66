"""Finds a short endgame's equilibrium, by CFR+ over the public tree with a vector of pairs."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from engine.ai.batch.decks import DeckTables
from engine.ai.batch.legal import legal_choices
from engine.ai.batch.masks import ALPHA, INVESTIGATOR, Flags, Ints, unpack
from engine.ai.batch.positions import Choices, Positions, Step
from engine.ai.batch.transition import Transition

Reals = NDArray[np.float64]
# For each layer, `[choice, pair]`: the chance of the choice. The Investigator's columns are equal.
Strategy = list[Reals]


class TooLarge(Exception):
    """The tree has more choices than it may."""


@dataclass
class Layer:
    """The choices at one depth. Arrays of two axes are `[choice, pair]`."""

    choices: Choices
    starts: Ints
    by_alpha: Flags
    legal: Flags
    # The Alpha's payoff, for the pairs with which play stops here.
    payoff: Reals
    # The choices that lead to the next layer's positions, in order.
    onward: Ints
    goes_on: Flags

    def total(self, values: Reals) -> Reals:
        return np.add.reduceat(values, self.starts)

    def shares(self, weights: Reals) -> Reals:
        """Weights as chances; equal ones where a position has no weight."""
        weights = weights + 1e-12 * self.legal
        return weights / (self.total(weights)[self.choices.owner] + 1e-300)


class Endgame:
    """The game from one position until the kill of night `last_night` has been decided.

    `pairs` are the position's suspects, and every vector here has one entry for each. A game still
    running at the end pays the Alpha `unfinished`, where a win pays 1. Raises `TooLarge`.
    """

    def __init__(
        self, decks: DeckTables, root: Positions, last_night: int, unfinished: float, limit: int
    ) -> None:
        self.pairs = np.flatnonzero(unpack(root.suspects)[0])
        self.layers: list[Layer] = []
        positions = root
        while len(positions):
            choices = legal_choices(decks, positions)
            limit -= len(choices)
            if limit < 0:
                raise TooLarge
            transition = Transition(decks, positions, choices)
            after = transition.after
            stops = ((after.nights + 1 >= last_night) & (after.step == Step.OMEN))[:, None]
            allowed, wins, running = (
                unpack(pairs)[:, self.pairs]
                for pairs in (choices.allowed, transition.alpha_wins, after.suspects)
            )
            by_alpha = (positions.mover == ALPHA)[choices.owner, None]
            onward = np.flatnonzero((running & ~stops).any(axis=1))
            self.layers.append(
                Layer(
                    choices,
                    starts=np.searchsorted(choices.owner, np.arange(len(positions))),
                    by_alpha=by_alpha,
                    legal=allowed | ~by_alpha,
                    payoff=np.where(running & stops, float(unfinished), wins),
                    onward=onward,
                    goes_on=running[onward],
                )
            )
            positions = after.take(onward)

    def solve(self, belief: Reals, iterations: int, baseline: Reals | None = None) -> Strategy:
        """Both seats' equilibrium strategy.

        A belief can be wrong. Given `baseline`, each pair's earlier value, a pair may opt out for
        that, so the Investigator's strategy gives none of them more. This is safe re-solving
        (Burch, Johanson and Bowling, AAAI 2014).
        """
        regrets = [np.zeros(layer.legal.shape) for layer in self.layers]
        sums = [np.zeros(layer.legal.shape) for layer in self.layers]
        entering = np.zeros((2, len(belief)))
        strategy = [
            layer.shares(regret) for layer, regret in zip(self.layers, regrets, strict=True)
        ]
        for iteration in range(1, iterations + 1):
            enters = (entering[0] + 1e-12) / (entering.sum(axis=0) + 2e-12)
            # Some of each pair always plays, so that a gain on the baseline is still sought.
            weights = belief if baseline is None else belief * (0.1 + 0.9 * enters)
            for seat in INVESTIGATOR, ALPHA:
                value = self._improve(seat, weights, strategy, regrets, sums, iteration)
            if baseline is not None:
                offers = np.stack([value, baseline])
                entering = np.maximum(
                    entering + offers - enters * value - (1 - enters) * baseline, 0
                )
        return [layer.shares(total) for layer, total in zip(self.layers, sums, strict=True)]

    def alpha_best(self, strategy: Strategy) -> Reals:
        """What each pair gets by the best reply to the Investigator's strategy."""
        value = np.zeros((0, len(self.pairs)))
        for layer, chances in zip(self.layers[::-1], strategy[::-1], strict=True):
            q_values = _q_values(layer, value)
            best = np.maximum.reduceat(q_values * layer.legal, layer.starts)
            value = np.where(layer.by_alpha[layer.starts], best, layer.total(q_values * chances))
        first: Reals = value[0]
        return first

    def exploitability(self, belief: Reals, strategy: Strategy) -> float:
        """What the best reply to each seat's strategy gains, as the mean of the two, in wins."""
        value = np.zeros((0, len(self.pairs)))
        reaches = self._reaches(ALPHA, belief, strategy)
        for layer, chances, reach in zip(
            self.layers[::-1], strategy[::-1], reaches[::-1], strict=True
        ):
            q_values = _q_values(layer, value)
            ranked = np.lexsort(((q_values * reach).sum(axis=1), layer.choices.owner))
            best = q_values[ranked[layer.starts]]
            value = np.where(layer.by_alpha[layer.starts], layer.total(q_values * chances), best)
        return float((self.alpha_best(strategy) - value[0]) @ belief) / 2

    def _reaches(self, seat: int, start: Reals, strategy: Strategy) -> list[Reals]:
        """For each choice, the chance that one seat's play leads to its position."""
        reaches, reach = [], start[None]
        for layer, chances in zip(self.layers, strategy, strict=True):
            reaches.append(reach[layer.choices.owner])
            reach = (reaches[-1] * np.where(layer.by_alpha == (seat == ALPHA), chances, 1))[
                layer.onward
            ]
        return reaches

    def _improve(
        self,
        seat: int,
        belief: Reals,
        strategy: Strategy,
        regrets: list[Reals],
        sums: list[Reals],
        iteration: int,
    ) -> Reals:
        """One seat's half of an iteration. Returns each pair's value to the Alpha."""
        ones = np.ones(len(belief))
        own = self._reaches(seat, ones, strategy)
        other = self._reaches(1 - seat, ones if seat == ALPHA else belief, strategy)
        value = np.zeros((0, len(belief)))
        for depth, layer in reversed(list(enumerate(self.layers))):
            q_values = _q_values(layer, value)
            value = layer.total(q_values * strategy[depth])
            mine = layer.legal & (layer.by_alpha == (seat == ALPHA))
            if mine.any():
                gain = (q_values - value[layer.choices.owner]) * other[depth]
                if seat == INVESTIGATOR:
                    gain = -gain.sum(axis=1, keepdims=True)
                regrets[depth] = np.maximum(regrets[depth] + gain * mine, 0)
                sums[depth] += iteration**2 * own[depth] * strategy[depth] * mine
                strategy[depth] = layer.shares(regrets[depth])
        first: Reals = value[0]
        return first


def _q_values(layer: Layer, below: Reals) -> Reals:
    q_values = layer.payoff.copy()
    q_values[layer.onward] += below * layer.goes_on
    return q_values
