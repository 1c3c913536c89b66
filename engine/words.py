"""Everything that a player reads, in both languages, from `assets/text/*.toml`."""

from __future__ import annotations

import tomllib
from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from typing import Any

from engine.pieces import Card, Colour, Seat

LANGUAGES = ("en", "zh")


class Phrase:
    """Something to say, in no language yet: a text key and the details that fill it in.

    >>> Phrase("illegal.dead", card=Card.SEER).say("en")
    'The Seer is dead.'
    """

    __slots__ = ("details", "key")

    def __init__(self, key: str, /, **details: object) -> None:
        self.key = key
        self.details = details

    def say(self, language: str) -> str:
        """Put it into words."""
        return say(self.key, language, **self.details)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Phrase) and (self.key, self.details) == (other.key, other.details)

    def __hash__(self) -> int:
        return hash(self.key)

    def __repr__(self) -> str:
        return f"Phrase({self.key!r}, **{self.details!r})"


def say(key: str, language: str, /, **details: object) -> str:
    """The text for a key. Cards, seats, colours, phrases and lists of them are put into words."""
    forms = catalogue()[key]
    template = forms[language]
    if details.get("count") == 1:
        template = forms.get(f"{language}_one", template)
    return template.format_map({name: _spell(value, language) for name, value in details.items()})


def _spell(value: object, language: str) -> object:
    match value:
        case Card() | Seat() | Colour():
            return say(f"name.{value}", language)
        case Phrase():
            return value.say(language)
        case tuple() | list():
            words = [str(_spell(item, language)) for item in value]
            if len(words) < 2:
                return "".join(words)
            most = say("list.comma", language).join(words[:-1])
            return most + say("list.and", language) + words[-1]
    return value


@cache
def catalogue() -> dict[str, dict[str, str]]:
    """Every key, with its text by language."""
    entries: dict[str, dict[str, str]] = {}
    for file in files("assets").joinpath("text").iterdir():
        if file.name.endswith(".toml"):
            entries.update(_flatten(tomllib.loads(file.read_text(encoding="utf-8"))))
    return entries


def _flatten(tree: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, dict[str, str]]]:
    for name, branch in tree.items():
        if any(isinstance(leaf, str) for leaf in branch.values()):
            yield prefix + name, branch
        else:
            yield from _flatten(branch, f"{prefix}{name}.")
