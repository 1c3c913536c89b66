"""The AI playing two decks against itself, a batch of games at a time."""

from engine import Deck
from engine.ai.balance import Balance
from game.session import tasks
from game.session.jobs import Job, Jobs

GAMES = 1000
"""As many again follow in which the first action is forced. The other figures do not wait."""

Results = dict[Deck, Balance]
"""What has been played so far, by `Deck.plain`."""

_FIRST_BATCH = 50
_BATCH = 100


class Playtest:
    """Call `update` in every frame. It goes on from whatever `results` already holds."""

    def __init__(self, jobs: Jobs, results: Results, decks: tuple[Deck, Deck]) -> None:
        self._jobs, self._results = jobs, results
        self._decks = [deck.plain() for deck in decks]
        self._batch: tuple[Deck, Job[Balance]] | None = None
        self.goal = max(GAMES, *(-(-each.games // GAMES) * GAMES for each in self.balances))
        """How many games each deck is to play."""
        self.failed = False
        self._start_batch()

    @property
    def balances(self) -> list[Balance]:
        return [self._results.get(deck, Balance()) for deck in self._decks]

    @property
    def running(self) -> bool:
        return self._batch is not None

    @property
    def forcing(self) -> bool:
        """Whether only the games with a forced first action are left."""
        return all(balance.games >= self.goal for balance in self.balances)

    @property
    def played(self) -> list[int]:
        """How many games of the present sort each deck has had."""
        return [each.openings.total() if self.forcing else each.games for each in self.balances]

    @property
    def progress(self) -> float:
        games = sum(each.games + each.openings.total() for each in self.balances)
        return games / (2 * self.goal * len(self._decks))

    def update(self) -> bool:
        """Returns whether there is anything new to show."""
        if not (self._batch and self._batch[1].ready()):
            return False
        (deck, job), self._batch = self._batch, None
        self.failed = job.answer is None
        if job.answer is not None:
            self._results[deck] = self._results.get(deck, Balance()) + job.answer
            self._start_batch()
        return True

    def stop(self) -> None:
        if self._batch:
            self._batch[1].cancel()
        self._batch = None

    def go_on(self) -> None:
        """Play the rest of the games or, if there are none, as many again as at first."""
        self.goal += GAMES * (self.progress >= 1)
        self.failed = False
        self._start_batch()

    def _start_batch(self) -> None:
        least = min(played := self.played)
        if games := min(_BATCH if least else _FIRST_BATCH, self.goal - least):
            deck = self._decks[played.index(least)]
            free, forced = (0, games) if self.forcing else (games, 0)
            # No two batches of a deck and sort begin after the same number of games.
            self._batch = deck, self._jobs.start(tasks.self_play, deck, free, least, forced=forced)
