"""pygame_gui's button, wearing our six-sided plates."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from enum import Enum

import pygame
from pygame import Rect, Surface
from pygame_gui import UIManager
from pygame_gui.elements import UIButton

from engine import Phrase, Seat
from game.look import art, palette, shapes
from game.look.cache import cached
from game.look.pen import Pen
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

    def text(self, pen: Pen) -> str:
        """Its label."""
        return pen.say(self.label or f"button.{self.key}")

    def width(self, pen: Pen, least: float = 116) -> int:
        """How wide it must be for its label."""
        label = typeset(pen._replace(large_text=False), self.text(pen), display(17))
        return max(pen.px(least), label.width + pen.px(36))


class PlateButton(UIButton):
    """The widget that shows a `Button`."""

    def __init__(
        self, manager: UIManager, pen: Pen, rect: Rect, label: str, tone: Tone, *, ticked: bool
    ) -> None:
        self._faces = [face(pen, rect.size, label, tone, light, ticked) for light in (0, 26, -18)]
        super().__init__(rect, "", manager)

    def rebuild(self) -> None:
        # The theme can only name image files, and ours are drawn to size.
        self.normal_images, self.hovered_images, self.selected_images = (
            [face] for face in self._faces
        )
        self.disabled_images = self.normal_images
        self.normal_image_positions = self.hovered_image_positions = [(0.5, 0.5)]
        self.selected_image_positions = self.disabled_image_positions = [(0.5, 0.5)]
        super().rebuild()  # type: ignore[no-untyped-call]


@cached(120)
def face(
    pen: Pen, size: tuple[int, int], label: str, tone: Tone, light: int = 0, ticked: bool = False
) -> Surface:
    """A button's picture, with premultiplied alpha: lit when hovered, and darker when pressed."""
    if light:
        picture = face(pen, size, label, tone, 0, ticked).copy()
        if light < 0:
            picture.fill([255 + 2 * light] * 3, special_flags=pygame.BLEND_RGB_MULT)
        else:
            glow = shapes.plate(size, "#ffffff", "#ffffff", 1.5 * pen.scale).premul_alpha()
            glow.fill([light] * 3, special_flags=pygame.BLEND_RGB_MULT)
            picture.blit(glow, special_flags=pygame.BLEND_RGB_ADD)
        return picture
    top, bottom, rim, ink = tone.value
    picture = shapes.plate(size, (top, bottom), rim, 1.5 * pen.scale).copy()
    room = picture.get_rect().inflate(-round(size[1] * 0.45), -pen.px(6))
    if ticked:
        art.stamp(picture, art.sign("tick", pen.px(14), ink), (room.left + pen.px(8), room.centery))
        room = pen.within(room, 16, 0, 0, 0)
    lettering = display(min(22, max(17, size[1] / pen.scale * 0.37)), ink)
    # One line is as tall as it may be: a label shrinks, and never wraps.
    line = typeset(pen, "x", lettering).height
    write(picture, pen, label, lettering, room.inflate(0, min(0, line - room.height)))
    return picture.premul_alpha()
