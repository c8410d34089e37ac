"""Look many hashes up in a long sorted table."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from heidelneural.model.cleaning import Ints


def look_up(table: NDArray[Any], hashes: NDArray[Any]) -> tuple[Ints, NDArray[np.bool_]]:
    """Give a row for each hash, and whether that row has it. In order, they miss the cache less."""
    order, rows = np.argsort(hashes), np.empty(len(hashes), np.int64)
    rows[order] = np.minimum(table.searchsorted(hashes[order]), len(table) - 1)
    return rows, table[rows] == hashes


class Directory:
    """Does as `look_up` for a table of evenly spread 64-bit hashes, and three times as fast.

    It goes straight to the first row whose leading bits are those of the hash.
    """

    def __init__(self, table: Ints) -> None:
        self._table, self._bits = table, len(table).bit_length()
        counts = np.bincount(self._bucket(table), minlength=1 << self._bits)
        self._firsts = np.minimum(np.cumsum(counts) - counts, len(table) - 1).astype(np.int32)

    def _bucket(self, hashes: Ints) -> Ints:
        return (hashes >> (64 - self._bits)) + (1 << (self._bits - 1))

    def __call__(self, hashes: Ints) -> tuple[Ints, NDArray[np.bool_]]:
        table, rows = self._table, self._firsts[self._bucket(hashes)].astype(np.int64)
        hashes_in_table = np.minimum(hashes, table[-1])
        behind = np.flatnonzero(table[rows] < hashes_in_table)
        while len(behind):
            rows[behind] += 1
            behind = behind[table[rows[behind]] < hashes_in_table[behind]]
        return rows, table[rows] == hashes
