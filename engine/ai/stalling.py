"""What every level does about an opponent who only stalls."""

import numpy as np

from engine import PublicGame
from engine.ai.batch.masks import Floats
from engine.ai.batch.positions import Kind

_QUIET_TURNS = 6
_TURNS_TO_FULL_URGE = 6
# Twice the length of a usual game.
_LONG_GAME_TURNS = 20
# A vote cannot be dodged, and nor can the Pipe or a second omen. A plain Move can.
_URGES = {Kind.TARGET: 1, Kind.PIPER: 1, Kind.COPY: 0.7, Kind.MOVE: -0.5}


def drags_on(game: PublicGame) -> bool:
    """Whether the game has run so long that even a careless player would go over the clues."""
    return game.table.turn > _LONG_GAME_TURNS


def urges(game: PublicGame) -> Floats:
    """For each kind of choice, from -1 to 1, how much to favour it. Zero while villagers die."""
    since = game
    while since.previous and _toll(since.previous) == _toll(game):
        since = since.previous
    overdue = game.table.turn - since.table.turn - _QUIET_TURNS
    result = np.zeros(len(Kind), np.float32)
    result[list(_URGES)] = list(_URGES.values())
    if game.table.pipe is game.table.to_move:
        result[Kind.PIPER] = 0
    return result * min(max(overdue, 0) / _TURNS_TO_FULL_URGE, 1)


def _toll(game: PublicGame) -> int:
    return len(game.table.graves) + len(game.table.ghosts)
