"""Each side's chances through a game, and a remark on each of a player's decisions."""

from collections.abc import Collection
from dataclasses import replace
from itertools import pairwise

from engine import Action, Game, Seat, Verb
from engine.ai import Level
from engine.ai.judge import alpha_chances
from engine.coach.hints import explained
from engine.coach.reasons.decision import Decision
from engine.coach.results import Remark, Review
from engine.coach.tells import tells
from engine.coach.weighing import better_move, rate

# About ten times the length of an ordinary game.
MOST_POSITIONS = 600


def review(
    game: Game, seats: Collection[Seat] = tuple(Seat), reader: Level | None = None
) -> Review:
    """Chart a game, finished or not, and weigh these seats' choices, up to `MOST_POSITIONS`.

    `reader` is the level that played the Investigator, if an AI did.
    """
    history = game.public.history()[:MOST_POSITIONS]
    remarks = [
        _remark(Decision(replace(game, public=before)), after.action)
        for before, after in pairwise(history)
        if before.table.to_move in seats and after.action and after.action.verb is not Verb.RESIGN
    ]
    chances = tuple(alpha_chances(replace(game, public=each)) for each in history)
    told = tells(history, game.wolves, reader) if reader else ()
    return Review(chances, tuple(filter(None, remarks)), told)


def _remark(decision: Decision, played: Action) -> Remark | None:
    """None where there was no choice."""
    if len(decision.legal) == 1:
        return None
    ratings = rate(decision, played)
    advised = better_move(decision, played, ratings) or played
    hint = explained(decision, advised, ratings[advised])
    number = decision.public.number + 1
    return Remark(number, decision.seat, played, ratings[played], ratings[advised], hint)
