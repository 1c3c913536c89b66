"""Follows a game from its first action, to know what is believed in its last position."""

from collections import OrderedDict
from functools import lru_cache

from engine import Action, Card, Deck, PublicGame, Table
from engine.ai.batch import bridge
from engine.ai.net.belief import Beliefs
from engine.ai.net.network import Nets, shipped_nets
from engine.ai.search.onestep import Planning

_GAMES_REMEMBERED = 4

_Event = tuple[Action | None, Card | None]


class BeliefTracker:
    """Follows games with one set of nets.

    Beliefs depend on every earlier decision, so it remembers them for the last few games. They are
    always worked out one position at a time, which makes a remembered answer equal a fresh one.
    """

    def __init__(self, nets: Nets) -> None:
        self.nets = nets
        self._games: OrderedDict[Table, list[tuple[_Event, Beliefs]]] = OrderedDict()
        self._latest: Planning | None = None

    def think(self, game: PublicGame) -> Planning:
        """The thought about a game still in play."""
        history = game.history()
        line = self._games.pop(history[0].table, None) or [(_event(history[0]), Beliefs.start(1))]
        self._games[history[0].table] = line
        if len(self._games) > _GAMES_REMEMBERED:
            self._games.popitem(last=False)

        for number, position in enumerate(history):
            if number < len(line) and line[number][0] != _event(position):
                del line[number:]
            if number == len(line) and position.action:
                thought = self._thought(history[number - 1], line[-1][1])
                for choice in bridge.to_choices(position.action, game.table.deck):
                    thought = thought.then(thought.row_of(choice))
                line.append((_event(position), thought.beliefs))
        return self._thought(game, line[game.number][1])

    def _thought(self, game: PublicGame, beliefs: Beliefs) -> Planning:
        if self._latest is None or self._latest.beliefs is not beliefs:
            decks = bridge.tables_for(game.table.deck)
            self._latest = Planning(self.nets, decks, bridge.position_of(game), beliefs)
        return self._latest


def _event(position: PublicGame) -> _Event:
    return position.action, position.table.drawn


@lru_cache(maxsize=4)
def _shipped_tracker(deck: Deck) -> BeliefTracker:
    return BeliefTracker(shipped_nets(deck))


def think(game: PublicGame) -> Planning:
    """The thought of the shipped nets about a game still in play."""
    return _shipped_tracker(game.table.deck).think(game)
