"""Find puzzles in self-play, prove and grade them, and write assets/puzzles/puzzles.toml."""

import argparse
import zlib
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import product
from pathlib import Path
from random import Random
from typing import NamedTuple

from engine import Action, Colour, Game, Phase, Seat, Verb, write_record
from engine.ai import Level
from engine.ai.opponent import choose
from engine.ai.search.proof import Finding, prove
from engine.coach import Puzzle, Task
from engine.coach.puzzles import VERSION
from engine.coach.solving import rule_on
from engine.rules.outlook import deaths_needed, suspects_after

FILE = Path(__file__).resolve().parents[1] / "assets" / "puzzles" / "puzzles.toml"
GRADES = (1, 2, 3)
# Small enough that the game rules on any attempt at once.
BUDGET = 300_000
LONGEST_STORY = {Task.NAME_THE_WOLVES: 32, Task.WIN_BY_FORCE: 60}
# Somewhere in the first turn, at most this share of the legal actions may keep the win.
NARROWEST = 0.15
MOST_ALIKE = 2
# These levels use no weights, so training anew does not change the puzzles.
PAIRINGS = {
    Seat.ALPHA: {Seat.ALPHA: Level.NORMAL, Seat.INVESTIGATOR: Level.NORMAL},
    Seat.INVESTIGATOR: {Seat.ALPHA: Level.EASY, Seat.INVESTIGATOR: Level.NORMAL},
}
# The decisions in which the Alpha can leave a clue.
TELLING = (Phase.KILL, Phase.VERDICT, Phase.ANSWER)


class Shelf(NamedTuple):
    """Puzzles of one sort. Each shelf gets the same number."""

    grade: int
    kind: Task
    seat: Seat


SORTS = (
    (Task.NAME_THE_WOLVES, Seat.INVESTIGATOR),
    (Task.WIN_BY_FORCE, Seat.ALPHA),
    (Task.WIN_BY_FORCE, Seat.INVESTIGATOR),
)
SHELVES = [Shelf(grade, *sort) for grade, sort in product(GRADES, SORTS)]


class Find(NamedTuple):
    puzzle: Puzzle
    idea: tuple[str, ...]
    """The outline of the solution, by which puzzles that feel alike are told."""


class Decision(NamedTuple):
    """One of the solver's, on the way to the win."""

    turn: int
    action: Action
    winning_share: float


def self_play(seed: int, favoured: Seat) -> Iterator[Game]:
    """The positions of a game that leans one seat's way, while its story is short enough."""
    levels = PAIRINGS[favoured]
    game = Game.shuffled(Random(seed))
    while (seat := game.table.to_move) and game.public.number <= max(LONGEST_STORY.values()):
        yield game
        if favoured is Seat.INVESTIGATOR and game.table.phase in TELLING:
            game = game.play(_most_telling(game))
        else:
            game = game.play(choose(game, levels[seat], seed))


def _most_telling(game: Game) -> Action:
    """What an Alpha with no guile does: whatever leaves the fewest suspects."""
    own_kills = {Action(Verb.KILL, (wolf,)) for wolf in game.wolves}
    plain = [each for each in game.legal() if each.verb is not Verb.PIPE and each not in own_kills]
    safe = [action for action in plain if not game.play(action).outcome] or plain
    return min(safe, key=lambda action: (len(suspects_after(game.public, action)), str(action)))


def naming_puzzle(game: Game) -> Find | None:
    """A story that has just left one pair. It is graded by how many clues must be combined."""
    public = game.public
    just_left = public.previous and len(public.suspects) == 1 < len(public.previous.suspects)
    if not just_left or public.number > LONGEST_STORY[Task.NAME_THE_WOLVES]:
        return None
    clues = sorted(set(public.ruled_out().values()))
    grade = 1 + (len(clues) > 5) + (len(clues) > 7)
    idea = tuple(public.actions()[number - 1].verb for number in clues)
    return Find(_puzzle(game, Task.NAME_THE_WOLVES, Seat.INVESTIGATOR, grade, turns=0), idea)


