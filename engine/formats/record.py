"""Reads and writes game records, as `docs/records.md` describes them."""

import re
import unicodedata
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path
from urllib.parse import quote, unquote

from engine.formats.abilitytext import version_for
from engine.formats.deckfile import (
    face_words,
    read_face,
    read_name,
    read_picture,
    read_rule,
    read_short,
    write_face,
)
from engine.formats.reading import plain, read_file
from engine.pieces import Card, Pair, Seat, pair
from engine.problems import Problem, Unreadable
from engine.rules.actions import read_action, read_card
from engine.rules.deck import Deck, Face, HouseRules, standard_deck
from engine.rules.public import PublicGame
from engine.rules.referee import Game
from engine.rules.table import Phase

VERSION = 3
MAX_BYTES = 1024 * 1024
MAX_ACTIONS = 10_000

_SIGNATURE = "werewolf-village"
_HEADERS = ("wolves", "board", "draw", "card", "label", "short", "picture", "rule", "name")


@dataclass(frozen=True)
class Record:
    """A game, full or public, and its players' names."""

    game: Game | PublicGame
    names: Mapping[Seat, str] = field(default_factory=dict)


def load_record(path: Path) -> Record:
    """Read a record from a file. Raises `Unreadable` or `Illegal`."""
    return read_record(read_file(path, MAX_BYTES))


