"""Draws the slow pictures when the table opens, so that no animation stalls for one later."""

from itertools import product

from pygame import Surface

from engine import Card, Deck, Seat
from game.look import art, palette, shapes
from game.look.cache import cached
from game.look.pen import Pen
from game.table import cards, felt, props, trays
from game.table.cards import Guise
from game.table.layout import layout_for
from game.table.scenery import seat_head


@cached(1)
def rehearse(pen: Pen, size: tuple[int, int], deck: Deck) -> None:
    """Fill the caches. It draws every card alike, so its time says nothing of the wolves."""
    layout, scrap = layout_for(pen, size), Surface((1, 1))
    for night in (False, True):
        felt.cloth(layout, size, night=night)
        for card, guise in product(Card, (Guise.LIVING, Guise.RESTING)):
            cards.upright(pen, card, deck[card], guise, night=night)
    for card in Card:
        cards.upright(pen, card, deck[card], Guise.GREY)
        art.head(card, pen.px(27))
    for guise in (Guise.BACK, Guise.WOLF):
        cards.upright(pen, Card.SEER, deck[Card.SEER], guise)
    for seat in Seat:
        trays.draw_tray_panel(scrap, layout, seat, active=True)
        shapes.panel(scrap, pen, layout.prompt, rim=palette.SEAT[seat], line=2)
        seat_head(pen, seat, 50)
    felt.shade(scrap, layout, [0], hatched=True)
    # A font is slow the first time that it meets a size.
    word = pen.say("banner.peace")
    props.banner(pen, word, "moon", palette.TEXT)
    props.bubble(pen, word, loud=True)
    props.seal(pen, word, palette.TEXT)
