"""What the engine raises for bad input."""

from __future__ import annotations

from functools import partial
from typing import Any, Self

from engine.words import Phrase


class Problem(Exception):
    """Bad input, with a cause that can be said in either language. `str` gives it in English."""

    def __init__(self, key: str, /, **details: object) -> None:
        super().__init__(key)
        self.key = key
        self.details = details

    @property
    def phrase(self) -> Phrase:
        """The cause."""
        return Phrase(self.key, **self.details)

    def say(self, language: str) -> str:
        """The cause, in words."""
        return self.phrase.say(language)

    def on_line(self, line: int) -> Self:
        """The same problem, naming the line of a file where it lies."""
        return type(self)("file.on_line", line=line, cause=self.phrase)

    def __str__(self) -> str:
        return self.say("en")

    def __reduce__(self) -> tuple[Any, ...]:
        return partial(type(self), self.key, **self.details), ()


class Unreadable(Problem):
    """Text that is no action, record or deck."""


class Illegal(Problem):
    """An action that the rules do not allow."""
