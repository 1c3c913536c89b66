"""Reads a deck from TOML, and writes a face as words."""

import re
import tomllib
from dataclasses import replace
from functools import cache
from pathlib import Path

from assets import FOLDER
from engine.formats.abilitytext import read_ability, write_ability
from engine.formats.decktext import as_toml
from engine.formats.reading import check_size, excerpt, plain, read_file
from engine.pieces import Card, Colour
from engine.problems import Unreadable
from engine.rules.abilities.ready_made import classic_ability
from engine.rules.deck import RULE_RANGES, Deck, Face, HouseRules
from engine.rules.grid import NAMED_REACHES, Reach, reach_name
from engine.text import characters, clean_name
from engine.words import Phrase, say

VERSION = 3
NAME_LIMIT = 16
SHORT_LIMIT = 24
MAX_BYTES = 64 * 1024
SHIPPED = {"classic": "standard.toml", "lantern": "lantern.toml"}
"""Our own decks and their files in `assets/decks`. A new player gets the first."""

COLOURS = {
    "blue": frozenset({Colour.BLUE}),
    "green": frozenset({Colour.GREEN}),
    "both": frozenset(Colour),
}
SYNONYMS = {
    "color": "colour",
    "蓝色": "blue",
    "绿色": "green",
    "双色": "both",
    "环绕": "ring",
    "远程": "far",
    "直线": "lines",
    "斜向": "slant",
    "米字": "star",
    "十字": "lines",
    "颜色": "colour",
    "攻击范围": "reach",
    "reading": "ability",
    "能力版本": "ability",
    "能力": "ability",
    "名称": "name",
    "简述": "short",
    "图片": "picture",
    "规则": "rules",
    "死亡人数": "deaths",
    "休息标记": "markers",
    "投票人数": "voters",
}
_DRAWN_SIGNS = str.maketrans("/×○0·", "\nxoo.")
_SPAN = range(-2, 3)
_FIELDS = ("colour", "reach", "ability", "name", "short", "picture")
# A bare name, so that a friend's deck cannot point at a file elsewhere on this computer.
_PICTURE_FILE = r"[a-z0-9_-]{1,64}\.png"
_DECK_LINE = r"(?im)^[^#\n]*\b(colou?r|reach|颜色|攻击范围)\W*="
_MAX_DEPTH = 8


@cache
def shipped_deck(name: str) -> Deck:
    """One of `SHIPPED`."""
    return read_deck(shipped_text(name))


def shipped_text(name: str) -> str:
    """The file of one of `SHIPPED`."""
    return (FOLDER / "decks" / SHIPPED[name]).read_text(encoding="utf-8")


def default_deck() -> Deck:
    """The deck that a new player gets."""
    return shipped_deck(next(iter(SHIPPED)))


def load_deck(path: Path) -> Deck:
    """Read a deck file. Raises `Unreadable`."""
    return read_deck(read_file(path, MAX_BYTES))


def read_deck(text: str) -> Deck:
    """Read a deck from its text. Raises `Unreadable`, naming the card and the field."""
    check_size(len(text), MAX_BYTES)
    tables = _by_meaning(_read_toml(as_toml(text)))
    if (version := excerpt(tables.pop("version", VERSION))) not in ("1", "2", "3"):
        raise Unreadable("deck.version", word=version, version=VERSION)
    rules = _read_rules(tables.pop("rules", {}))
    for name in tables:
        if name not in list(Card):
            raise Unreadable("deck.unknown_card", word=excerpt(name), allowed=", ".join(Card))
    deck = Deck(tuple(_read_card(card, tables.get(card)) for card in Card), rules)
    # In a version 1 file every card has its first reading.
    if version == "1" and any(deck[card].ability != classic_ability(card) for card in Card):
        raise Unreadable("deck.needs_version", version=VERSION)
    return deck


def looks_like_deck(text: str) -> bool:
    """Whether text is meant as a deck, even one with mistakes in it."""
    return re.search(_DECK_LINE, plain(text)) is not None


def meaning(word: str) -> str:
    """Our own spelling of a key or a value.

    >>> meaning("Color"), meaning("村长")
    ('colour', 'chief')
    """
    word = word.strip().lower()
    if word.isascii() or word in SYNONYMS:
        return SYNONYMS.get(word, word)
    return next((card.value for card in Card if say(f"name.{card}", "zh") == word), word)


def _by_meaning(table: dict[str, object]) -> dict[str, object]:
    spelled: dict[str, str] = {}
    for key in table:
        if (first := spelled.setdefault(meaning(key), key)) != key:
            raise Unreadable("deck.twice", one=excerpt(first), other=excerpt(key))
    return {word: table[key] for word, key in spelled.items()}


