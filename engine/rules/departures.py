"""Where a deck leaves the rulebook, in words."""

from engine.pieces import Card
from engine.rules.abilities.ready_made import READINGS
from engine.rules.deck import Deck
from engine.words import Phrase


def recast(deck: Deck) -> list[Card]:
    """The cards whose ability is none of the readings of the rulebook's card in their place."""
    return [card for card in Card if deck[card].ability not in READINGS[card].values()]


def departures(deck: Deck, *, short: bool = False) -> dict[str, Phrase]:
    """A sentence, or a few words, for each house rule, and one more for any other abilities."""
    form = "short" if short else "full"
    rules = deck.rules.departures.items()
    found = {rule: Phrase(f"house.{rule}.{form}", count=value) for rule, value in rules}
    if cards := recast(deck):
        found["abilities"] = Phrase(f"house.abilities.{form}", cards=cards)
    return found


def summary(deck: Deck) -> Phrase | None:
    """All of them in one line, or None for a deck that keeps to the book.

    >>> from engine.rules.deck import HouseRules, standard_deck
    >>> summary(Deck(standard_deck().faces, HouseRules(markers=1, voters=1))).say("en")
    'House rules: 1 rest marker and one voter more'
    """
    rules = list(departures(deck, short=True).values())
    return Phrase("house.summary", rules=rules) if rules else None
