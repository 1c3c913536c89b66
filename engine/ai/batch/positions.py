"""A batch of public positions, and a batch of choices."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from enum import IntEnum
from typing import Self

import numpy as np

from engine.ai.batch.decks import DeckTables
from engine.ai.batch.masks import (
    ALL_CARDS,
    ALL_PAIRS,
    ALPHA,
    BIT,
    COUNT,
    INVESTIGATOR,
    NOBODY,
    NONE,
    Flags,
    Ints,
)


class Step(IntEnum):
    """What is being decided. Unlike in the engine, a vote takes two steps."""

    PLACE, KILL, OMEN, TARGET, VOTERS, VERDICT, APPEAL, ACTION, ANSWER, SERVE, LIFT = range(11)


class Kind(IntEnum):
    """What sort of choice is made. An ability is known by what it does."""

    PLACE, PIPE, PEACE, KILL, OMEN, NOVOTE, TARGET, VOTERS = range(8)
    PASS, FAIL, VETO, OVERRULE, ACCEPT, YES, NO, SERVE, LIFT = range(8, 17)
    # ASK_NEARBY is about the card named, or those around it.
    MOVE, ASK_NEARBY, ASK_ATTACKERS, SHIELD, REVIVE, SHOOT, SHIFT, COPY = range(17, 25)
    # REARRANGE swaps two cards, moves a rest marker, or does both.
    REARRANGE, TAKE_PIPE, TAKE_BADGE, ASK_LINE = range(25, 29)


QUESTIONS = (Kind.ASK_NEARBY, Kind.ASK_ATTACKERS, Kind.ASK_LINE)


@dataclass
class Columns:
    """Arrays that run in step along their last axis."""

    def __len__(self) -> int:
        return int(next(iter(vars(self).values())).shape[-1])

    def take(self, index: Ints) -> Self:
        """A copy of the entries named."""
        return type(self)(*(column.take(index, axis=-1) for column in vars(self).values()))

    def put(self, index: Ints, source: Self) -> None:
        """Overwrite the entries named."""
        for name, column in vars(self).items():
            column[..., index] = getattr(source, name)

    @classmethod
    def join(cls, parts: Sequence[Self]) -> Self:
        return cls(*(np.concatenate([getattr(p, f.name) for p in parts], -1) for f in fields(cls)))


@dataclass
class Choices(Columns):
    """Choices, each for the position at `owner`."""

    owner: Ints
    kind: Ints
    # A card or NONE; but a cell for PLACE, a line for ASK_LINE, and a set of cards for VOTERS.
    first: Ints
    second: Ints
    # The card whose ability is used, or NONE.
    user: Ints
    # The pairs with which the choice is legal.
    allowed: Ints


@dataclass
class Positions(Columns):
    """Public positions. A plural name is a set of cards, unless it is said to hold pairs."""

    deck: Ints
    step: Ints
    turn: Ints
    nights: Ints
    board: Ints  # [cell, position]: the card there
    cell: Ints  # [card, position]: where it stands
    reached_by: Ints  # [cell, position]: the cards, living or dead, whose reach holds it
    alive: Ints
    omens: Ints
    shields: Ints  # [seat, position]: the card that the seat has shielded
    resting: Ints  # [seat, position]
    ghosts: Ints  # [n, position]: those that leave after n more turns
    brief_ghost: Ints  # revived for this turn only, so it leaves just after `ghosts[0]`
    pipe: Ints  # the seat that holds it, or NOBODY
    badge: Ints
    pipe_giver: Ints  # the card that says what the token does, or NONE while nobody holds it
    badge_giver: Ints
    barred: Ints
    action_spent: Ints
    subject: Ints  # the card drawn, voted on or asked about
    unmarked: Ints  # the card just used, until it has its rest marker
    may_agree: Ints  # the pairs that may say yes or pass
    may_deny: Ints  # the pairs that may say no or fail
    suspects: Ints  # the pairs still possible

    @classmethod
    def start(cls, decks: DeckTables, deck: Ints, board: Ints) -> Self:
        """New games from `board[cell, position]`. An empty board starts a draft."""
        size = len(deck)

        def full(value: int | Ints, *shape: int) -> Ints:
            return np.full((*shape, size), value, np.int64)

        drafting = board[0] == NONE
        new = cls(
            deck=full(deck),
            step=np.where(drafting, Step.PLACE, Step.OMEN),
            turn=np.where(drafting, INVESTIGATOR, ALPHA),
            nights=full(0),
            board=np.vstack([board, full(NONE)]),
            cell=full(NONE, NONE + 1),
            reached_by=full(0, NONE + 1),
            alive=full(ALL_CARDS),
            omens=full(0),
            shields=full(0, 2),
            resting=full(0, 2),
            ghosts=full(0, 3),
            brief_ghost=full(0),
            pipe=full(NOBODY),
            badge=full(NOBODY),
            pipe_giver=full(NONE),
            badge_giver=full(NONE),
            barred=full(0),
            action_spent=full(0),
            subject=full(NONE),
            unmarked=full(0),
            may_agree=full(ALL_PAIRS),
            may_deny=full(ALL_PAIRS),
            suspects=full(ALL_PAIRS),
        )
        new.cell[board, np.arange(size)] = np.arange(NONE)[:, None]
        new.cell[NONE] = NONE
        new.update_reach(decks, np.arange(size))
        return new

    @property
    def mover(self) -> Ints:
        return np.where((self.step == Step.VERDICT) | (self.step == Step.ANSWER), ALPHA, self.turn)

    @property
    def clock(self) -> Ints:
        """The engine's number for the turn, once the draft is over."""
        clock: Ints = 2 * self.nights + self.turn + 1
        return clock

    @property
    def opening(self) -> Flags:
        """Whether it is the first night."""
        opening: Flags = (self.clock == 1) & (self.step != Step.PLACE)
        return opening

    @property
    def ready(self) -> Ints:
        """The cards whose ability can be used."""
        ready: Ints = self.alive & ~(self.resting[0] | self.resting[1] | self.unmarked)
        return ready

    @property
    def all_ghosts(self) -> Ints:
        """The ghosts, whenever they leave."""
        ghosts: Ints = self.ghosts[0] | self.ghosts[1] | self.ghosts[2] | self.brief_ghost
        return ghosts

    @property
    def shielded(self) -> Ints:
        shielded: Ints = self.shields[ALPHA] | self.shields[INVESTIGATOR]
        return shielded

    def by_mover(self) -> list[tuple[int, Ints]]:
        """Each seat that is to move somewhere, with its rows. Finished games are left out."""
        mover = np.where(self.suspects != 0, self.mover, NOBODY)
        seats = [(seat, np.flatnonzero(mover == seat)) for seat in (ALPHA, INVESTIGATOR)]
        return [(seat, rows) for seat, rows in seats if len(rows)]

    def attackers(self, card: Ints, rows: Ints) -> Ints:
        """The living cards whose reach holds each card."""
        attackers: Ints = self.reached_by[self.cell[card, rows], rows] & self.alive[rows]
        return attackers

    def cards_on(self, cells: Ints, rows: Ints) -> Ints:
        """The cards that lie on a set of cells."""
        cards: Ints = BIT[:NONE] @ (cells >> self.cell[:NONE, rows] & 1)
        return cards

    def cells_of(self, cards: Ints, rows: Ints) -> Ints:
        """The cells on which a set of cards lie."""
        cells: Ints = BIT[:NONE] @ (cards >> self.board[:NONE, rows] & 1)
        return cells

    def has_quorum(self, decks: DeckTables, rows: Ints) -> Flags:
        """Whether somebody holds a Badge that changes the size of a vote."""
        quorum: Flags = decks.quorum_badges[self.deck[rows]] & BIT[self.badge_giver[rows]] != 0
        return quorum

    def voters_needed(self, decks: DeckTables, rows: Ints) -> Ints:
        living = COUNT[self.alive[rows]]
        by_badge = np.where(self.badge[rows] == ALPHA, 1, -1) * self.has_quorum(decks, rows)
        wanted = living // 2 + decks.voters[self.deck[rows]] + by_badge
        needed: Ints = np.maximum(np.minimum(wanted, living - 1), 1)
        return needed

    def unplaced(self, rows: Ints) -> Ints:
        """The cards still in the draft pile, or drawn and waiting."""
        cards: Ints = ALL_CARDS & ~BIT[self.board[:, rows]].sum(axis=0)
        return cards

    def update_reach(self, decks: DeckTables, rows: Ints) -> None:
        """Bring `reached_by` up to date after cards have moved."""
        index = self.deck[rows] * 90 + self.board[:NONE, rows] * 9 + np.arange(NONE)[:, None]
        self.reached_by[:, rows] = np.bitwise_or.reduce(
            decks.reached_by.take(index, axis=0), axis=0
        ).T
