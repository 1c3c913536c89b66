"""Turns a file, however it was saved or typed, into plain text."""

import re
from pathlib import Path

from engine.problems import Unreadable
from engine.text import normalised

# With Windows-1252 among them, common Chinese names are misread.
_ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "gb18030"]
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
    import chardet  # Large, and the AI's process never needs it.

    check_size(len(data), limit)
    encoding = chardet.detect(
        data, max_bytes=limit, include_encodings=_ENCODINGS, no_match_encoding="gb18030"
    )["encoding"]
    if encoding is None:
        raise Unreadable("file.not_text")
    try:
        return data.decode(encoding)
    except UnicodeDecodeError:
        raise Unreadable("file.not_text") from None


def encode(text: str, limit: int) -> bytes:
    """UTF-8 with a byte order mark, which editors keep. Refuses what `decode` would refuse."""
    data = text.encode("utf-8-sig")
    check_size(len(data), limit)
    return data


def check_size(size: int, limit: int) -> None:
    """Raises `Unreadable` beyond the limit."""
    if size > limit:
        raise Unreadable("file.too_large", limit=limit // 1024)


def plain(text: str) -> str:
    """Undo what input methods, editors and chat programs do. Lines keep their numbers.

    >>> plain("【seer】　ｃｏｌｏｕｒ＝“blue”")
    '[seer] colour="blue"'
    """
    text = normalised("NFKC", re.sub(_INVISIBLE, "", text)).translate(_PUNCTUATION)
    text = re.sub(_UNPRINTABLE, "?", re.sub(LINE_END, "\n", text))
    fenced = re.fullmatch(_CODE_FENCE, text)
    return fenced[1] + fenced[2] if fenced else text


def excerpt(value: object) -> str:
    """The start of some wrong input, fit to be quoted in a message of one line."""
    return re.sub(_UNPRINTABLE, "?", " ".join(str(value).split())[:_EXCERPT])
