"""A deck as one long word of letters and digits, which no chat program has reason to change.

After the marker comes base 32 of a zlib stream: the deck's name, a line break, and its file. The
stream knows its own end and carries a checksum, so words after it do no harm, and damage shows.
"""

import base64
import re
import tomllib
import zlib

from engine.formats.deckfile import MAX_BYTES
from engine.formats.decktext import as_toml
from engine.formats.reading import plain
from engine.problems import Unreadable

VERSION = 1
MAX_CHARACTERS = 100_000

_MARKER = "WVDECK"
_GROUP = 20


def write_code(name: str, text: str) -> str:
    """The code of a deck file, less its comments. It is in groups, so that lines can wrap."""
    import tomlkit  # Slow to import, and not needed for the first frame.

    bare = tomlkit.dumps(tomllib.loads(as_toml(text)))
    packed = zlib.compress(f"{name}\n{bare}".encode(), level=9)
    code = f"{_MARKER}{VERSION}{base64.b32encode(packed).decode().rstrip('=')}"
    return " ".join(code[start : start + _GROUP] for start in range(0, len(code), _GROUP))


def read_code(message: str) -> tuple[str, str] | None:
    """The name and the file of the first whole deck in a message, or None if it has no code.

    Raises `Unreadable` if every code in it is damaged.

    >>> read_code("Try “" + write_code("Ours", "version = 3") + "”, it is fun!")
    ('Ours', 'version = 3\\n')
    """
    if len(message) > MAX_CHARACTERS:
        raise Unreadable("deck_code.too_long", limit=f"{MAX_CHARACTERS:,}")
    signs = re.sub("[^A-Z0-9]", "", plain(message).upper())
    codes = re.findall(rf"{_MARKER}(\d)((?:(?!{_MARKER})[A-Z2-7])*)", signs)
    for version, code in codes:
        if int(version) > VERSION:
            raise Unreadable("deck_code.version")
        stream = zlib.decompressobj()
        try:
            data = stream.decompress(base64.b32decode(code + "A" * (-len(code) % 8)), MAX_BYTES)
            name, _, text = data.decode().partition("\n")
        except (zlib.error, UnicodeDecodeError):
            continue
        if stream.eof:
            return name, text
    if codes:
        raise Unreadable("deck_code.damaged")
    return None
