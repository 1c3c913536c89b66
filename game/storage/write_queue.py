"""Holds on to what the disk has not taken yet, so that it can be tried again."""

import threading
from collections.abc import Callable
from contextlib import ExitStack
from typing import Generic, TypeVar

K = TypeVar("K")
V = TypeVar("V")


class WriteQueue(Generic[K, V]):
    """The latest value for each key, until `write` has taken it. Any thread may use it."""

    def __init__(self, write: Callable[[K, V], None]) -> None:
        self.writing = threading.RLock()
        """Hold it to keep writes out."""
        self._write = write
        self._waiting: dict[K, V] = {}
        self._changing = threading.Lock()

    def __bool__(self) -> bool:
        return bool(self._waiting)

    def waiting(self) -> dict[K, V]:
        """What is not written, the oldest first."""
        with self._changing:
            return dict(self._waiting)

    def put(self, key: K, value: V) -> None:
        """It never waits for the disk."""
        with self._changing:
            self._waiting.pop(key, None)
            self._waiting[key] = value

    def drop(self, key: K) -> None:
        with self._changing:
            self._waiting.pop(key, None)

    def flush(self) -> None:
        """Write all that waits. One value's `Problem` is raised once all have had their turn."""
        with self.writing, ExitStack() as turns:
            for key, value in reversed(self.waiting().items()):
                turns.callback(self._write_one, key, value)

    def _write_one(self, key: K, value: V) -> None:
        self._write(key, value)
        with self._changing:
            # A newer value may have been put in the meantime.
            if self._waiting.get(key) is value:
                del self._waiting[key]
