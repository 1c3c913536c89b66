"""Pictures of cards, in each state that a card can be in."""

from enum import Enum, auto

import pygame
from pygame import Rect, Surface

from engine import Card, Colour, Face, Phrase
from engine.rules.grid import OFFSETS, Reach
from engine.rules.table import Cause, Grave
from game.look import art, fonts, palette, shapes
from game.look.cache import cached
from game.look.metrics import Metrics, columns
from game.look.text import CENTRE, LEFT, Style, display, write
from game.table.layout import CARD
from game.table.narration import when

SHADOW = 9
DEAD_SCALE = 0.95

_LONG_NAME = 12
_PLATE = 62
_GREY = (200, 196, 196)

WOUNDS = {
    Cause.KILL: ("claws", palette.RED),
    Cause.VOTE: ("cross", palette.RED),
    Cause.SHOT: ("crosshair", palette.RED),
    Cause.MARTYR: ("crosshair", palette.RED),
    Cause.TIME: ("moon", palette.GHOST),
}


class Appearance(Enum):
    """How an upright card looks."""

    LIVING = auto()
    RESTING = auto()
    GHOST = auto()
    GREY = auto()
    """The portrait alone, so that no words turn with a card that dies."""
    BACK = auto()
    WOLF = auto()


@cached(32)
def range_plate(reach: Reach, size: int) -> Surface:
    """A reach as a 5x5 pattern of dots around the card."""
    step, middle = size / 5.9, size / 2
    rim = f'fill="{palette.INK}" stroke="{palette.PAPER}" stroke-width="{size / 28}"'
    body = shapes.rounded((size, size), size / 56, size / 7, rim)
    for x, y in OFFSETS:
        radius, colour = (0.42, palette.REACH) if (x, y) in reach else (0.14, "#6c6480")
        place = f'cx="{middle + x * step}" cy="{middle + y * step}"'
        body += f'<circle {place} r="{radius * step}" fill="{colour}"/>'
    arm = step * 0.55
    body += (
        f'<path d="M{middle} {middle - arm}l{arm} {arm}l-{arm} {arm}l-{arm} -{arm}z" fill="#fff"/>'
    )
    return shapes.drawing((size, size), body)


