"""A case's optional goals. Each sets a bound on something that can be counted in a game."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from enum import StrEnum, auto
from functools import partial
from typing import NamedTuple

from engine import Event, Game, Happening, Pair, Phrase, PublicGame, Seat, Verb
from engine.rules import outlook
from engine.rules.questions import pending_question
from engine.rules.table import round_of


def _events(public: PublicGame, *kinds: Happening) -> Iterator[Event]:
    return (event for each in public.history() for event in each.events if event.kind in kinds)


def _times(kind: Happening, public: PublicGame, *, by: Seat | None = None) -> int:
    return sum(by in (None, event.seat) for event in _events(public, kind))


def _rounds(public: PublicGame) -> int:
    return round_of(public.table.turn)


def _pairs_left(public: PublicGame) -> int:
    """The end reveals the wolves, so a finished game counts those before its last action."""
    return len((public.previous if public.outcome and public.previous else public).suspects)


def _innocents_voted_out(public: PublicGame, wolves: Pair) -> int:
    return sum(event.cards[0] not in wolves for event in _events(public, Happening.VOTED_OUT))


def _innocents_dead(public: PublicGame, wolves: Pair) -> int:
    return outlook.innocents_dead(public.table, wolves)


def _wolves_dead(public: PublicGame, wolves: Pair) -> int:
    return len(public.table.dead.intersection(wolves))


def _votes_let_pass(public: PublicGame, wolves: Pair) -> int:
    votes = _events(public, Happening.PASSED)
    return sum(any(voter in wolves for voter in vote.cards[1:]) for vote in votes)


def _lies(public: PublicGame, wolves: Pair) -> int:
    return sum(
        pending_question(each.previous.table).truth(wolves) != (each.action.verb is Verb.YES)
        for each in public.history()
        if each.previous and each.action and each.action.verb in (Verb.YES, Verb.NO)
    )


class Bound(StrEnum):
    AT_MOST = auto()
    AT_LEAST = auto()


class _Measure(NamedTuple):
    bound: Bound
    public: Callable[[PublicGame], int] | None = None
    secret: Callable[[PublicGame, Pair], int] | None = None
    """In place of `public`, for what only the wolves can tell."""
    grows: bool | None = True
    """Whether the count only ever rises, or only ever falls. None if it can do both."""


MEASURES = {
    "rounds": _Measure(Bound.AT_MOST, _rounds),
    "votes": _Measure(Bound.AT_MOST, partial(_times, Happening.VOTE_CALLED)),
    "failed_votes": _Measure(Bound.AT_MOST, partial(_times, Happening.FAILED)),
    "peaceful_nights": _Measure(Bound.AT_LEAST, partial(_times, Happening.PEACE)),
    "questions": _Measure(Bound.AT_LEAST, partial(_times, Happening.ASKED, by=Seat.INVESTIGATOR)),
    "pipes": _Measure(Bound.AT_LEAST, partial(_times, Happening.PIPED, by=Seat.ALPHA)),
    "second_omens": _Measure(Bound.AT_LEAST, partial(_times, Happening.OMEN_COPIED, by=Seat.ALPHA)),
    "pairs_left": _Measure(Bound.AT_LEAST, _pairs_left, grows=False),
    "innocents_voted_out": _Measure(Bound.AT_MOST, secret=_innocents_voted_out),
    "innocents_dead": _Measure(Bound.AT_MOST, secret=_innocents_dead, grows=None),
    "wolves_dead": _Measure(Bound.AT_MOST, secret=_wolves_dead, grows=None),
    "votes_let_pass": _Measure(Bound.AT_LEAST, secret=_votes_let_pass),
    "lies": _Measure(Bound.AT_LEAST, secret=_lies),
}


@dataclass(frozen=True)
class Feat:
    """To win with one of `MEASURES` within its bound."""

    measure: str
    limit: int

    @property
    def words(self) -> Phrase:
        return Phrase(f"feat.{self.measure}{'' if self.limit else '_none'}", count=self.limit)

    def count(self, game: Game | PublicGame) -> int | None:
        """How it stands, or None if that depends on wolves that `game` does not hold."""
        measure = MEASURES[self.measure]
        if measure.public:
            return measure.public(game.public)
        if measure.secret and isinstance(game, Game):
            return measure.secret(game.public, game.wolves)
        return None

    def allows(self, count: int) -> bool:
        at_most = MEASURES[self.measure].bound is Bound.AT_MOST
        return count <= self.limit if at_most else count >= self.limit

    def lost_at(self, count: int) -> bool:
        """Whether a game that has come to this count can no longer earn it."""
        measure = MEASURES[self.measure]
        at_most = measure.bound is Bound.AT_MOST
        return at_most is measure.grows and not self.allows(count)

    def met_in(self, game: Game | PublicGame) -> bool:
        count = self.count(game)
        return count is not None and self.allows(count)
