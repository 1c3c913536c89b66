"""`python -m engine trace`: one JSON line for every position of a record."""

import json
import sys
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from engine.formats.reading import decode
from engine.formats.record import MAX_BYTES, load_record, read_record
from engine.pieces import Pair
from engine.problems import Problem, Unreadable
from engine.rules.referee import Game


def positions(game: Game) -> Iterator[dict[str, object]]:
    """The position before the first action, then the one after each."""
    ruled_out: dict[Pair, int] = game.public.ruled_out()
    for public in game.public.history():
        table = public.table
        yield {
            "to_move": table.to_move,
            "legal": sorted(map(str, replace(game, public=public).legal())),
            "suspects": [" ".join(wolves) for wolves in public.suspects],
            "board": table.board,
            "dead": sorted(table.dead),
            "winner": public.outcome and public.outcome.winner,
            "ruled_out": {
                " ".join(wolves): number
                for wolves, number in ruled_out.items()
                if number <= public.number
            },
        }


def trace(files: Iterable[str]) -> int:
    """Print each file's positions, or one line on why not. Returns the exit status."""
    status = 0
    for file in files:
        try:
            game = _full_game(file)
        except Problem as problem:
            print(f"{file}: {problem}", file=sys.stderr)
            status = 2
        else:
            for position in positions(game):
                print(json.dumps(position))
    return status


def _full_game(file: str) -> Game:
    if file == "-":
        record = read_record(decode(sys.stdin.buffer.read(MAX_BYTES + 1), MAX_BYTES))
    else:
        record = load_record(Path(file))
    if not isinstance(record.game, Game):
        raise Unreadable("record.not_full").on_line(1)
    return record.game
