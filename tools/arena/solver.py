"""Holds the endgame solver against OpenSpiel's exploitability, on reduced games."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import count, islice
from random import Random

import numpy as np
from open_spiel.python.algorithms.exploitability import exploitability
from open_spiel.python.policy import Policy

from engine import Game, Phase, PublicGame
from engine.ai import Level
from engine.ai.batch import bridge
from engine.ai.batch.positions import Kind
from engine.ai.opponent import choose
from engine.ai.search.endgame import Endgame, Reals, Strategy, TooLarge
from engine.rules.table import round_of
from tools.arena.spiel import VillageGame, VillageState, Words, spell

_MOST_CHOICES = 2500
_ITERATIONS = (3, 300)


def check_solver(seed: int, games: int = 3) -> Iterator[str]:
    yield "exploitability in points: by the solver, and by OpenSpiel"
    for start, endgame in islice(reduced_games(seed), games):
        choices = sum(len(layer.choices) for layer in endgame.layers)
        living, suspects = len(start.table.living), len(start.suspects)
        yield f"  {living} alive, {suspects} suspects, {choices} choices"
        for iterations in _ITERATIONS:
            ours, theirs = exploitabilities(start, endgame, iterations)
            yield f"    {iterations:4} iterations  {100 * ours:9.5f} {100 * theirs:9.5f}"


def reduced_games(seed: int, most: int = _MOST_CHOICES) -> Iterator[tuple[PublicGame, Endgame]]:
    """Late days of play, drawn unless they or the next kill end it, with three suspects or more."""
    for deal in count():
        game = Game.shuffled(Random(f"{seed} {deal}"))
        while not game.outcome:
            start, table = game.public, game.table
            if table.phase is Phase.VOTE and len(table.living) <= 5 and len(start.suspects) >= 3:
                decks, position = bridge.tables_for(table.deck), bridge.position_of(start)
                try:
                    endgame = Endgame(decks, position, round_of(table.turn) + 1, 0.5, most)
                except TooLarge:
                    pass
                else:
                    yield start, endgame
                    break
            game = game.play(choose(game, Level.NORMAL, deal))


def exploitabilities(start: PublicGame, endgame: Endgame, iterations: int) -> tuple[float, float]:
    """The solver's own measure of its strategy, and OpenSpiel's, both in wins."""
    belief = np.full(len(endgame.pairs), 1 / len(endgame.pairs))
    strategy = endgame.solve(belief, iterations)
    village = VillageGame(start, round_of(start.table.turn) + 1)
    theirs = exploitability(village, _Solved(village, endgame, strategy)) / 2  # It pays -1 to 1.
    return endgame.exploitability(belief, strategy), theirs


class _Solved(Policy):  # type: ignore[misc]
    """The solver's strategy, word by word."""

    def __init__(self, village: VillageGame, endgame: Endgame, strategy: Strategy) -> None:
        super().__init__(village, [0, 1])
        self._column = {bridge.WOLF_PAIRS[pair]: n for n, pair in enumerate(endgame.pairs)}
        self._chances: dict[Words, dict[Words, Reals]] = defaultdict(dict)
        # For each position: the words so far, and any half-made vote with its chance.
        positions: list[tuple[Words, list[bridge.ChoiceKey], Reals]] = [((), [], np.ones(1))]
        for layer, chances in zip(endgame.layers, strategy, strict=True):
            following = []
            for row, choice in enumerate(bridge.listed(layer.choices)):
                past, steps, chance = positions[layer.choices.owner[row]]
                if choice[0] == Kind.TARGET:
                    following.append((past, [choice], chances[row]))
                else:
                    words = spell(bridge.to_action([*steps, choice]))
                    self._chances[past][words] = chance * chances[row]
                    following.append((past + words, [], np.ones(1)))
            positions = [following[row] for row in layer.onward]

    def action_probabilities(self, state: VillageState, _: object = None) -> dict[int, float]:
        node = state.node
        assert node
        weights: dict[int, float] = defaultdict(float)
        for words in node.actions:
            chance = self._chances[node.past][words][self._column[node.game.wolves]]
            weights[words[len(node.said)]] += chance + 1e-30
        return {word: weight / sum(weights.values()) for word, weight in weights.items()}
