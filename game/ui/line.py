"""One line of text being edited: its cursor, its selection and its limit."""

import re
from itertools import accumulate

from engine.text import characters, cut, printable

# Far more than any field holds, so that a huge paste is cut before it is looked at.
_LONGEST_PASTE = 5000
_BREAKS = re.compile(r"\s*[\t-\r\x85\u2028\u2029]\s*")


class TypedLine:
    """Its text is always printable and within the limit, and the cursor never splits an emoji."""

    def __init__(self, text: str, limit: int) -> None:
        self.text, self.limit = "", limit
        self.cursor = self.anchor = 0
        """The selection lies between these."""
        self.insert(text)

    @property
    def span(self) -> tuple[int, int]:
        """Where the selection starts and ends."""
        return min(self.cursor, self.anchor), max(self.cursor, self.anchor)

    @property
    def selected(self) -> str:
        """The selected text."""
        return self.text[slice(*self.span)]

    def stops(self) -> list[int]:
        """The places where the cursor may stand."""
        return list(accumulate(map(len, characters(self.text)), initial=0))

    def move(self, place: int, *, select: bool = False) -> None:
        """Put the cursor somewhere, and drop or stretch the selection."""
        self.cursor = place
        if not select:
            self.anchor = place

    def select_all(self) -> None:
        """Select the whole line."""
        self.anchor, self.cursor = 0, len(self.text)

    def beside(self, step: int, *, word: bool = False) -> int:
        """The place one character, or one word, to the left (-1) or right (1) of the cursor."""
        stops = [stop for stop in self.stops() if not word or self.text[stop - 1 : stop] == " "]
        if step < 0:
            return max((stop for stop in stops if stop < self.cursor), default=0)
        return min((stop for stop in stops if stop > self.cursor), default=len(self.text))

    def insert(self, text: str) -> None:
        """Put as much of a text as fits in the place of the selection.

        >>> line = TypedLine("", 8)
        >>> line.insert("\\ufeffAnn\\r\\n\\tof Cleves\\n")
        >>> line.text
        'Ann of C'
        """
        start, end = self.span
        text = " ".join(filter(None, _BREAKS.split(text[:_LONGEST_PASTE])))
        head, tail = printable(self.text[:start] + text), self.text[end:]
        head = cut(head, self.limit - len(tail))
        self.text = head + tail
        self.move(min(stop for stop in self.stops() if stop >= len(head)))
