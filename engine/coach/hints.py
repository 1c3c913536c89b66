"""The AI's suggestion for the player to move."""

from dataclasses import replace

from engine import Game, PublicGame
from engine.ai import Level
from engine.ai.opponent import choose
from engine.coach.reasons import compare
from engine.coach.reasons.decision import Decision
from engine.coach.results import Hint
from engine.coach.weighing import EQUAL, better_move, rate


def hint(game: PublicGame | Game, seed: int) -> Hint:
    """A strong move, from only what the mover may know, set against the natural alternative.

    Raises `Problem` if the game is over, or if the Alpha is to move and the wolves are not given.
    """
    move, decision = choose(game, Level.EXPERT, seed), Decision(game)
    if len(decision.candidates) == 1:
        return compare(decision, move)
    # The expert mixes its play, and now and then draws a move that the review would fault.
    ratings = rate(decision, move)
    found = compare(decision, better_move(decision, move, ratings) or move)
    if found.judgement and found.action not in decision.winning:
        return _reconsidered(decision, found, ratings[found.action])
    return found


def _reconsidered(decision: Decision, found: Hint, chance: float) -> Hint:
    """The alternative, if it is as good and has a reason. Or else how much worse it is rated."""
    if (other := found.alternative) is None:
        return found
    ratings = rate(decision, other)
    if chance - ratings[other] > EQUAL:
        return replace(found, chances=(chance, ratings[other]))
    plain = compare(decision, other)
    return found if plain.judgement or better_move(decision, other, ratings) else plain
