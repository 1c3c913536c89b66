"""The figures of many games with one deck. It does not load numpy."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, fields
from math import log2, sqrt

from engine import Action, Card, Deck, Pair, Seat, Verb
from engine.rules.abilities import Effect

MOST_ROUNDS = 25
"""A game that runs longer is counted as unfinished."""

SAMPLES = 5
"""How many whole games a `Balance` keeps."""

Sort = Card | Verb
"""A sort of action: the card whose ability was used, or else the verb."""


def first_actions(deck: Deck) -> list[Sort]:
    """The ways for the Alpha to open: a card that has an ability, or a Move."""
    return [*(card for card in Card if deck[card].ability.effect is not Effect.NONE), Verb.MOVE]


@dataclass(frozen=True)
class Score:
    """Wins out of the games that finished.

    >>> print(Score(wins=60, finished=100, overlong=2))
    60.0% (50.2-69.1) of 100, and 2 unfinished
    """

    wins: int
    finished: int
    overlong: int

    @classmethod
    def of(cls, winners: Sequence[Seat | None], seat: Seat) -> Score:
        overlong = winners.count(None)
        return cls(winners.count(seat), len(winners) - overlong, overlong)

    def __add__(self, other: Score) -> Score:
        finished = self.finished + other.finished
        return Score(self.wins + other.wins, finished, self.overlong + other.overlong)

    @property
    def rate(self) -> float:
        return self.wins / self.finished if self.finished else 0

    def interval(self) -> tuple[float, float]:
        """Wilson's, at 95%."""
        z, n = 1.96, self.finished
        centre = (self.wins + z**2 / 2) / (n + z**2)
        margin = z * sqrt(self.wins * (1 - self.rate) + z**2 / 4) / (n + z**2)
        return max(centre - margin, 0), min(centre + margin, 1)

    def __str__(self) -> str:
        low, high = self.interval()
        apart = f", and {self.overlong} unfinished" if self.overlong else ""
        return f"{self.rate:.1%} ({100 * low:.1f}-{100 * high:.1f}) of {self.finished}{apart}"


@dataclass(frozen=True)
class Balance:
    """Counts over some games. Add two to get the counts over both."""

    results: Counter[tuple[Pair, Seat | None]] = field(default_factory=Counter)
    """By the wolves and the winner, who is None in an unfinished game."""
    rounds: Counter[int] = field(default_factory=Counter)
    """How many games lasted each number of rounds."""
    uses: Counter[tuple[Seat, Sort]] = field(default_factory=Counter)
    first_omens: Counter[Card] = field(default_factory=Counter)
    kills: Counter[tuple[int, int]] = field(default_factory=Counter)
    """Night kills that did not end the game, by the number of suspect pairs before and after."""
    openings: Counter[tuple[Sort, Seat | None]] = field(default_factory=Counter)
    """Games with a forced first action, by that and the winner. No other figure counts them."""
    samples: list[str] = field(default_factory=list)
    """The full records of the first few finished games."""

    def count(
        self,
        wolves: Pair,
        winner: Seat | None,
        rounds: int,
        actions: Sequence[tuple[Seat, Action]],
        kills: Sequence[tuple[int, int]] = (),
    ) -> None:
        """Add one game."""
        self.kills.update(kills)
        self.results[wolves, winner] += 1
        self.rounds[rounds] += 1
        self.uses.update((seat, _sort(action)) for seat, action in actions)
        omen = next(action for _, action in actions if action.verb is not Verb.PLACE)
        self.first_omens[omen.cards[0]] += 1

    def __add__(self, other: Balance) -> Balance:
        both = Balance(*(getattr(self, f.name) + getattr(other, f.name) for f in fields(self)))
        del both.samples[SAMPLES:]
        return both

    @property
    def games(self) -> int:
        return self.results.total()

    @property
    def mean_rounds(self) -> float:
        return sum(self.rounds.elements()) / max(self.games, 1)

    def alpha_score(self, *wolves: Card) -> Score:
        """The Alpha's wins: in all, with one card as a wolf, or with a pair."""
        games = self.results.elements()
        return Score.of([winner for pair, winner in games if set(wolves) <= set(pair)], Seat.ALPHA)

    @property
    def bits_a_kill(self) -> float:
        """What a night's kill tells by logic alone, on average. One bit halves the suspects."""
        bits = sum(log2(before / after) for before, after in self.kills.elements())
        return bits / max(self.kills.total(), 1)

    @property
    def telling_kills(self) -> float:
        """The share of the night's kills that rule out at least one pair."""
        telling = sum(after < before for before, after in self.kills.elements())
        return telling / max(self.kills.total(), 1)

    @property
    def ruled_out_by_a_kill(self) -> float:
        """The share of the suspect pairs that a night's kill rules out, on average."""
        shares = sum(1 - after / before for before, after in self.kills.elements())
        return shares / max(self.kills.total(), 1)

    def opening_score(self, first_action: Sort) -> Score:
        """The Alpha's wins when it has to open in this way."""
        games = self.openings.elements()
        return Score.of([winner for way, winner in games if way is first_action], Seat.ALPHA)

    def uses_a_game(self, sort: Sort, *seats: Seat) -> float:
        """How often a card or a verb is used: by these seats, or by both."""
        return sum(self.uses[seat, sort] for seat in seats or Seat) / max(self.games, 1)


def _sort(action: Action) -> Sort:
    return action.cards[0] if action.verb is Verb.USE else action.verb
