"""What every level does about an opponent who only stalls."""

import numpy as np

from engine import PublicGame
from engine.ai import settings
from engine.ai.batch.masks import Flags, Floats, Ints
from engine.ai.batch.positions import Kind

# A vote cannot be dodged, and nor can the Pipe or a second omen. A plain Move can.
_BIASES = {Kind.TARGET: 1, Kind.TAKE_PIPE: 1, Kind.COPY: 0.7, Kind.MOVE: -0.5}


def drags_on(game: PublicGame) -> bool:
    """Whether the game has run so long that even a careless player would go over the clues."""
    return game.table.turn > settings.LONG_GAME_TURNS


def kind_biases(game: PublicGame) -> Floats:
    """For each kind of choice, from -1 to 1, how much to favour it. Zero while villagers die."""
    since = game
    while since.previous and _deaths(since.previous) == _deaths(game):
        since = since.previous
    quiet, has_pipe = game.table.turn - since.table.turn, game.table.pipe is game.table.to_move
    result: Floats = kind_biases_after(np.array([quiet]), np.array([has_pipe]))[0]
    return result


def kind_biases_after(quiet_turns: Ints, has_pipe: Flags) -> Floats:
    """The same for many positions, given the turns since the last death: `[position, kind]`."""
    result = np.zeros((len(quiet_turns), len(Kind)), np.float32)
    result[:, list(_BIASES)] = list(_BIASES.values())
    result[has_pipe, Kind.TAKE_PIPE] = 0
    result *= ((quiet_turns[:, None] - settings.QUIET_TURNS) / settings.TURNS_TO_FULL_BIAS).clip(
        0, 1
    )
    return result


def odds_factor(bias: Floats) -> Floats:
    """The factor by which a bias multiplies a choice's probability."""
    return np.exp(settings.BIAS_LOGIT * bias)


def _deaths(game: PublicGame) -> int:
    return len(game.table.graves) + len(game.table.ghosts)
