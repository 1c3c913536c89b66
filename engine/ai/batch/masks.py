"""Sets of cards (9 bits) and sets of wolf pairs (36 bits), as integers."""

from itertools import combinations
from typing import Any

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.int64]
Floats = NDArray[np.float32]
Flags = NDArray[np.bool_]

# No card, or no cell. Tables indexed by either have a tenth entry for it.
NONE = 9
ALPHA, INVESTIGATOR, NOBODY = range(3)

ALL_CARDS = (1 << 9) - 1
ALL_PAIRS = (1 << 36) - 1
PAIRS = np.array(list(combinations(range(9), 2)))


def pack(flags: NDArray[Any]) -> Ints:
    """Turn the last axis of true and false into one mask."""
    masks: Ints = flags.astype(np.int64) @ (1 << np.arange(flags.shape[-1]))
    return masks


def unpack(masks: Ints, width: int = 36) -> Flags:
    """Spread each mask along a new last axis."""
    octets = np.ascontiguousarray(masks, dtype="<i8").view(np.uint8)
    flags = np.unpackbits(octets, bitorder="little").view(np.bool_)
    return flags.reshape(*masks.shape, 64)[..., :width]


CARD_SETS = np.arange(ALL_CARDS + 1)
BIT = np.array([1 << card for card in range(9)] + [0])
COUNT: Ints = unpack(CARD_SETS, 9).sum(axis=1)
LOWEST: Ints = np.where(CARD_SETS > 0, unpack(CARD_SETS, 9).argmax(axis=1), NONE)

PAIR_CARDS: Ints = BIT[PAIRS].sum(axis=1)
# For each set of cards, the pairs that have a wolf in it.
WOLF_AMONG = pack((CARD_SETS[:, None] & PAIR_CARDS) > 0)
IS_WOLF = WOLF_AMONG[BIT]

EDGES = np.array([(a, b) for a, b in PAIRS if b - a == 3 or (b - a == 1 and b % 3)])
_BESIDE = [[a + b - cell for a, b in EDGES if cell in (a, b)] or [NONE] for cell in range(10)]
# Four cells beside each cell, repeated where it has fewer.
NEIGHBOURS = np.array([(cells * 4)[:4] for cells in _BESIDE]).T
BESIDE: Ints = np.bitwise_or.reduce(BIT[NEIGHBOURS])
