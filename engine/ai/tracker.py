"""Follows a game's actions, to know what is believed in its last position."""

from collections import OrderedDict
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import pairwise

import numpy as np

from engine import Action, Card, Deck, Pair, PublicGame, Seat, Table
from engine.ai.batch import bridge
from engine.ai.batch.masks import ALPHA, Floats, unpack
from engine.ai.net.belief import GREEDY_SEARCH, Beliefs
from engine.ai.net.network import Nets, shipped_nets
from engine.ai.search.hindsight import search_evidence
from engine.ai.search.onestep import OneStepSearch

_GAMES_REMEMBERED = 4
# A game just loaded has all of these searched at once, which takes about a second.
_DECISIONS_SEARCHED = 8
# Beliefs follow at least this many of the last actions (about 13 rounds), and under twice as many,
# so that an endless game is no slower. Older actions still count through the pairs they ruled out.
_ACTIONS_FOLLOWED = 80


@dataclass
class _Known:
    """What is known after one event."""

    # The action, and the card that a draft then turned up. None at the start.
    event: tuple[Action | None, Card | None] | None
    beliefs: Beliefs
    # `[1, pair]`, once it has been asked for.
    search_evidence: Floats | None = None


class BeliefTracker:
    """Follows games with one set of nets.

    Beliefs depend on earlier decisions, so it remembers them for the last few games. They are
    always worked out one position at a time, which makes a remembered answer equal a fresh one.
    """

    def __init__(self, nets: Nets) -> None:
        self.nets = nets
        self._games: OrderedDict[tuple[Table, tuple[Pair, ...]], list[_Known]] = OrderedDict()
        self._latest: OneStepSearch | None = None

    def evaluate(self, game: PublicGame) -> OneStepSearch:
        """The evaluation of a game still in play."""
        return self._evaluation(game, self._line(_recent(game))[-1].beliefs)

    def in_hindsight(self, game: PublicGame) -> OneStepSearch:
        """`evaluate`, with the Alpha's last decisions searched for the pairs that they served."""
        history = _recent(game)
        line = self._line(history)
        log_odds = line[-1].beliefs.search_log_odds.copy()
        decisions = [
            (number, after.action)
            for number, (before, after) in enumerate(pairwise(history))
            if after.action and before.table.to_move is Seat.ALPHA
        ]
        for number, action in decisions[-_DECISIONS_SEARCHED:]:
            known = line[number + 1]
            if known.search_evidence is None:
                evaluation = self._evaluation(history[number], line[number].beliefs)
                (choice,) = bridge.to_choices(action, game.table.deck)
                made = np.array([evaluation.row_of(choice)])
                known.search_evidence = search_evidence(evaluation, made)
            log_odds[GREEDY_SEARCH] += known.search_evidence.T
        return self._evaluation(game, replace(line[-1].beliefs, search_log_odds=log_odds))

    def _line(self, history: list[PublicGame]) -> list[_Known]:
        """What is known in each of these positions."""
        first = history[0].table, history[0].suspects
        line = self._games.pop(first, None) or [_Known(None, self._prior(history[0]))]
        self._games[first] = line
        if len(self._games) > _GAMES_REMEMBERED:
            self._games.popitem(last=False)

        for number, (before, after) in enumerate(pairwise(history), 1):
            event = after.action, after.table.drawn
            if number < len(line) and line[number].event != event:
                del line[number:]
            if number == len(line) and after.action:
                evaluation = self._evaluation(before, line[-1].beliefs)
                for choice in bridge.to_choices(after.action, before.table.deck):
                    evaluation = evaluation.then(evaluation.row_of(choice))
                line.append(_Known(event, evaluation.beliefs))
        return line[: len(history)]

    def _prior(self, game: PublicGame) -> Beliefs:
        """Every suspect pair is equally likely, and stands at its baseline."""
        if not game.previous:
            return Beliefs.start(1)
        suspects = unpack(np.array([bridge.pair_mask(game.suspects)]))
        beliefs = Beliefs.start(1).times(suspects.T.astype(np.float32))
        return replace(beliefs, baseline_values=self._evaluation(game, beliefs).values[ALPHA].T)

    def _evaluation(self, game: PublicGame, beliefs: Beliefs) -> OneStepSearch:
        if self._latest is None or self._latest.beliefs is not beliefs:
            decks = bridge.tables_for(game.table.deck)
            self._latest = OneStepSearch(self.nets, decks, bridge.position_of(game), beliefs)
        return self._latest


def _recent(game: PublicGame) -> list[PublicGame]:
    """The positions that beliefs follow. The first moves on in jumps, to suit the cache."""
    history, count = [game], game.number % _ACTIONS_FOLLOWED + _ACTIONS_FOLLOWED
    while len(history) <= count and (earlier := history[-1].previous):
        history.append(earlier)
    return history[::-1]


@lru_cache(maxsize=4)
def shipped_tracker(deck: Deck) -> BeliefTracker:
    return BeliefTracker(shipped_nets(deck))


def evaluate(game: PublicGame) -> OneStepSearch:
    """The shipped nets' evaluation of a game still in play."""
    return shipped_tracker(game.table.deck).evaluate(game)
