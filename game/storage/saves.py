"""The folder of saved games: one file a game, and a spare of each."""

import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from engine import Problem, Seat
from game.session.session import Player, Session
from game.storage import disk
from game.storage.savefile import SAVE, pack, unpack


@dataclass(frozen=True)
class SavedGame:
    """What a list may show of a save. There is nothing secret in it."""

    path: Path
    id: str
    saved_at: datetime
    players: Mapping[Seat, Player]
    winner: Seat | None
    round: int
    """The number of the night or day reached; 0 in the draft."""
    hinted: bool
    practice: bool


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

    def save(self, session: Session) -> None:
        data = SAVE.encode(pack(session))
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
                if game := _summary(path):
                    games.append(game)
            except Problem as problem:
                damaged.append(DamagedSave(path, problem, _last_good(path)))
        games.sort(key=lambda game: game.saved_at, reverse=True)
        return SaveList(
            unfinished=[game for game in games if not game.winner],
            finished=[game for game in games if game.winner],
            damaged=damaged,
        )

    def _place_for(self, game_id: str) -> Path:
        if (claim := self._claims.get(game_id)) and claim.path.parent == self._folder:
            with suppress(Problem):
                if hash(disk.read(claim.path, SAVE.max_bytes)) == claim.fingerprint:
                    return claim.path
        stem = re.sub("[^0-9a-z]", "-", game_id)[:40]
        return disk.unused(self._folder / f"game-{stem}.json")


def _summary(path: Path) -> SavedGame | None:
    file = SAVE.read(path)
    if file is None:
        return None
    return SavedGame(
        path=path,
        id=file.id,
        saved_at=file.saved_at,
        players=file.players,
        winner=file.winner,
        round=file.round,
        hinted=file.hinted,
        practice=file.practice,
    )


def _last_good(path: Path) -> SavedGame | None:
    try:
        return _summary(disk.spare_of(path))
    except Problem:
        return None
