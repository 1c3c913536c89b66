"""Finds, proves and grades the puzzles in assets/puzzles: `python -m tools.puzzles`."""

from engine.ai.worker import use_one_thread

# Before any module here loads numpy, whose threads only slow the many small proofs.
use_one_thread()
