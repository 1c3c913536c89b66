"""The engine's forecasts as the table shows them: worked out once a position, and put in words."""

from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import islice
from typing import NamedTuple

from engine import Action, Card, Pair, Phrase, PublicGame, Seat
from engine.rules import forecast
from engine.rules.forecast import Forecast
from engine.rules.questions import question_of
from game.look.cache import cached
from game.table.view import View

_POSITIONS_A_STEP = 20


class Prospect(NamedTuple):
    """What something would bring with each pair. The notebook explains each of `kinds`."""

    results: Mapping[Pair, Forecast]
    kinds: tuple[Forecast, ...]
    words: Phrase

    @property
    def counts(self) -> Counter[Forecast]:
        """With how many pairs each result comes."""
        return Counter(self.results.values())


@cached(4)
def pair_counts(public: PublicGame) -> Counter[Card]:
    """In how many possible pairs each card stands."""
    return Counter(card for wolves in public.suspects for card in wolves)


@cached(16)
def of_question(public: PublicGame, use: Action) -> Prospect:
    """How yes and no would split the pairs."""
    results = forecast.answers(public, use)
    counts = Counter(results.values())
    words = Phrase(
        "split.may_lie" if counts[Forecast.EITHER] else "split.honest",
        count=len(results),
        yes=counts[Forecast.YES],
        no=counts[Forecast.NO],
        either=counts[Forecast.EITHER],
        card=question_of(public.table, use).asked,
    )
    return Prospect(results, (Forecast.YES, Forecast.NO, Forecast.EITHER), words)


@cached(4)
def of_vote(public: PublicGame, picks: tuple[Card, ...]) -> Prospect:
    """What a vote on the first pick would bring, with the other picks as its voters so far."""
    results = forecast.verdicts(public, picks[0], picks[1:])
    kinds, counts = (Forecast.WINS, Forecast.FAILS, Forecast.LOSES), Counter(results.values())
    numbers = {str(kind): counts[kind] for kind in kinds}
    return Prospect(results, kinds, Phrase("risk.pairs", count=len(public.suspects), **numbers))


@cached(4)
def _night_search(public: PublicGame) -> tuple[set[Pair], Iterator[set[Pair]]]:
    """The pairs found so far, and the rest of the search."""
    return set(), forecast.search_tonight(public)


def rehearse_night(view: View) -> Iterator[None]:
    """Search a little at each step, ahead of `of_night`: all of it can take several frames."""
    if _by_day(view):
        lost, rest = _night_search(view.public)
        while found := list(islice(rest, _POSITIONS_A_STEP)):
            lost.update(*found)
            yield


@cached(4)
def _of_night(public: PublicGame, counted: bool) -> Prospect | None:
    lost, rest = _night_search(public)
    lost.update(*rest)
    words = Phrase("warning.tonight", lost=len(lost), count=len(public.suspects))
    if not counted:
        words = Phrase("warning.maybe_tonight")
    return Prospect(dict.fromkeys(lost, Forecast.LOSES), (Forecast.LOSES,), words) if lost else None


def of_night(view: View) -> Prospect | None:
    """By day: the pairs that could win tonight, if any."""
    return _of_night(view.public, view.deduction) if _by_day(view) else None


def _by_day(view: View) -> bool:
    table = view.table
    return table.turn > 0 and table.whose_turn is Seat.INVESTIGATOR and not view.public.outcome
