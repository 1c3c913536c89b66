"""Records and decks as Notepad, chat programs and Chinese input methods leave them."""

import re
from pathlib import Path

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from engine import (
    Seat,
    Unreadable,
    load_deck,
    load_record,
    read_record,
    standard_deck,
    write_record,
)
from engine.formats.reading import decode, encode, plain
from tests.strategies import any_text

from .test_deckfile import STANDARD
from .test_record import EXAMPLE

RECORD = EXAMPLE.replace("wolves", "name alpha 小明\nwolves")
COMMENTED = "# 一局游戏\n" + RECORD.replace("novote\n", "novote; ")
FULL_WIDTH = {code: code + 0xFEE0 for code in range(0x21, 0x7F)} | {0x20: 0x3000}


def typed_in_chinese(text):
    text = re.sub('"(.*?)"', r"“\1”", text).replace("-", "–")
    return text.translate(str.maketrans("[];# =", "【】；＃　＝"))


WAYS = {
    "utf-8 with a mark": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-16 big-endian": lambda text: f"\ufeff{text}".encode("utf-16-be"),
    "utf-16 with no mark": lambda text: text.encode("utf-16-le"),
    "utf-16 big-endian with no mark": lambda text: text.encode("utf-16-be"),
    "gbk": lambda text: text.encode("gbk"),
    "windows line ends": lambda text: text.replace("\n", "\r\n").encode(),
    "old mac line ends": lambda text: text.replace("\n", "\r").encode(),
    "unicode line ends": lambda text: text.replace("\n", "\u2028").encode(),
    "capitals": lambda text: text.upper().encode(),
    "full width": lambda text: text.translate(FULL_WIDTH).encode(),
    "chinese punctuation in gbk": lambda text: typed_in_chinese(text).encode("gbk"),
    "odd spaces": lambda text: text.replace(" ", "\xa0\u200b\t").replace("\n", " \n\n ").encode(),
    "a chat's code block": lambda text: f"```text\n{text}```\n".encode(),
}


@pytest.mark.parametrize("way", WAYS)
def test_a_record_means_the_same_however_it_was_saved(way, tmp_path):
    (path := tmp_path / "record").write_bytes(WAYS[way](COMMENTED))
    record = load_record(path)
    assert write_record(record.game, record.names) == RECORD


@pytest.mark.parametrize("way", WAYS)
def test_a_deck_means_the_same_however_it_was_saved(way, tmp_path):
    (path := tmp_path / "deck").write_bytes(WAYS[way](STANDARD))
    assert load_deck(path) == standard_deck()


def test_a_message_counts_lines_as_the_editor_shows_them():
    with pytest.raises(Unreadable, match="line 5"):
        read_record("\r\n```\r\nwerewolf-village 1\r\n\r\nwhat\r\n```")


COMMON = "小明 小红 小王 小李 张三 李四 王五 阿杰 婷婷 欧阳锋 司马懿 老陈 刘 朱镕 陳小華 狼头领"
CHINESE_NAMES = COMMON.split()
HANZI = st.characters(min_codepoint=0x4E00, max_codepoint=0x9FA5)
WHOLE_GAME = (Path(__file__).parents[1] / "game" / "records" / "3-deal.txt").read_text("utf-8")
HEADER = EXAMPLE.partition("omen")[0]


def name_read_back(name, record, encoding, line=1):
    lines = record.strip().split("\n")
    data = "\n".join([*lines[:line], f"name alpha {name}", *lines[line:]]).encode(encoding)
    return decode(data, len(data)).split("\n")[line].removeprefix("name alpha ")


@pytest.mark.parametrize("encoding", ["gbk", "utf-8", "utf-16", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("record", [HEADER, EXAMPLE, WHOLE_GAME], ids=["header", "short", "long"])
@pytest.mark.parametrize("line", [1, 3])
def test_a_chinese_name_is_read_right_in_every_encoding_and_place(record, encoding, line):
    assert [name_read_back(name, record, encoding, line) for name in CHINESE_NAMES] == CHINESE_NAMES


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_other_names_are_read_right_in_unicode(encoding):
    names = [
        "José",
        "Zoë",
        "Müller",
        "Łukasz",
        "Nguyễn",
        "민수",
        "さくら",
        "𠮷田",
        "小明🐺",
        "Bo🐺",
    ]
    assert [name_read_back(name, WHOLE_GAME, encoding) for name in names] == names


@given(any_text(min_size=1, max_size=20) | st.text(HANZI, min_size=1, max_size=4))
@example("㐁A")
@example("朱弯")
@example("爷爷")  # As GBK it would be 鐖风埛.
@settings(derandomize=True, database=None, deadline=None, max_examples=100)
def test_valid_utf_8_is_always_read_as_utf_8(name):
    text = write_record(read_record(EXAMPLE).game, {Seat.ALPHA: name}) + f"# {name}"
    assert decode(text.encode(), 4096) == decode(encode(text, 4096), 4096) == text


def test_what_we_write_has_a_byte_order_mark_and_counts_it():
    assert encode("狼" * 340 + "a", 1024) == b"\xef\xbb\xbf" + ("狼" * 340 + "a").encode()
    with pytest.raises(Unreadable, match="limit of 1 KB"):
        encode("狼" * 340 + "ab", 1024)


@pytest.mark.parametrize("marks", ["\u0301\u0316", "\u0301\u200b\u0316", "\u0301\uff9e", "\u0f73"])
def test_a_pile_of_accents_is_cut_short_before_it_is_normalised(marks):
    assert len(plain("x" + marks * 50_000)) <= 61
    assert write_record(read_record(f"{EXAMPLE}# {marks * 50_000}").game) == EXAMPLE


@given(st.binary(max_size=12) | any_text(max_size=6).map(str.encode))
@settings(derandomize=True, database=None, deadline=None, max_examples=200)
def test_any_bytes_are_text_or_are_refused(data):
    try:
        text = decode(data, 1024)
    except Unreadable:
        assert not (data.isascii() and data.decode().isprintable())
    else:
        assert len(text) <= len(data)


def test_a_picture_is_not_taken_for_text():
    with pytest.raises(Unreadable, match="not text"):
        decode(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\xff", 1024)
