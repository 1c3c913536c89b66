"""What every level does about an opponent who only stalls."""

import numpy as np

from engine import PublicGame
from engine.ai.batch.masks import Flags, Floats, Ints
from engine.ai.batch.positions import Kind

_QUIET_TURNS = 6
_TURNS_TO_FULL_URGE = 6
# Twice the length of a usual game.
_LONG_GAME_TURNS = 20
# A vote cannot be dodged, and nor can the Pipe or a second omen. A plain Move can.
_URGES = {Kind.TARGET: 1, Kind.TAKE_PIPE: 1, Kind.COPY: 0.7, Kind.MOVE: -0.5}
# At full urge, the net makes a choice e to this power times as often.
_URGE_POWER = 5


def drags_on(game: PublicGame) -> bool:
    """Whether the game has run so long that even a careless player would go over the clues."""
    return game.table.turn > _LONG_GAME_TURNS


def urges(game: PublicGame) -> Floats:
    """For each kind of choice, from -1 to 1, how much to favour it. Zero while villagers die."""
    since = game
    while since.previous and _toll(since.previous) == _toll(game):
        since = since.previous
    quiet, has_pipe = game.table.turn - since.table.turn, game.table.pipe is game.table.to_move
    result: Floats = urges_after(np.array([quiet]), np.array([has_pipe]))[0]
    return result


def urges_after(quiet_turns: Ints, has_pipe: Flags) -> Floats:
    """The same for many positions, given the turns since the last death: `[position, kind]`."""
    result = np.zeros((len(quiet_turns), len(Kind)), np.float32)
    result[:, list(_URGES)] = list(_URGES.values())
    result[has_pipe, Kind.TAKE_PIPE] = 0
    result *= ((quiet_turns[:, None] - _QUIET_TURNS) / _TURNS_TO_FULL_URGE).clip(0, 1)
    return result


def tilt(urge: Floats) -> Floats:
    """How many times as often the net makes a choice with this urge."""
    return np.exp(_URGE_POWER * urge)


def _toll(game: PublicGame) -> int:
    return len(game.table.graves) + len(game.table.ghosts)
