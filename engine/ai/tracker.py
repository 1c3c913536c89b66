"""Follows a game from its first action, to know what is believed in its last position."""

from collections import OrderedDict
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import pairwise

import numpy as np

from engine import Action, Card, Deck, PublicGame, Seat, Table
from engine.ai.batch import bridge
from engine.ai.batch.masks import Floats
from engine.ai.net.belief import SEARCHES, Beliefs
from engine.ai.net.network import Nets, shipped_nets
from engine.ai.search.hindsight import deeper_evidence
from engine.ai.search.onestep import Planning

_GAMES_REMEMBERED = 4
# A game just loaded has all of these searched at once, which takes about a second.
_DECISIONS_SEARCHED = 8

_Event = tuple[Action | None, Card | None]


@dataclass
class _Known:
    """What is known after one event."""

    event: _Event
    beliefs: Beliefs
    # `[1, pair]`, once it has been asked for.
    deeper_evidence: Floats | None = None


class BeliefTracker:
    """Follows games with one set of nets.

    Beliefs depend on every earlier decision, so it remembers them for the last few games. They are
    always worked out one position at a time, which makes a remembered answer equal a fresh one.
    """

    def __init__(self, nets: Nets) -> None:
        self.nets = nets
        self._games: OrderedDict[Table, list[_Known]] = OrderedDict()
        self._latest: Planning | None = None

    def think(self, game: PublicGame) -> Planning:
        """The thought about a game still in play."""
        return self._thought(game, self._line(game)[game.number].beliefs)

    def in_hindsight(self, game: PublicGame) -> Planning:
        """`think`, with the Alpha's last decisions searched for the pairs that they served."""
        line = self._line(game)
        foresight = line[game.number].beliefs.foresight.copy()
        decisions = [
            (before, after.action)
            for before, after in pairwise(game.history())
            if after.action and before.table.to_move is Seat.ALPHA
        ]
        for before, action in decisions[-_DECISIONS_SEARCHED:]:
            known = line[before.number + 1]
            if known.deeper_evidence is None:
                thought = self._thought(before, line[before.number].beliefs)
                (choice,) = bridge.to_choices(action, game.table.deck)
                known.deeper_evidence = deeper_evidence(thought, np.array([thought.row_of(choice)]))
            foresight[SEARCHES] += known.deeper_evidence.T
        return self._thought(game, replace(line[game.number].beliefs, foresight=foresight))

    def _line(self, game: PublicGame) -> list[_Known]:
        history = game.history()
        first = history[0].table
        line = self._games.pop(first, None) or [_Known(_event(history[0]), Beliefs.start(1))]
        self._games[first] = line
        if len(self._games) > _GAMES_REMEMBERED:
            self._games.popitem(last=False)

        for number, position in enumerate(history):
            if number < len(line) and line[number].event != _event(position):
                del line[number:]
            if number == len(line) and position.action:
                thought = self._thought(history[number - 1], line[-1].beliefs)
                for choice in bridge.to_choices(position.action, game.table.deck):
                    thought = thought.then(thought.row_of(choice))
                line.append(_Known(_event(position), thought.beliefs))
        return line

    def _thought(self, game: PublicGame, beliefs: Beliefs) -> Planning:
        if self._latest is None or self._latest.beliefs is not beliefs:
            decks = bridge.tables_for(game.table.deck)
            self._latest = Planning(self.nets, decks, bridge.position_of(game), beliefs)
        return self._latest


def _event(position: PublicGame) -> _Event:
    return position.action, position.table.drawn


@lru_cache(maxsize=4)
def shipped_tracker(deck: Deck) -> BeliefTracker:
    return BeliefTracker(shipped_nets(deck))


def think(game: PublicGame) -> Planning:
    """The thought of the shipped nets about a game still in play."""
    return shipped_tracker(game.table.deck).think(game)
