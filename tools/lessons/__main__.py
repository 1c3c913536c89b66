"""Rewrite each record in assets/lessons that no longer fits its steps or the new players' deck."""

import argparse
import re
import sys
import tomllib
from itertools import pairwise
from pathlib import Path
from typing import Any

from engine import Problem
from game.lessons.script import NoMatch, read_step
from tools.lessons.checking import faults
from tools.lessons.search import as_record, find

FOLDER = Path(__file__).resolve().parents[2] / "assets" / "lessons"
_RECORD = re.compile(r'^record = """[^"]*"""', re.MULTILINE)


def main(command_line: list[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="python -m tools.lessons", description=__doc__)
    parser.add_argument("files", nargs="*", type=Path, default=sorted(FOLDER.glob("*.toml")))
    parser.add_argument("--games", type=int, default=3000, help="the most to try for a record")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args(command_line)
    if missing := [path for path in options.files if not path.is_file()]:
        parser.error(f"{missing[0]} is not a file")
    seeds = range(options.seed, options.seed + options.games)
    mended = [_mend(path, seeds) for path in options.files]
    return 0 if all(mended) else 1


def _mend(path: Path, seeds: range) -> bool:
    text = path.read_text(encoding="utf-8")
    tables = tomllib.loads(text)["step"]
    starts = [at for at, table in enumerate(tables) if "record" in table]
    records, mended = [], True
    for start, end in pairwise([*starts, len(tables)]):
        record, name = tables[start]["record"], f"{path.name}, step {start + 1}"
        if not _fits(tables[start:end]):
            steps = [read_step(table | {"record": ""}) for table in tables[start:end]]
            try:
                record = as_record(find(steps, seeds))
                print(f"{name}: a new position.", flush=True)
            except NoMatch as problem:
                mended = False
                print(f"{name}: {problem}", file=sys.stderr)
        records.append(f'record = """\n{record}"""')
    path.write_bytes(_RECORD.sub(lambda _: records.pop(0), text).encode())
    return mended


def _fits(tables: list[dict[str, Any]]) -> bool:
    try:
        return bool(tables[0]["record"]) and not any(faults([*map(read_step, tables)]))
    except Problem:
        return False


if __name__ == "__main__":
    sys.exit(main())
