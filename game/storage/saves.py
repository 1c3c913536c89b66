"""The folder of saved games: one file a game, and a spare of each."""

import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import NamedTuple

from engine import Problem, Seat
from game.session.session import Player, Session
from game.storage import disk
from game.storage.savefile import SAVE, SaveFile, pack, unpack

_LONG_AGO = datetime(1970, 1, 1, tzinfo=UTC)
_INSTANT = timedelta(microseconds=1)


@dataclass(frozen=True)
class SavedGame:
    """What a list may show of a save. There is nothing secret in it."""

    path: Path
    id: str
    saved_at: datetime
    ranked_at: datetime
    """Later for a later save, even if the clock has been set back."""
    players: Mapping[Seat, Player]
    winner: Seat | None
    round: int
    """The number of the night or day reached; 0 in the draft."""
    hinted: bool
    practice: bool
    case: str


@dataclass(frozen=True)
class DamagedSave:
    """A file that cannot be read, or that a newer release wrote."""

    path: Path
    problem: Problem
    last_good: SavedGame | None


@dataclass(frozen=True)
class SaveList:
    """Every save. The games are newest first."""

    unfinished: list[SavedGame]
    finished: list[SavedGame]
    damaged: list[DamagedSave]

    def holding(self, game_id: str) -> list[SavedGame | DamagedSave]:
        """The files in which a game is, or may be, unfinished."""
        damaged = [
            each
            for each in self.damaged
            if each.path.stem.startswith(_stem(game_id))
            or (each.last_good and each.last_good.id == game_id)
        ]
        return [*(each for each in self.unfinished if each.id == game_id), *damaged]


class _Claim(NamedTuple):
    """A game's file, and a hash of the bytes that this copy last read or wrote there."""

    path: Path
    fingerprint: int


class Saves:
    """Overwrites only what it has itself read or written.

    If a file has changed in any other way, because another running copy played on in it or
    because it is damaged, the game goes into a new file and both are kept.
    """

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._claims: dict[str, _Claim] = {}
        self._newest: datetime | None = None

    def save(self, session: Session) -> None:
        data = SAVE.encode(self._ranked(pack(session)))
        with disk.writing_in(self._folder):
            path = self._place_for(session.id)
            disk.write_with_spare(path, data)
        self._claims[session.id] = _Claim(path, hash(data))

    def load(self, path: Path) -> Session:
        data = disk.read(path, SAVE.max_bytes)
        if data is None:
            raise Problem("storage.gone", name=path.name)
        session = unpack(SAVE.decode(data, path), path)
        self._claims[session.id] = _Claim(path.with_suffix(".json"), hash(data))
        return session

    def delete(self, path: Path) -> None:
        with disk.writing_in(self._folder):
            disk.spare_of(path).unlink(missing_ok=True)
            path.unlink(missing_ok=True)

    def list_saves(self) -> SaveList:
        games, damaged = [], []
        for path in disk.files_in(self._folder, ".json"):
            try:
                if game := _summary(path, SAVE.read(path)):
                    games.append(game)
            except Problem as problem:
                last_good = _summary(disk.spare_of(path), SAVE.read_spare(path))
                damaged.append(DamagedSave(path, problem, last_good))
        games.sort(key=lambda game: game.ranked_at, reverse=True)
        self._newest = max([self._newest or _LONG_AGO, *(game.ranked_at for game in games[:1])])
        return SaveList(
            unfinished=[game for game in games if not game.winner],
            finished=[game for game in games if game.winner],
            damaged=damaged,
        )

    def _ranked(self, file: SaveFile) -> SaveFile:
        if self._newest is None:
            self.list_saves()
        self._newest = max(file.saved_at, (self._newest or _LONG_AGO) + _INSTANT)
        return file if self._newest == file.saved_at else replace(file, ranked_at=self._newest)

    def _place_for(self, game_id: str) -> Path:
        if (claim := self._claims.get(game_id)) and claim.path.parent == self._folder:
            with suppress(Problem):
                if hash(disk.read(claim.path, SAVE.max_bytes)) == claim.fingerprint:
                    return claim.path
        return disk.unused(self._folder / f"{_stem(game_id)}.json")


def _stem(game_id: str) -> str:
    return "game-" + re.sub("[^0-9a-z]", "-", game_id)[:40]


def _summary(path: Path, file: SaveFile | None) -> SavedGame | None:
    if file is None:
        return None
    return SavedGame(
        path=path,
        id=file.id,
        saved_at=file.saved_at,
        ranked_at=file.ranked_at or file.saved_at,
        players=file.players,
        winner=file.winner,
        round=file.round,
        hinted=file.hinted,
        practice=file.practice,
        case=file.case,
    )
