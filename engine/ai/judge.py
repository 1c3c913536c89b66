"""Estimates of who is winning and of which action is best, for hints and the review."""

import numpy as np

from engine import Action, Game, Illegal, PublicGame, Seat
from engine.ai.batch import bridge
from engine.ai.batch.masks import ALPHA, INVESTIGATOR, Floats
from engine.ai.batch.positions import Kind, Positions
from engine.ai.net.belief import Beliefs
from engine.ai.opponent import own_column
from engine.ai.search.lookahead import Effort, look_ahead
from engine.ai.tracker import Thought, think

_CANDIDATES = 6
_EFFORT = Effort(width=120, depth=6)


def alpha_chances(game: PublicGame | Game) -> float:
    """The Alpha's chance to win: with a `Game`'s wolves, or over the Investigator's belief.

    Beliefs are remembered, so asking about each position of a game costs one pass in all.
    """
    if game.outcome:
        return float(game.outcome.winner is Seat.ALPHA)
    thought = think(game.public)
    # Each seat's value supposes that it plays well and the other may not; the truth lies between.
    by_pair = (thought.values[ALPHA, 0] + 1 - thought.values[INVESTIGATOR, 0]) / 2
    if isinstance(game, Game):
        return float(by_pair[bridge.PAIR_NUMBER[game.wolves]])
    return float(by_pair @ thought.beliefs.pairs[0])


def rate_actions(game: PublicGame | Game, also: Action | None = None) -> dict[Action, float]:
    """The mover's chance to win after each of the most promising actions and `also`, best first.

    It uses only what the mover may know. Differences of a point or two are noise. Raises `Problem`
    if the game is over, `also` is illegal, or the Alpha is to move and the wolves are not given.
    """
    column = own_column(game)
    if also and (reason := game.objection(also)):
        raise Illegal(reason.key, **reason.details)
    thought = think(game.public)
    policy, choices = thought.policy.chances[:, column], bridge.listed(thought.choices)
    likeliest = np.argsort(-policy, kind="stable")[:_CANDIDATES].tolist()
    actions = [_completed(thought, row, choices[row]) for row in likeliest if policy[row] > 0]
    if also and not also.seat and also not in actions:
        actions.append(also)

    belief = thought.beliefs.pairs[0]
    known = np.eye(36, dtype=np.float32)[column] if thought.seat == ALPHA else belief
    ratings = dict(zip(actions, _chances(thought, actions, known).tolist(), strict=True))
    if also and also.seat:
        ratings[also] = float(also.seat is not game.table.to_move)
    return dict(sorted(ratings.items(), key=lambda rating: -rating[1]))


def _completed(thought: Thought, row: int, choice: bridge.Choice) -> Action:
    """The action that starts with a choice: a vote gets its likeliest voters."""
    if choice[0] != Kind.TARGET:
        return bridge.to_action([choice])
    voting = thought.then(row)
    return bridge.to_action([choice, bridge.listed(voting.choices)[voting.policy.chances.argmax()]])


def _chances(thought: Thought, actions: list[Action], known: Floats) -> Floats:
    """Search all the actions together, each from the position of its last step."""
    starts, lasts = [], []
    for action in actions:
        *firsts, last = bridge.to_choices(action, thought.decks.decks[0])
        starts.append(thought.then(thought.row_of(firsts[0])) if firsts else thought)
        lasts.append(starts[-1].row_of(last))
    positions = Positions.join([start.positions for start in starts])
    beliefs = Beliefs.join([start.beliefs for start in starts])
    together = Thought(thought.nets, thought.decks, positions, beliefs)
    focus = np.tile(known, (len(actions), 1))
    rows = together.policy.starts + lasts
    return look_ahead(together, rows, focus, _EFFORT, np.random.default_rng(0)) @ known
