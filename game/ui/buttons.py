"""What a scene says of a button, and how its label is set."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from enum import Enum

import pygame
from pygame import Rect, Surface

from engine import Phrase, Seat
from game.look import art
from game.look.cache import cached
from game.look.metrics import Metrics
from game.look.text import display, typeset, write
from game.ui import theme


class Tone(Enum):
    """A button's colours, by their id in the theme."""

    PLAIN = "button"
    GOLD = "#gold"
    RED = "#red"
    SUGGESTED = "#suggested"
    DIM = "#dim"

    @property
    def colours(self) -> tuple[str, str, str, str]:
        """Its top, bottom, rim and lettering, for things that should match a button."""
        colours = theme.blocks()[self.value]["colours"]
        top, bottom, _angle = colours["normal_bg"].split(",")
        return top, bottom, colours["normal_border"], colours["normal_text"]

    @classmethod
    def of(cls, seat: Seat | None) -> "Tone":
        """The tone of a seat's main button."""
        return cls.RED if seat is Seat.ALPHA else cls.GOLD


@dataclass(frozen=True)
class Button:
    """What a scene says of a button. Its label is its key's text, unless one is given."""

    key: Hashable
    press: Callable[[], object]
    label: Phrase | None = None
    tone: Tone = Tone.PLAIN
    enabled: bool = True
    tip: Phrase | None = None
    hotkey: int | None = None
    ticked: bool = False
    """Marks the chosen one of a row by shape as well as by colour."""
    selected: bool = False
    """Whether it is the chosen one of a row, which the theme colours."""

    def text(self, metrics: Metrics) -> str:
        """Its label."""
        return metrics.say(self.label or f"button.{self.key}")

    def width(self, metrics: Metrics, least: float = 116) -> int:
        """How wide it must be for its label."""
        label = typeset(metrics._replace(large_text=False), self.text(metrics), display(17))
        return max(metrics.px(least), label.width + metrics.px(32))


@cached(60)
def label(metrics: Metrics, size: tuple[int, int], text: str, ink: str, indent: int = 0) -> Surface:
    """What is written on a button."""
    picture = Surface(size, pygame.SRCALPHA)
    room = metrics.within(_room(metrics, size), left=indent)
    lettering = display(min(22, max(17, size[1] / metrics.scale * 0.37)), ink)
    # One line is as tall as it may be: a label shrinks, and never wraps.
    line = typeset(metrics, "x", lettering).height
    write(picture, metrics, text, lettering, room.inflate(0, min(0, line - room.height)))
    return picture


def ticked_label(metrics: Metrics, size: tuple[int, int], text: str, ink: str) -> Surface:
    """The same, after a tick."""
    picture, room = label(metrics, size, text, ink, 16).copy(), _room(metrics, size)
    tick = art.sign("tick", metrics.px(14), ink)
    art.stamp(picture, tick, (room.left + metrics.px(8), room.centery))
    return picture


def _room(metrics: Metrics, size: tuple[int, int]) -> Rect:
    return Rect((0, 0), size).inflate(-round(size[1] * 0.36), -metrics.px(6))
