"""An A4 page with the nine cards at the size of poker cards, to be printed and cut out."""

from io import BytesIO

import pygame
from pygame import Rect, Surface

from engine import Card, Deck, Phrase
from engine.rules.abilities import wording
from engine.rules.departures import summary
from game.look import art, fonts, palette
from game.look.cache import forget_all
from game.look.metrics import Metrics
from game.look.text import CENTRE, LEFT, RIGHT, TOP, Style, write
from game.table.board import cards

DOTS_PER_INCH = 300
PAGE_MM = (210, 297)
CARD_MM = (63, 88)

_RULER_MM = 50
_CARD_UNITS = 216
# The smallest text is then 28 dots, or nearly 7 points.
_DENSITY = 2


def dots(millimetres: float) -> int:
    return round(millimetres * DOTS_PER_INCH / 25.4)


def print_sheet(screen: Metrics, deck: Deck, name: str) -> bytes:
    """A PDF, since a picture file does not hold a printer to a size."""
    from PIL import Image  # Slow to import, and seldom needed.

    page, file = draw_page(screen, deck, name), BytesIO()
    forget_all()  # Art of this size would crowd out the window's.
    image = Image.frombytes("RGB", page.size, pygame.image.tobytes(page, "RGB"))
    image.save(file, "PDF", resolution=DOTS_PER_INCH, quality=95, subsampling=0, title=name)
    return file.getvalue()


def draw_page(screen: Metrics, deck: Deck, name: str) -> Surface:
    """The page, in the screen's language and with its names and pictures for the cards."""
    width, height = map(dots, CARD_MM)
    metrics = screen._replace(scale=width / _CARD_UNITS, large_text=False, density=_DENSITY)
    page = Surface(tuple(map(dots, PAGE_MM)))
    page.fill("white")
    block = Rect(0, 0, 3 * width, 3 * height).move_to(center=page.get_rect().center)
    _draw_crop_marks(page, block)
    for index, card in enumerate(Card):
        place = Rect(block.left + index % 3 * width, block.top + index // 3 * height, width, height)
        _draw_card(page.subsurface(place), metrics, deck, card)
    rules = summary(deck)
    heading = Phrase("print.with_rules" if rules else "print.heading", name=name, rules=rules)
    _draw_margins(page, metrics, block, heading)
    return page


def _draw_crop_marks(page: Surface, block: Rect) -> None:
    beyond = block.inflate(dots(6), dots(6))
    for step in range(4):
        x, y = block.left + step * block.width // 3, block.top + step * block.height // 3
        page.fill("black", (x - 1, beyond.top, 2, beyond.height))
        page.fill("black", (beyond.left, y - 1, beyond.width, 2))


def _draw_margins(page: Surface, metrics: Metrics, block: Rect, heading: Phrase) -> None:
    """Most printers leave the outer 5 mm blank."""
    style = Style(11, "black", elide=True)
    top = Rect(block.left, block.top - dots(11), block.width, dots(7))
    write(page, metrics, metrics.say(heading), style, top)
    foot = top.move_to(top=block.bottom + dots(4))
    ruler = Rect(0, 0, dots(_RULER_MM), dots(0.6)).move_to(midright=foot.midright)
    page.fill("black", ruler)
    foot.width -= ruler.width + dots(3)
    words = metrics.say("print.ruler", length=_RULER_MM, width=CARD_MM[0], height=CARD_MM[1])
    write(page, metrics, words, style._replace(align=RIGHT), foot)


def _draw_card(surface: Surface, metrics: Metrics, deck: Deck, card: Card) -> None:
    """On paper there is no pointing at a card, so it bears its full text."""
    face = deck[card]
    surface.fill(palette.INK)
    inner = metrics.within(surface.get_rect(), left=7, right=7, top=7, bottom=7)
    surface.fill(palette.PAPER, inner)
    window = metrics.within(inner, height=140)
    surface.blit(art.portrait(metrics.portrait(card), window.size), window)
    band = metrics.within(inner, top=140, height=26)
    cards.draw_band(surface, band, face)
    name = cards.name_style(face, 18, LEFT)
    write(
        surface, metrics, metrics.say(f"name.{card}"), name, metrics.within(band, left=7, right=62)
    )
    cards.draw_emblems(
        surface, metrics.within(inner, left=5, width=30, top=5, height=30), face.colours
    )
    plate = metrics.within(inner, right=4, width=55, top=108, height=55)
    surface.blit(cards.range_plate(face.reach, plate.width), plate)
    short = Style(14, palette.INK, fonts.Lettering.BOLD, CENTRE, elide=bool(face.short))
    line = metrics.say(face.line)
    write(surface, metrics, line, short, metrics.within(inner, left=4, right=4, top=168, height=20))
    text = metrics.say(wording.full_text(face.ability, card))
    full = Style(12, palette.INK, stress=palette.BLUE)
    write(
        surface, metrics, text, full, metrics.within(inner, left=7, right=7, top=190, bottom=3), TOP
    )
