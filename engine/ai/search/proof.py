"""Exact proofs of forced wins, with a fixed budget of work.

The Alpha's proof runs for every suspect pair at once. The Investigator's must beat all of them
together, against an Alpha who may do whatever any of them allows.
"""

from dataclasses import dataclass
from enum import StrEnum

import numpy as np

from engine import Action, Game, Phase, PublicGame, Seat
from engine.ai.batch import bridge
from engine.ai.batch.decks import DeckTables
from engine.ai.batch.legal import legal_choices
from engine.ai.batch.masks import (
    ALL_PAIRS,
    ALPHA,
    COUNT,
    INVESTIGATOR,
    IS_WOLF,
    NONE,
    Ints,
    pack,
)
from engine.ai.batch.positions import Choices, Kind, Positions, Step
from engine.ai.batch.transition import Transition

# Work is counted in choices tried. Each batch costs this much more, however small.
_BATCH_COST = 600
# Positions expanded at a time, which bounds the memory.
_BATCH_SIZE = 400
# Where the opponent's first choice so often refutes a line that it is tried on its own.
_REFUTABLE = (Step.KILL, Step.OMEN, Step.TARGET, Step.ACTION)
_MOST_TURNS = 12
_HASH_FACTORS = np.random.default_rng(0).integers(1 << 62, size=64)


class Finding(StrEnum):
    """What a search for a forced win came to."""

    WIN = "win"
    NO_WIN = "no_win"
    UNKNOWN = "unknown"


@dataclass(frozen=True)
class Proof:
    """A finding. `actions` are all that keep the win, if the winner is to move."""

    finding: Finding
    actions: frozenset[Action] = frozenset()


def prove(game: PublicGame | Game, seat: Seat, last_turn: int, budget: int = 1_000_000) -> Proof:
    """Can `seat` force a win by the end of the turn whose `Table.turn` is `last_turn`?

    Either side may be to move. The Investigator must beat every suspect, even given a `Game`. The
    Alpha must win with a `Game`'s wolves, or with each suspect of a `PublicGame` by the same first
    action. The finding is unknown once `budget` choices have been tried (a million take a second
    or two), during a draft, and beyond twelve turns.
    """
    public = game.public
    if public.outcome:
        return Proof(Finding.WIN if public.outcome.winner is seat else Finding.NO_WIN)
    if public.table.phase is Phase.DRAFT or last_turn - public.table.turn > _MOST_TURNS:
        return Proof(Finding.UNKNOWN)
    if last_turn < public.table.turn:
        return Proof(Finding.NO_WIN)
    decks, position = bridge.tables_for(public.table.deck), bridge.position_of(public)
    if seat is Seat.ALPHA and isinstance(game, Game):
        position.suspects[0] = bridge.pair_mask([game.wolves])
    prover = Prover(decks, bridge.SEATS.index(seat), budget)
    try:
        wins = _actions(prover, decks, position, last_turn)
    except OutOfBudget:
        return Proof(Finding.UNKNOWN)
    if public.table.to_move is not seat:
        return Proof(Finding.WIN if all(wins.values()) else Finding.NO_WIN)
    winning = frozenset(action for action, won in wins.items() if won)
    return Proof(Finding.WIN if winning else Finding.NO_WIN, winning)


class OutOfBudget(Exception):
    """The prover has done all the work that it may."""


