"""Set up the environment, then run ruff, mypy and pytest: `python3 tools/check.py`."""

import argparse
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

# Run as a script, this file has only tools/ on its path.
sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

import play

STEPS = ("ruff check", "ruff format --check", "mypy")
TESTS = "pytest -n 2 --dist worksteal"
# The rules, the formats and the stored data: no window, no AI and no network.
QUICK = """
    tests/engine --ignore=tests/engine/ai --ignore=tests/engine/coach
    --ignore=tests/engine/test_bot.py --ignore=tests/engine/test_random_play.py
    tests/game/storage tests/released tests/test_imports.py tests/test_manual.py
    tests/test_words.py
"""


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help="run only the quickest tests")
    quick = parser.parse_args().quick
    tests = " ".join([TESTS, *QUICK.split()]) if quick else TESTS
    # The tests start many processes, and each would compile the source if it may not cache it.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    try:
        # Between them, all the tests import whatever is worth compiling.
        python = play.prepare("dev", compiled=quick)
    except play.SetUpFailed as failure:
        print(failure, file=sys.stderr)
        return 1

    def run(step: str, *, quietly: bool = True) -> subprocess.CompletedProcess[bytes]:
        command = [str(python), "-m", *step.split()]
        return subprocess.run(command, cwd=play.ROOT, capture_output=quietly, check=False)

    # Beside the tests, since mypy alone would leave a core idle.
    with ThreadPoolExecutor(1) as beside:
        checks = beside.map(run, STEPS)
        print(f"== {tests}", flush=True)
        failed = [tests] if run(tests, quietly=False).returncode else []
    for step, result in zip(STEPS, checks, strict=True):
        print(f"== {step}", flush=True)
        sys.stdout.buffer.write(result.stdout + result.stderr)
        failed += [step] if result.returncode else []
    if failed:
        print("Failed:", ", ".join(failed), file=sys.stderr)
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
