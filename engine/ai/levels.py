"""How strong a computer opponent is."""

from enum import StrEnum


class Level(StrEnum):
    """The four opponents, weakest first."""

    EASY = "easy"
    NORMAL = "normal"
    HARD = "hard"
    EXPERT = "expert"
