"""What the policy makes of a game: its beliefs, followed from the first action, and its opinion."""

from __future__ import annotations

from collections import OrderedDict
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Self

import numpy as np

from engine import Action, Card, Deck, PublicGame, Table
from engine.ai.batch import bridge
from engine.ai.batch.advance import Outcome
from engine.ai.batch.decks import Decks
from engine.ai.batch.masks import Floats, Ints
from engine.ai.batch.positions import Choices, Kind, Positions
from engine.ai.net.belief import Beliefs
from engine.ai.net.features import Features
from engine.ai.net.maths import Maths
from engine.ai.net.network import Nets, Pass, shipped_nets
from engine.ai.net.policy import Policy

_GAMES_REMEMBERED = 4


@dataclass(eq=False)
class Thought:
    """The net's view of positions in which the same seat moves. It holds no secret."""

    nets: Nets
    decks: Decks
    positions: Positions
    beliefs: Beliefs

    @cached_property
    def seat(self) -> int:
        return int(self.positions.mover[0])

    @cached_property
    def features(self) -> Features:
        return Features(self.decks, self.positions, self.beliefs, Maths())

    @cached_property
    def _pass(self) -> Pass:
        return Pass(self.nets[self.seat], self.seat, self.features)

    @property
    def choices(self) -> Choices:
        return self.features.choices

    @cached_property
    def policy(self) -> Policy:
        return Policy(self.positions, self.choices, self._pass.logits())

    @cached_property
    def played(self) -> Policy:
        """How the mover is taken to play in a search. Beliefs always follow `policy`."""
        return self.policy

    @cached_property
    def values(self) -> Floats:
        """`[seat, position, pair]`: each seat's chance to win."""
        return self._pass.values()

    def with_hunches(self, hunches: Floats) -> Thought:
        return replace(self, beliefs=self.beliefs.times(hunches))

    def row_of(self, choice: bridge.Choice) -> int:
        return bridge.listed(self.choices).index(choice)

    def follow(self, rows: Ints) -> tuple[Outcome, Beliefs]:
        """What these choices lead to, and what would then be believed."""
        choices = self.choices.take(rows)
        outcome = Outcome(self.decks, self.positions, choices)
        beliefs = self.beliefs.take(choices.owner)
        return outcome, beliefs.after(
            self.seat, self.policy.styles[:, rows], outcome.after.suspects
        )

    def then(self, row: int) -> Self:
        """The thought after one choice."""
        outcome, beliefs = self.follow(np.array([row]))
        return replace(self, positions=outcome.after, beliefs=beliefs)

    def action(self, pick: Callable[[Self], int]) -> Action:
        """The action made of the choices picked: a vote takes two, its target and its voters."""
        row = pick(self)
        steps = [bridge.listed(self.choices)[row]]
        if steps[0][0] == Kind.TARGET:
            voting = self.then(row)
            steps.append(bridge.listed(voting.choices)[pick(voting)])
        return bridge.to_action(steps)


class BeliefTracker:
    """Follows games with one set of nets.

    Beliefs depend on every earlier decision, so it remembers them for the last few games. They are
    always worked out one position at a time, which makes a remembered answer equal a fresh one.
    """

    def __init__(self, nets: Nets) -> None:
        self.nets = nets
        self._games: OrderedDict[Table, list[tuple[_Event, Beliefs]]] = OrderedDict()
        self._latest: Thought | None = None

    def think(self, game: PublicGame) -> Thought:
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

    def _thought(self, game: PublicGame, beliefs: Beliefs) -> Thought:
        if self._latest is None or self._latest.beliefs is not beliefs:
            decks = bridge.tables_for(game.table.deck)
            self._latest = Thought(self.nets, decks, bridge.position_of(game), beliefs)
        return self._latest


_Event = tuple[Action | None, Card | None]


def _event(position: PublicGame) -> _Event:
    return position.action, position.table.drawn


@lru_cache(maxsize=4)
def shipped_tracker(deck: Deck) -> BeliefTracker:
    return BeliefTracker(shipped_nets(deck))


def think(game: PublicGame) -> Thought:
    """The thought of the shipped nets about a game still in play."""
    return shipped_tracker(game.table.deck).think(game)