def read_record(text: str, *, own_pictures: Mapping[Card, str] | None = None) -> Record:
    """Read and replay a record. Raises `Unreadable` or `Illegal`, naming the line.

    No record holds pictures of one's own, so whoever kept their names gives them here.

    >>> text = "werewolf-village 1; draw seer chief; place b2"
    >>> read_record(text).game.table.drawn
    <Card.CHIEF: 'chief'>
    """
    if len(text) > MAX_BYTES:
        raise Unreadable("file.too_large", limit=MAX_BYTES // 1024)
    items = list(_items(text))
    line, words = items[0] if items else (1, [])
    with _on_line(line):
        header = _Header(_version([word.lower() for word in words]))
    first = 1
    while first < len(items) and items[first][1][0].lower() in _HEADERS:
        line, words = items[first]
        with _on_line(line):
            header.read(words[0].lower(), words[1:])
        first += 1
    if len(items) - first > MAX_ACTIONS:
        raise Unreadable("record.too_long", limit=MAX_ACTIONS).on_line(items[-1][0])
    actions = []
    for number, words in items[first:]:
        with _on_line(number):
            if words[0].lower() in _HEADERS:
                raise Unreadable("record.late_header", word=words[0])
            actions.append((number, read_action(" ".join(words))))
    pictures = own_pictures or {}
    with _on_line(line):
        header.pictures |= {card: read_picture(card, name) for card, name in pictures.items()}
        game = header.start()
    for number, action in actions:
        with _on_line(number):
            if isinstance(game, Game):
                game = game.play(action)
            else:
                upcoming = header.cards[game.number + 1 :]
                game = game.play(action, upcoming[0] if upcoming else None)
    return Record(game, header.names)


def _items(text: str) -> Iterator[tuple[int, list[str]]]:
    for number, line in enumerate(plain(text).split("\n"), start=1):
        for item in line.partition("#")[0].split(";"):
            if words := item.split():
                yield number, words


@contextmanager
def _on_line(line: int) -> Iterator[None]:
    try:
        yield
    except Problem as problem:
        raise problem.on_line(line) from None


def _version(words: list[str]) -> int:
    if len(words) != 2 or words[0] != _SIGNATURE:
        raise Unreadable("record.signature", expected=f"{_SIGNATURE} 1")
    if words[1] not in ("1", "2", "3"):
        raise Unreadable("record.version", word=words[1][:40], version=VERSION)
    return int(words[1])


@dataclass
class _Header:
    version: int
    wolves: Pair | None = None
    cards: tuple[Card, ...] = ()
    draft: bool = False
    faces: dict[Card, Face] = field(default_factory=dict)
    labels: dict[Card, str] = field(default_factory=dict)
    shorts: dict[Card, str] = field(default_factory=dict)
    pictures: dict[Card, str] = field(default_factory=dict)
    rules: dict[str, int] = field(default_factory=dict)
    names: dict[Seat, str] = field(default_factory=dict)

    def read(self, keyword: str, words: list[str]) -> None:
        lowered = [word.lower() for word in words]
        match keyword, lowered:
            case "wolves", [one, other] if one != other:
                self._once(keyword, seen=self.wolves is not None)
                self.wolves = pair(read_card(one), read_card(other))
            case "board" | "draw", _:
                self._once("board / draw", seen=bool(self.cards))
                self.cards = tuple(map(read_card, lowered))
                self.draft = keyword == "draw"
                if len(set(self.cards)) < max(len(self.cards), 1 if self.draft else len(Card)):
                    raise Unreadable(f"record.{keyword}")
            case "card", [name, colour, reach, *ability]:
                card = read_card(name)
                self._once(f"card {card}", seen=card in self.faces)
                self.faces[card] = read_face(card, colour, reach, " ".join(ability))
                self._needs(version_for(card, " ".join(ability)))
            case "label", [name, _, *_]:
                card = read_card(name)
                self._once(f"label {card}", seen=card in self.labels)
                self.labels[card] = read_name(card, unquote(" ".join(words[1:])))
            case "short", [name, _, *_]:
                card = read_card(name)
                self._once(f"short {card}", seen=card in self.shorts)
                self.shorts[card] = read_short(card, unquote(" ".join(words[1:])))
                self._needs(3)
            case "picture", [name, portrait]:
                card = read_card(name)
                self._once(f"picture {card}", seen=card in self.pictures)
                self.pictures[card] = read_card(portrait).value
                self._needs(3)
            case "rule", [rule, value]:
                self._once(f"rule {rule}", seen=rule in self.rules)
                self.rules[rule] = read_rule(rule, value)
                self._needs(3)
            case "name", ["alpha" | "investigator" as seat, *_]:
                self._once(f"name {seat}", seen=seat in self.names)
                self.names[Seat(seat)] = unquote(" ".join(words[1:]))
            case _:
                raise Unreadable(f"record.{keyword}")

    @staticmethod
    def _once(keyword: str, *, seen: bool) -> None:
        if seen:
            raise Unreadable("record.repeated", word=keyword)

    def _needs(self, version: int) -> None:
        if self.version < version:
            raise Unreadable("record.needs_version", expected=f"{_SIGNATURE} {version}")

    def _deck(self) -> Deck:
        faces = (
            replace(
                self.faces.get(card, standard_deck()[card]),
                name=self.labels.get(card, ""),
                short=self.shorts.get(card, ""),
                picture=self.pictures.get(card, ""),
            )
            for card in Card
        )
        return Deck(tuple(faces), HouseRules(**self.rules))

    def start(self) -> Game | PublicGame:
        if not self.cards:
            raise Unreadable("record.no_board")
        deck = self._deck()
        if self.draft:
            public = PublicGame.drafted(deck, self.cards[0])
        else:
            public = PublicGame.dealt(deck, self.cards)
        if self.wolves is None:
            return public
        return Game(public, self.wolves, self.cards if self.draft else ())


def write_record(game: Game | PublicGame, names: Mapping[Seat, str] | None = None) -> str:
    """The full record of a `Game`, or the public record of a `PublicGame`."""
    history = game.public.history()
    start = history[0].table
    deck = start.deck.shared()
    lines = [f"{_SIGNATURE} {_version_of(deck)}"]
    lines += [f"name {seat} {_escape(name)}".rstrip() for seat, name in (names or {}).items()]
    if deck != standard_deck():
        lines += _deck_lines(deck)
    if isinstance(game, Game):
        lines.append("wolves " + " ".join(game.wolves))
    if start.phase is not Phase.DRAFT:
        lines.append("board " + " ".join(start.living))
    elif isinstance(game, Game):
        lines.append("draw " + " ".join(game.pile))
    else:
        lines.append("draw " + " ".join(game.turned_up()))
    lines += map(str, game.public.actions())
    return "\n".join(lines) + "\n"


def _deck_lines(deck: Deck) -> list[str]:
    faces = [(card, deck[card]) for card in Card]
    return [
        *(f"rule {rule} {value}" for rule, value in deck.rules.departures.items()),
        *(f"card {card} {write_face(card, face)}" for card, face in faces),
        *(f"label {card} {_escape(face.name)}" for card, face in faces if face.name),
        *(f"short {card} {_escape(face.short)}" for card, face in faces if face.short),
        *(f"picture {card} {face.picture}" for card, face in faces if face.picture),
    ]


def _version_of(deck: Deck) -> int:
    """The lowest that can hold the deck, as the notation demands."""
    if deck.rules.departures or any(face.short or face.picture for face in deck.faces):
        return 3
    return max(version_for(card, face_words(card, deck[card])["ability"]) for card in Card)


def _escape(text: str) -> str:
    """Percent-encode whatever the reader would split at, drop or normalise."""

    def encode(match: re.Match[str]) -> str:
        sign = match.group()
        kept = sign.isalpha() and unicodedata.name(sign, "").startswith("CJK UNIFIED")
        return sign if kept else quote(sign, safe="", errors="replace")

    return re.sub(r"[^A-Za-z0-9_.-]", encode, text)
