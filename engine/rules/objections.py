"""Holds the cards that a player names against an ability's conditions."""

from collections.abc import Collection, Iterable, Sequence

from engine.pieces import Card
from engine.rules.abilities.targets import Condition, Group, Swap
from engine.rules.table import Table
from engine.words import Phrase

Objection = Phrase | None
"""The reason against a choice, or None."""

INCOMPLETE = Phrase("illegal.incomplete")

_SEEN_FROM_USER = (Group.IN_REACH, Group.ADJACENT, Group.NEAR, Group.ITSELF)


def members(table: Table, group: Group, user: Card | None = None) -> Collection[Card]:
    """The cards in a group. `user` is the card whose ability it is, if any."""
    match group, user:
        case Group.LIVING, _:
            return table.living
        case Group.OMEN_BEARERS, _:
            return table.omens
        case Group.SHIELDED, _:
            return [shield.card for shield in table.shields]
        case Group.OMEN_COLOUR, _:
            colours = {colour for bearer in table.omens for colour in table.deck[bearer].colours}
            return [card for card in Card if colours & table.deck[card].colours]
        case Group.IN_REACH, Card() as card:
            return [other for other in Card if table.reaches(card, other)]
        case Group.ADJACENT, Card() as card:
            return [other for other in Card if table.adjacent(card, other)]
        case Group.NEAR, Card() as card:
            return [other for other in Card if other is card or table.adjacent(card, other)]
        case Group.ITSELF, Card() as card:
            return (card,)
    raise ValueError(f"{group} needs a card to be seen from")


def unless_meets(
    table: Table, card: Card, conditions: Iterable[Condition], user: Card | None = None
) -> Objection:
    """The first condition that a card fails."""
    for condition in conditions:
        if (card in members(table, condition.group, user)) != condition.inside:
            seen_from_user = condition.group in _SEEN_FROM_USER
            return Phrase(condition.refusal, card=card, **{"user": user} if seen_from_user else {})
    return None


def unless_swappable(
    table: Table, cards: Sequence[Card], swap: Swap, user: Card | None = None
) -> Objection:
    """Why these cards cannot change places."""
    for card in cards:
        exempt = swap.with_user and card is user
        if not exempt and (objection := unless_meets(table, card, swap.each, user)):
            return objection
    if len(cards) != 2:
        return INCOMPLETE
    one, other = cards
    if one is other:
        return Phrase("illegal.twice", card=one)
    if swap.adjacent and not table.adjacent(one, other):
        return Phrase("illegal.apart", one=one, other=other)
    if swap.with_user and user not in cards:
        return Phrase("illegal.not_itself_either", user=user)
    return Phrase("illegal.both_dead") if table.dead.issuperset(cards) else None
