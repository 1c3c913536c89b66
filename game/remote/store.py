"""The online games on disk: one file a game, and a spare of each."""

from __future__ import annotations

import secrets
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated, Any

import filelock
import msgspec

from engine import Problem
from game.remote.messages import EntryCount, Hash
from game.remote.replay import Fault
from game.storage import disk
from game.storage.formats import Damaged, Format, damaged


@dataclass(frozen=True)
class MatchFile:
    """One side of one game. The Investigator's has nothing from which the wolves follow."""

    room: Hash
    seed: Hash
    """This side's signing key and its shares all come from it."""
    mine: bytes
    """This side's signed log; `theirs` is the friend's."""
    theirs: bytes = b""
    id: str = field(default_factory=lambda: secrets.token_hex(8))
    code: str = ""
    """Empty in a rematch, which needs none."""
    invited: bool = False
    """Whether this side typed the code, rather than gave it."""
    delivered: EntryCount = 0
    """How many of this side's entries the friend is known to hold."""
    fault: tuple[Fault, int] | None = None
    saved_at: Annotated[datetime, msgspec.Meta(tz=True)] = field(
        default_factory=lambda: datetime.now(UTC)
    )
    private: Mapping[str, Any] = field(default_factory=dict)
    """What the window or a tool keeps with the game, such as notes. It is never sent."""


MATCH = Format("online game", 1, MatchFile, max_bytes=1024 * 1024, checksummed=True)


class Store:
    """A game is open in one running copy at a time, or the two would write different logs."""

    def __init__(self, data_folder: Path) -> None:
        self._folder = data_folder / "online"
        self._locks: dict[str, filelock.BaseFileLock] = {}

    def ids(self) -> list[str]:
        return [path.stem for path in disk.files_in(self._folder, ".json")]

    def path(self, game_id: str) -> Path:
        return self._folder / f"{game_id}.json"

    def read(self, game_id: str) -> MatchFile:
        """A game's file, or its spare if that is damaged. Raises `Problem`."""
        path = self.path(game_id)
        try:
            file = MATCH.read(path)
        except Damaged:
            if not (file := MATCH.read_spare(path)):
                raise
        if file is None:
            raise Problem("storage.gone", name=path.name)
        # A copy under another name would escape the lock.
        if file.id != game_id:
            raise damaged(path)
        return file

    def claim(self, game_id: str) -> None:
        """Hold a game until it is released or this process ends. Raises `Problem`."""
        if game_id in self._locks:
            return
        lock = filelock.FileLock(self.path(game_id).with_suffix(".lock"), thread_local=False)
        with disk.writing_in(self._folder):
            try:
                lock.acquire(blocking=False)
            except filelock.Timeout:
                raise Problem("online.open_elsewhere") from None
        self._locks[game_id] = lock

    def release(self, game_id: str) -> None:
        if lock := self._locks.pop(game_id, None):
            lock.release()

    def save(self, file: MatchFile) -> None:
        """Raises `Problem`, and then the file is as it was."""
        self.claim(file.id)
        try:
            with disk.writing_in(self._folder):
                disk.write_with_spare(self.path(file.id), MATCH.encode(file))
        except Problem as problem:
            raise Problem("online.unsaved", folder=str(self._folder)) from problem

    def delete(self, game_id: str) -> None:
        self.claim(game_id)
        path = self.path(game_id)
        with disk.writing_in(self._folder):
            self.release(game_id)
            for each in (disk.spare_of(path), path, path.with_suffix(".lock")):
                each.unlink(missing_ok=True)
