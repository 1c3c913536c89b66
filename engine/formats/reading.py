"""Turns a file, however it was saved or typed, into plain text."""

import re
import unicodedata
from pathlib import Path

from engine.problems import Unreadable

# With Windows-1252 among them, common Chinese names are misread.
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "gb18030"]
# Patterns are compiled at their first use: these would delay the game's first frame.
_INVISIBLE = "[\xad\ufeff\u200b-\u200f\u202a-\u202e\u2060-\u2069]"
LINE_END = "\r\n?|[\v\f\x85\u2028\u2029]"
_UNPRINTABLE = "[\0-\x08\x0e-\x1f\x7f-\x9f\ud800-\udfff]"
_CODE_FENCE = r"(?s)(\s*)```\w*(\n.*)```\s*"
# What a Chinese input method or a word processor types for a key, where NFKC does not undo it.
_PUNCTUATION = str.maketrans("“”「」‘’【】。、‐–—−", '""""\'\'[]./----')
_EXCERPT = 40


def read_file(path: Path, limit: int) -> str:
    """The text of a file of at most `limit` bytes."""
    try:
        with path.open("rb") as file:
            return decode(file.read(limit + 1), limit)
    except FileNotFoundError:
        raise Unreadable("file.missing") from None
    except OSError as error:
        raise Unreadable("file.closed", cause=error.strerror) from None


def decode(data: bytes, limit: int) -> str:
    """Text from UTF-8, UTF-16 or GBK, the encodings that Notepad offers our players."""
    if len(data) > limit:
        raise Unreadable("file.too_large", limit=limit // 1024)
    from charset_normalizer import from_bytes  # Slow to import, and not needed for the first frame.

    # A few Hanzi in GBK are valid UTF-8 too, and lines of plain ASCII drown out the evidence. So
    # the library sees only the others, and twice, since it judges no text as short as one line.
    lines = b"".join(line for line in data.splitlines(keepends=True) if not line.isascii())
    sample = data if b"\0" in data else lines + b"\n" + lines  # UTF-16 has no such lines.
    best = from_bytes(sample, cp_isolation=_ENCODINGS, threshold=1.0).best()
    if best is None:
        raise Unreadable("file.not_text")
    return data.decode(best.encoding).removeprefix("\ufeff")


def encode(text: str) -> bytes:
    """UTF-8, with a byte order mark only where it could pass for GBK, as 朱弯 can."""
    data = text.encode()
    return data if decode(data, len(data)) == text else text.encode("utf-8-sig")


def plain(text: str) -> str:
    """Undo what input methods, editors and chat programs do. Lines keep their numbers.

    >>> plain("【seer】　ｃｏｌｏｕｒ＝“blue”")
    '[seer] colour="blue"'
    """
    text = unicodedata.normalize("NFKC", re.sub(_INVISIBLE, "", text)).translate(_PUNCTUATION)
    text = re.sub(_UNPRINTABLE, "?", re.sub(LINE_END, "\n", text))
    fenced = re.fullmatch(_CODE_FENCE, text)
    return fenced[1] + fenced[2] if fenced else text


def excerpt(value: object) -> str:
    """The start of some wrong input, fit to be quoted in a message of one line."""
    return re.sub(_UNPRINTABLE, "?", " ".join(str(value).split())[:_EXCERPT])
