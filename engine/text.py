"""Makes a player's own text, such as a name, fit to be shown and stored."""

import unicodedata
from itertools import accumulate
from typing import Literal

import regex

# Normalising takes time by the square of a run of marks, and no script stacks so many.
_PILED_MARKS = regex.compile(r"(\p{GCB=Extend}{30})\p{GCB=Extend}+")
_CONTROL = regex.compile(r"[\p{Cc}\p{Cs}\p{Zl}\p{Zp}]")
# Joiners and the tags of a region's flag are part of a character, and so they stay.
_INVISIBLE = regex.compile(r"[[\p{Cf}\u115f\u1160\u3164\uffa0\ufffc]--[\u200d\p{GrExt}]]", regex.V1)
_STRAY_MARKS = regex.compile(r"(?<=^| )[\p{M}\p{GCB=Extend}\u200d]+")
_CHARACTER = regex.compile(r"\X")
_LONGEST_CHARACTER = 10  # In code points, as long as the longest emoji.
# Far more than any name holds, so that a huge one is cut before it is looked at.
_LONGEST_NAME = 1000


def characters(text: str) -> list[str]:
    """Grapheme clusters: accents, skin tones and the halves of a flag are kept together.

    >>> [len(each) for each in characters("e\\u0301👍🏽🇨🇳🇫🇷狼")]
    [2, 2, 2, 2, 1]
    """
    return _CHARACTER.findall(text)


def cut(text: str, limit: int) -> str:
    """As many whole characters as fit in `limit` code points."""
    ends = accumulate(map(len, characters(text[: limit + 1])), initial=0)
    return text[: max(end for end in ends if end <= limit)]


def normalised(form: Literal["NFC", "NFKC"], text: str) -> str:
    """Unicode's normal form, in linear time."""
    return unicodedata.normalize(form, _PILED_MARKS.sub(r"\1", text))


def printable(text: str) -> str:
    """Text with spaces for controls and line breaks, and without what would be invisible.

    >>> printable("\\ufeff<b>Li\\n\\x00Lei\\u202e</b>")
    '<b>Li  Lei</b>'
    """
    if text.isascii() and text.isprintable():
        return text
    text = _STRAY_MARKS.sub("", _INVISIBLE.sub("", _CONTROL.sub(" ", text)))
    return "".join(each[:_LONGEST_CHARACTER] for each in characters(normalised("NFC", text)))


def clean_name(text: str, limit: int = _LONGEST_NAME) -> str:
    r"""A name as one printable line of at most `limit` code points.

    >>> clean_name(" <b>阿\u202e狼\0\n*1* ")
    '<b>阿狼 *1*'
    """
    return cut(printable(" ".join(printable(text[:_LONGEST_NAME]).split())), limit).strip()
