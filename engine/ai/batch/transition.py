"""Carry out one choice in each position of a batch."""

from collections.abc import Callable

import numpy as np

from engine.ai.batch.decks import DeckTables
from engine.ai.batch.masks import (
    ALL_PAIRS,
    ALPHA,
    BIT,
    COUNT,
    INVESTIGATOR,
    LOWEST,
    NOBODY,
    NONE,
    WOLF_AMONG,
    Ints,
)
from engine.ai.batch.positions import Choices, Kind, Positions, Step
from engine.rules.grid import Line

_LINES = np.array([BIT[list(line.cells)].sum() for line in Line])

# Two more steps, which nobody decides: a `Transition` carries them out at once.
_REST, _END_TURN = len(Step), len(Step) + 1


class Transition:
    """The positions after some choices, one for each, and the pairs with which the game ended.

    A position's `suspects` are the pairs with which it goes on; there may be none.
    """

    def __init__(self, decks: DeckTables, before: Positions, choices: Choices) -> None:
        self._decks = decks
        self.after = p = before.take(choices.owner)
        self.alpha_wins = np.zeros(len(p), np.int64)
        self.investigator_wins = np.zeros(len(p), np.int64)

        p.suspects &= choices.allowed
        p.unmarked |= BIT[choices.user]
        p.may_agree[:] = p.may_deny[:] = ALL_PAIRS
        order = choices.kind.astype(np.int8).argsort(kind="stable")
        start = 0
        for kind, count in enumerate(np.bincount(choices.kind).tolist()):
            if count:
                rows = order[start : start + count]
                effect, following = _EFFECTS[kind]
                p.step[rows] = following
                if effect:
                    effect(self, rows, choices.first[rows], choices.second[rows])
                start += count
        p.step[(p.step == Step.ACTION) & (p.action_spent == 1)] = _END_TURN
        for step, finish in (_REST, self._rest), (_END_TURN, self._end_turn):
            if len(rows := np.flatnonzero(p.step == step)):
                finish(rows)

    def kill_cards(self, rows: Ints, cards: Ints) -> None:
        """Let these cards die, and see who has won by it."""
        p = self.after
        p.alive[rows] &= ~cards
        p.shields[:, rows] &= ~cards
        p.ghosts[:, rows] &= ~cards
        p.brief_ghost[rows] &= ~cards
        living = p.deck[rows] * 512 + p.alive[rows]
        won, lost = self._decks.alpha_has_won[living], self._decks.wolves_are_dead[living]
        self.alpha_wins[rows] |= won & p.suspects[rows]
        self.investigator_wins[rows] |= lost & p.suspects[rows]
        p.suspects[rows] &= ~(won | lost)

    def _rest(self, rows: Ints) -> None:
        p = self.after
        in_hand = COUNT[p.resting[p.turn[rows], rows]] < self._decks.markers[p.deck[rows]]
        p.step[rows] = np.where(in_hand, _END_TURN, Step.LIFT)
        rows = rows[in_hand]
        p.resting[p.turn[rows], rows] |= p.unmarked[rows]

    def _end_turn(self, rows: Ints) -> None:
        p = self.after
        haunted = rows[p.all_ghosts[rows] != 0]
        if len(haunted):
            # One at a time, since the first death may end the game.
            self.kill_cards(haunted, p.ghosts[0, haunted])
            self.kill_cards(haunted, p.brief_ghost[haunted])
            p.ghosts[:, haunted] = p.ghosts[:, haunted][[1, 2, 0]]
        ended = p.turn[rows]
        p.turn[rows] = 1 - ended
        p.nights[rows] += ended
        p.step[rows] = np.where(ended == ALPHA, Step.TARGET, Step.KILL)
        p.barred[rows] *= ended == ALPHA
        p.shields[1 - ended, rows] = 0
        p.unmarked[rows] = p.action_spent[rows] = 0

    def _place(self, rows: Ints, cell: Ints, _: Ints) -> None:
        p = self.after
        p.board[cell, rows] = p.subject[rows]
        p.cell[p.subject[rows], rows] = cell
        p.update_reach(self._decks, rows)
        p.turn[rows] = 1 - p.turn[rows]
        # The pile is unknown here: whoever draws the next card overwrites this one.
        p.subject[rows] = LOWEST[p.unplaced(rows)]
        p.step[rows[p.subject[rows] == NONE]] = Step.OMEN

    def _swap(self, rows: Ints, one: Ints, other: Ints) -> None:
        p = self.after
        here, there = p.cell[one, rows], p.cell[other, rows]
        p.cell[one, rows], p.cell[other, rows] = there, here
        p.board[there, rows], p.board[here, rows] = one, other
        p.update_reach(self._decks, rows)

    def _pipe(self, rows: Ints, one: Ints, other: Ints) -> None:
        p = self.after
        self._swap(rows, one, other)
        p.action_spent[rows] = self._decks.costly_pipes[p.deck[rows]] >> p.pipe_giver[rows] & 1
        p.pipe[rows], p.pipe_giver[rows] = NOBODY, NONE
        p.step[rows[p.turn[rows] == INVESTIGATOR]] = Step.TARGET

    def _night(self, rows: Ints, victim: Ints, _: Ints) -> None:
        self.kill_cards(rows, BIT[victim])
        self.after.omens[rows] = 0

    def _omen(self, rows: Ints, card: Ints, _: Ints) -> None:
        self.after.omens[rows[card != NONE]] = BIT[card[card != NONE]]

    def _copy(self, rows: Ints, card: Ints, _: Ints) -> None:
        self.after.omens[rows] |= BIT[card]

    def _target(self, rows: Ints, card: Ints, _: Ints) -> None:
        self.after.subject[rows] = card

    def _voters(self, rows: Ints, voters: Ints, _: Ints) -> None:
        p = self.after
        p.may_deny[rows] = WOLF_AMONG[voters]
        self._discard_badge(rows[p.has_quorum(self._decks, rows)])

    def _pass(self, rows: Ints, *_: Ints) -> None:
        self.kill_cards(rows, BIT[self.after.subject[rows]] & ~self.after.shielded[rows])

    def _fail(self, rows: Ints, *_: Ints) -> None:
        self.after.step[rows[self.after.badge[rows] == INVESTIGATOR]] = Step.APPEAL

    def _discard_badge(self, rows: Ints, *_: Ints) -> None:
        self.after.badge[rows], self.after.badge_giver[rows] = NOBODY, NONE

    def _overrule(self, rows: Ints, *_: Ints) -> None:
        self._discard_badge(rows)
        self._pass(rows)

    def _is_user(self, rows: Ints, cards: Ints) -> Ints:
        """The card being used, where it is among its deck's `cards`."""
        users: Ints = self.after.unmarked[rows] & cards[self.after.deck[rows]]
        return users

    def _ask(self, rows: Ints, named: Ints, covered: Ints) -> None:
        p = self.after
        truth = WOLF_AMONG[covered & p.alive[rows]]
        asks_target = self._is_user(rows, self._decks.ask_target)
        liars = WOLF_AMONG[np.where(asks_target, BIT[named], p.unmarked[rows])]
        p.step[rows] = Step.ANSWER
        p.subject[rows] = named
        p.may_agree[rows] = truth | liars
        p.may_deny[rows] = ALL_PAIRS & ~truth | liars

    def _ask_nearby(self, rows: Ints, card: Ints, _: Ints) -> None:
        p, rows, card = self.after, rows[card != NONE], card[card != NONE]
        cells = self._decks.nearby[p.deck[rows], LOWEST[p.unmarked[rows]], p.cell[card, rows]]
        self._ask(rows, card, p.cards_on(cells, rows))

    def _ask_attackers(self, rows: Ints, card: Ints, _: Ints) -> None:
        rows, card = rows[card != NONE], card[card != NONE]
        self._ask(rows, card, self.after.attackers(card, rows))

    def _ask_line(self, rows: Ints, line: Ints, _: Ints) -> None:
        self._ask(rows, LOWEST[self.after.unmarked[rows]], self.after.cards_on(_LINES[line], rows))

    def _no(self, rows: Ints, *_: Ints) -> None:
        self.after.barred[rows] |= self._is_user(rows, self._decks.bar_vote) > 0

    def _shield(self, rows: Ints, card: Ints, _: Ints) -> None:
        p = self.after
        p.shields[:, rows] &= ~BIT[card]
        p.shields[p.turn[rows], rows] = BIT[card]

    def _revive(self, rows: Ints, card: Ints, _: Ints) -> None:
        p, brief = self.after, self._is_user(rows, self._decks.brief_revivers) > 0
        p.alive[rows] |= BIT[card]
        p.brief_ghost[rows], p.ghosts[2, rows] = BIT[card] * brief, BIT[card] * ~brief

    def _shoot(self, rows: Ints, card: Ints, _: Ints) -> None:
        self.kill_cards(rows, BIT[card])
        self.kill_cards(rows, self._is_user(rows, self._decks.martyrs) * (card != NONE))

    def _rearrange(self, rows: Ints, one: Ints, other: Ints) -> None:
        p, swaps = self.after, one != NONE
        self._swap(rows[swaps], one[swaps], other[swaps])
        serves = self._is_user(rows, self._decks.swap_and_serve) * swaps
        serves |= self._is_user(rows, self._decks.only_serve)
        p.step[rows[(serves > 0) & p.resting[:, rows].any(axis=0)]] = Step.SERVE

    def _take_pipe(self, rows: Ints, *_: Ints) -> None:
        self._take(rows, self.after.pipe, self.after.pipe_giver)

    def _take_badge(self, rows: Ints, *_: Ints) -> None:
        self._take(rows, self.after.badge, self.after.badge_giver)

    def _take(self, rows: Ints, holder: Ints, giver: Ints) -> None:
        p = self.after
        rows = rows[holder[rows] != p.turn[rows]]
        holder[rows], giver[rows] = p.turn[rows], LOWEST[p.unmarked[rows]]

    def _serve(self, rows: Ints, source: Ints, destination: Ints) -> None:
        resting = self.after.resting
        seat = resting[INVESTIGATOR, rows] >> source & 1
        resting[seat, rows] = resting[seat, rows] & ~BIT[source] | BIT[destination]

    def _lift(self, rows: Ints, card: Ints, _: Ints) -> None:
        self.after.resting[self.after.turn[rows], rows] &= ~BIT[card]


