"""The player's decks on the disk."""

import errno
import re
from dataclasses import replace
from unittest.mock import Mock

import pytest

from engine import Card, Problem, load_deck, standard_deck
from engine.formats.deckfile import MAX_BYTES, SHIPPED, default_deck, shipped_text
from game.storage import disk
from game.storage.decks import Decks, holds_deck, name_of

CLASSIC = shipped_text("classic")
NAMED = standard_deck().changed(Card.SEER, replace(standard_deck()[Card.SEER], name="Zoë"))


@pytest.fixture
def decks(tmp_path):
    (tmp_path / "decks").mkdir()
    return Decks(tmp_path)


def own(decks):
    return [name_of(key) for key in decks.keys() if key not in SHIPPED]  # noqa: SIM118


def test_ours_come_first_and_a_deck_that_is_gone_gives_way_to_the_default(decks):
    for name in ("b.toml", "A.TOML.txt", "._b.toml", "notes.doc"):
        (decks.folder / name).write_text(CLASSIC, encoding="utf-8")
    assert decks.keys() == [*SHIPPED, "A.TOML.txt", "b.toml"]
    assert own(decks) == ["A", "b"]
    assert decks.get("gone.toml").deck() == decks.get("").deck() == default_deck()


@pytest.mark.parametrize(
    "name", ["a/b\\c", "CON", "nul.x", "com1", 'x<>:"|?*', ".hidden", "end.", "%41", "a.toml", "狼"]
)
def test_any_name_makes_a_file_that_windows_allows_and_comes_back_exactly(decks, name):
    decks.rename(decks.copy("classic", "first"), name)
    (path,) = decks.files()
    assert not re.search(r'[<>:"/\\|?*]|^(con|nul|com1)\.', path.name, re.IGNORECASE)
    assert own(decks) == [name]


def test_no_name_is_given_twice_whatever_its_letter_case(decks):
    keys = [decks.copy("classic", name) for name in ("Mine", "mine", "经典")]
    assert own(decks) == ["Mine", "mine 2", "经典 2"]
    with pytest.raises(Problem, match="already"):
        decks.rename(keys[1], "MINE")
    assert decks.rename(keys[0], "MINE") == "MINE.toml"


@pytest.mark.parametrize("ours", SHIPPED)
def test_a_deck_is_compared_with_the_one_it_was_made_from_and_never_with_itself(decks, ours):
    key, deck = decks.copy(ours, "Mine"), decks.get(ours).deck()
    decks.change(key, deck.changed(Card.SEER, NAMED[Card.SEER]))
    assert decks.get(key).nearest() == (decks.get(ours), 1)
    assert decks.get(ours).nearest()[0].key != ours


def test_our_decks_cannot_be_changed(decks):
    with pytest.raises(ValueError, match="our own"):
        decks.change("classic", NAMED)


@pytest.mark.parametrize("encoding", ["gbk", "utf-16", "utf-8-sig"])
def test_a_file_from_notepad_keeps_its_comments(decks, encoding):
    comment = "# 我的修改：预言家太强了。"
    (path := decks.folder / "my-deck.toml").write_bytes(f"{comment}\n{CLASSIC}".encode(encoding))
    decks.change(path.name, NAMED)
    decks.flush()
    assert load_deck(path) == NAMED
    assert path.read_bytes().startswith(comment.encode("utf-8-sig"))


