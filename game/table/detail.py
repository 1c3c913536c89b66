"""A card enlarged, with its full text."""

import pygame
from pygame import Rect, Surface

from engine import Card, Face, Phrase
from engine.grid import reach_name
from game.look import art, palette, shapes
from game.look.cache import cached
from game.look.pen import Pen
from game.look.text import LEFT, TOP, Style, display, text_height, write
from game.table.cards import draw_band, draw_emblems, frame, range_plate

_BODY = Style(19, palette.INK, stress=palette.BLUE)


def reach_text(face: Face) -> Phrase:
    """A reach in words."""
    return Phrase(f"reach.{reach_name(face.reach) or 'drawn'}")


def draw_detail(surface: Surface, pen: Pen, room: Rect, card: Card, face: Face) -> None:
    """Draw the card at the foot of a tall room, or across a wide one."""
    picture = (_tall if room.height > room.width else _wide)(pen, room.size, card, face)
    surface.blit(picture, picture.get_rect(midbottom=room.move(0, pen.px(9)).midbottom))


def _text(pen: Pen, card: Card, face: Face) -> str:
    return pen.say("card.detail", ability=Phrase(f"card.{card}.full"), reach=reach_text(face))


@cached(4)
def _tall(pen: Pen, room: tuple[int, int], card: Card, face: Face) -> Surface:
    text = _text(pen, card, face)
    needed = text_height(pen, text, _BODY, room[0] - pen.px(36)) + pen.px(322)
    picture = Surface((room[0], min(max(needed, pen.px(512)), room[1])), pygame.SRCALPHA)
    picture.fill(palette.PAPER)
    whole = picture.get_rect()
    window = pen.within(whole, 4, 4, -4, 248)
    picture.blit(art.portrait(card, window.size), window)
    band = Rect(window.bottomleft, (window.width, pen.px(44)))
    draw_band(picture, band, face)
    name = display(27, align=LEFT)
    write(picture, pen, pen.say(f"name.{card}"), name, pen.within(band, 12, 0, -92, 0))
    draw_emblems(picture, pen.rect(13, 13, 52, 52), face.colours)
    picture.blit(range_plate(face.reach, pen.px(82)), pen.within(whole, -92, 210, 82, 82))
    write(picture, pen, text, _BODY, pen.within(whole, 18, 306, -18, -12), TOP)
    return shapes.shadowed(frame(pen, picture), pen.px(9))


@cached(4)
def _wide(pen: Pen, room: tuple[int, int], card: Card, face: Face) -> Surface:
    picture = Surface(room, pygame.SRCALPHA)
    picture.fill(palette.PAPER)
    band = pen.within(picture.get_rect(), 4, 4, -4, 42)
    draw_band(picture, band, face)
    picture.blit(art.head(card, pen.px(36)), pen.within(band, 8, 3, 36, 36))
    name = display(24, align=LEFT)
    write(picture, pen, pen.say(f"name.{card}"), name, pen.within(band, 54, 0, -60, 0))
    picture.blit(range_plate(face.reach, pen.px(46)), pen.within(band, -52, 2, 46, 46))
    text = _text(pen, card, face)
    write(picture, pen, text, _BODY, pen.within(picture.get_rect(), 16, 54, -16, -8), TOP)
    return shapes.shadowed(frame(pen, picture), pen.px(9))
