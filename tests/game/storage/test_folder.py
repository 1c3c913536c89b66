"""Settings, progress, statistics, decks and the error log."""

import errno
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from unittest.mock import patch

import pytest

from engine import Problem, Seat
from engine.ai import Level
from game.session.session import Player
from game.storage import Settings, Storage, data_folder, errorlog

from .sessions import after, solo


@pytest.fixture
def blocked(tmp_path):
    """A storage that cannot write, even for root: a file lies where its folder should be."""
    (tmp_path / "data").touch()
    return Storage(tmp_path / "data")


def test_the_data_folder_can_be_moved(monkeypatch, tmp_path):
    monkeypatch.delenv("WEREWOLF_VILLAGE_HOME", raising=False)
    monkeypatch.setattr("platformdirs.user_data_path", lambda name, **_: tmp_path / name)
    assert data_folder().name == "WerewolfVillage"
    monkeypatch.setenv("WEREWOLF_VILLAGE_HOME", str(tmp_path))
    assert data_folder() == tmp_path


def test_a_first_start_has_the_defaults_and_writes_nothing(storage):
    assert (storage.settings, storage.problems()) == (Settings(), [])
    assert storage.list_saves().unfinished == []
    assert list(storage.folder.iterdir()) == []


def test_two_copies_keep_each_others_settings(storage):
    other = Storage(storage.folder)
    storage.save_settings(replace(storage.settings, language="zh"))
    other.save_settings(replace(other.settings, names=("小明", "\ud83d")))
    assert Storage(storage.folder).settings == Settings(language="zh", names=("小明", "\ud83d"))


def test_a_number_out_of_range_is_brought_into_it():
    settings = Settings(effects_volume=1.01, animation_speed=-1, window_size=(0, 10**9))
    assert settings == Settings(effects_volume=1, animation_speed=0, window_size=(1, 16_384))


def test_damaged_settings_are_reported_and_kept_and_the_last_good_ones_used(storage):
    storage.save_settings(Settings(language="zh"))
    (storage.folder / "settings.json").write_text("oops")
    fresh = Storage(storage.folder)
    assert [problem.key for problem in fresh.problems()] == ["storage.damaged"]
    fresh.save_settings(replace(fresh.settings, large_text=True))
    assert Storage(storage.folder).settings == Settings(language="zh", large_text=True)
    assert (storage.folder / "settings-damaged.json").read_text() == "oops"
    assert fresh.problems() == []


@pytest.mark.parametrize("refused", ["shutil.copyfile", "os.fsync"])
def test_a_damaged_file_is_kept_once_however_often_the_disk_refuses(storage, refused):
    def refuse(*paths):
        if refused == "shutil.copyfile":
            paths[1].touch()  # A full disk still has room for an empty file.
        raise OSError(errno.ENOSPC, "full")

    (storage.folder / "progress.json").write_text("oops")
    with patch(refused, refuse):
        for lesson in "abc":
            with pytest.raises(Problem, match="disk is full"):
                storage.finish_lesson(lesson)
    storage.flush()
    kept = {path.name: path.read_text() for path in storage.folder.glob("*damaged*")}
    assert kept == {"progress-damaged.json": "oops"}
    assert Storage(storage.folder).progress().lessons == set("abc")


def test_a_newer_releases_file_is_left_alone_and_does_not_stop_a_game_being_saved(storage):
    newer = '{"format": "werewolf-village statistics", "version": 99}'
    (storage.folder / "statistics.json").write_text(newer)
    with pytest.raises(Problem, match="newer"):
        storage.save(after(solo(), "resign alpha"))
    assert (storage.folder / "statistics.json").read_text() == newer
    assert len(storage.list_saves().finished) == 1


def test_what_cannot_be_written_holds_for_now_and_is_written_later(blocked):
    with pytest.raises(Problem, match="Could not save"):
        blocked.save_settings(Settings(language="zh"))
    with pytest.raises(Problem, match="Could not save"):
        blocked.finish_lesson("voting")
    assert (blocked.settings.language, blocked.progress().lessons) == ("zh", {"voting"})
    blocked.folder.unlink()
    blocked.finish_lesson("omens")
    assert Storage(blocked.folder).progress().lessons == {"voting", "omens"}


def test_copies_that_write_at_the_same_time_lose_nothing(storage):
    def solve(prefix):
        copy = Storage(storage.folder)
        for number in range(10):
            copy.solve_puzzle(f"{prefix}{number}")

    with ThreadPoolExecutor() as pool:
        list(pool.map(solve, "abc"))
    assert len(storage.progress().puzzles) == 30


def test_solo_games_count_once_by_seat_and_level_with_casual_ones_apart(storage):
    won = after(solo(), "resign alpha")
    two_people = replace(solo(), players=dict.fromkeys(Seat, Player()))
    two_ais = replace(solo(), players=dict.fromkeys(Seat, Player(level=Level.HARD)))
    for session in (
        won,
        won,
        after(solo(id=won.id, practice=True), "resign investigator"),
        after(solo(), "resign investigator"),
        after(solo(rated=False), "resign alpha"),
        after(solo(rated=False), "resign alpha"),
        solo(),
        after(two_people, "resign alpha"),
        after(two_ais, "resign alpha"),
    ):
        Storage(storage.folder).save(session)
    statistics = storage.statistics()
    assert statistics.tally(Seat.INVESTIGATOR, Level.HARD) == (1, 2)
    assert statistics.tally(Seat.INVESTIGATOR, Level.HARD, rated=False) == (2, 2)
    assert len(statistics.results) == 4


def test_with_no_folder_there_are_no_decks_and_errors_are_logged_elsewhere(blocked, monkeypatch):
    monkeypatch.setattr("tempfile.tempdir", str(blocked.folder.parent))
    assert blocked.decks.files() == []
    assert "ValueError: 坏了" in blocked.log_error(ValueError("坏了")).read_text("utf-8")


def test_the_error_log_keeps_the_latest_errors_and_stays_small(storage):
    for number in range(20):
        path = storage.log_error(ValueError("x" * 100_000 + f" number {number}"))
    assert path.parent == storage.folder
    assert "number 19" in path.read_text()
    assert sum(log.stat().st_size for log in storage.folder.iterdir()) < 3 * errorlog.MAX_BYTES
