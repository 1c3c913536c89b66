"""Draws the slow pictures when the table opens, so that no animation stalls for one later."""

from itertools import product

from pygame import Surface

from engine import Card, Deck, Seat
from engine.words import catalogue
from game.look import art, fonts, palette, shapes
from game.look.cache import cached
from game.look.metrics import Metrics
from game.table.animation import moments, sprites
from game.table.board import cards, cloth
from game.table.board.board import BADGE, seat_head
from game.table.board.cards import Appearance
from game.table.layout import CARD, layout_for
from game.table.panels import trays


@cached(1)
def preload(metrics: Metrics, size: tuple[int, int], deck: Deck) -> None:
    """Fill the caches. It draws every card alike, so its time says nothing of the wolves."""
    layout, scrap = layout_for(metrics, size), Surface((1, 1))
    large = metrics._replace(scale=metrics.scale * moments.UNMASKED)
    for night in (False, True):
        cloth.picture(layout, size, night=night)
    for card, appearance in product(Card, (Appearance.LIVING, Appearance.RESTING)):
        cards.on_table(metrics, card, deck[card], appearance)
    for card in Card:
        art.head(metrics.portrait(card), metrics.px(27))
        form = art.wolf_form(metrics.portrait(card))
        art.head(form, metrics.px(BADGE), palette.RED)
        art.portrait(form, large.size(CARD[0] - 8, 1))
    cards.on_table(metrics, card, deck[card], Appearance.BACK)
    cards.on_table(large, card, deck[card], Appearance.WOLF)
    for seat in Seat:
        trays.draw_tray_panel(scrap, layout, seat, active=True)
        shapes.panel(scrap, metrics, layout.prompt, rim=palette.SEAT[seat], line=2)
        seat_head(metrics, seat, 50)
    shapes.panel(scrap, metrics, layout.prompt, rim=palette.GOLD, line=2)
    shapes.ring(metrics, metrics.size(*CARD), palette.GHOST, dashed=True)
    cloth.shade(scrap, layout, [0])
    fonts.open_chinese()
    catalogue()
    # A font is slow the first time that it meets a size.
    word = metrics.say("banner.peace")
    sprites.banner(metrics, word, "moon", palette.TEXT)
    sprites.bubble(metrics, word)
    sprites.answer(metrics, word, sprites.CALM)
    sprites.rays(metrics, palette.RED)
    sprites.eyes(metrics)
    sprites.hand(metrics)
    sprites.slash(metrics, 1)
    sprites.seal(metrics, word, palette.TEXT)
