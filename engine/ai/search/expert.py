"""The expert's strategy for one decision, made for every pair at once from the public record."""

from contextlib import suppress

import numpy as np

from engine.ai.batch.masks import ALPHA, COUNT, INVESTIGATOR, Floats, Ints, unpack
from engine.ai.batch.positions import Step
from engine.ai.evaluation import Evaluation
from engine.ai.net.belief import LOOSE
from engine.ai.search.endgame import Endgame, TooLarge
from engine.ai.search.lookahead import SearchBudget, look_ahead
from engine.ai.search.onestep import OneStepSearch
from engine.ai.search.proof import OutOfBudget, Prover

_PROOF_BUDGET = 150_000
_PROOF_TURNS = 3
_ENDGAME_LIVING, _ENDGAME_SUSPECTS = 5, 6
_ENDGAME_CHOICES, _ENDGAME_ITERATIONS = 3000, 60
# How far a pair may rise above the net's value for it, before the solver's strategy is refused.
_ENDGAME_SLACK = 0.02

# The lines that one decision may follow, where each counts as its suspect pairs plus five.
_SEARCH_BREADTH = 3400
_SEARCH_DEPTH = 7
_SEARCH_WORK = 180_000
_MOST_LINES = 200
# Steps that get a third of the work: they decide less, or share a decision with the target.
_MINOR_STEPS = (Step.VOTERS, Step.APPEAL, Step.ANSWER, Step.SERVE, Step.LIFT)
_CANDIDATES = 7
# Win probability that the Alpha gives up to reveal one nat less about its wolves.
_INFORMATION_COST = 0.02


def strategy(
    evaluation: OneStepSearch, random: np.random.Generator, *, search: bool = True
) -> Floats:
    """`[choice, pair]`: how likely the expert is to make each choice, in proportion."""
    policy = evaluation.policy.chances
    if evaluation.forced or evaluation.positions.step[0] == Step.PLACE:
        return policy
    wins = forced_wins(evaluation)[:, : policy.shape[1]]
    proven = wins.max(axis=0) > 0
    if evaluation.seat == INVESTIGATOR:
        if proven[0]:
            return wins * (policy + 1e-9)
        if (solved := _solved(evaluation)) is not None:
            return solved
    searches = search and not evaluation.positions.opening[0]
    unproven = _searched(evaluation, random) if searches else evaluation.strategy
    return np.where(proven, wins * (policy + 1e-9), unproven)


def forced_wins(evaluation: Evaluation) -> Floats:
    """`[choice, pair]`: 1 for the choices that force the quickest win."""
    prover = Prover(evaluation.decks, evaluation.seat, _PROOF_BUDGET)
    positions, choices = evaluation.positions, evaluation.choices
    wins = np.zeros(len(choices), np.int64)
    with suppress(OutOfBudget):
        for turns in range(_PROOF_TURNS):
            found = prover.winners(positions, choices, int(positions.clock[0]) + turns)
            wins |= found & ~np.bitwise_or.reduce(wins)
    return unpack(wins).astype(np.float32)


def _solved(evaluation: Evaluation) -> Floats | None:
    """The Investigator's equilibrium, if it does at least as well as the critic's value.

    Whatever is left after the coming night's kill counts as lost, so the solver's value is sure.
    """
    position = evaluation.positions
    suspects = int(position.suspects[0]).bit_count()
    if COUNT[position.alive[0]] > _ENDGAME_LIVING or suspects > _ENDGAME_SUSPECTS:
        return None
    try:
        endgame = Endgame(
            evaluation.decks, position, int(position.nights[0]) + 2, 1, _ENDGAME_CHOICES
        )
    except TooLarge:
        return None
    belief = evaluation.beliefs.pairs[0, endgame.pairs].astype(np.float64)
    baseline = 1 - evaluation.values[INVESTIGATOR, 0, endgame.pairs].astype(np.float64)
    strategy = endgame.solve(belief, _ENDGAME_ITERATIONS, baseline)
    best = endgame.alpha_best(strategy)
    # In a lost game every choice is equal to the solver, but the search still sets traps.
    if best @ belief > 0.75 or np.maximum(best - baseline, 0) @ belief > _ENDGAME_SLACK:
        return None
    return strategy[0][:, :1].astype(np.float32)


def _searched(evaluation: OneStepSearch, random: np.random.Generator) -> Floats:
    """The likeliest choices, mixed by their values under a deeper search."""
    policy, belief = evaluation.policy, evaluation.beliefs.pairs
    if evaluation.seat == ALPHA:
        rows = evaluation.likeliest_choices(_CANDIDATES)
        q_values = _search_values(
            evaluation, rows, evaluation.strategy[rows] ** 0.25 * belief, random
        )
        return evaluation.alpha_mix(
            policy.chances, evaluation.advantages_of(rows, q_values), _INFORMATION_COST
        )

    prior, rows = policy.styles[LOOSE, :, 0], evaluation.candidates
    q_values = _search_values(
        evaluation, rows, prior[rows, None] ** 0.5 * evaluation.posterior, random
    )
    return evaluation.investigator_mix(rows, q_values)


def _search_values(
    evaluation: Evaluation, rows: Ints, focus: Floats, random: np.random.Generator
) -> Floats:
    position = evaluation.positions
    width = min(_SEARCH_BREADTH // (5 + int(position.suspects[0]).bit_count()), _MOST_LINES)
    share = 3 if position.step[0] in _MINOR_STEPS else 1
    depth = _SEARCH_DEPTH if len(rows) > 1 else 0
    budget = SearchBudget(width // share, depth, work=_SEARCH_WORK / share)
    return look_ahead(evaluation, rows, focus, budget, random)
