"""The typefaces, all from dependencies, and which one draws which character."""

import re
from enum import Enum, auto
from importlib.resources import files

from pygame import SRCALPHA, Font, Surface, freetype

from game.look.cache import cached


class Face(Enum):
    """The three voices of the interface."""

    TEXT = auto()
    BOLD = auto()
    DISPLAY = auto()


LATIN = {
    Face.TEXT: ("fontpkg_alegreya_sans", "files/AlegreyaSans-Medium.ttf"),
    Face.BOLD: ("fontpkg_alegreya_sans", "files/AlegreyaSans-Bold.ttf"),
    Face.DISPLAY: ("fontpkg_cinzel", "files/Cinzel[wght].ttf"),
}
CHINESE = {
    Face.TEXT: ("pygame_gui.data", "NotoSansSC-Regular.otf"),
    Face.BOLD: ("pygame_gui.data", "NotoSansSC-Bold.otf"),
    Face.DISPLAY: ("pygame_gui.data", "NotoSansSC-Bold.otf"),
}

# Noto Sans SC lacks letters such as ł and ş, and the Latin fonts lack all else.
_LATIN_RUN = {"en": re.compile("([ -\u017f]+)"), "zh": re.compile("([\u0100-\u017f]+)")}


def runs(text: str, language: str, face: Face) -> list[tuple[str, tuple[str, str]]]:
    """Split text into stretches, each with the package and file of the font that has it."""
    parts = _LATIN_RUN[language].split(text)
    return [
        (part, LATIN[face] if index % 2 else CHINESE[face])
        for index, part in enumerate(parts)
        if part
    ]


class _BoldCinzel:
    """Cinzel is a variable font. Only `pygame.freetype` can pick its bold, so this adapts that."""

    _BOLD = 2 << 16  # FreeType numbers a font's named weights in the high bits of the index.

    def __init__(self, path: str, pixels: int) -> None:
        freetype.init()
        self._font = freetype.Font(path, pixels, font_index=self._BOLD)
        self._font.origin = self._font.kerning = self._font.pad = True

    def size(self, text: str) -> tuple[int, int]:
        return self._font.get_rect(text).width, self._font.get_sized_height(0)

    def get_ascent(self) -> int:
        return self._font.get_sized_ascender(0)

    def render(self, text: str, _antialias: bool, colour: str) -> Surface:
        picture = Surface(self.size(text), SRCALPHA)
        picture.fill(colour + "00")
        self._font.render_to(picture, (0, self.get_ascent()), text, colour)
        return picture


Typeface = Font | _BoldCinzel


@cached(48)
def font(source: tuple[str, str], pixels: int) -> Typeface:
    """A font at a size."""
    package, name = source
    path = str(files(package) / name)
    return _BoldCinzel(path, pixels) if source == LATIN[Face.DISPLAY] else Font(path, pixels)
