"""One game as it is played here: the players, their notes, and how far each has watched."""

from __future__ import annotations

import os
from collections.abc import Mapping
from dataclasses import dataclass, field, fields, replace
from enum import StrEnum
from typing import Annotated, Any

import msgspec

from engine import Action, Card, Game, Pair, PublicGame, Seat, Verb
from engine.ai import Level
from game.session.choice import Choice

NAME_LIMIT = 20

Count = Annotated[int, msgspec.Meta(ge=0, le=2**63 - 1)]


@dataclass(frozen=True)
class Player:
    """A person, or an AI if it has a level. A person's name may be empty."""

    name: str = ""
    level: Level | None = None
    wins: int = 0
    """Games won earlier in this match."""


class Mark(StrEnum):
    """The Investigator's private opinion of a card or a pair."""

    # The values are those that saves hold.
    WOLF = "likely"
    MAYBE = "maybe"
    INNOCENT = "doubt"


@dataclass(frozen=True)
class Notes:
    """What the Investigator has jotted down. The Alpha never sees it."""

    cards: Mapping[Card, Mark] = field(default_factory=dict)
    pairs: Mapping[Pair, Mark] = field(default_factory=dict)
    text: str = ""


def _fresh_seed() -> int:
    import secrets  # Slow to import, and not needed for the first frame.

    return secrets.randbits(31)


@dataclass(frozen=True, kw_only=True)
class Particulars:
    """The plain fields of a session, which a save holds as they are."""

    id: str = field(default_factory=lambda: os.urandom(8).hex())
    seed: int = field(default_factory=_fresh_seed)
    """Seeds the AI. It is drawn apart from the deal, so it says nothing of the wolves."""
    deduction: bool = False
    """Whether the notebook opens on its automatic page, whatever the settings say."""
    hinted: bool = False
    practice: bool = False
    briefed: bool = False
    """Whether the Alpha has had the private look at the wolves."""
    watched: Annotated[Mapping[Seat, Count], msgspec.Meta(min_length=len(Seat))] = field(
        default_factory=lambda: dict.fromkeys(Seat, 0)
    )
    """How many actions each seat has seen acted out."""
    settled: Count = 0
    """How many actions can no longer be undone. "End turn" settles them all."""
    open_table: bool = False
    """Whether two people here both watch every move, on a table that never shows the wolves."""
    case: str = ""
    """The id of the campaign's case that it is a game of, if any."""

    def particulars(self) -> dict[str, Any]:
        """These fields, by name."""
        return {each.name: getattr(self, each.name) for each in fields(Particulars)}


@dataclass(frozen=True)
class Session(Particulars):
    """All that a save holds."""

    game: Game | PublicGame
    """Only the public game, where the Alpha is elsewhere and has not yet revealed the wolves."""
    players: Mapping[Seat, Player]
    rated: bool = False
    """Whether it counts toward the person's rating. If so, no help is on offer until it ends."""
    notes: Notes = field(default_factory=Notes)
    held: Action | None = None
    """The turn's last decision, which is played only at "End turn" and so can be undone."""
    choice: Choice | None = field(default=None, repr=False)
    """What has been clicked toward the next decision."""
    elsewhere: Seat | None = None
    """The seat of a person at another computer."""

    def with_level(self, seat: Seat, level: Level) -> Session:
        """The same game, with the AI in a seat at another level."""
        return replace(
            self, players={**self.players, seat: replace(self.players[seat], level=level)}
        )

    @property
    def picks(self) -> tuple[Card, ...]:
        """The target and voters of a vote that is half chosen."""
        return self.choice.picks if self.choice and self.choice.verb is Verb.VOTE else ()

    @property
    def people(self) -> list[Seat]:
        """The seats in which a person sits at this screen."""
        return [seat for seat in Seat if not (self.players[seat].level or seat is self.elsewhere)]

    @property
    def hot_seat(self) -> bool:
        """Whether two people share this screen."""
        return len(self.people) == len(Seat)

    @property
    def solo(self) -> bool:
        """Whether a person plays an AI."""
        return len(self.people) == 1 and not self.elsewhere

    @property
    def wolves(self) -> Pair | None:
        """The wolves, if this computer knows them."""
        return self.game.wolves if isinstance(self.game, Game) else None

    def known_to(self, seat: Seat) -> Game | PublicGame:
        """The game as a seat may know it. Of a draft's pile, that is what was turned up."""
        public, wolves = self.game.public, self.wolves
        return Game(public, wolves, public.turned_up()) if wolves and seat is Seat.ALPHA else public

    @property
    def names(self) -> dict[Seat, str]:
        """The names that people gave."""
        return {seat: player.name for seat, player in self.players.items() if player.name}
