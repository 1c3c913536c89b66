"""One decision by a computer opponent."""

from random import Random

import numpy as np

from engine import Action, Game, Illegal, Problem, PublicGame, Seat, write_record
from engine.ai import heuristic, settings
from engine.ai.batch import bridge
from engine.ai.batch.masks import Floats
from engine.ai.batch.positions import Kind
from engine.ai.batch.transition import Transition
from engine.ai.levels import Level
from engine.ai.net.belief import uniform
from engine.ai.net.features import Features
from engine.ai.net.kernels import Kernels
from engine.ai.renaming import Renaming
from engine.ai.search import expert
from engine.ai.search.onestep import OneStepSearch
from engine.ai.stalling import kind_biases, odds_factor
from engine.ai.tracker import BeliefTracker, shipped_tracker


def load_weights() -> None:
    """Load the weights ahead of the first decision."""
    shipped_tracker()


def choose(game: PublicGame | Game, level: Level, seed: int) -> Action:
    """The level's action for whoever is to move. It depends only on the level, seed and record.

    Raises `Problem` if the game is over, or if the Alpha is to move and the wolves are not given.
    """
    return choose_with(shipped_tracker(), game, level, seed)


def choose_with(tracker: BeliefTracker, game: PublicGame | Game, level: Level, seed: int) -> Action:
    """`choose`, with the tracker's nets."""
    own_column(game)
    renaming = Renaming(game)
    if level == Level.EASY or level == Level.NORMAL:
        return renaming.restored(_by_heuristic(renaming.game, level, seed))
    return renaming.restored(_by_nets(tracker, renaming.game, level, seed))


def _by_nets(tracker: BeliefTracker, game: PublicGame | Game, level: Level, seed: int) -> Action:
    public, column = game.public, own_column(game)
    random, biases = _generator(public, level, seed), kind_biases(public)

    def pick(evaluation: OneStepSearch) -> int:
        # The strategy covers every pair. Only the draw from it knows which is true.
        if level == Level.EXPERT:
            # The search expects an opponent who plays on, and would outweigh any bias.
            strategy = expert.strategy(evaluation, random, search=biases.max() < 1)
        else:
            strategy = evaluation.strategy
        return _draw(strategy[:, column] * odds_factor(biases[evaluation.choices.kind]), random)

    return tracker.evaluate(public).action(pick)


def own_column(game: PublicGame | Game) -> int:
    """The mover's column of a strategy: the Alpha's pair, or the Investigator's only one."""
    if game.table.to_move is None:
        raise Illegal("illegal.over")
    if game.table.to_move is Seat.INVESTIGATOR:
        return 0
    if not isinstance(game, Game):
        raise Problem("ai.needs_wolves")
    return bridge.PAIR_NUMBER[game.wolves]


def _by_heuristic(game: PublicGame | Game, level: Level, seed: int) -> Action:
    public, column = game.public, own_column(game)
    weaknesses = settings.EASY if level == Level.EASY else settings.NORMAL
    decks = bridge.tables_for(public.table.deck)
    position = heuristic.remembered(public, weaknesses, seed)
    random, bias = _generator(public, level, seed), kind_biases(public)
    noise = weaknesses.noise + settings.BIAS_NOISE * bias.max()
    steps = []
    while True:
        features = Features(decks, position, uniform(position.suspects), Kernels())
        choices, value = features.choices, heuristic.score_choices(features, weaknesses)
        # One error for each kind, so that the kinds with many choices are not favoured.
        errors = random.gumbel(size=len(Kind))[choices.kind] + random.gumbel(size=len(choices)) / 2
        scores = value[:, column] + noise * errors + settings.BIAS_VALUE * bias[choices.kind]
        row = np.argmax(scores, keepdims=True)
        steps += bridge.listed(choices.take(row))
        if steps[-1][0] != Kind.TARGET:
            return bridge.to_action(steps)
        position = Transition(decks, position, choices.take(row)).after


def _generator(game: PublicGame, level: Level, seed: int) -> np.random.Generator:
    return np.random.default_rng(Random(f"{level} {seed} {write_record(game)}").getrandbits(128))


def _draw(weights: Floats, random: np.random.Generator) -> int:
    running = weights.cumsum(dtype=np.float64)
    return int(np.searchsorted(running, random.random() * running[-1], side="right"))
