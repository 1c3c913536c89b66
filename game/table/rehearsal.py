"""Draws the slow pictures when the table opens, so that no animation stalls for one later."""

from itertools import product

from engine import Card, Deck
from game.look import art
from game.look.cache import cached
from game.look.pen import Pen
from game.table import cards, felt
from game.table.cards import Guise
from game.table.layout import layout_for


@cached(1)
def rehearse(pen: Pen, size: tuple[int, int], deck: Deck) -> None:
    """Fill the caches. It draws every card alike, so its time says nothing of the wolves."""
    for night in (False, True):
        felt.cloth(layout_for(pen, size), size, night=night)
        for card, guise in product(Card, (Guise.LIVING, Guise.RESTING)):
            cards.upright(pen, card, deck[card], guise, night=night)
    for card in Card:
        cards.upright(pen, card, deck[card], Guise.GREY, night=False)
        art.head(card, pen.px(27))
    cards.upright(pen, Card.SEER, deck[Card.SEER], Guise.BACK, night=True)
    cards.upright(pen, Card.SEER, deck[Card.SEER], Guise.WOLF, night=False)
