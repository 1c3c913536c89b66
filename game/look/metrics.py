"""Turns the design's measures, which are pixels at 1600x900, into this window's."""

from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from pygame import Rect

from engine import Card, Phrase
from engine.words import Names

SMALLEST_TEXT = 14


class Metrics(NamedTuple):
    """All that a picture depends on besides its subject, and so the key of every cache."""

    scale: float
    language: str = "en"
    large_text: bool = False
    density: float = 1.0
    """Pixels to a point on this display."""
    names: Names = ()
    """What the deck on show calls its cards."""
    portraits: tuple[tuple[Card, str | Path], ...] = ()
    """The cards that it shows with another of our portraits, or with a picture file."""

    def portrait(self, card: Card) -> str | Path:
        """What to give `art.portrait` or `art.head` for a card."""
        return dict(self.portraits).get(card, card)

    def px(self, measure: float) -> int:
        """A measure in pixels."""
        return round(measure * self.scale)

    def line(self, measure: float) -> int:
        """The width of a line, which never vanishes."""
        return max(1, self.px(measure))

    def size(self, width: float, height: float) -> tuple[int, int]:
        """A size or an offset in pixels."""
        return self.px(width), self.px(height)

    def rect(self, x: float, y: float, width: float, height: float) -> Rect:
        """A rectangle in pixels."""
        return Rect(self.size(x, y), self.size(width, height))

    def within(self, outer: Rect, x: float, y: float, width: float, height: float) -> Rect:
        """A rectangle inside another.

        A negative `x` or `y` counts from the far edge. A `width` or `height` of zero or less
        runs to that distance from the far edge.
        """
        left = (outer.left if x >= 0 else outer.right) + self.px(x)
        top = (outer.top if y >= 0 else outer.bottom) + self.px(y)
        right = (left if width > 0 else outer.right) + self.px(width)
        bottom = (top if height > 0 else outer.bottom) + self.px(height)
        return Rect(left, top, right - left, bottom - top)

    def say(self, words: Phrase | str, /, **details: object) -> str:
        """A phrase, or a text key and its details, in the player's language."""
        if isinstance(words, Phrase):
            return words.say(self.language, self.names)
        if details:
            return Phrase(words, **details).say(self.language, self.names)
        return _text(words, self.language, self.names)


@lru_cache(maxsize=512)
def _text(key: str, language: str, names: Names) -> str:
    return Phrase(key).say(language, names)


def columns(rect: Rect, count: int, gap: int) -> list[Rect]:
    """Split a rectangle into equal parts, side by side."""
    step = (rect.width + gap) / max(count, 1)
    return [
        Rect(rect.left + round(index * step), rect.top, round(step) - gap, rect.height)
        for index in range(count)
    ]
