"""Take every way through the lessons, and say where the words and the table disagree."""

import argparse
import sys
from pathlib import Path

from engine import Problem
from game.lessons.script import read_lesson
from tools.lessons.checking import faults

FOLDER = Path(__file__).resolve().parents[2] / "assets" / "lessons"


def main(command_line: list[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="python -m tools.lessons", description=__doc__)
    parser.add_argument("files", nargs="*", type=Path, default=sorted(FOLDER.glob("*.toml")))
    paths = parser.parse_args(command_line).files
    found = [f"{path.name}: {fault}" for path in paths for fault in _faults_in(path)]
    for line in found:
        print(line, file=sys.stderr)
    return 1 if found else 0


def _faults_in(path: Path) -> list[str]:
    try:
        return list(dict.fromkeys(faults(read_lesson(path.read_text(encoding="utf-8")).steps)))
    except (OSError, ValueError, Problem) as error:
        return [str(error)]
    except KeyError as missing:
        return [f"there is no {missing}"]


if __name__ == "__main__":
    sys.exit(main())
