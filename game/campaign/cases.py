"""The cases in `assets/cases`. `docs/campaign.md` gives the format."""

import tomllib
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache, cached_property
from random import Random

import msgspec

from assets import FOLDER
from engine import Card, Deck, Game, Phrase, Seat
from engine.ai import Level
from engine.formats.deckfile import face_words, read_face, shipped_deck
from engine.rules.deck import HouseRules
from game.campaign.feats import Feat
from game.session.session import Player, Session


@dataclass(frozen=True)
class Text:
    """A case's own words, in each language."""

    en: str
    zh: str

    @property
    def phrase(self) -> Phrase:
        return Phrase("plain", text=vars(self))

    @property
    def unstressed(self) -> Phrase:
        """For a place that cannot colour the words between asterisks."""
        return Text(self.en.replace("*", ""), self.zh.replace("*", "")).phrase


@dataclass(frozen=True)
class Cards:
    """One of our decks, and what a case changes in it, in the words of a deck file."""

    base: str = "classic"
    reach: str = ""
    """For all nine."""
    abilities: Mapping[Card, str] = field(default_factory=dict)
    rules: HouseRules = field(default_factory=HouseRules)

    def deck(self) -> Deck:
        faces = []
        for card in Card:
            words = face_words(card, shipped_deck(self.base)[card])
            ability = self.abilities.get(card, words["ability"])
            faces.append(read_face(card, words["colour"], self.reach or words["reach"], ability))
        return Deck(tuple(faces), self.rules)


@dataclass(frozen=True, eq=False)
class Case:
    """One game of the campaign."""

    id: str
    """Its file's name, which saves and progress hold."""
    seat: Seat
    """The player's."""
    opponent: Level
    place: tuple[int, int]
    """Where it lies in the map's picture."""
    title: Text
    story: Text
    differs: Text
    """All that is not as in Classic."""
    idea: Text
    ending: Text
    """What is told after a win."""
    cards: Cards
    limits: Mapping[str, int]

    @cached_property
    def deck(self) -> Deck:
        return self.cards.deck()

    @property
    def feats(self) -> list[Feat]:
        return [Feat(measure, limit) for measure, limit in self.limits.items()]

    @property
    def number(self) -> int:
        """Its place on its seat's road, from 1."""
        return road(self.seat).index(self) + 1

    def deal(self, random: Random) -> Session:
        """A fresh game of it, which is never rated."""
        players = {self.seat: Player(), self.seat.opponent: Player(level=self.opponent)}
        return Session(Game.shuffled(random, self.deck), players, case=self.id)


@cache
def load_cases() -> dict[str, Case]:
    """Every case by its id, in the order of their files' names."""
    cases = {}
    for path in sorted((FOLDER / "cases").glob("*.toml")):
        fields = tomllib.loads(path.read_text(encoding="utf-8"))
        fields |= {"id": path.stem, "limits": fields.pop("feats")}
        cases[path.stem] = msgspec.convert(fields, Case)
    return cases


def road(seat: Seat) -> list[Case]:
    """A seat's cases, from the first to the last."""
    return [case for case in load_cases().values() if case.seat is seat]


def case_of(session: Session) -> Case | None:
    """The case that a game is an attempt at, if any."""
    return load_cases().get(session.case) if session.case else None
