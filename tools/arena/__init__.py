"""Measures the computer opponents and the balance of a deck: `python -m tools.arena`."""

from engine.ai.worker import use_one_thread

# Before any module here loads numpy: its spinning threads would inflate every thinking time.
use_one_thread()
