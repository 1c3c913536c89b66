"""The loops of `engine.ai.net.kernels` again, compiled by numba."""

from collections.abc import Callable
from importlib.util import find_spec
from typing import Any, TypeVar, cast

import numpy as np

from engine.ai.batch.masks import Floats, Ints, unpack
from engine.ai.net.kernels import Kernels

HAS_NUMBA = find_spec("numba") is not None

_Function = TypeVar("_Function", bound=Callable[..., Any])
_OCTET_BITS = unpack(np.arange(256), 8).astype(np.float32)
# A choice's facts fill this many octets, and each octet looks up one row of summed weights.
_OCTETS = 6


def _compiled(function: _Function) -> _Function:
    """Without numba the loops stay plain Python: enough to test them, too slow to train."""
    if not HAS_NUMBA:
        return function
    import numba

    return cast(_Function, numba.njit(fastmath=True, cache=True)(function))


class CompiledKernels(Kernels):
    def average(self, facts: Ints, weights: Floats, owner: Ints) -> Floats:
        sums = weights.reshape(-1, 6) @ _OCTET_BITS[:64, :6].T
        return _average(facts, sums.reshape(len(weights), -1), owner)

    def spread(self, facts: Ints, rows: Ints, pairs: Ints) -> Floats:
        return _spread(np.ascontiguousarray(facts.T), rows, pairs)

    def score(
        self,
        facts: Ints,
        entries: Ints,
        fact_weights: Floats,
        by_choice: Floats,
        by_pair: Floats,
        gate: Floats,
    ) -> Floats:
        codes = _codes(np.ascontiguousarray(facts.T), entries)
        return _score(codes, entries, _tables(fact_weights), by_choice, by_pair, gate)


def _tables(fact_weights: Floats) -> Floats:
    return (_OCTET_BITS @ fact_weights.reshape(_OCTETS, 8, -1)).reshape(_OCTETS * 256, -1)


@_compiled
def _average(facts: Ints, sums: Floats, owner: Ints) -> Floats:
    chances = np.empty(facts.shape, np.float32)
    for start in range(0, len(owner), 256):  # In blocks, so that their sums stay in the cache.
        for fact in range(len(facts)):
            for row in range(start, min(start + 256, len(owner))):
                mask, position = facts[fact, row], np.uint64(owner[row])
                total = np.float32(0)
                for chunk in range(6):
                    total += sums[position, np.uint64(chunk * 64 + (mask >> chunk * 6 & 63))]
                chances[fact, row] = total
    return chances


@_compiled
def _spread(facts: Ints, rows: Ints, pairs: Ints) -> Floats:
    flags = np.empty((len(rows), facts.shape[1]), np.float32)
    for entry in range(len(rows)):
        masks, pair = facts[rows[entry]], pairs[entry]
        for fact in range(len(masks)):
            flags[entry, fact] = np.int32(masks[fact] >> pair & 1)
    return flags


@_compiled
def _codes(facts: Ints, entries: Ints) -> Ints:
    codes = np.empty(entries.shape[1], np.int64)
    for entry in range(len(codes)):
        masks, pair, code = facts[entries[0, entry]], entries[1, entry], 0
        for fact in range(len(masks)):
            code |= (masks[fact] >> pair & 1) << fact
        codes[entry] = code
    return codes


@_compiled
def _table_rows(code: int) -> tuple[int, int, int, int, int, int]:
    return (
        code & 255,
        256 + (code >> 8 & 255),
        512 + (code >> 16 & 255),
        768 + (code >> 24 & 255),
        1024 + (code >> 32 & 255),
        1280 + (code >> 40),
    )


@_compiled
def _score(
    codes: Ints, entries: Ints, tables: Floats, by_choice: Floats, by_pair: Floats, gate: Floats
) -> Floats:
    logits = np.empty(len(codes), np.float32)
    for entry in range(len(codes)):
        choice, pair, position = entries[0, entry], entries[2, entry], entries[3, entry]
        a, b, c, d, e, f = _table_rows(codes[entry])
        total = np.float32(0)
        for n in range(gate.shape[1]):
            unit = tables[a, n] + tables[b, n] + tables[c, n] + tables[d, n] + tables[e, n]
            unit += tables[f, n] + by_choice[choice, n] + by_pair[pair, n]
            total += max(unit, np.float32(0)) * gate[position, n]
        logits[entry] = total
    return logits
