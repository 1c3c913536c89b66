import errno
import json
import os
from dataclasses import replace
from datetime import UTC, datetime
from random import Random
from types import SimpleNamespace

import filelock
import pytest

from engine import PAIRS, Game, Problem, PublicGame, Seat, load_record
from game.session.session import Notes, Player
from game.storage import Storage, disk, savefile

from .sessions import OPENING, after, contents, solo, with_every_field_set


def reopened(storage):
    """The unfinished games that the next start would find, newest first."""
    fresh = Storage(storage.folder)
    return [contents(fresh.load(saved)) for saved in fresh.list_saves().unfinished]


def saved_path(storage, session):
    storage.save(session)
    return storage.list_saves().unfinished[0].path


def test_every_field_of_a_session_comes_back(storage):
    full = replace(
        with_every_field_set(), open_table=True, rated=True, deduction=True, case="first"
    )
    plain = solo("werewolf-village 1; wolves girl seer; draw girl", rated=False)
    unset = [name for name, value in contents(plain).items() if contents(full)[name] == value]
    # A game against a person elsewhere is not kept in this format.
    assert unset == ["elsewhere"]
    storage.save(full)
    assert reopened(storage) == [contents(full)]


@pytest.mark.parametrize("draft", [False, True])
def test_a_game_resumes_at_the_same_decision_wherever_it_stops(storage, draft):
    random = Random(3)
    session = replace(solo(), game=Game.shuffled(random, draft=draft))
    while not session.game.outcome:
        storage.save(session)
        assert reopened(storage) == [contents(session)]
        session = after(session, str(random.choice(session.game.legal())))
    storage.save(session)
    (finished,) = storage.list_saves().finished
    assert finished.winner is session.game.outcome.winner
    assert contents(storage.load(finished)) == contents(session)


def test_a_new_game_keeps_the_unfinished_one_and_the_newest_is_first(storage):
    first, second = solo(), solo()
    for session in (first, second, after(first, "move cultist medium")):
        storage.save(session)
    assert [saved.id for saved in storage.list_saves().unfinished] == [first.id, second.id]


def test_the_open_part_of_a_save_and_its_size_are_the_same_whoever_the_wolves_are(storage):
    seen = set()
    for one, other in PAIRS:
        record = f"werewolf-village 1; wolves {one} {other}; draw {other} {one}"
        session = solo(record, id="same", seed=1, notes=Notes(text=f"I suspect the {one}"))
        text = saved_path(storage, session).read_text("utf-8")
        assert not any(word in text for word in (one, other, "suspect"))
        document = json.loads(text)
        document |= {"saved_at": 0, "checksum": 0, "sealed": len(document["sealed"])}
        seen.add(json.dumps(document))
    assert len(seen) == 1


def test_an_unfinished_game_exports_only_its_public_record(storage):
    path = storage.export(solo("werewolf-village 1; wolves guard seer; draw girl chief piper"))
    assert isinstance(load_record(path).game, PublicGame)
    assert not any(word in path.read_text() for word in ("wolves", "chief", "piper"))


def test_a_finished_game_exports_in_full_and_no_export_replaces_another(storage):
    session = after(solo(), "resign alpha")
    paths = {storage.export(session), storage.export(session)}
    assert [load_record(path).game.wolves for path in paths] == [session.game.wolves] * 2


def test_an_exported_name_that_could_pass_for_gbk_is_read_back(storage):
    session = replace(solo(), players={Seat.ALPHA: Player("朱弯"), Seat.INVESTIGATOR: Player()})
    assert load_record(storage.export(session)).names[Seat.ALPHA] == "朱弯"


def test_a_deleted_game_leaves_no_file(storage):
    path = saved_path(storage, solo())
    (saved,) = storage.list_saves().unfinished
    storage.delete(saved)
    assert list(path.parent.glob("game-*")) == []
    with pytest.raises(Problem, match="no longer there"):
        storage.load(saved)


