"""Follows a game's actions, to know the belief in its last position."""

from collections import OrderedDict
from functools import cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from engine import Action, Card, Pair, PublicGame, Seat, Table
from engine.ai import settings
from engine.ai.batch import bridge
from engine.ai.batch.masks import Floats, Ints
from engine.ai.net.belief import posterior, uniform
from engine.ai.net.network import Nets, shipped_nets
from engine.ai.search.onestep import OneStepSearch

_GAMES_REMEMBERED = 4


class _Known(NamedTuple):
    """The belief after one event."""

    # The action, and the card that a draft then turned up. None at the start.
    event: tuple[Action | None, Card | None] | None
    belief: Floats


class BeliefTracker:
    """Follows games with one set of nets.

    A belief depends on earlier decisions, so it remembers those of the last few games. They are
    always worked out one position at a time, which makes a remembered answer equal a fresh one.
    """

    def __init__(self, nets: Nets) -> None:
        self.nets = nets
        self._games: OrderedDict[tuple[Table, tuple[Pair, ...]], list[_Known]] = OrderedDict()
        self._latest: OneStepSearch | None = None

    def evaluate(self, game: PublicGame) -> OneStepSearch:
        """The evaluation of a game still in play."""
        return self._evaluation(game, self._belief(_recent(game)))

    def _belief(self, history: list[PublicGame]) -> Floats:
        first = history[0].table, history[0].suspects
        line = self._games.pop(first, None) or [_Known(None, uniform(_suspects(history[0])))]
        self._games[first] = line
        if len(self._games) > _GAMES_REMEMBERED:
            self._games.popitem(last=False)

        for number, (before, after) in enumerate(pairwise(history), 1):
            event = after.action, after.table.drawn
            if number < len(line) and line[number].event != event:
                del line[number:]
            if number == len(line) and after.action:
                likelihood = self._likelihood(before, after.action, line[-1].belief)
                line.append(_Known(event, posterior(line[-1].belief, likelihood, _suspects(after))))
        return line[len(history) - 1].belief

    def _likelihood(self, game: PublicGame, action: Action, belief: Floats) -> Floats | float:
        if game.table.to_move is not Seat.ALPHA:
            return 1
        evaluation = self._evaluation(game, belief)
        (choice,) = bridge.to_choices(action, game.table.deck)
        by_pair: Floats = evaluation.policy.likelihood(evaluation.strategy)
        return by_pair[[evaluation.row_of(choice)]]

    def _evaluation(self, game: PublicGame, belief: Floats) -> OneStepSearch:
        if self._latest is None or self._latest.belief is not belief:
            decks = bridge.tables_for(game.table.deck)
            self._latest = OneStepSearch(self.nets, decks, bridge.position_of(game), belief)
        return self._latest


def _suspects(game: PublicGame) -> Ints:
    return np.array([bridge.pair_mask(game.suspects)])


def _recent(game: PublicGame) -> list[PublicGame]:
    """The positions that the belief follows. The first moves on in jumps, to suit the cache."""
    history, count = [game], game.number % settings.ACTIONS_FOLLOWED + settings.ACTIONS_FOLLOWED
    while len(history) <= count and (earlier := history[-1].previous):
        history.append(earlier)
    return history[::-1]


@cache
def shipped_tracker() -> BeliefTracker:
    return BeliefTracker(shipped_nets())


def evaluate(game: PublicGame) -> OneStepSearch:
    """The shipped nets' evaluation of a game still in play."""
    return shipped_tracker().evaluate(game)
