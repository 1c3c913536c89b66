"""What a scene says of a button, and how that looks."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from enum import Enum
from typing import NamedTuple

import pygame
from pygame import Surface

from engine import Phrase, Seat
from game.look import art, palette, shapes
from game.look.cache import cached
from game.look.metrics import Metrics
from game.look.text import display, typeset, write


class Tone(Enum):
    """A button's top and bottom colours, rim and lettering."""

    PLAIN = ("#2f2850", "#1c172e", "#8f7f66", palette.TEXT)
    GOLD = ("#ffd866", "#e0a42b", "#fff0b8", palette.INK)
    RED = ("#e8503f", "#ab2226", "#ffb49c", palette.TEXT)
    SUGGESTED = ("#9ae6ff", "#3fb4e6", "#e2f8ff", palette.INK)
    DIM = ("#242035", "#1a1628", "#48415a", "#8b839c")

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

    def text(self, metrics: Metrics) -> str:
        """Its label."""
        return metrics.say(self.label or f"button.{self.key}")

    def width(self, metrics: Metrics, least: float = 116) -> int:
        """How wide it must be for its label."""
        label = typeset(metrics._replace(large_text=False), self.text(metrics), display(17))
        return max(metrics.px(least), label.width + metrics.px(32))


class Looks(NamedTuple):
    """All that a button's picture depends on."""

    metrics: Metrics
    size: tuple[int, int]
    label: str
    tone: Tone
    ticked: bool


@cached(120)
def face(looks: Looks, light: int) -> Surface:
    """A button's picture, with premultiplied alpha: lit when hovered, and darker when pressed."""
    metrics, size, label, tone, ticked = looks
    if light:
        picture = face(looks, 0).copy()
        if light < 0:
            picture.fill([255 + 2 * light] * 3, special_flags=pygame.BLEND_RGB_MULT)
        else:
            glow = shapes.plate(size, "#ffffff", "#ffffff", 1.5 * metrics.scale).premul_alpha()
            glow.fill([light] * 3, special_flags=pygame.BLEND_RGB_MULT)
            picture.blit(glow, special_flags=pygame.BLEND_RGB_ADD)
        return picture
    top, bottom, rim, ink = tone.value
    picture = shapes.plate(size, (top, bottom), rim, 1.5 * metrics.scale).copy()
    room = picture.get_rect().inflate(-round(size[1] * 0.36), -metrics.px(6))
    if ticked:
        art.stamp(
            picture,
            art.sign("tick", metrics.px(14), ink),
            (room.left + metrics.px(8), room.centery),
        )
        room = metrics.within(room, 16, 0, 0, 0)
    lettering = display(min(22, max(17, size[1] / metrics.scale * 0.37)), ink)
    # One line is as tall as it may be: a label shrinks, and never wraps.
    line = typeset(metrics, "x", lettering).height
    write(picture, metrics, label, lettering, room.inflate(0, min(0, line - room.height)))
    return picture.premul_alpha()
