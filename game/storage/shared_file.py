"""A small file that every running copy adds to: the settings, the progress, the statistics."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Generic, TypeVar

from engine import Problem
from game.storage import disk
from game.storage.formats import Damaged, Format
from game.storage.write_queue import WriteQueue

T = TypeVar("T")


class SharedFile(Generic[T]):
    """Applies changes to what is on disk now, so that no copy undoes another's."""

    def __init__(self, path: Path, form: Format[T]) -> None:
        self._path = path
        self._format = form
        self.unwritten = WriteQueue[Path, tuple[Callable[[T], T], ...]](self._write)

    def read(self) -> T:
        """The value, or the best stand-in for it, with any changes that could not be written."""
        try:
            value = self._stored()
        except Problem:
            value = self._spare()
        return _changed(value, self._changes())

    def problem(self) -> Problem | None:
        """Why `read` gives a stand-in, if it does."""
        try:
            self._stored()
        except Problem as problem:
            return problem
        return None

    def update(self, change: Callable[[T], T]) -> None:
        """Raises `Problem` if the change cannot be written; the next `flush` tries again."""
        with self.unwritten.writing:
            self.unwritten.put(self._path, (*self._changes(), change))
        self.flush()

    def flush(self) -> None:
        """Write the changes that wait, from any thread. Raises `Problem`."""
        self.unwritten.flush()

    def _changes(self) -> tuple[Callable[[T], T], ...]:
        return self.unwritten.waiting().get(self._path, ())

    def _write(self, path: Path, changes: Iterable[Callable[[T], T]]) -> None:
        with disk.writing_in(path.parent):
            # A newer release's file is not ours to touch: that problem goes to the caller.
            try:
                value = self._stored()
            except Damaged:
                value = self._spare()
                disk.keep_damaged(path)
            disk.write_with_spare(path, self._format.encode(_changed(value, changes)))

    def _stored(self) -> T:
        return self._format.read(self._path) or self._format.kind()

    def _spare(self) -> T:
        return self._format.read_spare(self._path) or self._format.kind()


def _changed(value: T, changes: Iterable[Callable[[T], T]]) -> T:
    for change in changes:
        value = change(value)
    return value
