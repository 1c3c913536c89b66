"""Measure the computer opponents, or the balance of a deck."""

import argparse
import sys
from collections.abc import Iterator
from dataclasses import replace
from importlib.util import find_spec
from pathlib import Path

from engine import Problem, load_deck
from engine.ai import Level
from engine.ai.balance import MOST_ROUNDS
from tools.arena.matches import MatchSettings
from tools.arena.players import NAMES, player
from tools.arena.reports import balance, duel, openings
from tools.arena.response import best_responses, planted_flaw, searching_attack

_MEASURES = f"""measures:
  balance [A]  A, or hard, against itself: wins, length, abilities, kills, wolves (the default)
  openings     hard against itself, with each first action forced in turn
  duel A B     A against B, with seats swapped on each deal
  attack [L]   search that knows the policy and beliefs of hard, expert, or
               FILE.npz, which here is the bare policy, with no search
  response     best responses trained against hard, alone and with that search
  flaw         best responses trained against a planted flaw
  solver       the endgame solver against OpenSpiel's exploitability
  all          the duels of docs/ai.md, and then each of the above

players: {", ".join(NAMES)},
         or FILE.npz, which is hard with the weights or checkpoint in that file,
         or LEVEL@FOLDER, which is `python -m engine bot` of the checkout in that folder"""
_DUELS = (
    ("normal", "easy"),
    ("hard", "normal"),
    ("hard", "random"),
    ("expert", "hard"),
    ("expert", "random"),
)
_TRAINING = ("numba", "torch", "pytorch_optimizer")
_NEEDS = {
    "response": _TRAINING,
    "flaw": _TRAINING,
    "solver": ("pyspiel",),
    "all": (*_TRAINING, "pyspiel"),
}


def main(command_line: list[str] | None = None) -> int:
    parser = _parser()
    options = parser.parse_args(command_line)
    if len(options.players) not in {"duel": (2,), "balance": (0, 1), "attack": (0, 1)}.get(
        options.measure, (0,)
    ):
        parser.error("duel takes two players, balance and attack one or none, the others none")
    levels = {name for name in options.players if not name.endswith(".npz")}
    if options.measure == "attack" and not levels <= {Level.HARD, Level.EXPERT}:
        parser.error("attack takes hard, expert or a weights file")
    if min(options.games, options.processes, options.rounds, options.minutes, options.train) <= 0:
        parser.error("--games, --processes, --rounds, --minutes and --train must be above zero")
    if missing := [need for need in _NEEDS.get(options.measure, ()) if not find_spec(need)]:
        parser.error(f'this needs {missing[0]}: pip install ".[train]"')
    if options.deck and options.measure in ("solver", "all"):
        parser.error("--deck does not go with solver or all")
    if options.draft and options.measure not in ("balance", "duel"):
        parser.error("--draft goes with balance and duel only")
    try:
        for name in options.players:
            player(name)
    except ValueError as error:
        parser.error(str(error))
    try:
        deck = load_deck(options.deck) if options.deck else None
    except Problem as problem:
        print(f"{options.deck}: {problem}", file=sys.stderr)
        return 2

    settings = MatchSettings(options.games, options.seed, deck, options.draft, options.processes)
    settings = replace(settings, minutes=options.minutes, rounds=options.rounds)
    try:
        for line in _measure(options.measure, options.players, settings, options.train):
            print(line, flush=True)
    except KeyboardInterrupt:
        print("Stopped. Use --games or --minutes for a shorter match.", file=sys.stderr)
        return 130
    return 0


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="python -m tools.arena",
        description=__doc__,
        epilog=_MEASURES,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    measures = ("balance", "openings", "duel", "attack", "response", "flaw", "solver", "all")
    parser.add_argument("measure", nargs="?", choices=measures, default="balance")
    parser.add_argument("players", nargs="*", metavar="PLAYER")
    parser.add_argument("--deck", type=Path, metavar="FILE", help="a deck file")
    parser.add_argument("--draft", action="store_true", help="start each game with the draft")
    parser.add_argument("--games", type=int, default=1000, help="default: %(default)s")
    parser.add_argument("--minutes", type=float, default=60, help="stop a match after this long")
    parser.add_argument("--rounds", type=int, default=MOST_ROUNDS, help="count longer games apart")
    parser.add_argument("--train", type=float, default=5, help="minutes for each best response")
    parser.add_argument("--processes", type=int, default=2, help="default: %(default)s")
    parser.add_argument("--seed", type=int, default=0)
    return parser


def _measure(
    measure: str, players: list[str], settings: MatchSettings, minutes: float
) -> Iterator[str]:
    if measure == "all":
        for pairing in _DUELS:
            yield from duel(*pairing, settings)
        for other in "attack", "response", "flaw", "solver", "balance", "openings":
            yield from _measure(other, [], settings, minutes)
    elif measure == "duel":
        yield from duel(players[0], players[1], settings)
    elif measure == "balance":
        yield from balance(settings, *players)
    elif measure == "openings":
        yield from openings(settings)
    elif measure == "attack":
        yield from searching_attack(settings, *players)
    elif measure == "solver":
        from tools.arena.solver import check_solver

        yield from check_solver(settings.seed)
    else:
        yield from (best_responses if measure == "response" else planted_flaw)(settings, minutes)


if __name__ == "__main__":
    sys.exit(main())
