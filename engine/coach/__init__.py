"""Hints, the review of a game, and puzzles.

What is named here is instant and does not load numpy. The three functions that think run in
the AI's process: `hints.hint`, `review.review` and `solving.rule`.
"""

from engine.coach.puzzles import Puzzle, Task, load_puzzles
from engine.coach.results import Hint, Remark, Review, Ruling, Tell
from engine.coach.tricks import Trick, tricks_of

__all__ = [
    "Hint",
    "Puzzle",
    "Remark",
    "Review",
    "Ruling",
    "Task",
    "Tell",
    "Trick",
    "load_puzzles",
    "tricks_of",
]
