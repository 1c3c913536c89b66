"""`data-2/` was written by the second release, and `expected-2.json` holds what that read back.

It adds online games and settings, and version 2 of decks, records, progress and statistics. Its
games use every reading. Neither may be edited or written again.
"""

import json
import shutil
from dataclasses import replace
from datetime import date
from pathlib import Path

import msgspec
import pytest

from engine import Card, Seat, load_record
from engine.coach.puzzles import load_graded
from game.lessons import load_lessons
from game.remote.logs import Stage
from game.remote.match import Match
from game.remote.messages import read_letter
from game.remote.store import Store
from game.scenes.online.friend import session_of
from game.storage import Storage
from game.storage.online_settings import OnlineSettings
from game.storage.rating import rated_games
from game.storage.rivals import rivalries

from .facts import deck_facts, game_facts, session_facts
from .test_data import load

DATA = Path(__file__).with_name("data-2")
EXPECTED = json.loads(DATA.with_name("expected-2.json").read_bytes())
SAVES, RECORDS, DECKS, ONLINE = (EXPECTED[kind] for kind in ("saves", "records", "decks", "online"))


@pytest.fixture
def storage(tmp_path):
    return Storage(shutil.copytree(DATA, tmp_path / "data"))


def stored(name):
    fields = json.loads((DATA / name).read_bytes())
    return {key: value for key, value in fields.items() if key not in ("format", "version")}


def as_json(value):
    return msgspec.json.decode(msgspec.json.encode(value))


def open_match(storage, game_id):
    return Match(Store(storage.folder).read(game_id), save=lambda _file: None)


def test_nothing_is_called_damaged_and_every_game_is_listed(storage):
    shelf = storage.list_saves()
    assert (storage.problems(), shelf.damaged) == ([], [])
    assert {each.id for each in shelf.finished + shelf.unfinished} == set(SAVES)
    assert set(Store(storage.folder).ids()) == {*ONLINE, "invitation"}


@pytest.mark.parametrize("name", SAVES)
def test_a_save_opens_whole_and_stays_whole_when_saved_again(storage, name):
    session = load(storage, name)
    assert session_facts(session) == SAVES[name]
    storage.save(session)
    assert session_facts(load(Storage(storage.folder), name)) == SAVES[name]


@pytest.mark.parametrize("name", RECORDS)
def test_a_record_is_the_same_game(name):
    record = load_record(DATA / "records" / name)
    assert {"names": dict(record.names), **game_facts(record.game)} == RECORDS[name]


@pytest.mark.parametrize("key", DECKS)
def test_a_deck_is_the_one_that_its_game_was_played_with_and_can_be_changed(storage, key):
    deck = storage.decks.get(key).deck()
    assert deck == load(storage, DECKS[key]).game.table.deck
    assert deck_facts(deck) == SAVES[DECKS[key]]["record"]["cards"]
    changed = deck.changed(Card.GIRL, replace(deck[Card.GIRL], name="Pip"))
    storage.decks.change(key, changed)
    storage.decks.flush()
    assert Storage(storage.folder).decks.get(key).deck() == changed


def test_an_old_game_is_still_rated_unless_it_had_help_or_cards_of_the_players_own(storage):
    rated = {name for name in SAVES if load(storage, name).rated}
    assert "unfinished-solo" in rated
    assert rated.isdisjoint({"lantern-hinted", "open-table", "second-readings"})


def test_an_old_game_that_was_never_continued_is_deleted_at_no_cost(storage):
    before = storage.statistics()
    for saved in storage.list_saves().unfinished:
        storage.delete(saved)
    assert storage.statistics() == before


def test_every_setting_is_kept_beside_a_new_one(storage):
    storage.save_settings(replace(storage.settings, language="en"))
    settings, old = as_json(Storage(storage.folder).settings), stored("settings.json")
    assert {name: settings[name] for name in old} == old | {"language": "en"}
    assert storage.decks.get(settings["deck"]).key == "朱弯的牌.toml"


def test_the_online_settings_keep_the_players_own_relays(storage):
    settings = storage.online_settings.read()
    assert settings == OnlineSettings(True, "小明", "127.0.0.1:1884, attic.invalid")


def test_progress_keeps_its_lessons_puzzles_and_streak(storage):
    storage.solve_daily_puzzle(date(2026, 12, 30))
    progress, old = Storage(storage.folder).progress(), stored("progress.json")
    assert progress.lessons == set(old["lessons"]) <= {each.id for each in load_lessons()}
    assert progress.puzzles == set(old["puzzles"]) <= {each.id for each in load_graded()}
    assert progress.streak(date(2026, 12, 31)) == 4


def test_the_statistics_keep_every_result_rating_and_score_beside_a_new_game(storage):
    storage.save(replace(load(storage, "lantern-hinted"), id="new"))
    statistics = Storage(storage.folder).statistics()
    for kind, games in stored("statistics.json").items():
        for game_id, old in games.items():
            assert old.items() <= as_json(getattr(statistics, kind)[game_id]).items()
    ratings = {
        seat: [each.rating.points for each in rated_games(statistics, seat)] for seat in Seat
    }
    assert ratings == EXPECTED["ratings"]
    (rivalry,) = rivalries(statistics).values()
    assert rivalry.games == {("Ann Lee", Seat.INVESTIGATOR): 1}


@pytest.mark.parametrize("game_id", ONLINE)
def test_an_online_game_opens_whole(storage, game_id):
    match = open_match(storage, game_id)
    found = {"stage": match.stage.name, **session_facts(session_of(match, match.game))}
    # An online game stores neither its seed nor the notebook's page.
    del found["seed"]
    assert found | {"deduction": True} == ONLINE[game_id]


def test_an_online_game_plays_on_to_an_end_that_both_sides_check(storage):
    sides = [open_match(storage, f"playing-{seat}") for seat in Seat]
    mover = next(side for side in sides if side.my_turn)
    for act in (lambda: mover.play(min(mover.game.legal(), key=str)), mover.resign):
        act()
        for sender, receiver in (sides, sides[::-1]) * 2:
            receiver.receive(read_letter(receiver.room, sender.letter()))
    assert [side.stage for side in sides] == [Stage.FINISHED] * 2
    assert game_facts(sides[0].checked) == game_facts(sides[1].checked)
    assert sides[0].checked.public.number == 13


def test_an_invitation_still_waits_with_its_deck(storage):
    match = open_match(storage, "invitation")
    assert (match.game, match.stage.over, match.seat) == (None, False, Seat.INVESTIGATOR)
    assert match.terms.deck == storage.decks.get("朱弯的牌.toml").deck()
