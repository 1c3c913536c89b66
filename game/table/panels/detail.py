"""A card enlarged, with its full text."""

import pygame
from pygame import Rect, Surface

from engine import Card, Face, Phrase
from engine.rules.grid import reach_name
from game.look import art, palette, shapes
from game.look.cache import cached
from game.look.metrics import Metrics
from game.look.text import LEFT, TOP, Style, display, text_height, write
from game.table.board.cards import ability_of, draw_band, draw_emblems, frame, range_plate

_BODY = Style(19, palette.INK, stress=palette.BLUE)


def reach_text(face: Face) -> Phrase:
    """A reach in words."""
    return Phrase(f"reach.{reach_name(face.reach) or 'drawn'}")


def draw_detail(surface: Surface, metrics: Metrics, room: Rect, card: Card, face: Face) -> None:
    """Draw the card at the foot of a tall room, or across a wide one."""
    picture = (_tall if room.height > room.width else _wide)(metrics, room.size, card, face)
    surface.blit(picture, picture.get_rect(midbottom=room.move(0, metrics.px(9)).midbottom))


def _text(metrics: Metrics, card: Card, face: Face) -> str:
    return metrics.say(
        "card.detail", ability=ability_of(card, face).words("full"), reach=reach_text(face)
    )


@cached(4)
def _tall(metrics: Metrics, room: tuple[int, int], card: Card, face: Face) -> Surface:
    text = _text(metrics, card, face)
    needed = text_height(metrics, text, _BODY, room[0] - metrics.px(36)) + metrics.px(322)
    picture = Surface((room[0], min(max(needed, metrics.px(512)), room[1])), pygame.SRCALPHA)
    picture.fill(palette.PAPER)
    whole = picture.get_rect()
    window = metrics.within(whole, 4, 4, -4, 248)
    picture.blit(art.portrait(card, window.size), window)
    band = Rect(window.bottomleft, (window.width, metrics.px(44)))
    draw_band(picture, band, face)
    name = display(27, align=LEFT)
    write(picture, metrics, metrics.say(f"name.{card}"), name, metrics.within(band, 12, 0, -92, 0))
    draw_emblems(picture, metrics.rect(13, 13, 52, 52), face.colours)
    picture.blit(range_plate(face.reach, metrics.px(82)), metrics.within(whole, -92, 210, 82, 82))
    write(picture, metrics, text, _BODY, metrics.within(whole, 18, 306, -18, -12), TOP)
    return shapes.shadowed(frame(metrics, picture), metrics.px(9))


@cached(4)
def _wide(metrics: Metrics, room: tuple[int, int], card: Card, face: Face) -> Surface:
    picture = Surface(room, pygame.SRCALPHA)
    picture.fill(palette.PAPER)
    band = metrics.within(picture.get_rect(), 4, 4, -4, 42)
    draw_band(picture, band, face)
    picture.blit(art.head(card, metrics.px(36)), metrics.within(band, 8, 3, 36, 36))
    name = display(24, align=LEFT)
    write(picture, metrics, metrics.say(f"name.{card}"), name, metrics.within(band, 54, 0, -60, 0))
    picture.blit(range_plate(face.reach, metrics.px(46)), metrics.within(band, -52, 2, 46, 46))
    text = _text(metrics, card, face)
    write(picture, metrics, text, _BODY, metrics.within(picture.get_rect(), 16, 54, -16, -8), TOP)
    return shapes.shadowed(frame(metrics, picture), metrics.px(9))
