"""Breaks English and Chinese into lines. pygame's own wrapping strands Chinese punctuation."""

from collections.abc import Callable, Iterator

import regex

from engine.text import characters

OPENING = "“‘（《「"
CLOSING = "，。、！？：；”’）》」….,!?:;%)"
_LETTER = "0-9A-Za-z\u00c0-\u017f'_×-"

# A word or one Chinese character, with the marks that must stay on its line.
_PIECE = regex.compile(
    rf"[{OPENING}(\"*]*(?:(?:(?=[{_LETTER}])\X)+|\X)[{regex.escape(CLOSING)}\"*]* *"
)


def wrap(text: str, width: int, measure: Callable[[str], int]) -> list[str]:
    """Fill lines greedily.

    >>> wrap("今晚是平安夜。天亮了", 6, len)
    ['今晚是平安', '夜。天亮了']
    """
    lines = []
    for paragraph in text.split("\n"):
        if measure(paragraph) <= width:
            lines.append(paragraph)
            continue
        line = ""
        for piece in _pieces(paragraph, width, measure):
            if line and measure((line + piece).rstrip()) > width:
                lines.append(line.rstrip())
                line = ""
            line += piece
        lines.append(line.rstrip())
    return lines


def _pieces(paragraph: str, width: int, measure: Callable[[str], int]) -> Iterator[str]:
    for piece in _PIECE.findall(paragraph):
        if measure(piece.rstrip()) > width:
            yield from characters(piece)
        else:
            yield piece
