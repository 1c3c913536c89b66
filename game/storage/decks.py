"""The decks on offer: ours, and the player's files."""

import itertools
import re
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import unquote

from engine import Card, Deck, Phrase, Problem, Unreadable, read_deck
from engine.formats import record
from engine.formats.deckcode import read_code, write_code
from engine.formats.deckfile import MAX_BYTES, SHIPPED, looks_like_deck, shipped_deck, shipped_text
from engine.formats.deckwriter import write_deck
from engine.formats.reading import encode, read_file
from engine.text import clean_name
from engine.words import LANGUAGES
from game.storage import disk
from game.storage.write_queue import WriteQueue

NAME_LIMIT = 24
DEFAULT = next(iter(SHIPPED))
# So much of a name leaves room for a number after it.
_STEM = NAME_LIMIT - 4

# Notepad adds .txt to a name without showing it.
SUFFIXES = (".toml", ".txt")
_NOT_IN_A_FILE_NAME = re.compile(
    r'[<>:"/\\|?*%\0-\x1f]|^\.|\.(?=toml$)|^(?=(con|prn|aux|nul|(com|lpt)[\d¹²³]) *(\.|$)).',
    re.IGNORECASE,
)


@dataclass(frozen=True)
class ListedDeck:
    """A deck, or the reason why its file is none."""

    key: str
    """One of `SHIPPED`, or the name of a file."""
    content: Deck | Phrase

    @property
    def ours(self) -> bool:
        return self.key in SHIPPED

    @property
    def title(self) -> Phrase:
        if self.ours:
            return Phrase(f"deck_name.{self.key}")
        return Phrase("plain", text=name_of(self.key))

    def deck(self) -> Deck:
        """Raises `Problem` if the file needs mending."""
        if isinstance(self.content, Phrase):
            raise Problem("error.deck", name=self.title, cause=self.content)
        return self.content

    def nearest(self) -> tuple["ListedDeck", int]:
        """The one of ours, itself aside, that this deck is most like, and how many cards differ."""
        mine = self.deck()
        differences = {
            key: sum(mine[card] != shipped_deck(key)[card] for card in Card)
            for key in SHIPPED
            if key != self.key
        }
        key = min(differences, key=differences.__getitem__)
        return ListedDeck(key, shipped_deck(key)), differences[key]


def holds_deck(path: Path) -> bool:
    """Whether a file is meant as a deck, be it sound or not, and not as a game record."""
    try:
        text = read_file(path, record.MAX_BYTES)
    except Unreadable:
        text = ""
    named_so = ".toml" in map(str.lower, path.suffixes) and "werewolf-village" not in text.lower()
    return named_so or looks_like_deck(text)


def name_of(file_name: str) -> str:
    """What a deck is called, from the name of its file."""
    return unquote(re.sub(r"(\.toml)?\.txt$|\.toml$", "", file_name, flags=re.IGNORECASE))


def file_name_of(name: str) -> str:
    """A file name that every system allows, and that gives the deck's name back exactly.

    >>> file_name_of("Fair? 1/2"), file_name_of("con")
    ('Fair%3F 1%2F2.toml', '%63on.toml')
    """
    return _NOT_IN_A_FILE_NAME.sub(lambda match: f"%{ord(match[0]):02X}", name) + ".toml"


