"""A button with two meanings, which does not show an onlooker which one was meant."""

from collections.abc import Callable
from dataclasses import dataclass

import pygame
from pygame import Rect, Surface

from engine import Phrase
from game.look import art
from game.look.fonts import Lettering
from game.look.metrics import Metrics
from game.look.text import Style, typeset
from game.ui.buttons import Button

SECRET_KEYS = (pygame.K_d, pygame.K_f)
"""For the left and the right meaning. They are neighbours, so that one hand can hide the other."""

_PAD = 76
_GAP = 10
# The colours of the two buttons in the picture of the mouse.
_LINES = tuple(Style(20, face=Lettering.BOLD, stress=colour) for colour in ("#ffd866", "#9ae6ff"))


@dataclass(frozen=True, kw_only=True)
class SecretButton(Button):
    """A picture of a mouse, to be clicked with either button, and a line for each.

    The lines choose nothing, since the pointer would then show the choice. They stand one over
    the other: on either side, they would be taken for the two halves of a switch.
    """

    left: Phrase
    right: Phrase
    either: Callable[[bool], object]
    """Is told whether it was the left one. `press` is for Enter, which can mean neither."""

    def _lines(self, metrics: Metrics) -> list[Surface]:
        plain = metrics._replace(large_text=False)
        words = Phrase("secret.left", does=self.left), Phrase("secret.right", does=self.right)
        return [typeset(plain, metrics.say(each), _LINES[at]) for at, each in enumerate(words)]

    def width(self, metrics: Metrics, least: float = 0) -> int:
        return max(line.width for line in self._lines(metrics)) + metrics.px(_PAD + 2 * _GAP)

    def draw_lines(self, surface: Surface, metrics: Metrics, rect: Rect) -> Rect:
        """Draw the lines, and return the place beside them for the part that is clicked."""
        # At the end of its bar, it stays under the mouse when the lines change for the next victim.
        pad = rect.move_to(width=metrics.px(_PAD), right=rect.right)
        left, (upper, lower) = rect.left + metrics.px(_GAP), self._lines(metrics)
        surface.blit(upper, upper.get_rect(bottomleft=(left, rect.centery)))
        surface.blit(lower, lower.get_rect(topleft=(left, rect.centery)))
        return pad


def mouse_label(metrics: Metrics, size: tuple[int, int], _text: str, _ink: str) -> Surface:
    """What is on the part that is clicked."""
    picture = Surface(size, pygame.SRCALPHA)
    art.stamp(picture, art.picture("mouse", size[1] - metrics.px(6)), picture.get_rect().center)
    return picture
