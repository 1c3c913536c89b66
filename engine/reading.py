"""Turns a file, however it was saved or typed, into plain text."""

import codecs
import re
import unicodedata
from pathlib import Path

from engine.problems import Unreadable

_INVISIBLE = re.compile("[\ufeff\u200b-\u200f\u2060]")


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
    utf16 = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    for encoding in ("utf-16",) if utf16 else ("utf-8", "gb18030"):
        try:
            return data.decode(encoding)
        except UnicodeDecodeError:
            continue
    raise Unreadable("file.not_text")


def plain(text: str) -> str:
    """Undo what input methods and editors do: full-width forms, invisible marks, line ends."""
    return re.sub("\r\n?", "\n", unicodedata.normalize("NFKC", _INVISIBLE.sub("", text)))