def forcing_puzzle(game: Game) -> Find | None:
    """The start of a turn from which a win can be forced in one turn or two, but not by much.

    It is graded by its turns, and by the decisions at which half the actions or more would fail.
    """
    table, seat = game.table, game.table.whose_turn
    if table.phase not in (Phase.KILL, Phase.VOTE) or game.public.actions()[-1].verb is Verb.PIPE:
        return None
    if not _end_is_near(game):
        return None
    for turns in (1, 2):
        finding = prove(game, seat, table.turn + 2 * (turns - 1), BUDGET).finding
        if finding is not Finding.NO_WIN:
            break
    if finding is not Finding.WIN:
        return None

    puzzle = _puzzle(game, Task.WIN_BY_FORCE, seat, grade=0, turns=turns)
    line = list(main_line(puzzle))
    first_turn = [decision for decision in line if decision.turn == table.turn]
    hard_choices = sum(decision.winning_share <= 0.5 for decision in line)
    # A night has one decision more than a day.
    hard_choices -= seat is Seat.ALPHA
    if hard_choices < 1 or min(decision.winning_share for decision in first_turn) > NARROWEST:
        return None
    grade = turns + (hard_choices > turns)
    actions = [decision.action for decision in first_turn]
    idea: list[str] = [
        action.cards[0] if action.verb is Verb.USE else action.verb for action in actions
    ]
    if seat is Seat.INVESTIGATOR:
        idea.append(f"among {len(game.public.suspects)} pairs")
    return Find(replace(puzzle, grade=grade), (seat, str(turns), *idea))


def _end_is_near(game: Game) -> bool:
    """A cheap test, which spares the prover the many positions where it would find nothing."""
    table = game.table
    if table.whose_turn is Seat.ALPHA:
        return len(table.dead) >= 3 and any(
            deaths_needed(table, game.wolves, colour) <= 2 for colour in Colour
        )
    return len(set(table.living).difference(game.public.certain_innocents)) <= 3


def main_line(puzzle: Puzzle) -> Iterator[Decision]:
    """The solver's decisions against the stubbornest defence."""
    ruling = rule_on(puzzle.game, puzzle)
    while ruling.action:
        game = ruling.game
        if game.table.to_move is puzzle.seat:
            winning = prove(game, puzzle.seat, puzzle.last_turn).actions
            yield Decision(game.table.turn, ruling.action, len(winning) / len(game.legal()))
        ruling = rule_on(game.play(ruling.action), puzzle)


def _puzzle(game: Game, kind: Task, seat: Seat, grade: int, turns: int) -> Puzzle:
    # Progress is kept by id, so an id belongs to a position and not to a place in the list.
    record = write_record(game)
    name = seat if turns else "name"
    return Puzzle(f"{name}-{zlib.crc32(record.encode()):08x}", kind, grade, seat, turns, record)


def search(seeds: range, per_shelf: int) -> list[Puzzle]:
    """Fill the shelves, with at most one puzzle from a game."""
    shelves: dict[Shelf, list[Puzzle]] = {shelf: [] for shelf in SHELVES}
    ideas = Counter[tuple[str, ...]]()
    for seed in seeds:
        wanted = {shelf for shelf, puzzles in shelves.items() if len(puzzles) < per_shelf}
        if not wanted:
            break
        seats = sorted({shelf.seat for shelf in wanted})
        for puzzle, idea in _finds(seed, seats[seed % len(seats)]):
            shelf = Shelf(puzzle.grade, puzzle.kind, puzzle.seat)
            if shelf in wanted and ideas[idea] < MOST_ALIKE:
                ideas[idea] += 1
                shelves[shelf].append(puzzle)
                print(f"game {seed}: grade {puzzle.grade} {puzzle.id}:", *idea, flush=True)
                break
    return [puzzle for puzzles in shelves.values() for puzzle in puzzles]


def _finds(seed: int, seat: Seat) -> Iterator[Find]:
    for game in self_play(seed, seat):
        if find := naming_puzzle(game):
            yield find
        if game.table.whose_turn is seat and (find := forcing_puzzle(game)):
            yield find


def as_toml(puzzles: list[Puzzle]) -> str:
    entries = [
        f'[[puzzle]]\nid = "{puzzle.id}"\nkind = "{puzzle.kind}"\ngrade = {puzzle.grade}\n'
        f'seat = "{puzzle.seat}"\nturns = {puzzle.turns}\nrecord = """\n{puzzle.record}"""\n'
        for puzzle in puzzles
    ]
    return "\n".join([f"# Written by python -m tools.puzzles.\nversion = {VERSION}\n", *entries])


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.puzzles", description=__doc__)
    parser.add_argument("--games", type=int, default=5000, help="the most games to play")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--per-shelf", type=int, default=4, help="for each sort and grade")
    parser.add_argument("-o", "--output", type=Path, default=FILE)
    arguments = parser.parse_args()
    puzzles = search(range(arguments.seed, arguments.seed + arguments.games), arguments.per_shelf)
    if len(puzzles) < arguments.per_shelf * len(SHELVES):
        raise SystemExit(f"Only {len(puzzles)} puzzles were found, so none was written.")
    arguments.output.write_text(as_toml(puzzles), encoding="utf-8", newline="\n")
    print(f"Wrote {len(puzzles)} puzzles to {arguments.output}.")


if __name__ == "__main__":
    main()
