"""The whole definition of a game: what is printed on the nine cards, and any house rules."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cache, cached_property

from engine.pieces import Card, Colour
from engine.rules.abilities import Ability, Effect, Unfit
from engine.rules.abilities.ready_made import classic_ability
from engine.rules.abilities.wording import short_line
from engine.rules.grid import NAMED_REACHES, Reach
from engine.words import Names, Phrase, as_typed

RULE_RANGES = {"deaths": range(3, 7), "markers": range(1, 4), "voters": range(-1, 2)}
"""The fields of `HouseRules`, and the values that each may have."""

_POSITION = {card: position for position, card in enumerate(Card)}


@dataclass(frozen=True)
class Face:
    """What a deck says of one card."""

    colours: frozenset[Colour]
    reach: Reach
    ability: Ability
    name: str = ""
    """The name shown on it; empty for the one that goes with its id."""
    short: str = ""
    """Its short line; empty for the one that is built from its ability."""
    picture: str = ""
    """Empty, or a card's id for that portrait, or the file name of a picture of one's own."""

    @property
    def line(self) -> Phrase:
        """The short line that it shows."""
        return (
            Phrase("plain", text=as_typed(self.short)) if self.short else short_line(self.ability)
        )

    @property
    def own_picture(self) -> bool:
        """Whether its picture is a file that only this computer has."""
        return self.picture not in ("", *Card)


@dataclass(frozen=True)
class HouseRules:
    """The numbers of the rules. The defaults are the book's. Raises `Unfit` outside the ranges."""

    deaths: int = 4
    """The non-wolves who must be dead for the Alpha to win."""
    markers: int = 2
    """Rest markers a player."""
    voters: int = 0
    """Added to the number of voters that a vote takes."""

    def __post_init__(self) -> None:
        for rule, allowed in RULE_RANGES.items():
            if getattr(self, rule) not in allowed:
                raise Unfit("unfit.rule", rule=rule, least=allowed[0], most=allowed[-1])

    @property
    def departures(self) -> dict[str, int]:
        """The rules that are not the book's, with their values."""
        return {r: value for r, value in vars(self).items() if value != getattr(HouseRules, r)}


@dataclass(frozen=True)
class Deck:
    """Nine faces, in the order of `Card`, and the rules. `deck[card]` is that card's face."""

    faces: tuple[Face, ...]
    rules: HouseRules = HouseRules()

    def __getitem__(self, card: Card) -> Face:
        return self.faces[_POSITION[card]]

    @cached_property
    def abilities(self) -> dict[Card, Ability]:
        """What each card does in this deck."""
        return {card: self[card].ability for card in Card}

    @cached_property
    def names(self) -> Names:
        """The names that it shows in place of the cards' own."""
        return tuple((card, self[card].name) for card in Card if self[card].name)

    def givers(self, token: Effect) -> list[Card]:
        """The cards whose ability takes a token. With none, that token is not on the table."""
        return [card for card, ability in self.abilities.items() if ability.effect is token]

    def changed(self, card: Card, face: Face) -> Deck:
        """The same deck with one other face."""
        return replace(self, faces=tuple(face if each is card else self[each] for each in Card))

    def shared(self) -> Deck:
        """The deck as a record or a friend gets it: without the pictures of one's own."""
        faces = (replace(face, picture="") if face.own_picture else face for face in self.faces)
        return replace(self, faces=tuple(faces))

    def plain(self) -> Deck:
        """Only what decides the play: no names, short lines or pictures."""
        return replace(self, faces=tuple(Face(f.colours, f.reach, f.ability) for f in self.faces))


@cache
def standard_deck() -> Deck:
    """The classic deck: our reconstruction of the printed cards."""
    colours = [frozenset({Colour.BLUE})] * 4 + [frozenset({Colour.GREEN})] * 4 + [frozenset(Colour)]
    shapes = ("far", "slant", "ring", "lines", "ring", "lines", "slant", "far", "star")
    reaches = [NAMED_REACHES[shape] for shape in shapes]
    return Deck(tuple(map(Face, colours, reaches, map(classic_ability, Card))))
