"""Finished games: the player's against the AI, and those between named people at one screen."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import date, datetime
from typing import Annotated, NamedTuple

import msgspec

from engine import Deck, Seat
from engine.ai import Level
from engine.ai.ratings import FIRST_RELEASE, PARS
from engine.formats.deckfile import shipped_deck
from engine.text import clean_name, normalised
from game.session.session import Player, Session
from game.storage.formats import Format
from game.storage.glicko import Rating

MOST_LISTED = 5000
"""How many results, and how many meetings, are listed one by one. Older ones are summed."""


class Tally(NamedTuple):
    won: int = 0
    played: int = 0


@dataclass(frozen=True)
class Result:
    """One finished solo game, from the person's side. Version 1 has only the first four fields."""

    seat: Seat
    level: Level
    won: bool
    assisted: bool
    """Whether it was casual. Before version 3, whether help was taken."""
    day: date | None = None
    deck: str | None = "classic"
    """None for a deck of the player's, on which the levels have not been measured."""
    par: Annotated[int, msgspec.Meta(ge=-5000, le=5000)] | None = None
    """The rating that made it an even game. It is kept, so that a new AI changes no old rating."""

    @property
    def rated(self) -> bool:
        return self.deck is not None and not self.assisted

    def applied_to(self, rating: Rating) -> Rating:
        """The rating after this game."""
        par = FIRST_RELEASE[self.seat][self.level] if self.par is None else self.par
        return rating.after(par, won=self.won) if self.rated else rating


@dataclass(frozen=True)
class Sums:
    """One seat's results that are too old to be listed."""

    rating: Rating = field(default_factory=Rating)
    rated: Mapping[Level, Tally] = field(default_factory=dict)
    casual: Mapping[Level, Tally] = field(default_factory=dict)

    def plus(self, result: Result) -> Sums:
        rated, casual = dict(self.rated), dict(self.casual)
        tallies = rated if result.rated else casual
        won, played = tallies.get(result.level, Tally())
        tallies[result.level] = Tally(won + result.won, played + 1)
        return Sums(result.applied_to(self.rating), rated, casual)


@dataclass(frozen=True)
class Meeting:
    """One finished game between two named people."""

    alpha: str
    investigator: str
    winner: Seat
    at: Annotated[datetime, msgspec.Meta(tz=True)]
    number: int = 0
    """Higher for a later game, even if the clock has been set back."""
    times: Annotated[int, msgspec.Meta(ge=1, le=10**9)] = 1
    """More than 1 if older games with the same seats and winner are summed in it."""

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
    earlier: Mapping[Seat, Sums] = field(default_factory=dict)

    def __contains__(self, game_id: str) -> bool:
        return game_id in self.results or game_id in self.meetings

    def summed(self, seat: Seat) -> Sums:
        return self.earlier.get(seat) or Sums()

    def tally(self, seat: Seat, level: Level, *, rated: bool = True) -> Tally:
        """The games in one seat against one level: the rated ones, or the others."""
        sums = self.summed(seat)
        won, played = (sums.rated if rated else sums.casual).get(level, Tally())
        wins = [
            each.won
            for each in self.results.values()
            if (each.seat, each.level, each.rated) == (seat, level, rated)
        ]
        return Tally(won + sum(wins), played + len(wins))

    def newest_meetings(self) -> list[tuple[str, Meeting]]:
        """With their ids, the newest first."""
        meetings = self.meetings.items()
        return sorted(meetings, key=lambda item: (item[1].number, item[1].at), reverse=True)

    def counting(self, games: Mapping[str, Result | Meeting], *, old: bool = False) -> Statistics:
        """With more games, which have just ended unless `old`. A game's first result stands."""
        new = {game_id: game for game_id, game in games.items() if game_id not in self}
        number = 0 if old else 1 + max((each.number for each in self.meetings.values()), default=0)
        results = {key: game for key, game in new.items() if isinstance(game, Result)}
        meetings = {
            key: replace(game, number=number)
            for key, game in new.items()
            if isinstance(game, Meeting)
        }
        longer = replace(
            self, results={**results, **self.results}, meetings={**meetings, **self.meetings}
        )
        return longer._with_results_summed()._with_meetings_summed()

    def _with_results_summed(self) -> Statistics:
        results, earlier = list(self.results.items()), dict(self.earlier)
        for _, result in reversed(results[MOST_LISTED:]):
            earlier[result.seat] = earlier.get(result.seat, Sums()).plus(result)
        return replace(self, results=dict(results[:MOST_LISTED]), earlier=earlier)

    def _with_meetings_summed(self) -> Statistics:
        """Only if there are as many different scores again do the longest unplayed make room."""
        meetings = self.newest_meetings()
        if len(meetings) <= MOST_LISTED:
            return self
        sums: dict[tuple[str, str, Seat], tuple[str, Meeting]] = {}
        for game_id, game in meetings[MOST_LISTED:]:
            alike = person(game.alpha), person(game.investigator), game.winner
            first_id, first = sums.get(alike, (game_id, replace(game, times=0)))
            sums[alike] = first_id, replace(first, times=first.times + game.times)
        kept = [*meetings[:MOST_LISTED], *sums.values()][: 2 * MOST_LISTED]
        return replace(self, meetings=dict(kept))


def to_count(session: Session, now: datetime) -> Result | Meeting | None:
    """What a game adds to the statistics, if anything."""
    if not (outcome := session.game.outcome):
        return None
    if session.hot_seat and not session.practice:
        return meeting(session.players, outcome.winner, now)
    return result_of(session, won=outcome.winner in session.people, day=now.date())


def result_of(session: Session, *, won: bool, day: date | None) -> Result | None:
    """None unless it is a person's game against an AI."""
    for seat in session.people:
        if level := session.players[seat.opponent].level:
            deck = measured_name(session.game.table.deck)
            par = PARS[deck][seat][level] if deck else None
            return Result(seat, level, won, not session.rated, day, deck, par)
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
    return normalised("NFKC", clean_name(name)).casefold().replace(" ", "")


def measured_name(deck: Deck) -> str | None:
    """Which of our decks this is. A game on any other cannot be rated."""
    return next((name for name in PARS if shipped_deck(name) == deck), None)


STATISTICS = Format("statistics", 3, Statistics, max_bytes=8 * 1024 * 1024)
