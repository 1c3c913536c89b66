"""Holds on to whatever is not on the disk yet, and tries again until it is."""

import threading
from contextlib import suppress

from engine import Problem
from game.session.session import Session
from game.storage.folder import Storage
from game.storage.saves import DamagedSave, SavedGame
from game.storage.write_queue import WriteQueue


class Autosave:
    """Call it from one thread. It has a second for the writes that nobody should wait for."""

    def __init__(self, storage: Storage) -> None:
        self.problem: Problem | None = None
        """Why the last try left a game unsaved."""
        self._storage = storage
        self._games = WriteQueue[str, Session](lambda _id, session: storage.save(session))
        self._thread: threading.Thread | None = None

    @property
    def unsaved(self) -> list[Session]:
        """The games that are ahead of their files, the one last played first."""
        with self._games.writing:
            return list(reversed(self._games.waiting().values()))

    def save(self, session: Session, *, wait: bool = True) -> None:
        """Save a game, now or on the other thread."""
        self._games.put(session.id, session)
        if wait:
            self.flush()
        else:
            self.flush_in_background()

    def flush(self) -> Problem | None:
        """Write every game that waits. Returns why one of them still does."""
        with self._games.writing:
            try:
                self._games.flush()
                self.problem = None
            except Problem as refusal:
                self.problem = refusal
            return self.problem

    def flush_in_background(self) -> None:
        """Start on all that waits, the settings, progress and statistics too."""
        idle = self._thread is None or not self._thread.is_alive()
        if idle and (self._games or self._storage.unwritten):
            self._thread = threading.Thread(target=self._write_all, name="autosave")
            self._thread.start()

    def load(self, saved: SavedGame) -> Session:
        """A game as it was last played, even if its file is behind. Raises `Problem`."""
        self.flush()
        return self._games.waiting().get(saved.id) or self._storage.load(saved)

    def delete(self, entry: SavedGame | DamagedSave) -> None:
        """Delete a game, and whatever of it was still to be written. Raises `Problem`."""
        with self._games.writing:
            self._storage.delete(entry)
            if saved := entry if isinstance(entry, SavedGame) else entry.last_good:
                self._games.drop(saved.id)

    def _write_all(self) -> None:
        # More may have been typed in the meantime.
        while not self.flush() and self._games:
            pass
        with suppress(Problem):
            self._storage.flush()
