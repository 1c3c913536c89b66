from importlib.resources import files

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine import Card, Colour, Face, Unreadable, read_deck, standard_deck
from engine.formats.deckfile import MAX_BYTES, read_face, write_face
from engine.rules.grid import OFFSETS
from engine.words import LANGUAGES
from tests.strategies import any_text

STANDARD = (files("assets") / "decks" / "standard.toml").read_text(encoding="utf-8")
CHIEF = 'colour = "both"\nreach = "star"'

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=150)


def with_chief(fields):
    return STANDARD.replace(CHIEF, fields)


def drawn(*rows):
    return with_chief('colour = "both"\nreach = """\n' + "\n".join(rows) + '\n"""')


def test_the_standard_deck_is_the_table_of_the_rules():
    assert [write_face(card, standard_deck()[card]) for card in Card] == [
        *("blue far", "blue slant", "blue ring", "blue lines"),
        *("green ring", "green lines", "green slant", "green far", "both star"),
    ]


def test_a_drawn_reach_is_read_as_it_looks():
    deck = read_deck(drawn(". . . x .", ".....", "x . o . .", ".....", "....."))
    assert deck[Card.CHIEF].reach == {(1, -2), (-2, 0)}


@pytest.mark.parametrize(
    "text",
    [
        with_chief('color = "both"\nreach = " star "'),
        with_chief('colour = "双色"\nreach = "米字"'),
        drawn("×。×。×", "。×××。", "××○××", "·XXX·", "x.x.x"),
        STANDARD.replace("version = 3", 'version = "1"'),
        STANDARD.replace("version = 3", ""),
        with_chief("颜色＝“双色”\n攻击范围＝“米字”\n能力版本＝“否决”").replace(
            "[chief]", "【村长】"
        ),
    ],
    ids=["color", "chinese words", "chinese signs", "quoted version", "no version", "chinese keys"],
)
def test_other_natural_ways_to_write_a_deck_mean_the_same(text):
    assert read_deck(text) == standard_deck()


@seeded
@given(
    colours=st.frozensets(st.sampled_from(Colour), min_size=1),
    reach=st.frozensets(st.sampled_from(sorted(OFFSETS))),
)
def test_any_face_is_read_back_as_it_was_written(colours, reach):
    face = Face(colours, reach, standard_deck()[Card.SEER].ability)
    assert read_face(Card.SEER, *write_face(Card.SEER, face).split()) == face


@pytest.mark.parametrize(
    ("line", "name"),
    [
        ('name = "McCoy, Jr.（二世）"', "McCoy, Jr.（二世）"),
        ('name = "“No” #1。" # 注释', "“No” #1。"),
        ("名称＝“老王、小王！”　＃ 注释", "老王、小王！"),
        ("Name = 'a\\b'", "a\\b"),
        ('name = "' + "e\u0301" * 16 + '"', "é" * 16),
        ('name = "' + "ẹ\u0301" * 16 + '"', "ẹ\u0301" * 16),
        ('name = "a\\u0000b\\n"', "a b"),
    ],
)
def test_a_shown_name_is_read_exactly_as_typed(line, name):
    assert read_deck(with_chief(f"{CHIEF}\n{line}"))[Card.CHIEF].name == name


WRONG = {
    'Chief, colour: "red" is not allowed. Write blue, green or both': with_chief('colour = "red"'),
    "Chief, colour: none is given": with_chief('reach = "star"'),
    'Chief, reach: "3" is not allowed. Write ring, far': with_chief('colour = "both"\nreach = 3'),
    'Chief: "range" is not a field': with_chief(f'{CHIEF}\nrange = "far"'),
    "Chief: both colour and color": with_chief(f'{CHIEF}\ncolor = "blue"'),
    "Chief, reach: a pattern has five rows": drawn("xxx", "xox", "xxx"),
    "Chief, reach: a pattern has o in the middle": drawn(*["xxxxx"] * 5),
    "The Chief is missing": STANDARD.partition("[chief]")[0],
    '"witch" is not a card': STANDARD.replace("[chief]", "[witch]"),
    "This deck has version 4": STANDARD.replace("version = 3", "version = 4"),
    "line 2: Cannot read 'colour = blue'": "[seer]\ncolour = blue\n",
    r"line 2: Cannot read '\[seer\]'": "[seer]\n[seer]\n",
    "not closed": with_chief('reach = """'),
    "ends in the middle": "seer = " + "[\n" * 5000,
    "too many levels": "seer.colour = " + ("{" + "a." * 200 + "a = [\n") * 6 + "]}" * 6,
    "line 1: A line may hold at most 500": "a." * 5000 + "a = 1",
    "limit of 64 KB": STANDARD + "\n" * MAX_BYTES,
}


@pytest.mark.parametrize("message", WRONG)
def test_a_wrong_deck_is_refused_with_the_place_and_what_is_allowed(message):
    with pytest.raises(Unreadable, match=message):
        read_deck(WRONG[message])


@seeded
@given(
    start=st.integers(STANDARD.index("version"), len(STANDARD)),
    cut=st.integers(0, 12),
    patch=any_text(max_size=3) | st.text('"[]=.\n\\nu0x/{}', max_size=6),
)
def test_any_text_loads_or_gets_one_line_in_each_language(start, cut, patch):
    try:
        lines = map(
            write_face, Card, read_deck(STANDARD[:start] + patch + STANDARD[start + cut :]).faces
        )
    except Unreadable as problem:
        lines = map(problem.say, LANGUAGES)
    assert all(len(line.splitlines()) == 1 and "\0" not in line for line in lines)
