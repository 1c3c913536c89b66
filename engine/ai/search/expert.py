"""The expert's plan for one decision, made for every pair at once from the public record."""

from contextlib import suppress

import numpy as np

from engine.ai.batch.masks import ALPHA, COUNT, INVESTIGATOR, Floats, Ints, unpack
from engine.ai.batch.positions import Step
from engine.ai.net.belief import LOOSE
from engine.ai.search.endgame import Endgame, TooLarge
from engine.ai.search.lookahead import Effort, look_ahead
from engine.ai.search.onestep import Planning
from engine.ai.search.proof import OutOfBudget, Prover
from engine.ai.thought import Thought

_PROOF_BUDGET = 150_000
_PROOF_TURNS = 3
_ENDGAME_LIVING, _ENDGAME_SUSPECTS = 5, 6
_ENDGAME_CHOICES, _ENDGAME_ITERATIONS = 3000, 60
# How far a pair may rise above the net's value for it, before the solver's strategy is refused.
_ENDGAME_SLACK = 0.02

# A line costs about as much as its suspects, and five more. This is the sum for one decision.
_SEARCH_WORK = 3400
_SEARCH_DEPTH = 7
_MOST_LINES = 200
# These decide less, and the voters share one decision's time with the target.
_MINOR_STEPS = (Step.VOTERS, Step.APPEAL, Step.ANSWER, Step.SERVE, Step.LIFT)
_CANDIDATES = 7
# What the Alpha pays to give away one nat less about its wolves.
_SECRECY = 0.02


def plan(thought: Planning, random: np.random.Generator, *, search: bool = True) -> Floats:
    """`[choice, pair]`: how likely the expert is to make each choice, in proportion."""
    policy = thought.policy.chances
    if thought.forced or thought.positions.step[0] == Step.PLACE:
        return policy
    wins = forced_wins(thought)[:, : policy.shape[1]]
    proven = wins.max(axis=0) > 0
    if thought.seat == INVESTIGATOR:
        if proven[0]:
            return wins * (policy + 1e-9)
        if (solved := _solved(thought)) is not None:
            return solved
    searches = search and not thought.positions.opening[0]
    unproven = _searched(thought, random) if searches else thought.played
    return np.where(proven, wins * (policy + 1e-9), unproven)


def forced_wins(thought: Thought) -> Floats:
    """`[choice, pair]`: 1 for the choices that force the quickest win."""
    prover = Prover(thought.decks, thought.seat, _PROOF_BUDGET)
    positions, choices = thought.positions, thought.choices
    wins = np.zeros(len(choices), np.int64)
    with suppress(OutOfBudget):
        for turns in range(_PROOF_TURNS):
            found = prover.winners(positions, choices, int(positions.clock[0]) + turns)
            wins |= found & ~np.bitwise_or.reduce(wins)
    return unpack(wins).astype(np.float32)


def _solved(thought: Thought) -> Floats | None:
    """The Investigator's equilibrium, if today settles the game at least as well as the net hopes.

    Whatever is left after the coming night's kill counts as lost, so the solver's value is sure.
    """
    position = thought.positions
    suspects = int(position.suspects[0]).bit_count()
    if COUNT[position.alive[0]] > _ENDGAME_LIVING or suspects > _ENDGAME_SUSPECTS:
        return None
    try:
        endgame = Endgame(thought.decks, position, int(position.nights[0]) + 2, 1, _ENDGAME_CHOICES)
    except TooLarge:
        return None
    belief = thought.beliefs.pairs[0, endgame.pairs].astype(np.float64)
    earlier = 1 - thought.values[INVESTIGATOR, 0, endgame.pairs].astype(np.float64)
    strategy = endgame.solve(belief, _ENDGAME_ITERATIONS, earlier)
    best = endgame.alpha_best(strategy)
    # In a lost game every choice is equal to the solver, but the search still sets traps.
    if best @ belief > 0.75 or np.maximum(best - earlier, 0) @ belief > _ENDGAME_SLACK:
        return None
    return strategy[0][:, :1].astype(np.float32)


def _searched(thought: Planning, random: np.random.Generator) -> Floats:
    """The likeliest choices, mixed by what they are worth further on."""
    policy, belief = thought.policy, thought.beliefs.pairs
    if thought.seat == ALPHA:
        rows = thought.favourites(_CANDIDATES)
        worth = _looked_at(thought, rows, thought.played[rows] ** 0.25 * belief, random)
        return thought.alpha_mix(policy.chances, thought.gains_over_usual(rows, worth), _SECRECY)

    liking, rows = policy.styles[LOOSE, :, 0], thought.candidates
    worth = _looked_at(thought, rows, liking[rows, None] ** 0.5 * thought.wary, random)
    return thought.investigator_mix(rows, worth)


def _looked_at(thought: Thought, rows: Ints, focus: Floats, random: np.random.Generator) -> Floats:
    position = thought.positions
    width = min(_SEARCH_WORK // (5 + int(position.suspects[0]).bit_count()), _MOST_LINES)
    if position.step[0] in _MINOR_STEPS:
        width //= 3
    effort = Effort(width, _SEARCH_DEPTH if len(rows) > 1 else 0)
    return look_ahead(thought, rows, focus, effort, random)
