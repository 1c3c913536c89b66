"""An attack on a level: a search that knows its weights, its belief and its strategy.

It always plays the choice that looks best, since against a fixed opponent varying gains nothing.
Like a player, it is not told the target's seed, and must infer the wolves from the moves. It takes
expert for hard: a search of expert's searches would take hours a move.
"""

from functools import lru_cache

import numpy as np

from engine import Action, Game, PublicGame, Seat
from engine.ai.batch import bridge
from engine.ai.batch.masks import ALPHA, Floats
from engine.ai.net.belief import posterior
from engine.ai.opponent import own_column
from engine.ai.renaming import Renaming
from engine.ai.search.expert import forced_wins
from engine.ai.search.onestep import OneStepSearch
from engine.ai.search.rollouts import rollout_values
from engine.ai.settings import SearchBudget
from engine.ai.tracker import evaluate

# The candidates get one step of search, and the finalists, within a margin of the best, the rest.
_BUDGETS = SearchBudget(width=1, depth=0), SearchBudget(width=60, depth=7)
_CANDIDATES, _FINALISTS, _MARGIN = 16, 6, 0.1
# The share of broad play that it allows for in the Alpha, whose search may be expert's.
_BROAD_SHARE = 0.03


def attacker(game: Game, seed: int) -> Action:
    renaming = Renaming(game)
    public, column = renaming.game.public, own_column(renaming.game)
    if game.table.to_move is Seat.ALPHA:
        wolves = np.eye(36, dtype=np.float32)[[column]]
    else:
        wolves = informed_belief(public)
    random = np.random.default_rng([seed, public.number])
    action = evaluate(public).action(lambda now: _best(now, column, wolves[0], random))
    return renaming.restored(action)


@lru_cache(maxsize=256)
def informed_belief(game: PublicGame) -> Floats:
    """`[1, pair]`: the posterior of one who knows that the Alpha is hard."""
    before, action = game.previous, game.action
    if not (before and action):
        return evaluate(game).belief
    belief, likelihood = informed_belief(before), np.ones(36, np.float32)
    if before.table.to_move is Seat.ALPHA:
        evaluation = evaluate(before)
        row = evaluation.row_of(bridge.to_choices(action, game.table.deck)[0])
        likelihood = evaluation.policy.broadened(evaluation.strategy, _BROAD_SHARE)[row]
    return posterior(belief, likelihood, np.array([bridge.pair_mask(game.suspects)]))


def _best(now: OneStepSearch, column: int, wolves: Floats, random: np.random.Generator) -> int:
    prior = now.policy.chances[:, column]
    rows = now.policy.likeliest(prior, _CANDIDATES)
    if len(rows) > 1 and (wins := forced_wins(now)[:, column]).any():
        return int((wins * (prior + 1e-9)).argmax())
    for budget in _BUDGETS:
        if len(rows) > 1:
            focus = np.tile(wolves, (len(rows), 1))
            values = rollout_values(now, rows, focus, budget, random, knows_opponent=True) @ wolves
            # The search is noisy, so the policy settles what it cannot tell apart.
            scores = (values if now.seat == ALPHA else -values) + 0.002 * np.log(prior[rows])
            best = np.argsort(-scores, kind="stable")[:_FINALISTS]
            rows = rows[best[scores[best] > scores.max() - _MARGIN]]
    return int(rows[0])
