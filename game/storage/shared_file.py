"""A small file that every running copy adds to: the settings, the progress, the statistics."""

import shutil
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Generic, TypeVar

from engine import Problem
from game.storage import disk
from game.storage.formats import Damaged, Format

T = TypeVar("T")


class SharedFile(Generic[T]):
    """Applies changes to what is on disk now, so that no copy undoes another's."""

    def __init__(self, path: Path, form: Format[T]) -> None:
        self._path = path
        self._format = form
        self.unwritten: list[Callable[[T], T]] = []
        self._writing = threading.Lock()

    def read(self) -> T:
        """The value, or the best stand-in for it, with any changes that could not be written."""
        try:
            value = self._stored()
        except Problem:
            value = self._spare()
        return self._changed(value)

    def problem(self) -> Problem | None:
        """Why `read` gives a stand-in, if it does."""
        try:
            self._stored()
        except Problem as problem:
            return problem
        return None

    def update(self, change: Callable[[T], T]) -> None:
        """Raises `Problem` if the change cannot be written; the next `flush` tries again."""
        with self._writing:
            self.unwritten.append(change)
        self.flush()

    def flush(self) -> None:
        """Write the changes that wait, from any thread. Raises `Problem`."""
        if not self.unwritten:
            return
        with self._writing, disk.writing_in(self._path.parent):
            # A newer release's file is not ours to touch: that problem goes to the caller.
            try:
                value = self._stored()
            except Damaged:
                value = self._spare()
                kept = self._path.with_stem(f"{self._path.stem}-damaged")
                shutil.copyfile(self._path, disk.unused(kept))
            disk.write_with_spare(self._path, self._format.encode(self._changed(value)))
            self.unwritten = []

    def _stored(self) -> T:
        return self._format.read(self._path) or self._format.kind()

    def _spare(self) -> T:
        with suppress(Problem):
            if spare := self._format.read(disk.spare_of(self._path)):
                return spare
        return self._format.kind()

    def _changed(self, value: T) -> T:
        for change in self.unwritten:
            value = change(value)
        return value