class Decks:
    """`add` and `change` take effect at once, and reach the disk with the next `flush` that can.

    What cannot be done raises `Problem`, and harms nothing.
    """

    def __init__(self, data_folder: Path) -> None:
        self.folder = data_folder / "decks"
        self._deleted = self.folder / "deleted"
        self._exports = data_folder / "exports"
        self.unwritten = WriteQueue(self._write)

    def files(self) -> list[Path]:
        """The player's deck files."""
        return disk.files_in(self.folder, *SUFFIXES)

    def keys(self) -> list[str]:
        """Ours, then the player's by name."""
        own = set(self.unwritten.waiting()) | {path.name for path in self.files()}
        return [*SHIPPED, *sorted(own, key=lambda key: (name_of(key).casefold(), key))]

    def get(self, key: str) -> ListedDeck:
        """That deck as it is now or, if there is none such, the one that a new player gets."""
        key = key if key in self.keys() else DEFAULT
        if key in SHIPPED:
            return ListedDeck(key, shipped_deck(key))
        return _listed(key, lambda: self._text(key))

    def deleted_keys(self) -> list[str]:
        """The decks that `restore` can bring back."""
        return [path.name for path in disk.files_in(self._deleted, *SUFFIXES)]

    def get_deleted(self, key: str) -> ListedDeck:
        return _listed(key, lambda: read_file(self._deleted / key, MAX_BYTES))

    def taken(self, name: str, but: str = "") -> bool:
        """Whether a deck other than `but` has this name. Windows ignores letter case."""
        return name.casefold() in self._names(but)

    def copy(self, key: str, name: str) -> str:
        """Add a copy of a deck, comments and all. Returns its key."""
        return self._add(name, self._text(key))

    def import_file(self, path: Path) -> str:
        """Add the deck in a file, unless that very deck is here already. Returns its key."""
        return self._import(clean_name(name_of(path.name)) or path.name, read_file(path, MAX_BYTES))

    def import_message(self, message: str, unnamed: str) -> str:
        """The same for pasted text: a deck's code among any other words, or else a deck file's."""
        if found := read_code(message):
            return self._import(clean_name(found[0]) or unnamed, found[1])
        if not looks_like_deck(message):
            raise Problem("deck_code.missing")
        return self._import(unnamed, message)

    def _import(self, name: str, text: str) -> str:
        read_deck(text)
        for key in self.keys()[len(SHIPPED) :]:
            if name_of(key).startswith(clean_name(name, _STEM)) and self._holds(key, text):
                return key
        return self._add(name, text)

    def change(self, key: str, deck: Deck) -> None:
        """Put another deck in one of the player's files."""
        if key in SHIPPED:
            raise ValueError("our own decks cannot be changed")
        self._put(key, write_deck(deck, self._text(key)))

    def flush(self) -> None:
        """Write what is not on the disk yet, from any thread."""
        self.unwritten.flush()

    def rename(self, key: str, name: str) -> str:
        """Returns the deck's new key."""
        if self.taken(name, but=key):
            raise Problem("workshop.name_taken")
        return self._move(self.folder / key, self.folder / file_name_of(name))

    def delete(self, key: str) -> str:
        """Set a deck aside. Returns its key among the deleted ones."""
        return self._move(self.folder / key, disk.unused(self._deleted / key))

    def restore(self, deleted_key: str) -> str:
        """Bring a deleted deck back. Returns its key."""
        key = self._free_key(name_of(deleted_key))
        return self._move(self._deleted / deleted_key, self.folder / key)

    def export(self, key: str, name: str) -> Path:
        """Write a deck into a new file, to be passed on."""
        return self.export_file(name, ".toml", encode(self._shared_text(key), MAX_BYTES))

    def code(self, key: str, name: str) -> str:
        """A deck as text for a chat program."""
        return write_code(name, self._shared_text(key))

    def export_file(self, name: str, suffix: str, data: bytes) -> Path:
        """Write a new file that is called after a deck."""
        with disk.writing_in(self._exports):
            path = disk.unused((self._exports / file_name_of(name)).with_suffix(suffix))
            disk.write(path, data)
        return path

    def _text(self, key: str) -> str:
        if key in SHIPPED:
            # The classic deck's comments say how to edit a deck by hand.
            return write_deck(shipped_deck(key), shipped_text("classic"))
        return self.unwritten.waiting().get(key) or read_file(self.folder / key, MAX_BYTES)

    def _shared_text(self, key: str) -> str:
        text = self._text(key)
        return write_deck(read_deck(text).shared(), text)

    def _holds(self, key: str, text: str) -> bool:
        try:
            return self._text(key) == text
        except Unreadable:
            return False

    def _add(self, name: str, text: str) -> str:
        key = self._free_key(name)
        self._put(key, text)
        return key

    def _put(self, key: str, text: str) -> None:
        encode(text, MAX_BYTES)  # Refuses now what could not be read back.
        self.unwritten.put(key, text)

    def _write(self, key: str, text: str) -> None:
        with disk.writing_in(self.folder):
            disk.write(self.folder / key, encode(text, MAX_BYTES))

    def _names(self, but: str = "") -> set[str]:
        titles = [Phrase(f"deck_name.{key}").say(each) for key in SHIPPED for each in LANGUAGES]
        titles += [name_of(key) for key in self.keys() if key != but and key not in SHIPPED]
        return set(map(str.casefold, titles))

    def _free_key(self, name: str) -> str:
        numbered = (f"{clean_name(name, _STEM)} {number}" for number in itertools.count(2))
        names = itertools.chain([clean_name(name, NAME_LIMIT)], numbered)
        taken = self._names()
        return file_name_of(next(each for each in names if each.casefold() not in taken))

    def _move(self, source: Path, target: Path) -> str:
        self.flush()
        with disk.writing_in(self.folder):
            target.parent.mkdir(exist_ok=True)
            source.rename(target)
        return target.name


def _listed(key: str, text: Callable[[], str]) -> ListedDeck:
    try:
        return ListedDeck(key, read_deck(text()))
    except Unreadable as problem:
        return ListedDeck(key, problem.phrase)