def draw_band(surface: Surface, band: Rect, face: Face) -> None:
    """Fill a name band with the card's colour, or half with each."""
    colours = sorted(face.colours)
    for colour, part in zip(colours, columns(band, len(colours), 0), strict=True):
        surface.fill(palette.CARD[colour], part.inflate(2, 0).clip(band))
    surface.fill(palette.GOLD, (*band.topleft, band.width, max(1, band.height // 20)))


def name_style(face: Face, size: float, align: float = CENTRE) -> Style:
    """The lettering of a card's name. A long one of the deck's own gets narrower letters."""
    style = display(size, align=align)._replace(elide=bool(face.name))
    return style._replace(face=fonts.Lettering.BOLD) if len(face.name) > _LONG_NAME else style


def draw_emblems(surface: Surface, first: Rect, colours: frozenset[Colour]) -> None:
    """Draw a card's emblems, one under the other."""
    for row, colour in enumerate(sorted(colours)):
        emblem = art.picture(f"emblem-{colour}", first.width)
        surface.blit(emblem, first.move(0, round(row * first.height * 1.08)))


def frame(metrics: Metrics, picture: Surface) -> Surface:
    """Round a picture's corners, and give it a paper edge with an ink keyline."""
    size = picture.size
    mask = shapes.box(size, metrics.px(12), "#ffffff")
    picture.blit(mask, special_flags=pygame.BLEND_RGBA_MULT)
    picture.blit(_edge(metrics, size))
    return picture


@cached(4)
def _edge(metrics: Metrics, size: tuple[int, int]) -> Surface:
    strokes = ((2.6, 11, palette.PAPER, 4.4), (5, 8, palette.INK, 1), (0.6, 12, palette.INK, 1.2))
    return shapes.drawing(
        size,
        "".join(
            shapes.rounded(
                size,
                inset * metrics.scale,
                radius * metrics.scale,
                f'fill="none" stroke="{colour}" stroke-width="{width * metrics.scale}"',
            )
            for inset, radius, colour, width in strokes
        ),
    )


def portrait_foot(metrics: Metrics) -> int:
    """How far down a card its portrait ends. Larger text takes a second line from it."""
    return 146 if metrics.large_text else 174


def as_wolf(metrics: Metrics, card: Card) -> Metrics:
    """The measures with which a card is drawn in its wolf form."""
    return metrics._replace(portraits=((card, art.wolf_form(metrics.portrait(card))),))


def _body(metrics: Metrics, card: Card, face: Face, appearance: Appearance) -> Surface:
    """The card without its emblems and reach, which keep their colour in every state."""
    body = Surface(metrics.size(*CARD), pygame.SRCALPHA)
    body.fill(palette.PAPER)
    whole, wolf = body.get_rect(), appearance is Appearance.WOLF
    window = metrics.within(whole, left=4, right=4, top=4, height=portrait_foot(metrics) - 4)
    face_shown = (as_wolf(metrics, card) if wolf else metrics).portrait(card)
    body.blit(art.portrait(face_shown, window.size), window)
    if appearance is Appearance.RESTING:
        body.fill((199, 199, 199), window, pygame.BLEND_RGB_MULT)
    band = Rect(window.bottomleft, (window.width, metrics.px(30)))
    draw_band(body, band, face)
    name = name_style(face, 19, LEFT)
    write(body, metrics, metrics.say(f"name.{card}"), name, metrics.within(band, left=7, right=4))
    ink = (
        "#8d7f6c" if appearance is Appearance.RESTING else palette.DARK_RED if wolf else palette.INK
    )
    line = metrics.say("card.was_wolf" if wolf else face.line)
    foot = metrics.within(whole, left=5, right=5, top=portrait_foot(metrics) + 30, bottom=5)
    write(
        body,
        metrics,
        line,
        Style(17, ink, fonts.Lettering.BOLD, CENTRE, elide=bool(face.short)),
        foot,
    )
    return frame(metrics, body)


def upright(metrics: Metrics, card: Card, face: Face, appearance: Appearance) -> Surface:
    """A card away from the table, with its shadow. It has no cell, so its reach is a pattern."""
    picture = on_table(metrics, card, face, appearance).copy()
    plate = range_plate(face.reach, metrics.px(_PLATE))
    corner = SHADOW + CARD[0] - 7, SHADOW + portrait_foot(metrics) - 3
    picture.blit(plate, plate.get_rect(bottomright=metrics.size(*corner)))
    return picture


def on_table(
    metrics: Metrics, card: Card, face: Face, appearance: Appearance, *, night: bool = False
) -> Surface:
    """A card standing up, with its shadow. The board adds the map of its reach."""
    if appearance is Appearance.BACK:
        return _back(metrics)
    return (_by_night if night else _by_day)(metrics, card, face, appearance)


@cached(12)
def _by_night(metrics: Metrics, card: Card, face: Face, appearance: Appearance) -> Surface:
    tinted = _by_day(metrics, card, face, appearance).copy()
    tinted.fill(palette.NIGHT_TINT, special_flags=pygame.BLEND_RGB_MULT)
    return tinted


@cached(26)
def _by_day(metrics: Metrics, card: Card, face: Face, appearance: Appearance) -> Surface:
    if appearance is Appearance.GREY:
        picture = _grey(art.portrait(metrics.portrait(card), metrics.size(*CARD)))
        return shapes.shadowed(frame(metrics, picture), metrics.px(SHADOW))
    if appearance is Appearance.GHOST:
        picture = art.greyed(_body(metrics, card, face, Appearance.LIVING))
        picture.fill((34, 34, 34), special_flags=pygame.BLEND_RGB_ADD)
        picture.fill(palette.GHOST + "e6", special_flags=pygame.BLEND_RGBA_MULT)
    else:
        picture = _body(metrics, card, face, appearance)
    draw_emblems(picture, metrics.rect(9, 9, 32, 32), face.colours)
    return shapes.shadowed(picture, metrics.px(SHADOW))


def _grey(picture: Surface) -> Surface:
    grey = art.greyed(picture)
    grey.fill(_GREY, special_flags=pygame.BLEND_RGB_MULT)
    return grey


@cached(1)
def _back(metrics: Metrics) -> Surface:
    return shapes.shadowed(art.picture("card-back", *metrics.size(*CARD)), metrics.px(SHADOW))


def wound(metrics: Metrics, cause: Cause) -> Surface:
    """The mark of a way of dying."""
    name, colour = WOUNDS[cause]
    return art.sign(name, metrics.px(84 if cause is Cause.KILL else 68), colour)


@cached(9)
def sideways(metrics: Metrics, grave: Grave, face: Face) -> Surface:
    """A dead card: the portrait alone on its side, with its name and cause of death upright."""
    size = metrics.size(*(side * DEAD_SCALE for side in CARD))
    portrait = art.portrait(metrics.portrait(grave.card), metrics.size(*CARD))
    lying = Surface(size[::-1], pygame.SRCALPHA)
    lying.blit(pygame.transform.rotate(pygame.transform.smoothscale(portrait, size), -90))
    picture = _grey(lying)
    card = picture.get_rect()
    art.stamp(
        picture,
        wound(metrics, grave.cause),
        metrics.within(card, left=108, width=1, top=52, height=1).topleft,
    )
    draw_emblems(picture, metrics.rect(9, 9, 32, 32), face.colours)
    plate = metrics.within(card, bottom=0, height=62)
    picture.fill(palette.PANEL, plate)
    name, cause = f"name.{grave.card}", Phrase(f"grave.{grave.cause}", when=when(grave.turn))
    for words, style, top in (
        (name, name_style(face, 19), 1),
        (cause, Style(17, palette.QUIET, align=CENTRE), 28),
    ):
        write(
            picture,
            metrics,
            metrics.say(words),
            style,
            metrics.within(plate, left=6, right=6, top=top, height=28),
        )
    return shapes.shadowed(frame(metrics, picture), metrics.px(SHADOW))
