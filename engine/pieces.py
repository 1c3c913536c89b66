"""The names of things: cards, seats and colours."""

from __future__ import annotations

from enum import StrEnum
from itertools import combinations


class Card(StrEnum):
    """The nine villagers, in the order of the rules."""

    SEER = "seer"
    MEDIUM = "medium"
    CULTIST = "cultist"
    PIPER = "piper"
    GUARD = "guard"
    HUNTER = "hunter"
    BARTENDER = "bartender"
    GIRL = "girl"
    CHIEF = "chief"


class Seat(StrEnum):
    """The two players."""

    ALPHA = "alpha"
    INVESTIGATOR = "investigator"

    @property
    def opponent(self) -> Seat:
        """The other seat."""
        return Seat.INVESTIGATOR if self is Seat.ALPHA else Seat.ALPHA


class Colour(StrEnum):
    """A card has one of these, or both."""

    BLUE = "blue"
    GREEN = "green"


Pair = tuple[Card, Card]
"""Two cards in alphabetical order."""

PAIRS: tuple[Pair, ...] = tuple(combinations(sorted(Card), 2))


def pair(one: Card, other: Card) -> Pair:
    """Put two cards in the order in which they are written.

    >>> " ".join(pair(Card.SEER, Card.GUARD))
    'guard seer'
    """
    return (one, other) if one < other else (other, one)
