"""What an ability can choose, and the conditions on the cards that it names."""

from dataclasses import dataclass
from enum import Enum, auto

from engine.rules.grid import Line


class Group(Enum):
    """A set of cards, as seen from the card whose ability it is."""

    LIVING = auto()
    OMEN_BEARERS = auto()
    SHIELDED = auto()
    OMEN_COLOUR = auto()
    """Those that share a colour with a bearer of an omen."""
    IN_REACH = auto()
    ADJACENT = auto()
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
ADJACENT = Condition(Group.ADJACENT, True, "illegal.not_adjacent")
NEAR = Condition(Group.NEAR, True, "illegal.not_near")
ITSELF = Condition(Group.ITSELF, True, "illegal.not_itself")
ANOTHER = Condition(Group.ITSELF, False, "illegal.itself")

EXPOSED = (LIVING, BEARS_OMEN, UNSHIELDED)
"""What the night's victim must be."""


@dataclass(frozen=True)
class OneCard:
    """One card that meets every condition."""

    conditions: tuple[Condition, ...]


@dataclass(frozen=True)
class Swap:
    """Two cards, one of them living. Both must meet `each`."""

    adjacent: bool
    each: tuple[Condition, ...] = ()
    with_user: bool = False
    """One of the two is the card used, and only the other must meet `each`."""


MOVE = Swap(adjacent=True)


@dataclass(frozen=True)
class AnyLine:
    """One of these rows and columns."""

    lines: tuple[Line, ...]


Target = OneCard | Swap | AnyLine | None
