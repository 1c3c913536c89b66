"""Estimates of who is winning and of which action is best, for hints and the review."""

from dataclasses import replace
from functools import cached_property

import numpy as np

from engine import Action, Game, Illegal, Pair, PublicGame, Seat
from engine.ai import settings
from engine.ai.batch import bridge
from engine.ai.batch.masks import ALPHA, INVESTIGATOR, Floats, unpack
from engine.ai.batch.positions import Positions
from engine.ai.evaluation import Evaluation
from engine.ai.opponent import own_column
from engine.ai.renaming import Renaming
from engine.ai.search.rollouts import rollout_values
from engine.ai.tracker import evaluate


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
    return _Impartial(evaluation.nets, evaluation.decks, evaluation.positions, evaluation.belief)


def alpha_chances(game: PublicGame | Game) -> float:
    """The Alpha's chance to win: with a `Game`'s wolves, or over the Investigator's belief.

    Beliefs are remembered, so asking about each position of a game costs one pass in all.
    """
    if game.outcome:
        return float(game.outcome.winner is Seat.ALPHA)
    game = Renaming(game).game
    evaluation = _judged(game)
    by_pair = evaluation.values[ALPHA, 0]
    if isinstance(game, Game):
        return float(by_pair[bridge.PAIR_NUMBER[game.wolves]])
    return float(by_pair @ evaluation.belief[0])


def beliefs(game: PublicGame) -> dict[Pair, float]:
    """How likely hard and expert find each suspect pair, in a game still on."""
    renaming = Renaming(game)
    (belief,) = evaluate(renaming.game.public).belief
    return {pair: float(belief[bridge.PAIR_NUMBER[renaming.pair(pair)]]) for pair in game.suspects}


def rate_actions(game: PublicGame | Game, *also: Action) -> dict[Action, float]:
    """The mover's chance to win after each of the most promising actions and `also`, best first.

    It uses only what the mover may know. Differences of a point or two are noise. Raises `Problem`
    if the game is over, an action is illegal, or the Alpha is to move and no wolves are given.
    """
    own_column(game)
    if reason := next(filter(None, map(game.objection, also)), None):
        raise Illegal(reason.key, **reason.details)
    renaming = Renaming(game)
    ratings = _ratings(renaming.game, [renaming.action(action) for action in also])
    return {renaming.restored(action): chance for action, chance in ratings.items()}


def _ratings(game: PublicGame | Game, also: list[Action]) -> dict[Action, float]:
    evaluation, column = _judged(game), own_column(game)
    chances = evaluation.strategy[:, column]
    likeliest = evaluation.policy.likeliest(chances, settings.JUDGE_CANDIDATES).tolist()
    actions = [
        evaluation.action(lambda vote: int(vote.strategy.argmax()), row) for row in likeliest
    ]
    actions = list(dict.fromkeys([*actions, *(action for action in also if not action.seat)]))

    belief = evaluation.belief[0]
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
    belief = np.vstack([start.belief for start in starts])
    together = replace(evaluation, positions=positions, belief=belief)
    focus = np.tile(known, (len(actions), 1))
    rows = together.policy.starts + lasts
    random = np.random.default_rng(0)
    chances = rollout_values(together, rows, focus, settings.JUDGE_ROLLOUTS, random) @ known
    return chances if evaluation.seat == ALPHA else 1 - chances
