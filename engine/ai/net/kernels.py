"""The three inner loops that run over pairs. Training swaps in compiled copies."""

import numpy as np
from numpy.typing import NDArray

from engine.ai.batch.masks import Floats, Ints

# Entries scored at a time: few enough to stay in the processor's cache.
_BLOCK = 512
_CHUNK = 9
_CHUNK_BITS = (np.arange(1 << _CHUNK) >> np.arange(_CHUNK)[:, None] & 1).astype(np.float32)


def relu(values: Floats) -> Floats:
    """In place. numpy's `maximum` is quicker with a row of zeros than with a scalar."""
    return np.maximum(values, np.zeros(values.shape[-1], np.float32), out=values)


class Kernels:
    """`facts[fact, row]` is always a mask of pairs."""

    def average(self, facts: Ints, weights: Floats, owner: Ints) -> Floats:
        """Each fact's chance, given `weights[position, pair]` and each row's position."""
        sums = (weights.reshape(-1, _CHUNK) @ _CHUNK_BITS).ravel()
        chances = np.zeros(facts.shape, np.float32)
        for chunk in range(4):
            chances += sums.take((facts >> chunk * _CHUNK & 511) + (owner * 4 + chunk) * 512)
        return chances

    def spread(self, facts: Ints, rows: Ints, pairs: Ints) -> Floats:
        """`[entry, fact]`: each fact as 0 or 1, for each entry's row and pair."""
        return _flags(_octets(facts), rows, pairs)

    def score(
        self,
        facts: Ints,
        entries: Ints,
        fact_weights: Floats,
        by_choice: Floats,
        by_pair: Floats,
        gate: Floats,
    ) -> Floats:
        """The Alpha's logit for each entry: a column of choice, pair, pair's row and position."""
        octets, logits = _octets(facts), np.empty(entries.shape[1], np.float32)
        for start in range(0, len(logits), _BLOCK):
            block = slice(start, start + _BLOCK)
            choice, pair, pair_row, position = entries[:, block]
            hidden = _flags(octets, choice, pair) @ fact_weights
            hidden += by_choice.take(choice, axis=0)
            hidden += by_pair.take(pair_row, axis=0)
            logits[block] = np.einsum("ij,ij->i", relu(hidden), gate.take(position, axis=0))
        return logits


def _octets(facts: Ints) -> NDArray[np.uint8]:
    """`[row * 8 + n, fact]`: the nth byte of each mask."""
    octets = np.ascontiguousarray(facts.T, dtype="<i8").view(np.uint8)
    return octets.reshape(-1, len(facts), 8).transpose(0, 2, 1).reshape(-1, len(facts))


def _flags(octets: NDArray[np.uint8], rows: Ints, pairs: Ints) -> Floats:
    picked = octets.take(rows * 8 + (pairs >> 3), axis=0)
    return (picked >> (pairs & 7).astype(np.uint8)[:, None] & 1).astype(np.float32)
