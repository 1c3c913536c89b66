"""Everything that a player reads, in both languages, from `assets/text/*.toml`."""

from __future__ import annotations

import re
import tomllib
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

from assets import FOLDER
from engine.pieces import Card, Colour, Seat

LANGUAGES = ("en", "zh")

Names = tuple[tuple[Card, str], ...]
"""The cards that a deck shows under names of its own, and those names."""

LITERAL_ASTERISK = "\uf02a"
"""Stands for an asterisk in a player's own text until it is drawn: a real one marks stress."""


class Phrase:
    """Something to say, in no language yet: a text key and the details that fill it in.

    >>> Phrase("illegal.dead", card=Card.SEER).say("en")
    'The Seer is dead.'
    """

    __slots__ = ("details", "key")

    def __init__(self, key: str, /, **details: object) -> None:
        self.key = key
        self.details = details

    def say(self, language: str, names: Names = ()) -> str:
        """Put it into words. Cards, seats, colours, phrases and lists of them are spelled out.

        >>> Phrase("illegal.dead", card=Card.BARTENDER).say("en", ((Card.BARTENDER, "Cook"),))
        'The Cook is dead.'
        """
        if shown := next((name for card, name in names if self.key == f"name.{card}"), None):
            return as_typed(shown)
        forms = _forms(self.key)
        template = forms[language]
        if self.details.get("count") == 1:
            template = forms.get(f"{language}_one", template)
        spelled = {name: _spell(value, language, names) for name, value in self.details.items()}
        return template.format_map(spelled)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Phrase) and (self.key, self.details) == (other.key, other.details)

    def __hash__(self) -> int:
        return hash(self.key)

    def __repr__(self) -> str:
        return f"Phrase({self.key!r}, **{self.details!r})"


def say(key: str, language: str, /, **details: object) -> str:
    """The text for a key."""
    return Phrase(key, **details).say(language)


def as_typed(text: str) -> str:
    """A player's own text, in which an asterisk marks no stress."""
    return text.replace("*", LITERAL_ASTERISK)


def _spell(value: object, language: str, names: Names) -> object:
    match value:
        case Card() | Seat() | Colour():
            return Phrase(f"name.{value}").say(language, names)
        case Phrase():
            return value.say(language, names)
        case dict():  # Words that a data file gives by language.
            return value[language]
        case tuple() | list():
            words = [str(_spell(item, language, names)) for item in value]
            if len(words) < 2:
                return "".join(words)
            most = say("list.comma", language).join(words[:-1])
            return most + say("list.and", language) + words[-1]
    return value


@cache
def catalogue() -> dict[str, dict[str, str]]:
    """Every key, with its text by language."""
    return {key: forms for path in _topics() for key, forms in _texts(path).items()}


@cache
def _forms(key: str) -> dict[str, str]:
    """Parses only the files that may hold the key, since all of them would delay the start."""
    topic = key.partition(".")[0]
    for path, topics in _topics().items():
        if topic in topics and key in _texts(path):
            return _texts(path)[key]
    raise KeyError(key)


@cache
def _topics() -> dict[Path, set[str]]:
    """Each file, with the first word of each of its tables' names."""
    files = sorted((FOLDER / "text").glob("*.toml"))
    return {path: set(re.findall(r"\n\[(\w+)", "\n" + path.read_text("utf-8"))) for path in files}


@cache
def _texts(path: Path) -> dict[str, dict[str, str]]:
    return dict(_flatten(tomllib.loads(path.read_text("utf-8"))))


def _flatten(tree: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, dict[str, str]]]:
    for name, branch in tree.items():
        if any(isinstance(leaf, str) for leaf in branch.values()):
            yield prefix + name, branch
        else:
            yield from _flatten(branch, f"{prefix}{name}.")
