"""What the Alpha's past choices say about its wolves, if it searches.

A searching Alpha often makes choices that the policy finds unlikely with its pair, so beliefs that
follow the policy point away from the wolves. The same search, run for every pair, shows whom a
choice served.
"""

import numpy as np

from engine.ai.batch.masks import Floats, Ints
from engine.ai.batch.positions import Step
from engine.ai.search.lookahead import Effort, look_ahead
from engine.ai.search.onestep import Planning

# More lines than these tell little more about the wolves.
_EFFORT = Effort(width=25, depth=5)
CANDIDATES = 6
# A search tells more than one step does, so its account of the Alpha is trusted further.
_TEMPERATURE, _SLIPS = 0.04, 0.05


def deeper_evidence(thought: Planning, made: Ints) -> Floats:
    """`[made, pair]`: what a search adds to one step's evidence, for these choices of the Alpha."""
    # The first night is played for variety, and what follows a placing is not drawn yet.
    if thought.forced or thought.positions.opening[0] or thought.positions.step[0] == Step.PLACE:
        return np.zeros((len(made), 36), np.float32)
    rows = np.union1d(thought.favourites(CANDIDATES), made)
    focus = thought.played[rows] ** 0.25 * thought.beliefs.pairs
    worth = look_ahead(thought, rows, focus, _EFFORT, np.random.default_rng(0))
    deep = thought.searcher(thought.gains_over_usual(rows, worth), _TEMPERATURE)
    return thought.evidence(deep, made, _SLIPS) - thought.evidence(thought.searched, made)
