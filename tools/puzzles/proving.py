"""Proves that a position is a puzzle, and says how hard it is."""

import zlib
from collections.abc import Iterator
from math import prod
from typing import NamedTuple

from engine import Action, Game, Seat, Verb, write_record
from engine.ai.search.proof import Finding, prove
from engine.coach import Puzzle, Task

# Small enough that the game rules on any attempt at once.
BUDGET = 150_000
# Somebody who guesses may get through the first turn this often at most.
BEST_GUESS = 0.2


class Find(NamedTuple):
    """A puzzle, not yet graded."""

    puzzle: Puzzle
    difficulty: tuple[float, ...]
    """Comparable within one sort of puzzle."""
    outline: tuple[str, ...]
    """The kinds of move in the solution, by which puzzles that feel alike are told."""


class _Decision(NamedTuple):
    action: Action
    winning_share: float


def naming_puzzle(game: Game) -> Find | None:
    """A story that has just left one pair. The more clues must be combined, the harder."""
    public = game.public
    if not (public.previous and len(public.suspects) == 1 < len(public.previous.suspects)):
        return None
    clues = sorted(set(public.ruled_out().values()))
    outline = tuple(public.actions()[number - 1].verb for number in clues)
    puzzle = _puzzle(game, Task.NAME_THE_WOLVES, Seat.INVESTIGATOR, turns=0)
    return Find(puzzle, (len(clues), public.number), outline)


def forcing_puzzle(game: Game, turns: int) -> Find | None:
    """Whoever is to move can force a win in so many turns and no fewer, but not by guessing."""
    seat, last_turn = game.table.whose_turn, game.table.turn + 2 * (turns - 1)
    # A ghost that leaves can end the game in the opponent's turn, and that is a quicker win too.
    if prove(game, seat, last_turn - 1, BUDGET).finding is not Finding.NO_WIN:
        return None
    line = list(_first_turn(game, seat, last_turn))
    guess = prod(decision.winning_share for decision in line)
    # Merely killing or voting out the last card that matters is no puzzle.
    steps = turns - 1 + sum(decision.winning_share <= 0.5 for decision in line)
    if guess > BEST_GUESS or steps < 2:
        return None
    actions = (decision.action for decision in line)
    outline = tuple(
        action.cards[0] if action.verb is Verb.USE else action.verb for action in actions
    )
    return Find(_puzzle(game, Task.WIN_BY_FORCE, seat, turns), (turns, 1 / guess), (seat, *outline))


def holds(puzzle: Puzzle) -> bool:
    """Prove a puzzle again, from its record alone."""
    game, seat = puzzle.game, puzzle.seat
    if puzzle.kind is Task.NAME_THE_WOLVES:
        return not game.outcome and game.public.suspects == (game.wolves,)
    sooner, in_time = (prove(game, seat, puzzle.last_turn - early).finding for early in (1, 0))
    return game.table.to_move is seat and (sooner, in_time) == (Finding.NO_WIN, Finding.WIN)


def _first_turn(game: Game, seat: Seat, last_turn: int) -> Iterator[_Decision]:
    """The solver's decisions on the plainest way to the win. There are none if no win is proved."""
    turn = game.table.turn
    while game.table.turn == turn and not game.outcome:
        legal = game.legal()
        if game.table.to_move is not seat:
            game = game.play(min(legal, key=str))
        elif winning := prove(game, seat, last_turn, BUDGET).actions:
            action = min(winning, key=lambda each: (each.verb is Verb.PIPE, str(each)))
            yield _Decision(action, len(winning) / len(legal))
            game = game.play(action)
        else:
            return


def _puzzle(game: Game, kind: Task, seat: Seat, turns: int) -> Puzzle:
    # Progress is kept by id, so an id belongs to a position and not to a place in the list.
    record = write_record(game)
    name = seat if turns else "name"
    return Puzzle(f"{name}-{zlib.crc32(record.encode()):08x}", kind, 0, seat, turns, record)
