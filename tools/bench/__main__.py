"""`python -m tools.bench [FIGURE...]`. Run it on a quiet machine."""

import argparse
import os
from pathlib import Path
from tempfile import TemporaryDirectory

from tools import bench
from tools.bench import decks, frames, processes

# Memory comes first, before the 4K pictures of another figure have been in this process.
_FIGURES = {
    "memory": processes.memory,
    "animation": frames.animation,
    "thinking": frames.thinking,
    "length": frames.length,
    "start": processes.start,
    "opening": processes.opening,
    "idle": processes.idle,
    "playtest": decks.playtest,
}


def main() -> None:
    """Print each figure asked for."""
    parser = argparse.ArgumentParser(prog="python -m tools.bench", description=bench.__doc__)
    parser.add_argument("figures", nargs="*", metavar="FIGURE", help=", ".join(_FIGURES))
    wanted = parser.parse_args().figures or list(_FIGURES)
    if unknown := set(wanted) - set(_FIGURES):
        parser.error(f"no such figure: {', '.join(unknown)}")
    os.environ.setdefault("SDL_VIDEODRIVER", "dummy")
    os.environ.setdefault("SDL_AUDIODRIVER", "dummy")
    for name in wanted:
        with TemporaryDirectory() as folder:
            for line in _FIGURES[name](Path(folder)):
                print(f"{name}: {line}", flush=True)


if __name__ == "__main__":
    main()
