"""The cards and swaps that meet an ability's conditions, in many positions at once."""

from collections.abc import Iterable
from typing import assert_never

import numpy as np

from engine.ai.batch.decks import DeckTables
from engine.ai.batch.masks import ALL_CARDS, BESIDE, BIT, NONE, Ints
from engine.ai.batch.positions import Positions
from engine.rules.abilities.targets import Condition, Group, Swap


def meeting(
    decks: DeckTables, p: Positions, rows: Ints, conditions: Iterable[Condition], user: int = NONE
) -> Ints:
    """The cards that meet every condition."""
    cards = np.full(len(rows), ALL_CARDS)
    for condition in conditions:
        members = _members(decks, p, rows, condition.group, user)
        cards &= members if condition.inside else ~members
    return cards


def _members(decks: DeckTables, p: Positions, rows: Ints, group: Group, user: int) -> Ints:
    match group:
        case Group.LIVING:
            return p.alive[rows]
        case Group.OMEN_BEARERS:
            return p.omens[rows]
        case Group.SHIELDED:
            return p.shielded[rows]
        case Group.OMEN_COLOUR:
            same_colour: Ints = decks.same_colour[p.deck[rows] * 512 + p.omens[rows]]
            return same_colour
        case Group.IN_REACH:
            cells = decks.reach[p.deck[rows], user, p.cell[user, rows]]
            return p.cards_on(cells * (p.alive[rows] >> user & 1), rows)
        case Group.ADJACENT:
            return p.cards_on(BESIDE[p.cell[user, rows]], rows)
        case Group.NEAR:
            return p.cards_on(BESIDE[p.cell[user, rows]], rows) | 1 << user
        case Group.ITSELF:
            return np.full(len(rows), 1 << user)
        case _:
            assert_never(group)


def swap_partners(
    decks: DeckTables, p: Positions, rows: Ints, swap: Swap, user: int = NONE
) -> Ints:
    """`[cell, row]`: the cells that it may be swapped with."""
    own = BIT[:NONE, None]
    partners = BESIDE[:NONE, None] if swap.adjacent else ALL_CARDS ^ own
    exempt = BIT[user] * swap.with_user
    if swap.each:
        fit = p.cells_of(meeting(decks, p, rows, swap.each, user) | exempt, rows)
        partners = partners & fit * (own & fit > 0)
    # One of the two must be among each of these.
    for cards in p.alive[rows], *[np.full(len(rows), exempt)] * swap.with_user:
        cells = p.cells_of(cards, rows)
        partners = np.where(own & cells, partners, partners & cells)
    return partners
