"""The player's own pictures for cards. A deck holds only their names."""

import hashlib
import re
import struct
import warnings
from io import BytesIO
from pathlib import Path

from engine import Card, Deck, Problem
from game.storage import disk

SUFFIXES = (".png", ".jpg", ".jpeg", ".webp", ".bmp", ".gif")
MAX_MEGABYTES = 20
MAX_MEGAPIXELS = 52
"""A little over a phone's 50."""
LIMITS = {"megabytes": MAX_MEGABYTES, "megapixels": MAX_MEGAPIXELS}
"""The details for any text that states the limits."""
SIZE = (800, 680)
"""The shape of our portraits, and enough for a card printed at 300 dots an inch."""

_FORMATS = ("PNG", "JPEG", "WEBP", "BMP", "GIF")
_BEHIND = "#2c2548"
_NAME = re.compile(r"[a-z0-9_-]+\.png")


class Pictures:
    """Each is a cropped copy, named after its content, so a name never changes its meaning."""

    def __init__(self, data_folder: Path) -> None:
        self.folder = data_folder / "pictures"

    def add(self, path: Path) -> str:
        """Copy a picture in, and return its name. Raises `Problem`."""
        data = cropped(path, SIZE)
        name = f"{hashlib.sha256(data).hexdigest()[:16]}.png"
        with disk.writing_in(self.folder):
            disk.write(self.folder / name, data)
        return name

    def find(self, name: str) -> str | Path | None:
        """One of our portraits or the file of a picture, or None if it is not on this computer."""
        if name in list(Card):
            return name
        # A deck may come from anyone, so its word must never be taken as a path.
        return (
            self.folder / name if _NAME.fullmatch(name) and (self.folder / name).is_file() else None
        )

    def of(self, deck: Deck) -> tuple[tuple[Card, str | Path], ...]:
        """The cards that a deck shows with other pictures than their own, and those pictures."""
        named = ((card, deck[card].picture) for card in Card if deck[card].picture)
        return tuple((card, found) for card, name in named if (found := self.find(name)))


def cropped(path: Path, size: tuple[int, int]) -> bytes:
    """A PNG of the picture's middle, upright, and with none of a photograph's hidden data.

    Raises `Problem`.
    """
    from PIL import Image, ImageOps  # Slow to import, and seldom needed.

    too_many_pixels = Problem("picture.too_many_pixels", **LIMITS)
    data = disk.read(path, MAX_MEGABYTES * 1024**2)
    if data is None:
        raise Problem("file.missing")
    if len(data) > MAX_MEGABYTES * 1024**2:
        raise Problem("picture.too_large", **LIMITS)
    try:
        with warnings.catch_warnings(action="ignore", category=Image.DecompressionBombWarning):
            source = Image.open(BytesIO(data), formats=_FORMATS)
        # So far only the header has been read.
        if source.width * source.height > MAX_MEGAPIXELS * 10**6:
            raise too_many_pixels
        source.draft("RGB", (max(size), max(size)))
        upright = ImageOps.exif_transpose(source)
        if upright.mode == "I;16":  # A scanner's greys, which converting would clip to white.
            upright = upright.point(lambda grey: grey / 256)
        upright = upright.convert("RGBA")
    except Image.DecompressionBombError:
        raise too_many_pixels from None
    except (OSError, SyntaxError, ValueError, struct.error):
        raise Problem("picture.unreadable") from None
    # A face is more often above the middle than below it.
    fitted = ImageOps.fit(upright, size, centering=(0.5, 0.25))
    result, file = Image.new("RGB", size, _BEHIND), BytesIO()
    result.paste(fitted, mask=fitted)
    result.save(file, "PNG")
    return file.getvalue()