# What each kind of choice does, and the step that follows unless the effect names another.
_EFFECTS: dict[int, tuple[Callable[[Transition, Ints, Ints, Ints], None] | None, int]] = {
    Kind.PLACE: (Transition._place, Step.PLACE),
    Kind.PIPE: (Transition._pipe, Step.KILL),
    Kind.PEACE: (Transition._night, Step.OMEN),
    Kind.KILL: (Transition._night, Step.OMEN),
    Kind.OMEN: (Transition._omen, Step.ACTION),
    Kind.NOVOTE: (None, Step.ACTION),
    Kind.TARGET: (Transition._target, Step.VOTERS),
    Kind.VOTERS: (Transition._voters, Step.VERDICT),
    Kind.PASS: (Transition._pass, Step.ACTION),
    Kind.FAIL: (Transition._fail, Step.ACTION),
    Kind.VETO: (Transition._discard_badge, Step.ACTION),
    Kind.OVERRULE: (Transition._overrule, Step.ACTION),
    Kind.ACCEPT: (None, Step.ACTION),
    Kind.YES: (None, _REST),
    Kind.NO: (Transition._no, _REST),
    Kind.SERVE: (Transition._serve, _REST),
    Kind.LIFT: (Transition._lift, _REST),
    Kind.MOVE: (Transition._swap, _END_TURN),
    Kind.ASK_NEARBY: (Transition._ask_nearby, _REST),
    Kind.ASK_ATTACKERS: (Transition._ask_attackers, _REST),
    Kind.ASK_LINE: (Transition._ask_line, _REST),
    Kind.SHIELD: (Transition._shield, _REST),
    Kind.REVIVE: (Transition._revive, _REST),
    Kind.SHOOT: (Transition._shoot, _REST),
    Kind.SHIFT: (Transition._omen, _REST),
    Kind.COPY: (Transition._copy, _REST),
    Kind.REARRANGE: (Transition._rearrange, _REST),
    Kind.TAKE_PIPE: (Transition._take_pipe, _REST),
    Kind.TAKE_BADGE: (Transition._take_badge, _REST),
}
