"""The typefaces, all from dependencies, and which one draws which character."""

import re
from enum import Enum, auto
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from pygame import Font, Surface, freetype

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
    Face.TEXT: ("pygame_gui", "data/NotoSansSC-Regular.otf"),
    Face.BOLD: ("pygame_gui", "data/NotoSansSC-Bold.otf"),
    Face.DISPLAY: ("pygame_gui", "data/NotoSansSC-Bold.otf"),
}

# Noto Sans SC lacks letters such as ł and ş, and the Latin fonts lack all else.
_LATIN = re.compile("([ -\u017f]+)")
_BEYOND_NOTO = re.compile("([\u0100-\u017f]+)")
# Alegreya's zero looks like the letter o, and this game is full of counts.
_LATIN_BUT_DIGITS = re.compile("([ -/:-\u017f]+)")


def runs(text: str, language: str, face: Face) -> list[tuple[str, tuple[str, str]]]:
    """Split text into stretches, each with the package and file of the font that has it."""
    latin = _LATIN if face is Face.DISPLAY else _LATIN_BUT_DIGITS
    parts = (_BEYOND_NOTO if language == "zh" else latin).split(text)
    return [
        (part, LATIN[face] if index % 2 else CHINESE[face])
        for index, part in enumerate(parts)
        if part
    ]


def font_file(source: tuple[str, str]) -> Path:
    """Where a font is. This does not import its package, as `importlib.resources` would."""
    package, name = source
    spec = find_spec(package)
    if spec is None or not spec.submodule_search_locations:
        raise ModuleNotFoundError(package)
    return Path(spec.submodule_search_locations[0], name)


class _Resized:
    """One size of a font that is opened only once: opening Noto takes longer than a frame."""

    def __init__(self, source: tuple[str, str], pixels: int) -> None:
        self._shared, self._pixels = _opened(source), pixels

    @property
    def _font(self) -> Font:
        if self._shared.point_size != self._pixels:
            self._shared.point_size = self._pixels
        return self._shared

    def width(self, text: str) -> int:
        return self._font.size(text)[0]

    def draw(self, surface: Surface, origin: tuple[int, int], text: str, colour: str) -> None:
        glyphs = self._font.render(text, True, colour)
        surface.blit(glyphs, (origin[0], origin[1] - self._font.get_ascent()))


@cache
def _opened(source: tuple[str, str]) -> Font:
    return Font(font_file(source))


class _BoldCinzel:
    """Cinzel is a variable font, and only `pygame.freetype` can pick its bold."""

    _BOLD = 2 << 16  # FreeType numbers a font's named weights in the high bits of the index.

    def __init__(self, pixels: int) -> None:
        freetype.init()
        self._font = freetype.Font(font_file(LATIN[Face.DISPLAY]), pixels, font_index=self._BOLD)
        self._font.origin = self._font.kerning = self._font.pad = True

    def width(self, text: str) -> int:
        return self._font.get_rect(text).width

    def draw(self, surface: Surface, origin: tuple[int, int], text: str, colour: str) -> None:
        self._font.render_to(surface, origin, text, colour)


Typeface = _Resized | _BoldCinzel


@cached(48)
def font(source: tuple[str, str], pixels: int) -> Typeface:
    """A font at a size. It measures text, and draws it from the left end of its baseline."""
    return _BoldCinzel(pixels) if source == LATIN[Face.DISPLAY] else _Resized(source, pixels)
