"""Finished games: the player's against the AI, and those between named people at one screen."""

from __future__ import annotations

import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import date, datetime
from typing import Annotated, NamedTuple

import msgspec

from engine import Deck, Seat
from engine.ai import Level
from engine.ai.ratings import MEASURED, par
from engine.formats.deckfile import shipped_deck
from game.session.session import Player, Session
from game.storage.formats import Format


class Tally(NamedTuple):
    won: int
    played: int


@dataclass(frozen=True)
class Result:
    """One finished solo game, from the person's side. Version 1 has only the first four fields."""

    seat: Seat
    level: Level
    won: bool
    assisted: bool
    """Played with hints, or as practice."""
    day: date | None = None
    deck: str | None = "classic"
    """None for a deck of the player's, on which the levels have not been measured."""
    par: Annotated[int, msgspec.Meta(ge=-5000, le=5000)] | None = None
    """The rating that made it an even game. It is kept, so that a new AI changes no old rating."""


@dataclass(frozen=True)
class Meeting:
    """One finished game between two named people."""

    alpha: str
    investigator: str
    winner: Seat
    at: Annotated[datetime, msgspec.Meta(tz=True)]

    def name(self, seat: Seat) -> str:
        return self.alpha if seat is Seat.ALPHA else self.investigator

    @property
    def people(self) -> frozenset[str]:
        """The same for all of two people's games, whoever sat where."""
        return frozenset(map(person, (self.alpha, self.investigator)))


@dataclass(frozen=True)
class Statistics:
    """Games by their ids, so that none is counted twice. The newest result is first."""

    results: Mapping[str, Result] = field(default_factory=dict)
    meetings: Mapping[str, Meeting] = field(default_factory=dict)

    def __contains__(self, game_id: str) -> bool:
        return game_id in self.results or game_id in self.meetings

    def tally(self, seat: Seat, level: Level, *, assisted: bool = False) -> Tally:
        """The games in one seat against one level: the unaided ones, or the others."""
        wins = [
            each.won
            for each in self.results.values()
            if (each.seat, each.level, each.assisted) == (seat, level, assisted)
        ]
        return Tally(sum(wins), len(wins))

    def counting(self, games: Mapping[str, Result | Meeting]) -> Statistics:
        """With more games. A game's first result stands."""
        new = {game_id: game for game_id, game in games.items() if game_id not in self}
        results = {game_id: game for game_id, game in new.items() if isinstance(game, Result)}
        meetings = {game_id: game for game_id, game in new.items() if isinstance(game, Meeting)}
        return replace(
            self, results={**results, **self.results}, meetings={**meetings, **self.meetings}
        )


def to_count(session: Session, now: datetime) -> Result | Meeting | None:
    """What a game adds to the statistics, if anything."""
    if not (outcome := session.game.outcome):
        return None
    if session.hot_seat and not session.practice:
        return meeting(session.players, outcome.winner, now)
    for seat in session.people:
        if level := session.players[seat.opponent].level:
            deck = _measured_name(session.game.table.deck)
            even = par(MEASURED[deck], seat, level) if deck else None
            assisted = session.hinted or session.practice
            return Result(seat, level, outcome.winner is seat, assisted, now.date(), deck, even)
    return None


def meeting(players: Mapping[Seat, Player], winner: Seat, at: datetime) -> Meeting | None:
    """None unless both players are people, and their names tell them apart."""
    game = Meeting(players[Seat.ALPHA].name, players[Seat.INVESTIGATOR].name, winner, at)
    against_ai = any(player.level for player in players.values())
    return None if against_ai or len(game.people - {""}) < len(Seat) else game


def person(name: str) -> str:
    """What every way of typing one name has in common.

    >>> person(" ＡＮＮ  Lee") == person("Ann Lee"), person("小　明") == person("小明")
    (True, True)
    """
    signs = unicodedata.normalize("NFKC", name).casefold()
    return "".join(sign for sign in signs if sign.isprintable() and not sign.isspace())


def _measured_name(deck: Deck) -> str | None:
    return next((name for name in MEASURED if shipped_deck(name) == deck), None)


STATISTICS = Format("statistics", 2, Statistics, max_bytes=8 * 1024 * 1024)
