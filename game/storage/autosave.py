"""Holds on to whatever is not on the disk yet, and tries again until it is."""

import threading
from contextlib import suppress

from engine import Problem
from game.session.session import Session
from game.storage.folder import Storage
from game.storage.saves import DamagedSave, SavedGame


class Autosave:
    """Call it from one thread. It has a second for the writes that nobody should wait for."""

    def __init__(self, storage: Storage) -> None:
        self.problem: Problem | None = None
        """Why the last try left a game unsaved."""
        self._storage = storage
        self._waiting: dict[str, Session] = {}
        self._writing = threading.Lock()
        self._written: dict[str, Session] = {}
        self._thread: threading.Thread | None = None

    @property
    def unsaved(self) -> list[Session]:
        """The games that are ahead of their files, the one last played first."""
        with self._writing:
            self._forget_written()
        return list(reversed(self._waiting.values()))

    def save(self, session: Session, *, wait: bool = True) -> None:
        """Save a game, now or on the other thread."""
        self._waiting.pop(session.id, None)
        self._waiting[session.id] = session
        if wait:
            self.flush()
        else:
            self.flush_in_background()

    def flush(self) -> Problem | None:
        """Write every game that waits. Returns why one of them still does."""
        with self._writing:
            self._write_games()
            self._forget_written()
        return self.problem

    def flush_in_background(self) -> None:
        """Start on all that waits, the settings, progress and statistics too."""
        idle = self._thread is None or not self._thread.is_alive()
        if idle and (self._behind() or self._storage.unwritten):
            self._thread = threading.Thread(target=self._write_all, name="autosave")
            self._thread.start()

    def load(self, saved: SavedGame) -> Session:
        """A game as it was last played, even if its file is behind. Raises `Problem`."""
        self.flush()
        return self._waiting.get(saved.id) or self._storage.load(saved)

    def delete(self, entry: SavedGame | DamagedSave) -> None:
        """Delete a game, and whatever of it was still to be written. Raises `Problem`."""
        with self._writing:
            self._storage.delete(entry)
            if saved := entry if isinstance(entry, SavedGame) else entry.last_good:
                self._waiting.pop(saved.id, None)

    def _behind(self) -> list[Session]:
        waiting = list(self._waiting.values())
        return [each for each in waiting if self._written.get(each.id) is not each]

    def _forget_written(self) -> None:
        self._waiting, self._written = {each.id: each for each in self._behind()}, {}

    def _write_games(self) -> None:
        problem = None
        for session in self._behind():
            try:
                self._storage.save(session)
                self._written[session.id] = session
            except Problem as refusal:
                problem = refusal
        self.problem = problem

    def _write_all(self) -> None:
        with self._writing, suppress(Problem):
            self._write_games()
            # More may have been typed in the meantime.
            while self._behind() and not self.problem:
                self._write_games()
            self._storage.flush()
