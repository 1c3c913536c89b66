"""The colours and reaches printed on the nine cards."""

from dataclasses import dataclass

from engine.pieces import Card, Colour
from engine.rules.grid import Reach

_POSITION = {card: position for position, card in enumerate(Card)}


@dataclass(frozen=True)
class Face:
    """What a deck says of one card."""

    colours: frozenset[Colour]
    reach: Reach


@dataclass(frozen=True)
class Deck:
    """Nine faces, in the order of `Card`. `deck[card]` is that card's."""

    faces: tuple[Face, ...]

    def __getitem__(self, card: Card) -> Face:
        return self.faces[_POSITION[card]]
