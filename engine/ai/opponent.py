"""One decision by a computer opponent."""

from random import Random

import numpy as np

from engine import Action, Game, Illegal, Problem, PublicGame, Seat, write_record
from engine.ai import heuristic
from engine.ai.batch import bridge
from engine.ai.batch.advance import Outcome
from engine.ai.batch.masks import Floats
from engine.ai.batch.positions import Kind
from engine.ai.levels import Level
from engine.ai.net.network import shipped_nets
from engine.ai.search import expert
from engine.ai.search.onestep import Planning
from engine.ai.stalling import tilt, urges
from engine.ai.tracker import BeliefTracker, shipped_tracker
from engine.formats.deckfile import SHIPPED, shipped_deck

# At full urge, rules of thumb add this much to a choice's worth, and to their noise, which breaks
# any cycle.
_URGE_WORTH, _URGE_NOISE = 2, 0.4


def prepare() -> None:
    """Load the weights ahead of the first decision."""
    for name in SHIPPED:
        shipped_nets(shipped_deck(name))


def choose(
    game: PublicGame | Game, level: Level, seed: int, mind: BeliefTracker | None = None
) -> Action:
    """The level's action for whoever is to move. It depends only on the level, seed and record.

    Raises `Problem` if the game is over, or if the Alpha is to move and the wolves are not given.
    `mind` puts other weights in place of the shipped ones.
    """
    public, column = game.public, own_column(game)
    question = f"{level} {seed} {write_record(public)}"
    random = np.random.default_rng(Random(question).getrandbits(128))
    if level == Level.EASY or level == Level.NORMAL:
        habits = heuristic.EASY if level == Level.EASY else heuristic.NORMAL
        return bridge.to_action(_by_heuristic(public, column, habits, seed, random))

    tracker = mind or shipped_tracker(public.table.deck)
    if level == Level.EXPERT and public.table.to_move is Seat.INVESTIGATOR:
        thought = tracker.in_hindsight(public).with_foresight()
    else:
        thought = tracker.think(public)
    return _by_net(thought, level, column, urges(public), random)


def own_column(game: PublicGame | Game) -> int:
    """Which column of a plan is the mover's: the Alpha's pair, or the Investigator's only one."""
    if game.table.to_move is None:
        raise Illegal("illegal.over")
    if game.table.to_move is Seat.INVESTIGATOR:
        return 0
    if not isinstance(game, Game):
        raise Problem("ai.needs_wolves")
    return bridge.PAIR_NUMBER[game.wolves]


def _by_net(
    thought: Planning, level: Level, column: int, urge: Floats, random: np.random.Generator
) -> Action:
    def pick(now: Planning) -> int:
        # The plan covers every pair. Only the draw from it knows which is true.
        if level == Level.EXPERT:
            # The search expects an opponent who plays on, and its tilt would outweigh any urge.
            plan = expert.plan(now, random, search=urge.max() < 1)
        else:
            plan = now.played
        return _draw(plan[:, column] * tilt(urge[now.choices.kind]), random)

    return thought.action(pick)


def _by_heuristic(
    game: PublicGame, column: int, habits: heuristic.Habits, seed: int, random: np.random.Generator
) -> list[bridge.Choice]:
    decks, position = bridge.tables_for(game.table.deck), heuristic.remembered(game, habits, seed)
    urge = urges(game)
    noise = habits.noise + _URGE_NOISE * urge.max()
    steps = []
    while True:
        choices, worth = heuristic.weigh(decks, position, habits)
        # One error for each kind, so that the kinds with many choices are not favoured.
        errors = random.gumbel(size=len(Kind))[choices.kind] + random.gumbel(size=len(choices)) / 2
        liking = worth[:, column] + noise * errors + _URGE_WORTH * urge[choices.kind]
        row = np.argmax(liking, keepdims=True)
        steps += bridge.listed(choices.take(row))
        if steps[-1][0] != Kind.TARGET:
            return steps
        position = Outcome(decks, position, choices.take(row)).after


def _draw(weights: Floats, random: np.random.Generator) -> int:
    running = weights.cumsum(dtype=np.float64)
    return int(np.searchsorted(running, random.random() * running[-1], side="right"))