class Prover:
    """Proves wins for one seat, spending one budget over all its calls."""

    def __init__(self, decks: DeckTables, seat: int, budget: int) -> None:
        self._decks, self._seat, self._budget = decks, seat, budget

    def winners(self, positions: Positions, choices: Choices, last_turn: int) -> Ints:
        """For each choice, the pairs with which the seat then wins. Raises `OutOfBudget`."""
        nobody = positions.take(choices.owner[:0])
        return self._follow(positions, choices, nobody, last_turn)[0]

    def _follow(
        self, positions: Positions, choices: Choices, waiting: Positions, last_turn: int
    ) -> tuple[Ints, Ints]:
        """Settle choices, and with them positions that are already at a later step."""
        self._budget -= len(choices) + len(waiting) // 4 + _BATCH_COST
        if self._budget < 0:
            raise OutOfBudget
        transition = Transition(self._decks, positions, choices)
        running, alpha_wins = transition.after.suspects, transition.alpha_wins
        following = Positions.join([transition.after, waiting])
        following.suspects &= self._winnable(following, last_turn)
        open_rows = np.flatnonzero(following.suspects)
        following, copies = _distinct(following.take(open_rows))
        del transition  # Or every level of the search would hold its whole batch in memory.

        settled = np.zeros(len(choices) + len(waiting), np.int64)
        settled[open_rows] = self._settle(following, last_turn)[copies]
        won, others = settled[: len(choices)], settled[len(choices) :]
        if self._seat == ALPHA:
            return won | alpha_wins, others
        return ALL_PAIRS * ((won == running) & (alpha_wins == 0)), others

    def _settle(self, positions: Positions, last_turn: int) -> Ints:
        """The suspects with which the seat wins: for the Investigator, all or none."""
        won = np.zeros(len(positions), np.int64)
        for start in range(0, len(positions), _BATCH_SIZE):
            rows = np.arange(start, min(start + _BATCH_SIZE, len(positions)))
            won[rows] = self._expand(positions.take(rows), last_turn)
        return won

    def _expand(self, positions: Positions, last_turn: int) -> Ints:
        # Only the positions at the earliest step move on, so that the batch stays together.
        stage = positions.clock * len(Step) + positions.step
        now, later = np.flatnonzero(stage == stage.min()), np.flatnonzero(stage != stage.min())
        nodes, waiting = positions.take(now), positions.take(later)
        choices = legal_choices(self._decks, nodes)
        starts = np.searchsorted(choices.owner, np.arange(len(nodes)))
        won = np.zeros(len(positions), np.int64)
        if nodes.mover[0] == self._seat:
            each, won[later] = self._follow(nodes, choices, waiting, last_turn)
            won[now] = np.bitwise_or.reduceat(each, starts)
        else:
            if nodes.step[0] in _REFUTABLE:
                each, won[later] = self._follow(nodes, choices.take(starts), waiting, last_turn)
                nodes.suspects &= each
                choices.allowed[starts] = 0
                choices = choices.take(np.flatnonzero(choices.allowed & each[choices.owner]))
                each = self.winners(nodes, choices, last_turn) if len(choices) else each[:0]
            else:
                each, won[later] = self._follow(nodes, choices, waiting, last_turn)
            np.bitwise_and.at(nodes.suspects, choices.owner, each)
            won[now] = nodes.suspects
        return won & positions.suspects

    def _winnable(self, p: Positions, last_turn: int) -> Ints:
        """The pairs with which enough can still die, if the opponent kills nobody by choice."""
        turns_left = last_turn - p.clock
        mine = p.turn == self._seat
        turns_to_come = (turns_left + ~mine) // 2
        shots = turns_to_come + (mine & (p.step <= Step.ACTION))
        # A shooter who is dead or resting shoots only if an ability changes that first.
        shooters = self._decks.shooters[p.deck]
        stuck = (p.ready & shooters == 0) & (shots == 1) & (p.step <= Step.ACTION)
        each = COUNT[shooters].clip(0, 1) + (self._decks.martyrs[p.deck] > 0)
        voting = (p.step >= Step.VOTERS) & (p.step <= Step.APPEAL)
        deaths = turns_to_come + (mine & np.isin(p.step, (Step.KILL, Step.TARGET))) + voting
        deaths += each * (shots - stuck) + COUNT[p.all_ghosts]

        winnable: Ints
        if self._seat == INVESTIGATOR:
            # With no question to come, everyone who may be a wolf has to die.
            accused = COUNT[pack(IS_WOLF[:NONE] & p.suspects[:, None] != 0) & p.alive]
            winnable = ALL_PAIRS * ((accused <= deaths) | (shots > 1) | (p.step == Step.ANSWER))
            winnable *= deaths > 0
        else:
            near = self._decks.needs_at_most[(deaths - 1).clip(0, 6), p.deck * 512 + p.alive]
            winnable = near * (deaths > 0)
        return np.where(turns_left >= 0, winnable, 0)


def _distinct(p: Positions) -> tuple[Positions, Ints]:
    """The positions without repeats, and where each of the originals is among them."""
    p.subject[(p.step < Step.VOTERS) | (p.step > Step.APPEAL)] = NONE
    state = np.vstack(
        [column for name, column in vars(p).items() if name not in ("reached_by", "cell")]
    )
    _, first, copies = np.unique(_HASH_FACTORS[: len(state)] @ state, True, True)
    if (state[:, first[copies]] != state).any():  # Two hashes met by chance.
        return p, np.arange(len(p))
    # Keeping their order keeps relatives in one batch, where their own repeats can be found.
    order = first.argsort()
    return p.take(first[order]), order.argsort()[copies]


def _actions(
    prover: Prover, decks: DeckTables, root: Positions, last_turn: int
) -> dict[Action, bool]:
    """Whether the prover's seat wins with every suspect after each whole action."""
    choices = legal_choices(decks, root)
    is_vote = choices.kind == Kind.TARGET
    plain, targets = choices.take(np.flatnonzero(~is_vote)), choices.take(np.flatnonzero(is_vote))
    batches = [(root, plain, [[choice] for choice in bridge.listed(plain)])]
    if len(targets):
        voting = Transition(decks, root, targets).after
        voters = legal_choices(decks, voting)
        steps = zip(bridge.listed(targets.take(voters.owner)), bridge.listed(voters), strict=True)
        batches.append((voting, voters, [list(vote) for vote in steps]))
    return {
        bridge.to_action(steps): bool(won)
        for positions, options, names in batches
        for steps, won in zip(
            names, root.suspects & ~prover.winners(positions, options, last_turn) == 0, strict=True
        )
    }