@pytest.mark.parametrize(
    ("harm", "words"),
    [
        (lambda data: data[:200], "is damaged"),
        (lambda data: b"", "is damaged"),
        (lambda data: data.replace(b"omen girl", b"omen seer"), "is damaged"),
        (lambda data: data.replace(b'"version": 1', b'"version": 2'), "newer"),
        (lambda data: data + b" " * 2**20, "limit of 1024 KB"),
    ],
)
def test_a_bad_save_is_kept_and_reported_and_its_last_good_copy_plays_on(storage, harm, words):
    session = solo()
    path = saved_path(storage, session)
    harmed = harm(path.read_bytes())
    path.write_bytes(harmed)

    fresh = Storage(storage.folder)
    (damaged,) = fresh.list_saves().damaged
    assert words in str(damaged.problem)
    assert path.name in damaged.problem.say("zh")
    rescued = fresh.load(damaged.last_good)
    assert contents(rescued) == contents(session)
    fresh.save(later := after(rescued, "move cultist medium"))
    assert path.read_bytes() == harmed
    assert reopened(fresh) == [contents(later)]


def test_two_copies_that_continue_one_save_both_keep_their_games(storage):
    storage.save(solo())
    other = Storage(storage.folder)
    mine, theirs = (copy.load(copy.list_saves().unfinished[0]) for copy in (storage, other))
    for my_action, their_action in [("move girl guard", "use guard girl"), ("novote", "novote")]:
        storage.save(mine := after(mine, my_action))
        other.save(theirs := after(theirs, their_action))
    assert reopened(storage) == [contents(theirs), contents(mine)]


def test_a_game_in_play_comes_back_after_another_copy_deletes_it(storage):
    storage.save(session := solo(rated=False))
    other = Storage(storage.folder)
    other.delete(other.list_saves().unfinished[0])
    storage.save(session)
    assert reopened(storage) == [contents(session)]


@pytest.mark.parametrize(
    ("code", "words"),
    [(errno.ENOSPC, "full"), (errno.EROFS, "read-only"), (errno.EIO, "Could not")],
)
def test_a_disk_that_refuses_harms_nothing_and_saving_resumes(storage, monkeypatch, code, words):
    def refuse(_):
        raise OSError(code, os.strerror(code))

    storage.save(first := solo())
    second = after(first, "move cultist medium")
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", refuse)
        with pytest.raises(Problem, match=words):
            storage.save(second)
    assert reopened(storage) == [contents(first)]
    storage.save(second)
    assert reopened(storage) == [contents(second)]


def test_a_copy_that_hangs_while_writing_does_not_hang_this_one(storage, monkeypatch):
    path = saved_path(storage, solo())
    monkeypatch.setattr(disk, "_LOCK_SECONDS", 0.01)
    with filelock.FileLock(path.with_name(".lock")), pytest.raises(Problem, match="another"):
        storage.save(solo())


def test_a_save_that_could_not_be_read_back_is_refused(storage):
    with pytest.raises(Problem, match="limit"):
        storage.save(solo(notes=Notes(text="x" * 2**20)))
    assert reopened(storage) == []


def test_any_text_and_any_id_survive(storage):
    session = solo(OPENING, id="../lesson: 一", notes=Notes(text='\0 "\\ 🐺 \ud83d'))
    assert saved_path(storage, session).parent == storage.folder / "saves"
    assert reopened(storage) == [contents(session)]


def test_the_game_played_last_comes_first_whatever_the_clock_says(storage, monkeypatch):
    played = []
    for year in (2026, 2099, 2001, 2001, 2026):
        clock = SimpleNamespace(now=lambda _, year=year: datetime(year, 6, 1, tzinfo=UTC))
        monkeypatch.setattr(savefile, "datetime", clock)
        session = replace(with_every_field_set(), id=f"game{len(played)}")
        Storage(storage.folder).save(session)
        played.insert(0, (session.id, year))
        assert [(each.id, each.saved_at.year) for each in storage.list_saves().unfinished] == played
