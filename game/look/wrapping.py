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
_HANZI = regex.compile(r"\p{Han}")


def wrap(text: str, width: int, measure: Callable[[str], int]) -> list[str]:
    """Fill lines greedily, but leave no Chinese character alone on the last.

    >>> wrap("今晚是平安夜。", 6, len)
    ['今晚是平', '安夜。']
    >>> wrap("今晚是平安夜。天亮了", 6, len)
    ['今晚是平安', '夜。天亮了']
    """
    lines = []
    for paragraph in text.split("\n"):
        if measure(paragraph) <= width:
            lines.append(paragraph)
            continue
        rows: list[list[str]] = [[]]
        for piece in _pieces(paragraph, width, measure):
            if rows[-1] and measure("".join([*rows[-1], piece]).rstrip()) > width:
                rows.append([])
            rows[-1].append(piece)
        *earlier, last = rows
        alone = len(last) == 1 and _HANZI.search(last[0]) and earlier and len(earlier[-1]) > 2
        if alone and measure(earlier[-1][-1] + last[0]) <= width:
            last.insert(0, earlier[-1].pop())
        lines += ["".join(row).rstrip() for row in rows]
    return lines


def _pieces(paragraph: str, width: int, measure: Callable[[str], int]) -> Iterator[str]:
    for piece in _PIECE.findall(paragraph):
        if measure(piece.rstrip()) > width:
            yield from characters(piece)
        else:
            yield piece
