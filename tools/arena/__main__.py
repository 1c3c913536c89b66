"""Measure the computer opponents, or the balance of a deck."""

import argparse
import sys
from collections.abc import Callable, Iterator
from pathlib import Path

from engine import Problem, load_deck
from engine.ai import Level
from engine.ai.balance import MOST_ROUNDS
from tools.arena.matches import MatchSettings
from tools.arena.players import NAMES, player
from tools.arena.reports import attack, balance, duel, openings

_MEASURES = f"""measures:
  balance [A]  the workshop's test, or A against itself: wins, length, abilities (the default)
  openings     hard against itself, with each first action forced in turn
  duel A B     A against B, with seats swapped on each deal
  attack [L]   a search that knows the weights and the strategy, against hard or expert

players: {", ".join(NAMES)},
         or FILE.npz, which is hard with the weights or checkpoint in that file,
         or LEVEL@FOLDER, which is `python -m engine bot` of the checkout in that folder"""
_REPORTS: dict[str, Callable[..., Iterator[str]]] = {
    report.__name__: report for report in (balance, openings, duel, attack)
}


def main(command_line: list[str] | None = None) -> int:
    parser = _parser()
    options = parser.parse_args(command_line)
    if len(options.players) not in {"duel": (2,), "balance": (0, 1), "attack": (0, 1)}.get(
        options.measure, (0,)
    ):
        parser.error("duel takes two players, balance and attack one or none, the others none")
    if options.measure == "attack" and not set(options.players) <= {Level.HARD, Level.EXPERT}:
        parser.error("attack takes hard or expert")
    if min(options.games, options.processes, options.rounds, options.minutes) <= 0:
        parser.error("--games, --processes, --rounds and --minutes must be above zero")
    if options.draft and options.measure not in ("balance", "duel"):
        parser.error("--draft goes with balance and duel only")
    if options.composed and (options.deck or options.measure != "duel"):
        parser.error("--composed goes with duel only, and not with --deck")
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

    settings = MatchSettings(
        games=options.games,
        seed=options.seed,
        deck=deck,
        draft=options.draft,
        processes=options.processes,
        minutes=options.minutes,
        rounds=options.rounds,
        composed=options.composed,
    )
    try:
        for line in _REPORTS[options.measure](settings, *options.players):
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
    parser.add_argument("measure", nargs="?", choices=list(_REPORTS), default="balance")
    parser.add_argument("players", nargs="*", metavar="PLAYER")
    parser.add_argument("--deck", type=Path, metavar="FILE", help="a deck file")
    parser.add_argument("--composed", action="store_true", help="a random deck for each deal")
    parser.add_argument("--draft", action="store_true", help="start each game with the draft")
    parser.add_argument("--games", type=int, default=1000, help="default: %(default)s")
    parser.add_argument("--minutes", type=float, default=60, help="stop a match after this long")
    parser.add_argument("--rounds", type=int, default=MOST_ROUNDS, help="count longer games apart")
    parser.add_argument("--processes", type=int, default=2, help="default: %(default)s")
    parser.add_argument("--seed", type=int, default=0)
    return parser


if __name__ == "__main__":
    sys.exit(main())