def _read_toml(text: str) -> dict[str, object]:
    try:
        document = tomllib.loads(text)
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        # The parser's own message is for programmers, and in English: take only its line.
        if place := re.search(r"\(at line (\d+),[^(]*$", str(error)):
            number = int(place[1])
            problem = Unreadable("deck.not_toml", word=excerpt(text.split("\n")[number - 1]))
            raise problem.on_line(number) from None
        raise Unreadable("deck.unfinished") from None
    if _deeper_than(_MAX_DEPTH, document):
        raise Unreadable("deck.too_deep")
    return document


def _deeper_than(depth: int, value: object) -> bool:
    """Dotted keys can nest tables so deep that even printing one overflows the stack."""
    if not isinstance(value, dict | list):
        return False
    inner = value.values() if isinstance(value, dict) else value
    return depth == 0 or any(_deeper_than(depth - 1, each) for each in inner)


def _read_card(card: Card, table: object) -> Face:
    if not isinstance(table, dict):
        raise Unreadable("deck.missing_card", card=card, id=card.value)
    try:
        fields = _by_meaning(table)
    except Unreadable as problem:
        raise Unreadable("deck.on_card", card=card, cause=problem.phrase) from None
    for name in fields:
        if name not in _FIELDS:
            raise Unreadable("deck.unknown_field", card=card, word=excerpt(name))
    colour, reach, ability, name, short, picture = (str(fields.get(each, "")) for each in _FIELDS)
    return replace(
        read_face(card, colour, reach, ability),
        name=read_name(card, name),
        short=read_short(card, short),
        picture=read_picture(card, picture),
    )


def _read_rules(table: object) -> HouseRules:
    if not isinstance(table, dict):
        raise Unreadable("deck.rules", allowed=", ".join(RULE_RANGES))
    given = _by_meaning(table).items()
    return HouseRules(**{rule: read_rule(rule, str(value)) for rule, value in given})


def read_rule(rule: str, word: str) -> int:
    """The value of a house rule. Raises `Unreadable`."""
    if rule not in RULE_RANGES:
        raise Unreadable("deck.unknown_rule", word=excerpt(rule), allowed=", ".join(RULE_RANGES))
    allowed = RULE_RANGES[rule]
    if not re.fullmatch(r"[+-]?[0-9]", word) or int(word) not in allowed:
        raise Unreadable("unfit.rule", rule=rule, least=allowed[0], most=allowed[-1])
    return int(word)


def read_face(card: Card, colour: str, reach: str, ability: str = "") -> Face:
    """A face from the words for its colour, its reach, named or drawn, and any ability."""
    colour, reach = meaning(colour), meaning(reach)
    if colour not in COLOURS:
        raise Unreadable("deck.colour", card=card, fault=_fault(colour))
    return Face(COLOURS[colour], _read_reach(card, reach), read_ability(card, ability))


def read_name(card: Card, text: str) -> str:
    """The name shown on a card, as one line."""
    name = clean_name(text)
    if len(characters(name)) > NAME_LIMIT:
        raise Unreadable("deck.long_name", card=card, limit=NAME_LIMIT)
    return name


def read_short(card: Card, text: str) -> str:
    """A card's own short line."""
    short = clean_name(text)
    if len(characters(short)) > SHORT_LIMIT:
        raise Unreadable("deck.long_short", card=card, limit=SHORT_LIMIT)
    return short


def read_picture(card: Card, text: str) -> str:
    """The id of one of our portraits, or the file name of a picture of one's own."""
    picture = meaning(text)
    if picture not in ("", *Card) and not re.fullmatch(_PICTURE_FILE, picture):
        raise Unreadable("deck.picture", card=card, fault=_fault(picture), allowed=", ".join(Card))
    return picture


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


def write_face(card: Card, face: Face) -> str:
    """The words that `read_face` reads.

    >>> write_face(Card.CHIEF, shipped_deck("classic")[Card.CHIEF])
    'both star'
    """
    return "{colour} {reach} {ability}".format_map(face_words(card, face)).rstrip()


def face_words(card: Card, face: Face) -> dict[str, str]:
    """A face by the fields of a deck file. A drawn reach has `/` between its rows."""
    colour = next(word for word, colours in COLOURS.items() if colours == face.colours)
    rows = (
        "".join("x" if (x, y) in face.reach else "." if x or y else "o" for x in _SPAN)
        for y in _SPAN
    )
    reach = reach_name(face.reach) or "/".join(rows)
    ability = "" if face.ability == classic_ability(card) else write_ability(card, face.ability)
    words = (colour, reach, ability, face.name, face.short, face.picture)
    return dict(zip(_FIELDS, words, strict=True))
