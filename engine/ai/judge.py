"""Estimates of who is winning and of which action is best, for hints and the review."""

from dataclasses import replace
from functools import cached_property

import numpy as np

from engine import Action, Game, Illegal, Pair, PublicGame, Seat
from engine.ai.batch import bridge
from engine.ai.batch.masks import ALPHA, INVESTIGATOR, Floats, unpack
from engine.ai.batch.positions import Positions
from engine.ai.evaluation import Evaluation
from engine.ai.levels import Level
from engine.ai.net.belief import Beliefs
from engine.ai.opponent import own_column
from engine.ai.search.lookahead import SearchBudget, look_ahead
from engine.ai.tracker import evaluate, shipped_tracker

_CANDIDATES = 6
_BUDGET = SearchBudget(width=120, depth=6)


class _Impartial(Evaluation):
    """Averages the critic's two values, each of which assumes that only its own seat plays well."""

    @cached_property
    def values(self) -> Floats:
        alpha, investigator = super().values[[ALPHA, INVESTIGATOR]]
        lead, running = alpha - investigator, unpack(self.positions.suspects)
        between: Floats = np.stack([running + lead, running - lead]) / 2
        return between


def _judged(game: PublicGame | Game) -> Evaluation:
    evaluation = evaluate(game.public)
    return _Impartial(evaluation.nets, evaluation.decks, evaluation.positions, evaluation.beliefs)


def alpha_chances(game: PublicGame | Game) -> float:
    """The Alpha's chance to win: with a `Game`'s wolves, or over the Investigator's belief.

    Beliefs are remembered, so asking about each position of a game costs one pass in all.
    """
    if game.outcome:
        return float(game.outcome.winner is Seat.ALPHA)
    evaluation = _judged(game)
    by_pair = evaluation.values[ALPHA, 0]
    if isinstance(game, Game):
        return float(by_pair[bridge.PAIR_NUMBER[game.wolves]])
    return float(by_pair @ evaluation.beliefs.pairs[0])


def beliefs(game: PublicGame, level: Level) -> dict[Pair, float]:
    """How likely hard's or expert's Investigator finds each suspect pair, in a game still on."""
    if level is Level.EXPERT:
        chances = shipped_tracker(game.table.deck).in_hindsight(game).posterior[0]
    else:
        chances = evaluate(game).beliefs.pairs[0]
    return {pair: float(chances[bridge.PAIR_NUMBER[pair]]) for pair in game.suspects}


def rate_actions(game: PublicGame | Game, *also: Action) -> dict[Action, float]:
    """The mover's chance to win after each of the most promising actions and `also`, best first.

    It uses only what the mover may know. Differences of a point or two are noise. Raises `Problem`
    if the game is over, an action is illegal, or the Alpha is to move and no wolves are given.
    """
    column = own_column(game)
    if reason := next(filter(None, map(game.objection, also)), None):
        raise Illegal(reason.key, **reason.details)
    evaluation = _judged(game)
    likeliest = evaluation.policy.likeliest(evaluation.strategy[:, column], _CANDIDATES).tolist()
    actions = [
        evaluation.action(lambda vote: int(vote.strategy.argmax()), row) for row in likeliest
    ]
    actions = list(dict.fromkeys([*actions, *(action for action in also if not action.seat)]))

    belief = evaluation.beliefs.pairs[0]
    known = np.eye(36, dtype=np.float32)[column] if evaluation.seat == ALPHA else belief
    ratings = dict(zip(actions, _chances(evaluation, actions, known).tolist(), strict=True))
    ratings |= {each: float(each.seat is not game.table.to_move) for each in also if each.seat}
    return dict(sorted(ratings.items(), key=lambda rating: -rating[1]))


def _chances(evaluation: Evaluation, actions: list[Action], known: Floats) -> Floats:
    """Search all the actions together, each from the position of its last step."""
    starts, lasts = [], []
    for action in actions:
        *firsts, last = bridge.to_choices(action, evaluation.decks.decks[0])
        starts.append(evaluation.then(evaluation.row_of(firsts[0])) if firsts else evaluation)
        lasts.append(starts[-1].row_of(last))
    positions = Positions.join([start.positions for start in starts])
    beliefs = Beliefs.join([start.beliefs for start in starts])
    together = replace(evaluation, positions=positions, beliefs=beliefs)
    focus = np.tile(known, (len(actions), 1))
    rows = together.policy.starts + lasts
    chances = look_ahead(together, rows, focus, _BUDGET, np.random.default_rng(0)) @ known
    return chances if evaluation.seat == ALPHA else 1 - chances
