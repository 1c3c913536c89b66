"""What an ability can choose, and the conditions on the cards that it names."""

from dataclasses import dataclass
from enum import Enum, auto


class Group(Enum):
    """A set of cards, as seen from the card whose ability it is."""

    LIVING = auto()
    OMEN_BEARERS = auto()
    SHIELDED = auto()
    OMEN_COLOUR = auto()
    """Those that share a colour with a bearer of an omen."""
    IN_REACH = auto()
    NEAR = auto()
    """The card itself, and those adjacent to it."""
    ITSELF = auto()


@dataclass(frozen=True)
class Condition:
    """A card must be inside a group, or outside it. `refusal` is the key of the reason."""

    group: Group
    inside: bool
    refusal: str


LIVING = Condition(Group.LIVING, True, "illegal.dead")
DEAD = Condition(Group.LIVING, False, "illegal.alive")
BEARS_OMEN = Condition(Group.OMEN_BEARERS, True, "illegal.no_omen")
BEARS_NO_OMEN = Condition(Group.OMEN_BEARERS, False, "illegal.has_omen")
UNSHIELDED = Condition(Group.SHIELDED, False, "illegal.shielded")
OMEN_COLOUR = Condition(Group.OMEN_COLOUR, True, "illegal.other_colour")
IN_REACH = Condition(Group.IN_REACH, True, "illegal.far")
NEAR = Condition(Group.NEAR, True, "illegal.not_near")
ITSELF = Condition(Group.ITSELF, True, "illegal.not_itself")

EXPOSED = (LIVING, BEARS_OMEN, UNSHIELDED)
"""What the night's victim must be."""


@dataclass(frozen=True)
class OneCard:
    """One card that meets every condition."""

    conditions: tuple[Condition, ...]


@dataclass(frozen=True)
class Swap:
    """Two cards, one of them living. Both must meet `each`, and one of them `either`."""

    adjacent: bool
    each: tuple[Condition, ...] = ()
    either: Condition | None = None


MOVE = Swap(adjacent=True)


@dataclass(frozen=True)
class AnyLine:
    """A row or a column."""


Target = OneCard | Swap | AnyLine | None
