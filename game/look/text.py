"""Sets text in a box: wrapped, shrunk to fit if need be, and never under 14 points."""

from collections.abc import Iterator
from typing import NamedTuple

import pygame
from pygame import Rect, Surface

from engine.text import characters, printable
from engine.words import LITERAL_ASTERISK
from game.look import palette
from game.look.cache import cached
from game.look.fonts import Lettering, Typeface, font, runs
from game.look.metrics import SMALLEST_TEXT, Metrics
from game.look.wrapping import wrap

LEFT, CENTRE, RIGHT = 0.0, 0.5, 1.0
TOP = 0.0

_LARGER = 1.2
_CHINESE_SIZE = 0.88
_LEADING = {"en": 1.17, "zh": 1.3}
_UNBOUNDED = 100_000


class Style(NamedTuple):
    """How a piece of text is set."""

    size: float
    colour: str = palette.TEXT
    face: Lettering = Lettering.TEXT
    align: float = LEFT
    stress: str | None = None
    """If given, words between asterisks take this colour. Never for a player's own text."""
    elide: bool = False
    """Whether being cut short is expected, as for a long name."""


def display(size: float, colour: str = palette.TEXT, align: float = CENTRE) -> Style:
    """The style of titles, names and buttons."""
    return Style(size, colour, Lettering.DISPLAY, align)


def write(
    surface: Surface, metrics: Metrics, text: str, style: Style, box: Rect, down: float = CENTRE
) -> Rect:
    """Draw text in a box, `down` of the way from its top, and return where it went."""
    picture = typeset(metrics, text, style, box.width, box.height)
    place = picture.get_rect()
    place.left = box.left + round((box.width - place.width) * style.align)
    place.top = box.top + round((box.height - place.height) * down)
    surface.blit(picture, place)
    return place


@cached(112)
def typeset(
    metrics: Metrics, text: str, style: Style, width: int = _UNBOUNDED, height: int = _UNBOUNDED
) -> Surface:
    """A picture of the text, no wider than it needs to be."""
    setter, lines = _fit(metrics, text, style, width, height)
    rows = list(setter.runs(lines))
    widths = [sum(_width(run.font, run.text) for run in row) for row in rows]
    picture = Surface((max(widths) + 1, len(lines) * setter.leading + 2), pygame.SRCALPHA)
    for index, (row, used) in enumerate(zip(rows, widths, strict=True)):
        x = round((max(widths) - used) * style.align)
        baseline = round((index + 0.5) * setter.leading + setter.pixels * setter.drop) + 1
        for run in row:
            if advance := _width(run.font, run.text):
                run.font.draw(picture, (x, baseline), run.text, run.colour)
                x += advance
    return picture


@cached(2000)
def text_height(metrics: Metrics, text: str, style: Style, width: int) -> int:
    """The height of the box that holds this text at its full size."""
    setter, lines = _fit(metrics, text, style, width, _UNBOUNDED)
    return len(lines) * setter.leading


def text_width(metrics: Metrics, line: str, style: Style) -> int:
    """The width of one line at its full size."""
    return _Setter(metrics, style, _full_size(metrics, style)).measure(line)


@cached(256)
def _width(typeface: Typeface, text: str) -> int:
    """Measuring costs as much as drawing, and a line is measured again at each step of setting."""
    return typeface.width(text)


class _Run(NamedTuple):
    text: str
    font: Typeface
    colour: str


class _Setter:
    """One style at one size in pixels."""

    def __init__(self, metrics: Metrics, style: Style, pixels: int) -> None:
        self.metrics, self.style, self.pixels = metrics, style, pixels
        self.leading = round(pixels * _LEADING[metrics.language])
        self.drop = (
            0.37 if metrics.language == "zh" else 0.34 if style.face is Lettering.DISPLAY else 0.3
        )

    def runs(self, lines: list[str]) -> Iterator[list[_Run]]:
        """Each line in stretches of one font and colour. A stress may go on over a line's end."""
        style, stressed = self.style, False
        for line in lines:
            row = []
            for index, part in enumerate(line.split("*") if style.stress else [line]):
                stressed ^= index > 0
                colour = style.stress if stressed and style.stress else style.colour
                shown = part.replace(LITERAL_ASTERISK, "*")
                row += [
                    _Run(text, font(file, self.pixels), colour)
                    for text, file in runs(shown, self.metrics.language, style.face)
                ]
            yield row

    def measure(self, line: str) -> int:
        return sum(_width(run.font, run.text) for run in next(self.runs([line])))


def _full_size(metrics: Metrics, style: Style) -> int:
    floor = round(SMALLEST_TEXT * metrics.density)
    size = style.size * metrics.scale * (_CHINESE_SIZE if metrics.language == "zh" else 1)
    return round(max(size, floor) * (_LARGER if metrics.large_text else 1))


def _fit(
    metrics: Metrics, text: str, style: Style, width: int, height: int
) -> tuple[_Setter, list[str]]:
    text = "\n".join(map(printable, text.split("\n")))
    floor = round(SMALLEST_TEXT * metrics.density)
    pixels = _full_size(metrics, style)
    while True:
        setter = _Setter(metrics, style, pixels)
        lines = wrap(text, width, setter.measure)
        # One line may overhang by its leading, which holds no ink.
        room = max(height // setter.leading, 1 if height >= pixels else 0)
        if len(lines) <= room:
            return setter, lines
        if pixels <= floor:
            break
        pixels = max(floor, pixels - max(1, pixels // 16))
    if not style.elide:
        import logging  # Slow to import, and seldom needed.

        logging.getLogger(__name__).warning("Text does not fit in %dx%d: %s", width, height, text)
    lines = lines[: max(room, 1)]
    while lines[-1] and setter.measure(lines[-1] + "...") > width:
        lines[-1] = "".join(characters(lines[-1])[:-1])
    return setter, [*lines[:-1], lines[-1] + "..."]
