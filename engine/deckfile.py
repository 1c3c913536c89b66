"""Reads a deck from TOML, and writes a face as words."""

import tomllib
from functools import cache
from importlib.resources import files
from pathlib import Path

from engine.deck import Deck, Face
from engine.grid import NAMED_REACHES, Reach, reach_name
from engine.pieces import Card, Colour
from engine.problems import Unreadable
from engine.reading import plain, read_file

VERSION = 1
MAX_BYTES = 64 * 1024

_COLOURS = {
    "blue": frozenset({Colour.BLUE}),
    "green": frozenset({Colour.GREEN}),
    "both": frozenset(Colour),
}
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
    try:
        tables = tomllib.loads(plain(text).lower())
    except tomllib.TOMLDecodeError as error:
        raise Unreadable("deck.not_toml", cause=str(error)) from None
    if tables.pop("version", VERSION) != VERSION:
        raise Unreadable("deck.version", version=VERSION)
    for name in tables:
        if name not in list(Card):
            raise Unreadable("deck.unknown_card", word=name, allowed=", ".join(Card))
    return Deck(tuple(_read_card(card, tables.get(card)) for card in Card))


def _read_card(card: Card, fields: object) -> Face:
    if not isinstance(fields, dict):
        raise Unreadable("deck.missing_card", card=card, id=card.value)
    for name in fields:
        if name not in ("colour", "reach"):
            raise Unreadable("deck.unknown_field", card=card, word=name)
    return read_face(card, str(fields.get("colour", "")), str(fields.get("reach", "")))


def read_face(card: Card, colour: str, reach: str) -> Face:
    """A face from the words for its colour and its reach, named or drawn."""
    if colour.strip() not in _COLOURS:
        raise Unreadable("deck.colour", card=card, word=colour)
    return Face(_COLOURS[colour.strip()], _read_reach(card, reach.strip()))


def _read_reach(card: Card, text: str) -> Reach:
    if text in NAMED_REACHES:
        return NAMED_REACHES[text]
    rows = ["".join(row.split()) for row in text.replace("/", "\n").splitlines() if row.strip()]
    if len(rows) < 2:
        raise Unreadable("deck.reach", card=card, word=text)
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
