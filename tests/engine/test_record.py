from pathlib import Path
from random import Random

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from engine import (
    Card,
    Game,
    Illegal,
    Problem,
    PublicGame,
    Seat,
    Unreadable,
    load_record,
    read_record,
    write_record,
)
from engine.formats.record import MAX_ACTIONS, MAX_BYTES
from engine.words import LANGUAGES
from tests.strategies import any_text

EXAMPLE = (Path(__file__).parent / "conformance" / "example.txt").read_text()
SIGNATURE, WOLVES, BOARD = EXAMPLE.splitlines()[:3]
START = f"{SIGNATURE}\n{WOLVES}\n{BOARD}\n"
DRAFT = (
    f"{SIGNATURE}\nname alpha 小明\ncard chief blue ..x../...../x.o.x/...../..x..\ndraw girl seer\n"
)
WORDS = [*EXAMPLE.split(), *DRAFT.split(), "place", "b2", "resign", "shift", ";", "#", "\n", "%"]

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=150)


def rewritten(text):
    record = read_record(text)
    return write_record(record.game, record.names)


@pytest.mark.parametrize("seed", range(6))
def test_a_whole_game_is_read_back_as_it_was_written_in_full_and_in_public(seed):
    random = Random(seed)
    game = Game.shuffled(random, draft=seed % 2 == 1)
    while not game.outcome:
        public = game.public
        game = game.play(random.choice(game.legal()))
    assert read_record(write_record(game)).game.table == game.table
    again = read_record(write_record(public)).game
    assert isinstance(again, PublicGame)
    assert (again.table, again.suspects) == (public.table, public.suspects)


def test_order_without_meaning_is_read_in_any_order_and_written_alphabetically():
    shuffled = EXAMPLE.replace("guard seer", "seer guard").replace(
        "bartender girl h", "girl bartender h"
    )
    assert rewritten(shuffled.replace("move cultist medium", "move medium cultist")) == EXAMPLE


def test_a_semicolon_ends_a_line_but_not_a_comment():
    game = read_record(f"{SIGNATURE}; {BOARD};; omen girl # no more; use piper").game
    assert list(map(str, game.actions())) == ["omen girl"]


def test_the_public_record_of_a_draft_lists_only_the_cards_turned_up():
    game = read_record(f"{SIGNATURE}; {WOLVES}; draw girl chief piper hunter; place b2").game
    assert write_record(game.public) == f"{SIGNATURE}\ndraw girl chief\nplace b2\n"


def test_a_record_carries_its_deck():
    table = read_record(rewritten(DRAFT)).game.table
    assert table.deck[Card.CHIEF].reach == {(0, -2), (-2, 0), (2, 0), (0, 2)}


@seeded
@given(name=any_text())
@example(name=" <b>%s {} ; # \r\nomen girl 🐺 “Ｌi”。%41 ")
def test_a_name_stays_text_and_keeps_its_case(name):
    written = write_record(read_record(EXAMPLE).game, {Seat.ALPHA: name})
    assert read_record(written).names == {Seat.ALPHA: name}
    assert written.count("\n") == EXAMPLE.count("\n") + 1


@pytest.mark.parametrize(
    ("text", "kind", "message"),
    [
        ("", Unreadable, "line 1: This is not a game record"),
        ("werewolf-village 4", Unreadable, "line 1: This record has version 4"),
        (f"{SIGNATURE}\n{WOLVES}", Unreadable, "no board or draw line"),
        (f"{SIGNATURE}\n\nwolves seer seer", Unreadable, "line 3: .*two different cards"),
        (f"{SIGNATURE}\nboard seer girl", Unreadable, "line 2: .*all nine cards"),
        (f"{SIGNATURE}\ndraw seer seer", Unreadable, "line 2: .*each once"),
        (f"{SIGNATURE}\ncard seer red far", Unreadable, "line 2: Seer, colour"),
        (f"{SIGNATURE}\nname Ann", Unreadable, "line 2: .*alpha or investigator"),
        (START + WOLVES, Unreadable, "line 4: .*given twice"),
        (START + "players 2", Unreadable, 'line 4: Unknown word "players"'),
        (START + "omen witch", Unreadable, 'line 4: "witch" is not a card'),
        (START + "omen girl\0", Unreadable, r'line 4: "girl\?" is not a card'),
        (START + "omen", Unreadable, "line 4: .*omen X"),
        (START + "omen girl\nname alpha Ann", Unreadable, "line 5: .*before the first action"),
        (START + "omen girl; move seer girl", Illegal, "line 4: "),
        (START + "resign alpha\nomen girl", Illegal, "line 5: "),
        (f"{SIGNATURE}\n{BOARD}\nresign alpha", Illegal, "line 3: "),
        (DRAFT + "place a1\nplace b1", Illegal, "line 6: "),
        pytest.param(START + "yes;" * (MAX_ACTIONS + 1), Unreadable, "at most 10000", id="long"),
        pytest.param(START + " " * MAX_BYTES, Unreadable, "limit of 1024 KB", id="large"),
    ],
)
def test_a_wrong_record_is_refused_with_its_line_and_the_reason(text, kind, message):
    with pytest.raises(kind, match=message):
        read_record(text)


def test_a_file_that_is_missing_or_a_folder_or_a_picture_is_explained(tmp_path):
    (tmp_path / "picture").write_bytes(b"\x89PNG\r\n\x1a\n\xff\xd8")
    for name, message in [("none", "no such file"), ("", "cannot be opened"), ("picture", "UTF-8")]:
        with pytest.raises(Unreadable, match=message):
            load_record(tmp_path / name)


@seeded
@given(
    sample=st.sampled_from([EXAMPLE, DRAFT]),
    start=st.integers(0, 50),
    cut=st.integers(0, 3),
    patch=st.lists(st.sampled_from(WORDS) | any_text(max_size=3), max_size=4),
)
def test_any_text_loads_or_gets_one_line_in_each_language(sample, start, cut, patch):
    words = sample.replace("\n", " \n ").split(" ")
    words[start : start + cut] = patch
    try:
        once = rewritten(" ".join(words))
    except Problem as problem:
        messages = [problem.say(language) for language in LANGUAGES]
    else:
        messages = []
        assert rewritten(once) == once
    assert all(len(message.splitlines()) == 1 and "\0" not in message for message in messages)
