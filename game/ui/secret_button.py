"""A button with two meanings, which does not show an onlooker which one was meant."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import pygame
from pygame import Rect, Surface

from engine import Phrase
from game.look import art, palette
from game.look.metrics import Metrics
from game.look.text import LEFT, RIGHT, Style, display, typeset, write
from game.ui.buttons import Button

SECRET_KEYS = (pygame.K_d, pygame.K_f)
"""For the left and the right meaning. They are neighbours, so that one hand can hide the other."""

_PAD = 76
_GAP = 8
# The colours of the two buttons in the picture of the mouse.
_LEFT_LABEL, _RIGHT_LABEL = display(21, "#ffd866", RIGHT), display(21, "#9ae6ff", LEFT)
_HOW = Style(16, palette.QUIET)


@dataclass(frozen=True, kw_only=True)
class SecretButton(Button):
    """A picture of a mouse, to be clicked with either button, between two labels.

    The labels cannot be clicked, since the pointer would then show the choice.
    """

    left: Phrase
    right: Phrase
    either: Callable[[bool], object]
    """Is told whether it was the left one. `press` is for Enter, which can mean neither."""

    def _sides(self, metrics: Metrics) -> tuple[tuple[str, str, Style], ...]:
        return (
            (metrics.say(self.left), metrics.say("secret.left"), _LEFT_LABEL),
            (metrics.say(self.right), metrics.say("secret.right"), _RIGHT_LABEL),
        )

    def _widths(self, metrics: Metrics) -> list[int]:
        measure = partial(typeset, metrics._replace(large_text=False))
        return [
            max(measure(label, style).width, measure(how, _HOW).width) + metrics.px(_GAP + 4)
            for label, how, style in self._sides(metrics)
        ]

    def width(self, metrics: Metrics, least: float = 0) -> int:
        return sum(self._widths(metrics)) + metrics.px(_PAD)

    def draw_sides(self, surface: Surface, metrics: Metrics, rect: Rect) -> Rect:
        """Draw the labels, and return the place between them for the part that is clicked."""
        metrics = metrics._replace(large_text=False)
        left, right = self._widths(metrics)
        pad = Rect(rect.left + left, rect.top, rect.width - left - right, rect.height)
        gap = metrics.px(_GAP)
        boxes = (
            Rect(rect.left, rect.top, left - gap, rect.height),
            Rect(pad.right + gap, rect.top, right - gap, rect.height),
        )
        for box, (label, how, style) in zip(boxes, self._sides(metrics), strict=True):
            above = box.move_to(height=metrics.px(34), bottom=box.centery + metrics.px(4))
            below = box.move_to(height=metrics.px(28), top=box.centery)
            write(surface, metrics, label, style, above)
            write(surface, metrics, how, _HOW._replace(align=style.align), below)
        return pad


def mouse_label(metrics: Metrics, size: tuple[int, int], _text: str, _ink: str) -> Surface:
    """What is on the part that is clicked."""
    picture = Surface(size, pygame.SRCALPHA)
    art.stamp(picture, art.picture("mouse", size[1] - metrics.px(6)), picture.get_rect().center)
    return picture
