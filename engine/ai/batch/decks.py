"""What a deck's colours and reaches imply, worked out once into tables."""

import numpy as np

from engine.ai.batch.masks import (
    BIT,
    CARD_SETS,
    COUNT,
    NONE,
    PAIR_CARDS,
    Flags,
    Ints,
    pack,
)

BLUE, GREEN = 1, 2
_DEATHS_TO_WIN = 4


class Decks:
    """Tables for one or more decks. Those about the living are indexed by `deck * 512 + alive`.

    `colours[deck, card]` holds the bits BLUE and GREEN, and `reaches[deck, card, cell, other]`
    says whether the card, standing on the cell, reaches the other cell.
    """

    def __init__(self, colours: Ints, reaches: Flags) -> None:
        self.count = len(colours)
        # The cards that share a colour with each card.
        self.kin = np.zeros((self.count, NONE + 1), np.int64)
        self.kin[:, :NONE] = pack((colours[:, :, None] & colours[:, None, :]) > 0)

        aim = np.zeros((self.count, NONE + 1, NONE, NONE + 1), np.int16)
        aim[:, :NONE, :, :NONE] = reaches * BIT[:NONE, None, None]
        # By `deck * 90 + card * 9 + cell`: the card's bit on every cell that it reaches.
        self.aim = aim.reshape(-1, NONE + 1)

        blue, green = (_deaths_needed(colours, colour) for colour in (BLUE, GREEN))
        needed = np.minimum(blue, green)
        wolves_alive = np.broadcast_to(COUNT[CARD_SETS[:, None] & PAIR_CARDS], needed.shape)
        running = (wolves_alive > 0) & (needed > 0)
        self.alpha_has_won = pack((wolves_alive > 0) & (needed == 0)).ravel()
        self.wolves_are_dead = pack(wolves_alive == 0).ravel()
        self.lone_wolf = pack(wolves_alive == 1).ravel()
        self.routes_are_even = pack(blue == green).ravel()
        # Row n: the pairs with which the Alpha needs at most n + 1 more deaths.
        self.needs_at_most = np.stack([pack(running & (needed <= n)).ravel() for n in (1, 2, 3, 4)])
        # Row c: the pairs with which the death of card c brings the Alpha's win nearer.
        self.wanted_dead = np.stack(
            [pack(needed[:, CARD_SETS & ~bit] < needed).ravel() for bit in BIT]
        )


def _deaths_needed(colours: Ints, survivor: int) -> Ints:
    """By deck, living set and pair: how many must yet die to leave only this colour."""
    innocents = CARD_SETS[:, None] & ~PAIR_CARDS
    doomed = pack(colours != survivor)[:, None, None]
    already_dead = 7 - COUNT[innocents]
    needed: Ints = np.maximum(COUNT[innocents & doomed], _DEATHS_TO_WIN - already_dead)
    return needed
