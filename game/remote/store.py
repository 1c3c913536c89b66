"""The online games on disk: one file a game, and a spare of each."""

from __future__ import annotations

import secrets
from collections.abc import Mapping
from contextlib import suppress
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

_Moment = Annotated[datetime, msgspec.Meta(tz=True)]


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
    remarks_delivered: int = 0
    protocol: int = 1
    """The version with which the game was begun."""
    relays: str = ""
    """Those that the invitation carried, which this game uses beside the player's own."""
    rematch_of: str = ""
    """The id of the game before."""
    rematch_played: bool = False
    """Whether this game's rematch was dealt and has been deleted. There can be no second."""
    by_message: bool = False
    """Whether the friend's last news was pasted."""
    copied: EntryCount = 0
    """How many of this side's entries have been copied as a message."""
    handed_at: _Moment | None = None
    """Since when the friend could have had this side's last move."""
    times: tuple[int, ...] = ()
    """When each of this side's entries was written, in seconds since 1970."""
    fault: tuple[Fault, int] | None = None
    saved_at: _Moment = field(default_factory=lambda: datetime.now(UTC))
    private: Mapping[str, Any] = field(default_factory=dict)
    """What the window or a tool keeps with the game, such as notes. It is never sent."""


@dataclass(frozen=True)
class Leftovers:
    """A deleted game's letters, which some relays may still hold."""

    topics: tuple[str, ...]
    relays: str
    since: _Moment


MATCH = Format("online game", 2, MatchFile, max_bytes=1024 * 1024, checksummed=True)
LEFTOVERS = Format("online leftovers", 1, Leftovers, max_bytes=64 * 1024)


class Store:
    """A game is open in one running copy at a time, or the two would write different logs.

    A copy holds one lock, however many games it has open, and names it in a file beside each.
    """

    def __init__(self, data_folder: Path) -> None:
        self._folder = data_folder / "online"
        self._name = secrets.token_hex(8)
        self._lock = self._lock_of(self._name)
        self._claimed: set[str] = set()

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
        if game_id in self._claimed:
            return
        with disk.writing_in(self._folder):
            claim = self._claim_of(game_id)
            holder = claim.read_bytes()[:8].hex() if claim.exists() else self._name
            if holder != self._name and self._is_running(holder):
                raise Problem("online.open_elsewhere")
            if not self._lock.is_locked:
                self._lock.acquire()
            claim.write_bytes(bytes.fromhex(self._name))
        self._claimed.add(game_id)

    def release(self, game_id: str) -> None:
        if game_id not in self._claimed:
            return
        self._claimed.remove(game_id)
        with suppress(OSError):
            self._claim_of(game_id).unlink()
        if not self._claimed:
            self._lock.release()
            with suppress(OSError):
                Path(self._lock.lock_file).unlink()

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
            for each in (disk.spare_of(path), path, path.with_suffix(".lock")):
                each.unlink(missing_ok=True)
        self.release(game_id)

    def leftovers(self) -> dict[str, Leftovers]:
        """By the id of the game that they are left of."""
        found = {}
        for path in disk.files_in(self._folder, ".deleted"):
            with suppress(Problem):
                found[path.stem] = LEFTOVERS.read(path)
        return {game_id: each for game_id, each in found.items() if each}

    def keep_leftovers(self, game_id: str, leftovers: Leftovers | None) -> None:
        """A disk that refuses is no reason to keep a game, so nothing is raised."""
        path = self.path(game_id).with_suffix(".deleted")
        with suppress(Problem), disk.writing_in(self._folder):
            if leftovers:
                disk.write(path, LEFTOVERS.encode(leftovers), durable=False)
            else:
                path.unlink(missing_ok=True)

    def _claim_of(self, game_id: str) -> Path:
        return self.path(game_id).with_suffix(".claim")

    def _lock_of(self, name: str) -> filelock.BaseFileLock:
        return filelock.FileLock(self._folder / f"copy-{name}.lock", thread_local=False)

    def _is_running(self, name: str) -> bool:
        lock = self._lock_of(name)
        try:
            lock.acquire(blocking=False)
        except filelock.Timeout:
            return True
        lock.release()
        Path(lock.lock_file).unlink(missing_ok=True)
        return False
