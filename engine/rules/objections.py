"""Tests that several rules share. Each gives the reason against a choice, or None."""

from collections.abc import Sequence

from engine.pieces import Card
from engine.rules.table import Table
from engine.words import Phrase

Objection = Phrase | None

INCOMPLETE = Phrase("illegal.incomplete")


def unless_living(table: Table, card: Card) -> Objection:
    """The card must be alive."""
    return Phrase("illegal.dead", card=card) if card in table.dead else None


def unless_exposed(table: Table, card: Card) -> Objection:
    """A victim of the night or of the Hunter is alive, bears an omen and has no shield."""
    if card in table.dead:
        return unless_living(table, card)
    if card not in table.omens:
        return Phrase("illegal.no_omen", card=card)
    return Phrase("illegal.shielded", card=card) if table.shielded(card) else None


def unless_swappable(table: Table, cards: Sequence[Card], *, anywhere: bool = False) -> Objection:
    """A swap takes two cards, one of them living, and adjacent unless the Pipe makes it."""
    if len(cards) != 2:
        return INCOMPLETE
    one, other = cards
    if one is other:
        return Phrase("illegal.twice", card=one)
    if not (anywhere or table.adjacent(one, other)):
        return Phrase("illegal.apart", one=one, other=other)
    return Phrase("illegal.both_dead") if table.dead.issuperset(cards) else None
