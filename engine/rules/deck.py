"""What is printed on the nine cards: colours, reaches and abilities."""

from dataclasses import dataclass, replace
from functools import cache, cached_property
from typing import TypeVar

from engine.pieces import Card, Colour
from engine.rules.abilities import READINGS
from engine.rules.abilities.ability import Ability
from engine.rules.abilities.deeds import TakeBadge, TakePipe
from engine.rules.grid import NAMED_REACHES, Reach
from engine.words import Names

_POSITION = {card: position for position, card in enumerate(Card)}
_Deed = TypeVar("_Deed")


@dataclass(frozen=True)
class Face:
    """What a deck says of one card."""

    colours: frozenset[Colour]
    reach: Reach
    reading: str = ""
    """Which reading of its ability; empty for the card's first."""
    name: str = ""
    """The name shown on it; empty for its own."""


@dataclass(frozen=True)
class Deck:
    """Nine faces, in the order of `Card`. `deck[card]` is that card's.

    Raises `ValueError` for a reading that its card does not have.
    """

    faces: tuple[Face, ...]

    def __post_init__(self) -> None:
        faces = (_checked(card, face) for card, face in zip(Card, self.faces, strict=True))
        object.__setattr__(self, "faces", tuple(faces))

    def __getitem__(self, card: Card) -> Face:
        return self.faces[_POSITION[card]]

    @cached_property
    def abilities(self) -> dict[Card, Ability]:
        """What each card does in this deck."""
        return {card: READINGS[card][self[card].reading or first_reading(card)] for card in Card}

    @cached_property
    def names(self) -> Names:
        """The names that it shows in place of the cards' own."""
        return tuple((card, self[card].name) for card in Card if self[card].name)

    @cached_property
    def pipe(self) -> tuple[Card, TakePipe]:
        """The card that gives the Pipe, and what the Pipe does."""
        return self._doing(TakePipe)

    @cached_property
    def badge(self) -> tuple[Card, TakeBadge]:
        """The card that gives the Badge, and what the Badge does."""
        return self._doing(TakeBadge)

    def _doing(self, deed: type[_Deed]) -> tuple[Card, _Deed]:
        return next((a.card, a.does) for a in self.abilities.values() if isinstance(a.does, deed))

    def changed(self, card: Card, face: Face) -> "Deck":
        """The same deck with one other face."""
        return Deck(tuple(face if each is card else self[each] for each in Card))


def first_reading(card: Card) -> str:
    return next(iter(READINGS[card]))


def _checked(card: Card, face: Face) -> Face:
    if face.reading and face.reading not in READINGS[card]:
        raise ValueError(f"the {card} has no reading called {face.reading!r}")
    # Decks that play alike must compare equal.
    return replace(face, reading="") if face.reading == first_reading(card) else face


@cache
def standard_deck() -> Deck:
    """The classic deck: our reconstruction of the printed cards."""
    colours = [frozenset({Colour.BLUE})] * 4 + [frozenset({Colour.GREEN})] * 4 + [frozenset(Colour)]
    reaches = ("far", "slant", "ring", "lines", "ring", "lines", "slant", "far", "star")
    return Deck(tuple(map(Face, colours, map(NAMED_REACHES.__getitem__, reaches))))
