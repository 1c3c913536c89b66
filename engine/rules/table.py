"""The position as both players see it. Nothing here knows the wolves."""

from __future__ import annotations

from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

from engine.pieces import Card, Seat
from engine.rules.abilities import Ability
from engine.rules.actions import Action
from engine.rules.deck import Deck
from engine.rules.grid import adjacent, cells_in_reach


class Phase(StrEnum):
    """The decision that the game is waiting for."""

    DRAFT = "draft"
    KILL = "kill"
    OMEN = "omen"
    VOTE = "vote"
    VERDICT = "verdict"
    APPEAL = "appeal"
    ACTION = "action"
    ANSWER = "answer"
    SERVE = "serve"
    LIFT = "lift"
    OVER = "over"


class Cause(StrEnum):
    """How a villager died."""

    KILL = "kill"
    VOTE = "vote"
    SHOT = "shot"
    TIME = "time"
    MARTYR = "martyr"


class Grave(NamedTuple):
    """A dead villager."""

    card: Card
    cause: Cause
    turn: int


class Spell(NamedTuple):
    """A shield or a revival, which runs out in `last_turn`."""

    card: Card
    last_turn: int


class Rest(NamedTuple):
    """A rest marker on a card."""

    card: Card
    owner: Seat


def seat_of(turn: int) -> Seat:
    """Whose turn this is: turn 1 is night 1, turn 2 is day 1, and so on."""
    return Seat.ALPHA if turn % 2 else Seat.INVESTIGATOR


def round_of(turn: int) -> int:
    """The number of the night or the day."""
    return (turn + 1) // 2


@dataclass(frozen=True)
class Table:
    """Everything that lies open between the players."""

    deck: Deck
    board: tuple[Card | None, ...]
    phase: Phase
    turn: int
    """0 during the draft; see `seat_of`."""
    drawn: Card | None = None
    """The draft card waiting to be placed."""
    graves: tuple[Grave, ...] = ()
    ghosts: tuple[Spell, ...] = ()
    omens: frozenset[Card] = frozenset()
    rests: frozenset[Rest] = frozenset()
    shields: tuple[Spell, ...] = ()
    pipe: Seat | None = None
    """Who holds the Pipe; None while it is in the supply. So too `badge`."""
    badge: Seat | None = None
    pipe_giver: Card | None = None
    """The card from which the holder took the Pipe, which says what it does. So too the Badge's."""
    badge_giver: Card | None = None
    barred_by: Card | None = None
    """The card whose question, answered no, bars the vote."""
    pending: Action | None = None
    """The vote or the ability that is still being settled."""
    action_spent: bool = False
    """Whether the Pipe has cost this turn its action."""

    @cached_property
    def dead(self) -> frozenset[Card]:
        """The dead villagers. A ghost is not among them."""
        return frozenset(grave.card for grave in self.graves)

    @cached_property
    def living(self) -> tuple[Card, ...]:
        """The living villagers, ghosts too, in the order of the board."""
        return tuple(card for card in self.board if card and card not in self.dead)

    @property
    def whose_turn(self) -> Seat:
        """Whose night, day or draft pick it is."""
        if self.turn == 0:
            return Seat.INVESTIGATOR if self.board.count(None) % 2 else Seat.ALPHA
        return seat_of(self.turn)

    @property
    def to_move(self) -> Seat | None:
        """Who decides next, or None once the game is over."""
        if self.phase is Phase.OVER:
            return None
        return Seat.ALPHA if self.phase in (Phase.VERDICT, Phase.ANSWER) else self.whose_turn

    @property
    def pending_cards(self) -> tuple[Card, ...]:
        """The cards named by `pending`."""
        return self.pending.cards if self.pending else ()

    @property
    def vote_barred(self) -> bool:
        """Whether no vote may be called."""
        return self.barred_by is not None

    @property
    def pipe_ability(self) -> Ability:
        """The ability that says what the Pipe does, while somebody holds it."""
        if self.pipe_giver is None:
            raise ValueError("nobody holds the Pipe")
        return self.deck.abilities[self.pipe_giver]

    @property
    def quorum(self) -> bool:
        """Whether somebody holds a Badge that changes the size of a vote."""
        return self.badge_giver is not None and self.deck.abilities[self.badge_giver].quorum

    @property
    def voters_needed(self) -> int:
        """Half of the other living villagers, rounded up, but for a house rule and a quorum."""
        others = len(self.living) - 1
        by_badge = (1 if self.badge is Seat.ALPHA else -1) if self.quorum else 0
        return min(max((others + 1) // 2 + self.deck.rules.voters + by_badge, 1), others)

    def cell(self, card: Card) -> int:
        """Where a card lies."""
        return self.board.index(card)

    def adjacent(self, one: Card, other: Card) -> bool:
        """Whether two cards share a side."""
        return adjacent(self.cell(one), self.cell(other))

    def reach(self, card: Card) -> frozenset[int]:
        """The cells that a card can attack from where it stands: none, if it is dead."""
        if card not in self.living:
            return frozenset()
        return cells_in_reach(self.deck[card].reach, self.cell(card))

    def reaches(self, attacker: Card, target: Card) -> bool:
        """Whether `target` is in `attacker`'s reach."""
        return self.cell(target) in self.reach(attacker)

    def shielded(self, card: Card) -> bool:
        """Whether the card bears a shield."""
        return any(shield.card is card for shield in self.shields)

    def rest_on(self, card: Card) -> Seat | None:
        """Whose rest marker lies on the card, if any."""
        return next((rest.owner for rest in self.rests if rest.card is card), None)

    def markers_in_hand(self, seat: Seat) -> int:
        """How many rest markers a player holds."""
        return self.deck.rules.markers - sum(rest.owner is seat for rest in self.rests)

    def without(self, card: Card) -> Table:
        """The table as it would be with a card dead, for asking who would then have won."""
        return replace(self, graves=(*self.graves, Grave(card, Cause.KILL, self.turn)))

    def swapped(self, one: Card, other: Card) -> tuple[Card | None, ...]:
        """The board as it would be with two cards swapped."""
        return tuple(
            other if card is one else one if card is other else card for card in self.board
        )
