"""A deck as text, after a chat program has had its way with it."""

import textwrap
from dataclasses import replace

import pytest

from engine import Card, Problem, standard_deck
from engine.formats.deckcode import MAX_CHARACTERS, write_code
from engine.formats.deckfile import MAX_BYTES, shipped_text
from engine.formats.deckwriter import write_deck
from game.storage.decks import Decks

DECK = standard_deck().changed(Card.SEER, replace(standard_deck()[Card.SEER], name='“老王”，<b>"'))
TEXT = write_deck(DECK, shipped_text("classic"))
CODE = write_code("我的 1/2", TEXT)


@pytest.mark.parametrize(
    "message",
    [
        CODE,
        f"Ann 21:04\nTry this one: “{CODE}”. Tell me what you think\nBob 21:05\nok",
        f"试试这副牌：「{CODE}」，好玩吗？",
        "\r\n".join(f"> {line}" for line in textwrap.wrap(CODE.replace(" ", ""), 17)),
        "".join(chr(ord(sign) + 0xFEE0) if sign != " " else "\u3000" for sign in CODE),
        "\u200b".join(CODE.lower()),
        f"```\n{CODE}\n```",
        f"Re: {CODE[:50]}...\n{CODE}",
    ],
    ids=range(8),
)
def test_a_code_survives(tmp_path, message):
    decks = Decks(tmp_path)
    listed = decks.get(decks.import_message(message, "Unnamed"))
    assert (listed.title.say("zh"), listed.deck()) == ("我的 1/2", DECK)
    assert decks.import_message(CODE, "Unnamed") == listed.key


def test_a_files_text_can_be_pasted_too(tmp_path):
    decks = Decks(tmp_path)
    assert decks.get(decks.import_message(TEXT, "Unnamed")).deck() == DECK


@pytest.mark.parametrize(
    ("message", "reason"),
    [
        ("", "holds no deck"),
        ("See you at 8", "holds no deck"),
        (CODE[:-30], "cut short"),
        (CODE[:90] + ("A" if CODE[90] != "A" else "B") + CODE[91:], "cut short or changed"),
        (CODE.replace("WVDECK1", "WVDECK2"), "newer"),
        (write_code("x" * MAX_BYTES, TEXT), "cut short"),
        ("x" * (MAX_CHARACTERS + 1), "100,000 characters"),
        (write_code("x", TEXT.replace('"both"', '"pink"')), '"pink" is not allowed'),
    ],
    ids=range(8),
)
def test_anything_else_is_refused_with_the_reason(tmp_path, message, reason):
    decks = Decks(tmp_path)
    with pytest.raises(Problem) as refusal:
        decks.import_message(message, "Unnamed")
    assert reason in refusal.value.phrase.say("en")
    assert not decks.unwritten
