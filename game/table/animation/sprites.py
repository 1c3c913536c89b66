"""The pictures that appear only while something is acted out."""

import pygame
from pygame import Surface

from game.look import art, palette, shapes
from game.look.cache import cached
from game.look.fonts import Lettering
from game.look.metrics import Metrics
from game.look.text import CENTRE, Style, display, typeset


@cached(4)
def bubble(metrics: Metrics, text: str, *, loud: bool) -> Surface:
    """A speech bubble with its tail at the bottom."""
    style = display(36, palette.INK) if loud else Style(22, palette.INK, Lettering.BOLD, CENTRE)
    words = typeset(metrics, text, style, metrics.px(250))
    width, height, tail = (
        words.width + metrics.px(40),
        words.height + metrics.px(18),
        metrics.px(16),
    )
    paint = f'fill="{palette.TEXT}" stroke="{palette.INK}" stroke-width="{2.5 * metrics.scale}"'
    point = f"M{width / 2 - tail} {height - 4 * metrics.scale}l{tail} {tail}l{tail} -{tail}"
    body = shapes.rounded((width, height), 2 * metrics.scale, metrics.px(18), paint)
    picture = shapes.drawing((width, height + tail), f'{body}<path d="{point}" {paint}/>')
    art.stamp(picture, words, (width / 2, height / 2))
    return shapes.shadowed(picture, metrics.px(8))


@cached(4)
def seal(metrics: Metrics, text: str, colour: str) -> Surface:
    """A verdict, stamped at a slant."""
    words = typeset(metrics, text, display(30, colour))
    size = words.width + metrics.px(36), words.height + metrics.px(16)
    picture = shapes.box(size, metrics.px(8), shapes.DARK, colour, metrics.line(4)).copy()
    art.stamp(picture, words, picture.get_rect().center)
    return pygame.transform.rotozoom(picture, 9, 1)


@cached(4)
def banner(metrics: Metrics, text: str, sign: str, colour: str) -> Surface:
    """A ribbon across the middle of the table."""
    words = typeset(metrics, text, display(34, colour))
    size = words.width + metrics.px(140), metrics.px(76)
    picture = shapes.plate(size, shapes.DARK, colour, 2.5 * metrics.scale).copy()
    art.stamp(picture, art.sign(sign, metrics.px(40), colour), (metrics.px(58), size[1] / 2))
    art.stamp(picture, words, (size[0] / 2 + metrics.px(28), size[1] / 2))
    return shapes.shadowed(picture, metrics.px(10))


def grown(picture: Surface, scale: float, opacity: float = 1.0) -> Surface:
    """A picture part of the way through appearing or vanishing."""
    if scale != 1:
        picture = pygame.transform.smoothscale_by(picture, max(scale, 0.05))
    return picture if opacity >= 1 else art.faded(picture, opacity)
