"""What an ability can do with what it has chosen."""

from dataclasses import dataclass
from enum import StrEnum, auto

from engine.rules.abilities.targets import Swap


class Topic(StrEnum):
    """Among whom a question looks for a wolf."""

    NEIGHBOURS = auto()
    """Those adjacent to the card named."""
    ATTACKERS = auto()
    """Those whose reach holds the card named."""
    LINE = auto()
    """Those in the row or column named."""


@dataclass(frozen=True)
class Ask:
    """The Alpha answers for the card used or, with `asks_target`, for the card named."""

    topic: Topic
    asks_target: bool = False
    no_bars_vote: bool = False


@dataclass(frozen=True)
class Shoot:
    """Kills the card named. With `dies_too`, the card used dies next."""

    dies_too: bool = False


@dataclass(frozen=True)
class Shield:
    """Shields the card named until the player's next turn."""


@dataclass(frozen=True)
class Revive:
    """Makes the card named a ghost until the player's next turn ends."""


@dataclass(frozen=True)
class SpreadOmen:
    """Shifts the omen to the card named, or copies it there."""


@dataclass(frozen=True)
class SwapAndServe:
    """Swaps the cards named, and then moves a rest marker."""


@dataclass(frozen=True)
class TakePipe:
    """Takes the Pipe, which is spent on `swap`, and perhaps on that turn's action too."""

    swap: Swap
    costs_action: bool = False


@dataclass(frozen=True)
class TakeBadge:
    """Takes the Badge. It vetoes and overrules or, with `quorum`, changes the size of a vote."""

    quorum: bool = False


Deed = Ask | Shoot | Shield | Revive | SpreadOmen | SwapAndServe | TakePipe | TakeBadge
