"""The typefaces, and which one draws which character."""

import re
from enum import Enum, auto
from functools import cache, lru_cache
from itertools import chain, groupby
from pathlib import Path

import pygame
from pygame import Font, Surface, freetype

from engine.text import characters
from game.look.cache import cached
from game.look.font_files import EMOJI, has, packaged, spare_fonts, start_freetype


class Lettering(Enum):
    """The three voices of the interface."""

    TEXT = auto()
    BOLD = auto()
    DISPLAY = auto()


LATIN = {
    Lettering.TEXT: packaged("fontpkg_alegreya_sans", "files/AlegreyaSans-Medium.ttf"),
    Lettering.BOLD: packaged("fontpkg_alegreya_sans", "files/AlegreyaSans-Bold.ttf"),
    Lettering.DISPLAY: packaged("fontpkg_cinzel", "files/Cinzel[wght].ttf"),
}
CHINESE = {
    Lettering.TEXT: packaged("pygame_gui", "data/NotoSansSC-Regular.otf"),
    Lettering.BOLD: packaged("pygame_gui", "data/NotoSansSC-Bold.otf"),
    Lettering.DISPLAY: packaged("pygame_gui", "data/NotoSansSC-Bold.otf"),
}

# Nearly all text is made of these, and is set without asking any font what it has.
_EVERYDAY = re.compile("[ -~·×—‘’“”…、。《》「」！（），：；？\u4e00-\u9fa5]*")
_LATIN = re.compile("([ -\u017f]+)")
_BEYOND_NOTO = re.compile("([\u0100-\u017f]+)")
# Alegreya's zero looks like the letter o, and this game is full of counts.
_LATIN_BUT_DIGITS = re.compile("([ -/:-\u017f]+)")
# Alegreya's own space is so narrow that small words run together.
_QUARTER_EM = "\u2005"
_AS_EMOJI = "\ufe0f"
_RIGHT_TO_LEFT = {"NotoSansArabic[wght].ttf": "Arab", "NotoSansHebrew[wght].ttf": "Hebr"}


def runs(text: str, language: str, face: Lettering) -> list[tuple[str, Path]]:
    """Split text into stretches, each with the file of a font that has it."""
    if _EVERYDAY.fullmatch(text):
        return _own_runs(text, language, face)
    drawn = (_drawable(cluster, language, face) for cluster in characters(text))
    return [
        ("".join(signs for signs, _ in stretch), file)
        for file, stretch in groupby(drawn, key=lambda each: each[1])
    ]


def _own_runs(text: str, language: str, face: Lettering) -> list[tuple[str, Path]]:
    latin = _LATIN if face is Lettering.DISPLAY else _LATIN_BUT_DIGITS
    parts = (_BEYOND_NOTO if language == "zh" else latin).split(text)
    return [
        (part, LATIN[face] if index % 2 else CHINESE[face])
        for index, part in enumerate(parts)
        if part
    ]


@lru_cache(maxsize=4096)
def _drawable(cluster: str, language: str, face: Lettering) -> tuple[str, Path]:
    """The best font for a character, and the character less any marks which that font lacks."""
    base = cluster[0]
    ((_, own),) = _own_runs(base, language, face)
    if _EVERYDAY.fullmatch(cluster):
        return cluster, own
    first = [EMOJI] if _AS_EMOJI in cluster or base >= "\U0001f000" else []
    files = chain(first, (own, CHINESE[face], LATIN[face]), spare_fonts())
    file = next((file for file in files if has(file, base)), CHINESE[face])
    marks = (sign for sign in cluster[1:] if sign != _AS_EMOJI and has(file, sign))
    return base + "".join(marks), file


class _Sized:
    """One size of a font. A change of size drops the glyphs drawn so far, so it has its own copy.

    The sizes of a Chinese font do share one, since opening it takes longer than a frame.
    """

    def __init__(self, file: Path, pixels: int) -> None:
        latin = file in LATIN.values()
        self._opened, self._pixels = Font(file) if latin else _opened(file), pixels
        self._space = _QUARTER_EM if latin else " "

    @property
    def _font(self) -> Font:
        if self._opened.point_size != self._pixels:
            self._opened.point_size = self._pixels
        return self._opened

    def width(self, text: str) -> int:
        return self._font.size(text.replace(" ", self._space))[0]

    def draw(self, surface: Surface, origin: tuple[int, int], text: str, colour: str) -> None:
        glyphs = self._font.render(text.replace(" ", self._space), True, colour)
        surface.blit(glyphs, (origin[0], origin[1] - self._font.get_ascent()))


@cache
def _opened(file: Path) -> Font:
    opened = Font(file)
    if script := _RIGHT_TO_LEFT.get(file.name):
        opened.set_script(script)
        opened.set_direction(pygame.DIRECTION_RTL)
    return opened


def open_chinese() -> None:
    """Open the two slow fonts now, and not in the first frame that needs them."""
    for file in CHINESE.values():
        _opened(file)


class _BoldCinzel:
    """Cinzel is a variable font, and only `pygame.freetype` can pick its bold."""

    def __init__(self, pixels: int) -> None:
        self._pixels = pixels

    def width(self, text: str) -> int:
        return _cinzel().get_rect(text, size=self._pixels).width

    def draw(self, surface: Surface, origin: tuple[int, int], text: str, colour: str) -> None:
        _cinzel().render_to(surface, origin, text, colour, size=self._pixels)


@cache
def _cinzel() -> freetype.Font:
    start_freetype()
    # FreeType numbers a font's named weights in the high bits of the index.
    bold = freetype.Font(LATIN[Lettering.DISPLAY], font_index=2 << 16)
    bold.origin = bold.kerning = bold.pad = True
    return bold


Typeface = _Sized | _BoldCinzel


@cached(48)
def font(file: Path, pixels: int) -> Typeface:
    """A font at a size. It measures text, and draws it from the left end of its baseline."""
    return _BoldCinzel(pixels) if file == LATIN[Lettering.DISPLAY] else _Sized(file, pixels)
