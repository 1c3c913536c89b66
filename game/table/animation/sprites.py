"""The pictures that appear only while something is acted out."""

import pygame
from pygame import Surface

from game.look import art, palette, shapes
from game.look.cache import cached
from game.look.fonts import Lettering
from game.look.metrics import Metrics
from game.look.text import CENTRE, Style, display, typeset

CALM = "#bfe0ff"
"""The colour of a "no"."""


def _balloon(metrics: Metrics, words: Surface, fill: str) -> Surface:
    """A speech bubble with its tail at the bottom."""
    width, height = words.width + metrics.px(44), words.height + metrics.px(18)
    tail, line = metrics.px(16), metrics.line(2.5)
    picture = Surface((width, height + tail), pygame.SRCALPHA)
    picture.blit(shapes.box((width, height), metrics.px(18), fill, palette.INK, line))
    paint = f'fill="{fill}" stroke="{palette.INK}" stroke-width="{line}"'
    point = f'<path d="M0 {line / 2}L{tail} {tail}L{2 * tail} {line / 2}" {paint}/>'
    corner = width // 2 - tail, height - line - line // 2 - 1
    picture.blit(shapes.drawing((2 * tail, tail + line), point), corner)
    art.stamp(picture, words, (width / 2, height / 2))
    return shapes.shadowed(picture, metrics.px(8))


@cached(2)
def bubble(metrics: Metrics, text: str) -> Surface:
    """A question."""
    style = Style(24, palette.INK, Lettering.BOLD, CENTRE)
    return _balloon(metrics, typeset(metrics, text, style, metrics.px(270)), palette.TEXT)


@cached(4)
def answer(metrics: Metrics, text: str, colour: str) -> Surface:
    """A yes or a no."""
    return _balloon(metrics, typeset(metrics, text, display(54, palette.INK)), colour)


@cached(3)
def pause(metrics: Metrics, dots: int) -> Surface:
    """Somebody is about to speak."""
    row, dot = Surface(metrics.size(72, 36), pygame.SRCALPHA), metrics.px(14)
    for index in range(dots):
        art.stamp(row, shapes.box((dot, dot), dot, palette.INK), metrics.size(12 + 24 * index, 18))
    return _balloon(metrics, row, palette.TEXT)


def eyes(metrics: Metrics) -> Surface:
    """A wolf's, in the dark."""
    return art.picture("eyes", metrics.px(300))


def hand(metrics: Metrics) -> Surface:
    """A voter's."""
    return art.picture("raised-hand", metrics.px(104))


def slash(metrics: Metrics, share: float) -> Surface:
    """Three claw marks, torn this far down."""
    whole = art.picture("slash", metrics.px(290))
    if share == 1:
        return whole
    torn = whole.copy()
    torn.fill((0, 0, 0, 0), (0, round(share * whole.height), *whole.size))
    return torn


@cached(1)
def rays(metrics: Metrics, colour: str) -> Surface:
    """Splinters of light in a ring."""
    tinted = _white_rays(metrics).copy()
    tinted.fill(colour, special_flags=pygame.BLEND_RGB_MULT)
    return tinted


@cached(1)
def _white_rays(metrics: Metrics) -> Surface:
    size = metrics.px(440)
    splinters = "".join(
        f'<path transform="rotate({15 * index} 50 50)" fill="#fff" '
        f'd="M50 {index % 2 * 8}l1.1 9-1.1 11-1.1-11z"/>'
        for index in range(24)
    )
    return art.rasterise(f'<svg viewBox="0 0 100 100">{splinters}</svg>', (size, size))


def for_clues(metrics: Metrics) -> Metrics:
    """The measures of a clue card while it is shown over the board."""
    return metrics._replace(scale=metrics.scale * 1.3)


@cached(4)
def seal(metrics: Metrics, text: str, colour: str) -> Surface:
    """A verdict, stamped at a slant."""
    words = typeset(metrics, text, display(38, colour))
    size = words.width + metrics.px(36), words.height + metrics.px(16)
    picture = shapes.new_box(size, metrics.px(8), shapes.DARK, colour, metrics.line(4))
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
