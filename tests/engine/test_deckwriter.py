"""Changing a deck in a file that somebody has edited by hand."""

import re
from dataclasses import replace
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine import (
    Card,
    Colour,
    Game,
    Unreadable,
    read_deck,
    read_record,
    standard_deck,
    write_record,
)
from engine.formats.deckfile import (
    MAX_BYTES,
    NAME_LIMIT,
    face_words,
    looks_like_deck,
    read_name,
    shipped_text,
)
from engine.formats.deckwriter import write_deck
from engine.rules.abilities import READY_MADE
from engine.rules.random_decks import random_deck

CLASSIC = shipped_text("classic")
NEAR = READY_MADE["piper.near"]
WORDS = {card: face_words(card, standard_deck()[card]) for card in Card}
COMMENT = "# 我觉得：“太强了”，先试试（第２版）。"


def layout(card_lines, version="version = 1\n"):
    cards = (card_lines.format(card=card, **WORDS[card]) for card in Card)
    return f"{COMMENT}\n{version}" + "".join(cards)


LAYOUTS = {
    "ours": f"{COMMENT}\n{CLASSIC}",
    "windows": f"{COMMENT}\n{CLASSIC}".replace("\n", "\r\n"),
    "no version": layout('[{card}]\ncolor = "{colour}"\nreach = "{reach}"\n', version=""),
    "capitals": layout('[{card}]\nColour = "{colour}"\nREACH = "{reach}"\n', "Version = 1\n"),
    "chinese": layout("【{card}】\n颜色＝“{colour}”\n攻击范围＝“{reach}”　" + COMMENT + "\n"),
    "inline": layout('{card} = {{colour = "{colour}", reach = "{reach}"}} ' + COMMENT + "\n"),
    "dotted": layout('{card}.colour = "{colour}"\n{card}.reach = "{reach}"\n'),
    "no last line end": f"{COMMENT}\n{CLASSIC}".rstrip(),
}


def changed(card, **fields):
    return standard_deck().changed(card, replace(standard_deck()[card], **fields))


def comments(text):
    return re.findall("#[^\r\n]*", text)


@pytest.mark.parametrize("way", LAYOUTS)
def test_one_deck_after_another_is_read_back_and_every_comment_stays(way):
    text, random = LAYOUTS[way], Random(way)
    for name in ("Old Tom", "", "老王"):
        deck = random_deck(random)
        deck = deck.changed(Card.CHIEF, replace(deck[Card.CHIEF], name=name))
        text = write_deck(deck, text)
        assert read_deck(text) == deck
        assert comments(text) == comments(LAYOUTS[way])
        assert ("\r\n" in text) == (way == "windows")


def test_only_the_field_that_changed_is_touched():
    text = CLASSIC.replace('colour = "both"', 'colour   = "双色"  # 两种颜色')
    green = changed(Card.CHIEF, colours=frozenset({Colour.GREEN}))
    assert write_deck(green, text) == text.replace('   = "双色"', '   = "绿色"')


@pytest.mark.parametrize("fields", [{"ability": NEAR}, {"name": "Pied"}])
def test_a_version_1_file_becomes_the_newest_when_it_is_changed(fields):
    assert "\nversion = 3\n" in write_deck(changed(Card.PIPER, **fields), LAYOUTS["inline"])


def test_a_return_to_the_first_reading_names_it():
    near = write_deck(changed(Card.PIPER, ability=NEAR), CLASSIC)
    assert write_deck(standard_deck(), near) == near.replace('= "near"', '= "any"')


@settings(derandomize=True, database=None, deadline=None, max_examples=40)
@given(st.text("\"'\\#;%{}*=, aZé“”。、（）２ﬁ…老🐺\ue000", max_size=NAME_LIMIT))
def test_a_shown_name_survives_a_deck_file_and_a_record(typed):
    name = read_name(Card.SEER, typed)
    assert name == " ".join(typed.split())
    deck = read_deck(write_deck(changed(Card.SEER, name=name), CLASSIC))
    record = read_record(write_record(Game.shuffled(Random(0), deck)))
    assert deck[Card.SEER].name == record.game.table.deck[Card.SEER].name == name


def test_a_change_that_would_make_the_file_too_large_is_refused():
    with pytest.raises(Unreadable, match="limit of 64 KB"):
        write_deck(changed(Card.SEER, name="Tom"), CLASSIC.ljust(MAX_BYTES, "\n"))


def test_a_deck_is_told_from_a_record_even_with_a_mistake_in_it():
    assert all(map(looks_like_deck, [*LAYOUTS.values(), "[seer]\ncolour = blue"]))
    record = write_record(Game.shuffled(Random(0), changed(Card.SEER, name="colour=")))
    assert not looks_like_deck(f"# colour = blue\n{record}")
