"""One decision, and the counts of each move that is open at it."""

from functools import cached_property

from engine import Action, Card, Game, Phase, Problem, PublicGame, Seat, Verb
from engine.ai.search.proof import Finding, prove
from engine.coach.facts import Counts, Fact, Measure, best
from engine.coach.reasons import alpha, either, investigator
from engine.coach.sequel import Sequel, deaths_needed, sequels

_PROOF_BUDGET = 40_000
# With more to do than this, a search of the next night is long and finds nothing.
_NEAR_WIN = 2
_IF_PASSED = (Measure.LOSES, Measure.HELPS_ALPHA, Measure.NIGHT_KILLS, Measure.NIGHT_WINS)
_WITH_PIPE = (Measure.NIGHT_KILLS, Measure.NIGHT_WINS, Measure.THREAT, Measure.ESCAPES)


class Decision:
    """It keeps only what the mover knows: no pile, and no wolves for the Investigator."""

    def __init__(self, game: PublicGame | Game) -> None:
        self.public, self.table = game.public, game.table
        self.seat = self.table.to_move or self.table.whose_turn
        self.total = len(self.public.suspects)
        self.wolves = None
        if self.seat is Seat.ALPHA:
            if not isinstance(game, Game):
                raise Problem("ai.needs_wolves")
            self.wolves = game.wolves
        self.known = Game(self.public, self.wolves) if self.wolves else self.public
        self._counts: dict[Action, Counts] = {}
        self._all_counts: dict[Action, Counts] = {}

    @cached_property
    def candidates(self) -> list[Action]:
        """The legal moves, with only the best voters for each target."""
        legal = self.known.legal()
        votes: dict[Card, list[Action]] = {}
        for action in legal:
            if action.verb is Verb.VOTE:
                votes.setdefault(action.cards[0], []).append(action)

        def merit(vote: Action) -> tuple[bool, int]:
            return vote in self.winning, investigator.caught(self.public, vote)

        others = [action for action in legal if action.verb is not Verb.VOTE]
        return [max(each, key=merit) for each in votes.values()] + others

    @property
    def winning(self) -> frozenset[Action]:
        """The moves that are proved to force the quickest win."""
        return self._proof[1] or frozenset()

    @cached_property
    def _proof(self) -> tuple[int, frozenset[Action] | None]:
        """The mover's turn that was searched last, and the winning moves if they are known."""
        table = self.table
        turns = [table.turn + (table.whose_turn is not self.seat)]
        near = self.wolves and deaths_needed(table, self.wolves) <= _NEAR_WIN
        if near and table.whose_turn is self.seat and table.phase is not Phase.KILL:
            turns.append(table.turn + 2)
        if table.phase is not Phase.DRAFT:
            for turn in turns:
                proof = prove(self.known, self.seat, turn, _PROOF_BUDGET)
                if proof.finding is Finding.WIN:
                    return turn, proof.actions
        return turns[0], None

    def wins(self, action: Action) -> int:
        """In how many pairs a move of the Investigator's wins at once."""
        return self.counts(action).get(Measure.WINS, 0)

    def counts(self, action: Action) -> Counts:
        """The measures that are quick to take."""
        if action not in self._counts:
            self._counts[action] = self._count(action)
        return self._counts[action]

    def _count(self, action: Action) -> Counts:
        if action.verb is Verb.PLACE:
            return alpha.placing(self.table, self.wolves, action) if self.wolves else {}
        found = _best_of([self._after(each) for each in self._sequels(action)])
        if self.winning:
            found[Measure.SURE_WIN] = action in self.winning
        return found

    def _after(self, sequel: Sequel) -> Counts:
        shared = either.counts(self.table, sequel, self.seat)
        if self.wolves is None:
            return shared | investigator.counts(self.public, sequel)
        own = alpha.counts(self.public, self.wolves, sequel)
        return own if sequel.winner(self.wolves) else shared | own

    def all_counts(self, action: Action) -> Counts:
        """With the measures that look at the opponent's replies."""
        if action not in self._all_counts:
            self._all_counts[action] = self.counts(action) | self._replies(action)
        return self._all_counts[action]

    def _replies(self, action: Action) -> Counts:
        if not isinstance(self.known, Game) or action.verb is Verb.PLACE:
            return {}
        wolves = self.known.wolves
        found = _best_of([alpha.replies(self.public, wolves, s) for s in self._sequels(action)])
        after = self.known.play(action)
        if not after.outcome:
            proof = prove(after.public, Seat.INVESTIGATOR, self._day, _PROOF_BUDGET)
            if proof.finding is not Finding.UNKNOWN:
                found[Measure.SURE_LOSS] = proof.finding is Finding.WIN
        return found

    @property
    def _day(self) -> int:
        """The Investigator's present or next turn."""
        return self.table.turn + (self.table.whose_turn is Seat.ALPHA)

    def _sequels(self, action: Action) -> list[Sequel]:
        return sequels(self.table, action, self.wolves)

    def fact(self, measure: Measure, action: Action, other: Action) -> Fact:
        """A measure that both moves have, with all that its words need."""
        provisos = []
        if measure in _IF_PASSED and Verb.VOTE in (action.verb, other.verb):
            provisos.append("if_passed")
        tables = [self._sequels(each)[0].table for each in (action, other) if each.cell is None]
        if measure in _WITH_PIPE and any(table.pipe is Seat.ALPHA for table in tables):
            provisos.append("with_pipe")
        return Fact(
            measure,
            int(self.all_counts(action)[measure]),
            int(self.all_counts(other)[measure]),
            self.total,
            self._day if measure is Measure.SURE_LOSS else self._proof[0],
            self._subject(measure),
            tuple(provisos),
        )

    def _subject(self, measure: Measure) -> Card | None:
        subjects = either.subjects(self.table)
        return subjects.get(measure) or subjects.get(Measure.SHOOTER_BLOCKED)


def _best_of(ways: list[Counts]) -> Counts:
    """Each measure at its best, over the ways in which the mover can finish a move."""
    return {
        measure: best(measure, [way[measure] for way in ways])
        for measure in ways[0]
        if all(measure in way for way in ways)
    }
