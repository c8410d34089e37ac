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
