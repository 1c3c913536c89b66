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

    def within(
        self,
        outer: Rect,
        *,
        left: float = 0,
        right: float | None = None,
        width: float | None = None,
        top: float = 0,
        bottom: float | None = None,
        height: float | None = None,
    ) -> Rect:
        """A rectangle inside another, by its distances from the edges and its size, as in CSS.

        With a width it keeps to the left, unless `right` is given. So too with a height.

        >>> Metrics(2).within(Rect(0, 0, 100, 100), right=5, width=20, top=10)
        Rect(50, 20, 40, 80)
        """
        x, across = self._span(outer.left, outer.right, left, right, width)
        y, down = self._span(outer.top, outer.bottom, top, bottom, height)
        return Rect(x, y, across, down)

    def _span(
        self, start: int, end: int, before: float, after: float | None, size: float | None
    ) -> tuple[int, int]:
        start, stop = start + self.px(before), end - self.px(after or 0)
        if size is None:
            return start, stop - start
        if after is None:
            return start, self.px(size)
        start = end - self.px(after + size)
        return start, stop - start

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
