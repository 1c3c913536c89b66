"""A card's full text."""

import pygame
from pygame import Rect, Surface

from engine import Card, Face, Phrase
from engine.rules.abilities.wording import full_text
from engine.rules.grid import ADJACENT, OFFSETS, reach_name
from game.look import art, palette, shapes
from game.look.cache import cached
from game.look.metrics import Metrics
from game.look.text import LEFT, TOP, Style, display, text_height, write
from game.table.board.cards import draw_band, frame, range_plate

_BODY = Style(19, palette.INK, stress=palette.BLUE)
# A wide reach is told by the offsets that it lacks.
_BLIND_SPOTS = {
    "everywhere": set(),
    "not_beside": {(-1, 0), (1, 0)},
    "not_above_or_below": {(0, -1), (0, 1)},
    "not_two_straight": {(-2, 0), (2, 0), (0, -2), (0, 2)},
    "not_far_corner": {(-2, -2), (2, -2), (-2, 2), (2, 2)},
}


def reach_text(face: Face, otherwise: Phrase | None = None) -> Phrase:
    """A reach in words. `otherwise` is for a shape that has none."""
    wide = (name for name, blind in _BLIND_SPOTS.items() if blind == OFFSETS - face.reach)
    name = "adjacent" if face.reach == ADJACENT else reach_name(face.reach) or next(wide, None)
    return Phrase(f"reach.{name}") if name else otherwise or Phrase("reach.drawn")


def draw_detail(surface: Surface, metrics: Metrics, room: Rect, card: Card, face: Face) -> None:
    """Draw it at the top of a room."""
    surface.blit(_detail(metrics, room.size, card, face), room.move(metrics.size(-9, -9)))


@cached(4)
def _detail(metrics: Metrics, room: tuple[int, int], card: Card, face: Face) -> Surface:
    text = metrics.say("card.detail", ability=full_text(face.ability, card), reach=reach_text(face))
    needed = text_height(metrics, text, _BODY, room[0] - metrics.px(26)) + metrics.px(66)
    picture = Surface((room[0], min(room[1], needed)), pygame.SRCALPHA)
    picture.fill(palette.PAPER)
    band = metrics.within(picture.get_rect(), left=4, right=4, top=4, height=42)
    draw_band(picture, band, face)
    picture.blit(
        art.head(metrics.portrait(card), metrics.px(36)),
        metrics.within(band, left=8, width=36, top=3, height=36),
    )
    name = display(24, align=LEFT)
    write(
        picture, metrics, metrics.say(f"name.{card}"), name, metrics.within(band, left=54, right=54)
    )
    picture.blit(
        range_plate(face.reach, metrics.px(42)),
        metrics.within(band, right=6, width=42, top=1, height=42),
    )
    write(
        picture,
        metrics,
        text,
        _BODY,
        metrics.within(picture.get_rect(), left=13, right=11, top=51, bottom=7),
        TOP,
    )
    return shapes.shadowed(frame(metrics, picture), metrics.px(9))
