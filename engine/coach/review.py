"""Each side's chances through a game, and a remark on each of a player's decisions."""

from collections.abc import Collection
from dataclasses import replace
from itertools import pairwise

from engine import Action, Game, Seat, Verb
from engine.ai.judge import alpha_chances
from engine.coach.reasons import compare
from engine.coach.reasons.decision import Decision
from engine.coach.results import Remark, Review
from engine.coach.weighing import better_move, rate

# About ten times the length of an ordinary game.
MOST_POSITIONS = 600


def review(game: Game, seats: Collection[Seat] = tuple(Seat)) -> Review:
    """Chart a game, finished or not, and weigh every choice that these seats made."""
    history = game.public.history()[:MOST_POSITIONS]
    remarks = [
        _remark(Decision(replace(game, public=before)), after.action)
        for before, after in pairwise(history)
        if before.table.to_move in seats and after.action and after.action.verb is not Verb.RESIGN
    ]
    return Review(chart(game), tuple(filter(None, remarks)))


def chart(game: Game) -> tuple[float, ...]:
    """The Alpha's chance of winning at the start, and after each action."""
    history = game.public.history()
    chances = [alpha_chances(replace(game, public=each)) for each in history[:MOST_POSITIONS]]
    # A belief needs every earlier one, so the rest of an endless game is left as a level line.
    chances += [chances[-1]] * (len(history) - len(chances))
    if game.outcome:
        chances[-1] = alpha_chances(game)
    return tuple(chances)


def _remark(decision: Decision, played: Action) -> Remark | None:
    """None where there was no choice."""
    if len(decision.candidates) == 1:
        return None
    ratings = rate(decision, played)
    better = better_move(decision, played, ratings)
    hint = compare(decision, better, played) if better else compare(decision, played)
    chance = ratings[played]
    best = max(ratings[hint.action], chance)
    return Remark(decision.public.number + 1, decision.seat, played, chance, best, hint)
