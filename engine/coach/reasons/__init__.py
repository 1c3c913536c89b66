"""A fact in favour of an action, which the engine can prove from what the mover knows.

A network chooses the action, and cannot say why. So a reason is not its motive: it is
the most telling thing that is true of the action.
"""

from engine import Action, Game, Phrase, PublicGame, Seat, Unreadable
from engine.coach.reasons import alpha, either, investigator


def reason(game: PublicGame | Game, action: Action) -> Phrase:
    """For a legal action of the player to move. Neither seat's reasons are given the pile."""
    if game.table.to_move is Seat.INVESTIGATOR:
        own = investigator.reason(game.public, action)
    elif isinstance(game, Game):
        own = alpha.reason(game.public, game.wolves, action)
    else:
        raise Unreadable("record.not_full")
    return own or either.reason(game.table, action)
