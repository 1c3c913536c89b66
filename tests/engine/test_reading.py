"""Records and decks as Notepad, chat programs and Chinese input methods leave them."""

import re

import pytest

from engine import Unreadable, load_deck, load_record, read_record, standard_deck, write_record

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
