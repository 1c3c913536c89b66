"""One decision, and what the mover can tell about it."""

from collections.abc import Iterable
from functools import cached_property

from engine import (
    PAIRS,
    Action,
    Card,
    Game,
    Pair,
    Phase,
    Phrase,
    Problem,
    PublicGame,
    Seat,
    Table,
    Verb,
)
from engine.ai.search.proof import Finding, prove
from engine.coach.ideas import Reason
from engine.rules.abilities import Effect
from engine.rules.effects import carry_out
from engine.rules.forecast import lost_tonight, ruled_out
from engine.rules.outlook import deaths_needed, shots
from engine.rules.table import round_of, seat_of
from engine.rules.whatif import WhatIf

_PROOF_BUDGET = 40_000
# With more deaths missing than this, a search of the next night is long and finds nothing.
_NEAR_WIN = 2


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
        self.reasons: dict[Action, list[Reason]] = {}
        self._after: dict[Action, Table] = {}

    @cached_property
    def legal(self) -> list[Action]:
        return self.known.legal()

    @cached_property
    def candidates(self) -> list[Action]:
        """The legal moves, with only the best voters for each target."""
        votes: dict[Card, list[Action]] = {}
        for action in self.legal:
            if action.verb is Verb.VOTE:
                votes.setdefault(action.cards[0], []).append(action)

        def merit(vote: Action) -> tuple[bool, int, int]:
            target, *voters = vote.cards
            unblocked = [pair for pair in self.public.suspects if set(pair).isdisjoint(voters)]
            return vote in self.winning, sum(target in pair for pair in unblocked), len(unblocked)

        others = [action for action in self.legal if action.verb is not Verb.VOTE]
        return [max(each, key=merit) for each in votes.values()] + others

    @property
    def winning(self) -> frozenset[Action]:
        """The moves that are proved to force the quickest win."""
        return self._proof[1]

    @property
    def winning_turn(self) -> Phrase:
        """The night or day by whose end they win."""
        turn = self._proof[0]
        return Phrase(f"when.{seat_of(turn)}", round=round_of(turn))

    @cached_property
    def _proof(self) -> tuple[int, frozenset[Action]]:
        """The turn by whose end the mover can force a win, and the moves that do, if any."""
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
        return turns[0], frozenset()

    @cached_property
    def opening(self) -> dict[Action, Card]:
        """On the first night, the moves of the standard opening, with the Pipe's card."""
        table = self.table
        givers = table.deck.givers(Effect.PIPE)
        if not (self.wolves and givers and table.turn == 1):
            return {}
        if table.phase is Phase.OMEN:
            innocents = (card for card in table.living if card not in (*self.wolves, givers[0]))
            return {Action(Verb.OMEN, (card,)): givers[0] for card in innocents}
        uses = {Action(Verb.USE, (giver,)): giver for giver in givers}
        return uses if table.phase is Phase.ACTION else {}

    @cached_property
    def shots(self) -> list[Action]:
        """The uses of an ability that would kill somebody."""
        return shots(self.table)

    @cached_property
    def shields(self) -> list[Action]:
        """The uses of an ability that would shield somebody."""
        abilities = self.table.deck.abilities
        uses = (each for each in self.legal if each.verb is Verb.USE and each.cards[1:])
        return [use for use in uses if abilities[use.cards[0]].effect is Effect.SHIELD]

    @cached_property
    def best_question(self) -> int:
        """The most pairs that a question is sure to rule out."""
        return max(ruled_out(self.table, self.public.suspects, each) for each in self.legal)

    @cached_property
    def lost_tonight(self) -> set[Pair]:
        """The pairs with which the Alpha could win tonight, if the day ended as the table lies."""
        return lost_tonight(self.public)

    def pairs_left(self, action: Action) -> int:
        """How many pairs would be possible if the game went on after an action."""
        return len(WhatIf.at(self.public).played(action).suspects)

    def after(self, action: Action) -> Table:
        """The table once a move is carried out, up to the next decision."""
        if action not in self._after:
            self._after[action] = carry_out(self.table, action).table
        return self._after[action]

    @cached_property
    def guilt(self) -> dict[Card, int]:
        """In how many of the possible pairs each card is."""
        return {card: sum(card in pair for pair in self.public.suspects) for card in Card}

    def most_suspect(self, card: Card) -> bool:
        """Whether some of the living are less suspect than this card, and none is more."""
        living = [self.guilt[each] for each in self.table.living]
        return min(living) < self.guilt[card] == max(living)

    def lasting(self, table: Table) -> list[Card]:
        """The living, less the ghosts who leave before the next night begins."""
        night = self.table.turn + (2 if self.table.whose_turn is Seat.ALPHA else 1)
        leaving = {ghost.card for ghost in table.ghosts if ghost.last_turn < night}
        return [card for card in table.living if card not in leaving]

    def marked(self, table: Table) -> list[Card]:
        """The bearers of an omen who will be alive when the next night begins."""
        return [card for card in self.lasting(table) if card in table.omens]

    def suspects_reaching(self, table: Table, victim: Card) -> tuple[Card, ...]:
        """The cards that could be a wolf and attack a victim on the next night, as they lie."""
        suspects = (card for card in self.lasting(table) if self.guilt[card])
        return tuple(card for card in suspects if table.reaches(card, victim))


def pairs_holding(cards: Iterable[Card]) -> frozenset[Pair]:
    """The pairs that must be ruled out for these cards to be innocent."""
    innocents = set(cards)
    return frozenset(pair for pair in PAIRS if innocents.intersection(pair))


def pairs_without(card: Card) -> frozenset[Pair]:
    """The pairs that must be ruled out for this card to be a wolf."""
    return frozenset(pair for pair in PAIRS if card not in pair)
