"""What a scene says of a list or a drop-down, and how their rows and fields look."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import pygame
from pygame import Rect, Surface

from engine import Phrase
from game.look import art, palette, shapes
from game.look.cache import cached
from game.look.metrics import Metrics
from game.look.text import RIGHT, Style, text_width, write
from game.ui import theme

_LABEL = Style(21, elide=True)
_DETAIL = Style(19, palette.QUIET, align=RIGHT, elide=True)
_ICON = 34


class Option(NamedTuple):
    """A row. Its spot has the key `(the menu's key, value)`."""

    value: Hashable
    label: Phrase
    detail: Phrase | None = None
    """Quieter words at the row's right end."""
    tip: Phrase | None = None
    icon: Callable[[int], Surface] | None = None
    """Draws a picture of a given size, to stand before the label."""


@dataclass(frozen=True)
class Menu:
    """Options of which a click chooses one. `choose` gets its value."""

    key: Hashable
    options: Sequence[Option]
    choose: Callable[[Any], object]
    chosen: Hashable = None
    label: Phrase | None = None
    """What its closed drop-down says, if not the chosen option's label."""
    faint: bool = False
    """Whether its closed drop-down is set back, as one that says nothing of note."""

    @property
    def chosen_index(self) -> int | None:
        """Where the chosen option stands, if there is one."""
        return next((at for at, each in enumerate(self.options) if each.value == self.chosen), None)

    def text(self, metrics: Metrics) -> str:
        """What its closed drop-down says."""
        return metrics.say(self.label or self.options[self.chosen_index or 0].label)

    def field_width(self, metrics: Metrics) -> int:
        """How wide its closed drop-down must be."""
        return text_width(metrics, self.text(metrics), _LABEL) + metrics.px(50)

    def drop_rect(self, metrics: Metrics, field: Rect, window: Rect) -> Rect:
        """Where its open list goes: under the field, or over it, or else as the window allows."""
        width = max(_row_width(metrics, option) for option in self.options)
        height = len(self.options) * theme.measure(metrics, "selection_list", "list_item_height")
        height += 2 * theme.measure(metrics, "selection_list", "border_width")
        room = window.inflate(metrics.size(-16, -16))
        size = min(max(width, field.width), room.width), min(height, room.height)
        under = Rect(field.bottomleft, size)
        over = under.move_to(bottom=field.top)
        return (over if under.bottom > room.bottom and over.top >= room.top else under).clamp(room)


def _row_width(metrics: Metrics, option: Option) -> int:
    width = text_width(metrics, metrics.say(option.label), _LABEL) + metrics.px(76)
    if option.detail:
        width += text_width(metrics, metrics.say(option.detail), _DETAIL) + metrics.px(24)
    return width + (metrics.px(_ICON + 8) if option.icon else 0)


def row_label(metrics: Metrics, option: Option, size: tuple[int, int], *, chosen: bool) -> Surface:
    """What is written on a row. The theme gives its background."""
    picture = Surface(size, pygame.SRCALPHA)
    room = metrics.within(picture.get_rect(), left=12, right=34)
    if option.icon:
        middle = room.left + metrics.px(_ICON / 2), room.centery
        art.stamp(picture, option.icon(metrics.px(_ICON)), middle)
        room = metrics.within(room, left=_ICON + 8)
    label = _LABEL._replace(colour=palette.GOLD) if chosen else _LABEL
    written = write(picture, metrics, metrics.say(option.label), label, room)
    rest = Rect(written.right, room.top, room.right - written.right, room.height)
    if option.detail and rest.width > metrics.px(60):
        write(picture, metrics, metrics.say(option.detail), _DETAIL, rest)
    if chosen:
        tick = art.sign("tick", metrics.px(16), palette.GOLD)
        art.stamp(picture, tick, (size[0] - metrics.px(17), room.centery))
    return picture


@cached(24)
def field_label(metrics: Metrics, size: tuple[int, int], text: str, ink: str) -> Surface:
    """What is written on a closed drop-down."""
    picture = Surface(size, pygame.SRCALPHA)
    room = metrics.within(picture.get_rect(), left=12, right=32, top=2, bottom=2)
    write(picture, metrics, text, _LABEL._replace(colour=ink), room)
    side = metrics.px(12)
    body = f'<path d="M0 {side / 5}h{side}l-{side / 2} {side * 0.7}z" fill="url(#fill)"/>'
    arrow = shapes.drawing((side, side), body, palette.GOLD)
    art.stamp(picture, arrow, (size[0] - metrics.px(18), room.centery))
    return picture
