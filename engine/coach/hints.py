"""The AI's suggestion for the player to move."""

from engine import Game, PublicGame
from engine.ai import Level
from engine.ai.opponent import choose
from engine.coach.reasons import reason
from engine.coach.results import Hint


def hint(game: PublicGame | Game, seed: int) -> Hint:
    """What the expert would do, knowing only what the mover may know, and a fact in its favour.

    Raises `Problem` if the game is over, or if the Alpha is to move and the wolves are not given.
    """
    action = choose(game, Level.EXPERT, seed)
    return Hint(action, reason(game, action))