def commented(size, encoding):
    """The classic deck, filled with Chinese comments to within a line of `size` bytes."""
    line = "# " + "狼人村落的牌组说明" * 5 + "\n"
    room = size - len(CLASSIC.encode(encoding))
    return (CLASSIC + line * (room // len(line.encode(encoding)))).encode(encoding)


def test_a_deck_that_grows_as_utf_8_opens_after_its_import(decks, tmp_path):
    (path := tmp_path / "mine.toml").write_bytes(commented(16 * 1024, "gbk"))
    key = decks.import_file(path)
    decks.change(key, NAMED)
    decks.flush()
    assert load_deck(decks.folder / key) == NAMED


def test_an_import_or_a_change_that_could_not_be_read_back_is_refused(decks, tmp_path):
    (path := tmp_path / "mine.toml").write_bytes(commented(MAX_BYTES, "gbk"))
    with pytest.raises(Problem, match="limit of 64 KB"):
        decks.import_file(path)
    data = commented(MAX_BYTES, "utf-8").ljust(MAX_BYTES, b"\n")
    (path := decks.folder / "full.toml").write_bytes(data)
    with pytest.raises(Problem, match="limit of 64 KB"):
        decks.change(path.name, NAMED)
    decks.flush()
    assert (decks.files(), path.read_bytes()) == ([path], data)
    assert decks.get(path.name).deck() == standard_deck()


def test_a_file_name_with_decomposed_accents_keeps_all_its_letters(decks, tmp_path):
    (path := tmp_path / ("e\u0301" * 24 + ".toml")).write_text(CLASSIC, encoding="utf-8")
    assert decks.import_file(path) == decks.import_file(path) == "é" * 24 + ".toml"


def test_an_oversize_deck_from_notepad_is_still_taken_for_a_deck(tmp_path):
    (path := tmp_path / "mine.txt").write_bytes(commented(2 * MAX_BYTES, "utf-8"))
    assert holds_deck(path)


def test_a_copy_lists_the_folder_once_however_many_names_are_taken(decks, monkeypatch):
    for name in ["Mine", *(f"Mine {number}" for number in range(2, 30))]:
        (decks.folder / f"{name}.toml").touch()
    monkeypatch.setattr(disk, "files_in", listing := Mock(wraps=disk.files_in))
    assert (decks.copy("classic", "Mine"), listing.call_count) == ("Mine 30.toml", 1)


def test_a_name_with_an_accent_is_not_taken_for_chinese(decks):
    (path := decks.folder / "bare.toml").write_text(re.sub("#.*", "", CLASSIC))
    decks.change(path.name, NAMED)
    decks.flush()
    assert load_deck(path) == NAMED


def test_a_damaged_file_is_explained_and_never_written_over(decks):
    (path := decks.folder / "bad.toml").write_text("[seer]\ncolour = blue")
    with pytest.raises(Problem, match="bad needs mending:\nline 2"):
        decks.get(path.name).deck()
    with pytest.raises(Problem):
        decks.change(path.name, NAMED)
    decks.flush()
    assert path.read_text() == "[seer]\ncolour = blue"


def test_deleted_decks_come_back_beside_a_newer_one_of_the_same_name(decks):
    key = decks.copy("classic", "Mine")
    decks.change(key, NAMED)
    first = decks.delete(key)
    second = decks.delete(decks.copy("classic", "Mine"))
    assert own(decks) == []
    decks.copy("classic", "Mine")
    assert decks.get(decks.restore(first)).deck() == NAMED
    assert decks.deleted_keys() == [second]
    assert own(decks) == ["Mine", "Mine 2"]


def test_an_exported_deck_is_imported_elsewhere_once(decks, tmp_path):
    key = decks.copy("classic", "Fair?")
    decks.change(key, NAMED)
    path, friend = decks.export(key, "Fair?"), Decks(tmp_path / "friend")
    assert friend.import_file(path) == friend.import_file(path)
    assert own(friend) == ["Fair?"]
    assert friend.get(key).deck() == NAMED


def test_a_change_that_the_disk_refuses_holds_and_is_written_later(decks, monkeypatch):
    def refuse(*_):
        raise OSError(errno.ENOSPC, "full")

    key = decks.copy("classic", "Mine")
    decks.change(key, NAMED)
    with monkeypatch.context() as patch:
        patch.setattr(disk, "write", refuse)
        with pytest.raises(Problem, match="disk is full"):
            decks.flush()
    assert decks.get(key).deck() == NAMED
    decks.flush()
    assert load_deck(decks.folder / key) == NAMED
    assert not decks.unwritten
