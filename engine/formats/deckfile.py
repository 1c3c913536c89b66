"""Reads a deck from TOML, and writes a face as words."""

import re
import tomllib
from functools import cache
from importlib.resources import files
from pathlib import Path

from engine.formats.reading import excerpt, plain, read_file
from engine.pieces import Card, Colour
from engine.problems import Unreadable
from engine.rules.deck import Deck, Face
from engine.rules.grid import NAMED_REACHES, Reach, reach_name
from engine.words import Phrase

VERSION = 1
MAX_BYTES = 16 * 1024
MAX_LINE = 500

_COLOURS = {
    "blue": frozenset({Colour.BLUE}),
    "green": frozenset({Colour.GREEN}),
    "both": frozenset(Colour),
}
_SYNONYMS = {
    "color": "colour",
    "蓝色": "blue",
    "绿色": "green",
    "双色": "both",
    "环绕": "ring",
    "远程": "far",
    "直线": "lines",
    "斜向": "slant",
    "米字": "star",
}
_DRAWN_SIGNS = str.maketrans("/×○0·", "\nxoo.")
_SPAN = range(-2, 3)


@cache
def standard_deck() -> Deck:
    """Our reconstruction of the printed cards."""
    return read_deck(files("assets").joinpath("decks/standard.toml").read_text(encoding="utf-8"))


def load_deck(path: Path) -> Deck:
    """Read a deck file. Raises `Unreadable`."""
    return read_deck(read_file(path, MAX_BYTES))


def read_deck(text: str) -> Deck:
    """Read a deck from its text. Raises `Unreadable`, naming the card and the field."""
    if len(text) > MAX_BYTES:
        raise Unreadable("file.too_large", limit=MAX_BYTES // 1024)
    tables = _read_toml(plain(text).lower())
    if (version := excerpt(tables.pop("version", VERSION))) != str(VERSION):
        raise Unreadable("deck.version", word=version, version=VERSION)
    for name in tables:
        if name not in list(Card):
            raise Unreadable("deck.unknown_card", word=excerpt(name), allowed=", ".join(Card))
    return Deck(tuple(_read_card(card, tables.get(card)) for card in Card))


def _read_toml(text: str) -> dict[str, object]:
    lines = text.split("\n")
    for number, line in enumerate(lines, start=1):
        # The parser's time and memory grow with the square of a line's length.
        if len(line) > MAX_LINE:
            raise Unreadable("deck.long_line", limit=MAX_LINE).on_line(number)
    try:
        return tomllib.loads(text)
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        # The parser's own message is for programmers, and in English: take only its line.
        if place := re.search(r"\(at line (\d+),[^(]*$", str(error)):
            number = int(place[1])
            problem = Unreadable("deck.not_toml", word=excerpt(lines[number - 1]))
            raise problem.on_line(number) from None
        raise Unreadable("deck.unfinished") from None


def _read_card(card: Card, table: object) -> Face:
    if not isinstance(table, dict):
        raise Unreadable("deck.missing_card", card=card, id=card.value)
    fields = {_SYNONYMS.get(name, name): value for name, value in table.items()}
    for name in fields:
        if name not in ("colour", "reach"):
            raise Unreadable("deck.unknown_field", card=card, word=excerpt(name))
    if len(fields) < len(table):
        raise Unreadable("deck.two_colours", card=card)
    return read_face(card, str(fields.get("colour", "")), str(fields.get("reach", "")))


def read_face(card: Card, colour: str, reach: str) -> Face:
    """A face from the words for its colour and its reach, named or drawn."""
    colour, reach = (_SYNONYMS.get(word, word) for word in (colour.strip(), reach.strip()))
    if colour not in _COLOURS:
        raise Unreadable("deck.colour", card=card, fault=_fault(colour))
    return Face(_COLOURS[colour], _read_reach(card, reach))


def _fault(word: str) -> Phrase:
    return Phrase("deck.not_allowed", word=excerpt(word)) if word else Phrase("deck.not_given")


def _read_reach(card: Card, text: str) -> Reach:
    if text in NAMED_REACHES:
        return NAMED_REACHES[text]
    lines = text.translate(_DRAWN_SIGNS).splitlines()
    rows = ["".join(line.split()) for line in lines if line.strip()]
    if len(rows) < 2:
        raise Unreadable("deck.reach", card=card, fault=_fault(text))
    if [len(row) for row in rows] != [5] * 5:
        raise Unreadable("deck.pattern_size", card=card)
    signs = {(x, y): rows[y + 2][x + 2] for x in _SPAN for y in _SPAN}
    if signs.pop((0, 0)) not in "o." or set(signs.values()) - set("x."):
        raise Unreadable("deck.pattern_signs", card=card)
    return frozenset(offset for offset, sign in signs.items() if sign == "x")


def write_face(face: Face) -> str:
    """The two words that `read_face` reads.

    >>> write_face(standard_deck()[Card.CHIEF])
    'both star'
    """
    colour = next(word for word, colours in _COLOURS.items() if colours == face.colours)
    rows = (
        "".join("x" if (x, y) in face.reach else "." if x or y else "o" for x in _SPAN)
        for y in _SPAN
    )
    return f"{colour} {reach_name(face.reach) or '/'.join(rows)}"
