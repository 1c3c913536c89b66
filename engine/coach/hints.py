"""The AI's suggestion for the player to move."""

from engine import Game, PublicGame
from engine.ai.opponent import advise
from engine.coach.reasons import compare
from engine.coach.reasons.decision import Decision
from engine.coach.results import Hint
from engine.coach.weighing import better_move, rate


def hint(game: PublicGame | Game, seed: int) -> Hint:
    """The expert's move, from only what the mover may know, set against the natural move.

    Raises `Problem` if the game is over, or if the Alpha is to move and the wolves are not given.
    """
    move, decision = advise(game, seed), Decision(game)
    # The expert mixes its play, and now and then draws a move that the review would fault.
    if len(decision.candidates) > 1:
        move = better_move(decision, move, rate(decision, move)) or move
    return compare(decision, move)
