"""Set up the environment, then run ruff, mypy and pytest: `python3 tools/check.py`."""

import subprocess
import sys
from pathlib import Path

# Run as a script, this file has only tools/ on its path.
sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

import play

STEPS = ("ruff check", "ruff format --check", "mypy", "pytest -n 2 --dist worksteal")


def main() -> int:
    try:
        python = play.prepare("dev")
    except play.SetUpFailed as failure:
        print(failure, file=sys.stderr)
        return 1

    failed = []
    for step in STEPS:
        print(f"== {step}", flush=True)
        if subprocess.call([python, "-m", *step.split()], cwd=play.ROOT):
            failed.append(step)
    if failed:
        print("Failed:", ", ".join(failed), file=sys.stderr)
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
