"""Write the stock of daily puzzles on the default deck, or prove every shipped puzzle again."""

import argparse
import gzip
import sys
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from engine.coach.puzzles import DAILY, load_daily_stock, load_graded
from engine.formats.deckfile import default_deck
from tools.puzzles.proving import Find, holds
from tools.puzzles.search import PuzzleSort, search
from tools.puzzles.stock import as_toml, deal, needed

FOLDER = Path(__file__).resolve().parents[2] / "assets" / "puzzles"


def main(command_line: list[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="python -m tools.puzzles", description=__doc__)
    parser.add_argument("--check", action="store_true", help="prove every shipped puzzle again")
    parser.add_argument("--weeks", type=int, default=53, help="of daily puzzles")
    parser.add_argument("--games", type=int, default=5000, help="the most games to play")
    parser.add_argument("--seed", type=int, default=1000, help="that of the first game")
    parser.add_argument("-o", "--output", type=Path, default=FOLDER / DAILY)
    options = parser.parse_args(command_line)
    if min(options.weeks, options.games) < 1:
        parser.error("--weeks and --games must be above zero")
    if options.output.is_dir() or not options.output.parent.is_dir():
        parser.error(f"{options.output} must be a file in a folder that exists")
    if options.check:
        return _check()
    seeds = range(options.seed, options.seed + options.games)
    return _write(options.weeks, seeds, options.output)


def _check() -> int:
    puzzles = load_graded() + load_daily_stock()
    failed = [puzzle.id for puzzle in puzzles if not holds(puzzle)]
    print(f"Proved {len(puzzles) - len(failed)} of {len(puzzles)} puzzles.", *failed)
    return 1 if failed else 0


def _write(weeks: int, seeds: range, path: Path) -> int:
    wanted = needed(weeks)
    finds: dict[PuzzleSort, list[Find]] = {sort: [] for sort in PuzzleSort}
    with ProcessPoolExecutor() as executor:
        for sort, find in search(default_deck(), wanted, seeds, executor):
            finds[sort].append(find)
            print(f"{sort} {len(finds[sort])} of {wanted[sort]}:", *find.outline, flush=True)
    if short := [sort for sort in PuzzleSort if len(finds[sort]) < wanted[sort]]:
        print(f"Too few puzzles ({', '.join(short)}), so none was written.", file=sys.stderr)
        return 1
    daily = deal(finds, weeks)
    path.write_bytes(gzip.compress(as_toml(daily).encode(), mtime=0))
    print(f"Wrote {len(daily)} daily puzzles to {path}.")
    return 0


if __name__ == "__main__":
    sys.exit(main())
