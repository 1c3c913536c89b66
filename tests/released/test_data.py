"""`data/` was written by the first release, and `expected.json` holds what that read back.

Neither may be edited or written again: every later release must open them as they are.
"""

import json
import shutil
import zlib
from dataclasses import replace
from datetime import date
from pathlib import Path

import pytest

from engine import Card, Colour, Game, Seat, load_deck, load_record, standard_deck
from engine.ai import Level
from engine.coach.puzzles import load_graded, load_puzzles
from game.lessons import load_lessons
from game.storage import Storage
from game.storage.glicko import START
from game.storage.rating import rated_games
from game.storage.rivals import rivalries

from .facts import facts

DATA = Path(__file__).with_name("data")
EXPECTED = json.loads(DATA.with_name("expected.json").read_bytes())
SAVES, RECORDS = EXPECTED["saves"], EXPECTED["records"]


@pytest.fixture
def storage(tmp_path):
    return Storage(shutil.copytree(DATA, tmp_path / "data"))


def load(storage, name):
    shelf = storage.list_saves()
    (saved,) = [each for each in shelf.unfinished + shelf.finished if each.id == name]
    return storage.load(saved)


def test_nothing_is_called_damaged_and_every_game_is_listed(storage):
    shelf = storage.list_saves()
    assert (storage.problems(), shelf.damaged) == ([], [])
    assert {each.id for each in shelf.finished} == {"won", "lost-with-hints", "resigned"}
    assert len(shelf.finished + shelf.unfinished) == len(SAVES)


@pytest.mark.parametrize("name", SAVES)
def test_a_save_opens_whole_and_stays_whole_when_saved_again(storage, name):
    session = load(storage, name)
    assert facts(session) == SAVES[name]
    assert not session.open_table
    storage.save(session)
    assert facts(load(Storage(storage.folder), name)) == SAVES[name]


def test_a_spare_still_stands_in_for_its_save(storage):
    (storage.folder / "saves" / "game-held-action.json").write_bytes(b"")
    (damaged,) = storage.list_saves().damaged
    assert facts(storage.load(damaged.last_good)) == SAVES["held-action"]


@pytest.mark.parametrize("name", RECORDS)
def test_a_record_leads_to_the_same_position(name):
    record = load_record(DATA / "records" / name)
    public = record.game.public
    assert RECORDS[name] == {
        "names": dict(record.names),
        "full": isinstance(record.game, Game),
        "board": " ".join(card or "-" for card in public.table.board),
        "suspects": ", ".join(" ".join(wolves) for wolves in public.suspects),
        "legal": "; ".join(sorted(map(str, record.game.legal()))),
    }


def test_the_decks_give_the_same_cards(storage):
    corrected, untouched = map(load_deck, storage.decks.files())
    assert untouched == standard_deck()
    assert corrected == load(storage, "custom-deck").game.table.deck
    assert [card for card in Card if corrected[card] != untouched[card]] == ["seer", "guard"]
    assert corrected[Card.SEER].colours == set(Colour)
    assert corrected[Card.GUARD].reach == untouched[Card.CHIEF].reach


@pytest.mark.parametrize("rewritten", [False, True])
def test_every_setting_is_kept(storage, rewritten):
    stored = json.loads((DATA / "settings.json").read_bytes())
    del stored["format"], stored["version"]
    if rewritten:
        storage.save_settings(replace(storage.settings, language="en"))
        stored["language"] = "en"
    settings = Storage(storage.folder).settings
    assert json.loads(json.dumps({name: getattr(settings, name) for name in stored})) == stored
    assert storage.decks.get(settings.deck).deck() == standard_deck()


def test_what_was_done_still_names_lessons_and_puzzles(storage):
    progress = storage.progress()
    assert len(progress.lessons & {lesson.id for lesson in load_lessons()}) == 7
    assert len(progress.puzzles & {puzzle.id for puzzle in load_graded()}) == 6


def test_the_statistics_hold_and_count_no_old_game_twice(storage):
    storage.save(load(storage, "won"))
    statistics = storage.statistics()
    assert statistics.tally(Seat.INVESTIGATOR, Level.NORMAL) == (1, 1)
    assert statistics.tally(Seat.ALPHA, Level.EASY, rated=False) == (0, 1)
    assert len(statistics.results) == 2


def test_an_old_result_is_rated_and_comes_before_a_new_one(storage):
    (old,) = rated_games(storage.statistics(), Seat.INVESTIGATOR)
    assert (old.game_id, old.result.day) == ("won", None)
    assert old.rating.points > START
    assert rated_games(storage.statistics(), Seat.ALPHA) == []
    storage.save(replace(load(storage, "won"), id="again"))
    first, second = rated_games(Storage(storage.folder).statistics(), Seat.INVESTIGATOR)
    assert (first, second.game_id) == (old, "again")


def test_an_old_game_between_named_people_starts_their_score(storage):
    for _ in range(2):
        storage.count_saved_meetings()
    (rivalry,) = rivalries(Storage(storage.folder).statistics()).values()
    assert rivalry.games == {("Ann <b>; #1", Seat.INVESTIGATOR): 1}


def test_what_was_done_is_kept_beside_a_first_daily_puzzle(storage):
    before, day = storage.progress(), date(2027, 1, 1)
    storage.solve_daily_puzzle(day)
    assert Storage(storage.folder).progress() == replace(before, days={day})


def test_every_puzzle_of_the_first_release_is_still_there_unchanged():
    puzzles = load_puzzles("classic")
    ids = " ".join(puzzle.id for puzzle in puzzles)
    assert zlib.crc32(ids.encode()) == 0x12705C65
    assert all(each.id.endswith(f"{zlib.crc32(each.record.encode()):08x}") for each in puzzles)
