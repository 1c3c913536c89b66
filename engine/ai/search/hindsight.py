"""What the Alpha's past choices say about its wolves, if it searches.

A searching Alpha often makes choices that the policy finds unlikely with its pair, so beliefs that
follow the policy point away from the wolves. The same search, run for every pair, shows whom a
choice served.
"""

import numpy as np

from engine.ai.batch.masks import Floats, Ints
from engine.ai.batch.positions import Step
from engine.ai.search.lookahead import SearchBudget, look_ahead
from engine.ai.search.onestep import OneStepSearch

# More lines than these tell little more about the wolves.
_BUDGET = SearchBudget(width=25, depth=5, work=36_000)
CANDIDATES = 6
# A search tells more than one step does, so its model of the Alpha is sharper.
_TEMPERATURE, _EPSILON = 0.04, 0.05


def search_evidence(evaluation: OneStepSearch, made: Ints) -> Floats:
    """`[made, pair]`: what a search adds to one step's evidence, for these choices of the Alpha."""
    # The first night is played for variety, and what follows a placing is not drawn yet.
    if (
        evaluation.forced
        or evaluation.positions.opening[0]
        or evaluation.positions.step[0] == Step.PLACE
    ):
        return np.zeros((len(made), 36), np.float32)
    rows = np.union1d(evaluation.likeliest_choices(CANDIDATES), made)
    focus = evaluation.strategy[rows] ** 0.25 * evaluation.beliefs.pairs
    q_values = look_ahead(evaluation, rows, focus, _BUDGET, np.random.default_rng(0))
    deep = evaluation.greedy_policy(evaluation.advantages_of(rows, q_values), _TEMPERATURE)
    return evaluation.log_likelihood_ratio(deep, made, _EPSILON) - evaluation.log_likelihood_ratio(
        evaluation.greedy_strategy, made
    )
