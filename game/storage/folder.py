"""The player's data folder, and the one object through which the game uses it."""

import os
from collections.abc import Mapping
from contextlib import ExitStack, suppress
from dataclasses import asdict, replace
from datetime import date, datetime
from pathlib import Path

import platformdirs

from engine import Problem, write_record
from engine.formats.reading import encode
from engine.formats.record import MAX_BYTES
from game.campaign.cases import case_of
from game.campaign.journey import earned
from game.session.session import Session
from game.storage import disk
from game.storage.decks import Decks
from game.storage.errorlog import log_error
from game.storage.online_settings import ONLINE_SETTINGS
from game.storage.pictures import Pictures
from game.storage.progress import PROGRESS, Progress
from game.storage.saves import DamagedSave, SavedGame, SaveList, Saves
from game.storage.settings import SETTINGS, Settings
from game.storage.shared_file import SharedFile
from game.storage.stakes import Stakes
from game.storage.statistics import (
    MOST_LISTED,
    STATISTICS,
    Meeting,
    Result,
    Statistics,
    meeting,
    to_count,
)


def data_folder() -> Path:
    """Where this system keeps a program's data, unless WEREWOLF_VILLAGE_HOME says otherwise."""
    if home := os.environ.get("WEREWOLF_VILLAGE_HOME"):
        folder = Path(home).expanduser()
    else:
        folder = platformdirs.user_data_path("WerewolfVillage", appauthor=False)
    # The Windows Store's Python puts a new folder elsewhere, and says where only once it exists.
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
    return Path(os.path.realpath(folder))


class Storage:
    """Reading never fails, but for `load`. Writing raises `Problem` and harms nothing.

    Settings and progress that could not be written still hold while the game runs.
    """

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.decks = Decks(folder)
        self.pictures = Pictures(folder)
        self._saves = Saves(folder / "saves")
        self._settings = SharedFile(folder / "settings.json", SETTINGS)
        self._progress = SharedFile(folder / "progress.json", PROGRESS)
        self._statistics = SharedFile(folder / "statistics.json", STATISTICS)
        self.stakes = Stakes(folder / "rated.json", self._statistics)
        self.online_settings = SharedFile(folder / "online.json", ONLINE_SETTINGS)
        self._files = (
            self._settings,
            self._progress,
            self._statistics,
            self.stakes.file,
            self.online_settings,
        )
        self._own_settings = self._settings.read()

    def problems(self) -> list[Problem]:
        """What is wrong with the settings, progress and statistics files, to tell at start-up."""
        return [problem for file in self._files if (problem := file.problem())]

    @property
    def unwritten(self) -> bool:
        """Whether a change to the settings, progress, statistics or decks is not on the disk."""
        return any(file.unwritten for file in (*self._files, self.decks))

    def flush(self) -> None:
        """Try those changes again. One file's `Problem` is raised once all have had their turn."""
        with ExitStack() as tries:
            tries.callback(self.decks.flush)
            for file in self._files:
                tries.callback(file.flush)

    @property
    def settings(self) -> Settings:
        """This copy's settings. Another copy's changes show at the next start."""
        return self._own_settings

    def save_settings(self, settings: Settings) -> None:
        """Write the fields that differ from `self.settings`, and leave the others as they are."""
        old, self._own_settings = asdict(self._own_settings), settings
        if changes := {name: new for name, new in asdict(settings).items() if new != old[name]}:
            self._settings.update(lambda stored: replace(stored, **changes))

    def save(self, session: Session) -> None:
        """Keep a game, and count it in the statistics and the campaign if it is over."""
        # Counted first: if the process dies in between, the ending is replayed but not recounted.
        with ExitStack() as whatever_fails:
            whatever_fails.callback(self._saves.save, session)
            whatever_fails.callback(self._close_case, session)
            if game := to_count(session, datetime.now().astimezone()):
                self._count({session.id: game})
        self.stakes.follow(session)

    def _close_case(self, session: Session) -> None:
        case = case_of(session)
        if case and (feats := earned(case, session)) is not None:
            self._progress.update(lambda done: done.winning(case.id, feats))

    def count_saved_meetings(self) -> None:
        """Add the games between named people that the first release saved and did not count."""
        if len(self.statistics().meetings) > MOST_LISTED:
            return  # Some are summed and have lost their ids, so they would count twice.
        self._count(
            {
                saved.id: game
                for saved in self.list_saves().finished
                if saved.winner
                and not saved.practice
                and (game := meeting(saved.players, saved.winner, saved.saved_at))
            },
            old=True,
        )

    def _count(self, games: Mapping[str, Result | Meeting], *, old: bool = False) -> None:
        statistics = self.statistics()
        if any(game_id not in statistics for game_id in games):
            self._statistics.update(lambda stored: stored.counting(games, old=old))

    def list_saves(self) -> SaveList:
        return self._saves.list_saves()

    def load(self, saved: SavedGame) -> Session:
        """A game from the saves, or the last good copy of a damaged one. Raises `Problem`."""
        return self.stakes.resumed(self._saves.load(saved.path))

    def delete(self, saved: SavedGame | DamagedSave) -> None:
        """To delete the last save of a rated game in play is to lose that game."""
        self._saves.delete(saved.path)
        self.settle_stakes()

    def settle_stakes(self) -> bool:
        """Count each rated game whose save is gone as lost. Returns whether there was one."""
        return bool(self.stakes.games) and self.stakes.settle(self.list_saves())

    def export(self, session: Session) -> Path:
        """Write a game's record into a new file: the public record, until the game is over."""
        game = session.game if session.game.outcome else session.game.public
        folder = self.folder / "records"
        with disk.writing_in(folder):
            path = disk.unused(folder / f"{datetime.now().astimezone():%Y-%m-%d-%H%M}.txt")
            disk.write(path, encode(write_record(game, session.names), MAX_BYTES))
        return path

    def statistics(self) -> Statistics:
        return self._statistics.read()

    def progress(self) -> Progress:
        return self._progress.read()

    def finish_lesson(self, lesson_id: str) -> None:
        self._progress.update(lambda done: replace(done, lessons=done.lessons | {lesson_id}))

    def solve_puzzle(self, puzzle_id: str) -> None:
        self._progress.update(lambda done: replace(done, puzzles=done.puzzles | {puzzle_id}))

    def solve_daily_puzzle(self, day: date) -> None:
        self._progress.update(lambda done: replace(done, days=done.days | {day}))

    def log_error(self, error: BaseException) -> Path | None:
        """Add a traceback to the log, and say where that is. None if nowhere can be written."""
        return log_error(self.folder, error)
