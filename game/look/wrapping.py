"""Breaks English and Chinese into lines. pygame's own wrapping strands Chinese punctuation."""

import re
from collections.abc import Callable, Iterator

from game.look.clusters import clusters

OPENING = "“‘（《「"
CLOSING = "，。、！？：；”’）》」….,!?:;%)"

# A word or one Chinese character, with the marks that must stay on its line.
_PIECE = re.compile(
    rf"[{OPENING}(\"*]*(?:[0-9A-Za-z\u00c0-\u017f'_×-]+|.)[{re.escape(CLOSING)}\"*]* *"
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
    for piece in clusters(_PIECE.findall(paragraph)):
        if measure(piece.rstrip()) > width:
            yield from clusters(piece)
        else:
            yield piece
