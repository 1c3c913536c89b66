"""The lessons done and the puzzles solved."""

from dataclasses import dataclass

from game.storage.formats import Format


@dataclass(frozen=True)
class Progress:
    """Ids of lessons and of puzzles."""

    lessons: frozenset[str] = frozenset()
    puzzles: frozenset[str] = frozenset()


PROGRESS = Format("progress", 1, Progress, max_bytes=256 * 1024)
