"""An animation, and the clip in which it is shown. Times are in milliseconds."""

from collections.abc import Callable
from typing import NamedTuple

from engine import Phrase, PublicGame
from game.sound import SoundEffect
from game.table.board.board import Board


class Animation(NamedTuple):
    """`pose` gets the table as it will be afterwards, and the time."""

    length: float
    pose: Callable[[Board, float], None]
    sounds: tuple[tuple[float, SoundEffect], ...] = ()
    """Each with its time, the earliest first."""
    still: float | None = None
    """The moment that stands for all of it when motion is reduced. None if it only fades."""
    gloom: float = 0.0
    """How far the lights go down on the cards that are not raised."""


class Clip(NamedTuple):
    """An animation, the position that it leads to, and its caption."""

    animation: Animation
    position: PublicGame
    caption: Phrase
    known: PublicGame
    """The position whose clues have been dealt."""
