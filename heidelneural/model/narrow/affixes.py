"""Hash the beginnings and endings of many words at once.

A hash is zlib's CRC-32 of the letters in UTF-8, with a hyphen where the word goes on.
"""

from collections.abc import Sequence
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from heidelneural.model.cleaning import Ints

BEGINNINGS, ENDINGS = np.arange(3, 8), np.arange(2, 6)
"""How many letters they have."""
TOO_SHORT = -1
_ONES = 0xFFFFFFFF
_TABLE = np.array([crc32(bytes([n]), _ONES) ^ _ONES for n in range(256)], np.uint32)


def hash_affixes(words: Sequence[str]) -> tuple[Ints, Ints]:
    """Give a row of beginnings and a row of endings for each word."""
    data = np.frombuffer(f"{''.join(words)}-".encode(), np.uint8)
    letters = np.flatnonzero(data >> 6 != 0b10)
    sizes = np.array([*map(len, words)], np.int64)[:, None]
    ends = np.cumsum(sizes)[:, None]
    beginnings, endings = (np.full((len(words), len(n)), TOO_SHORT) for n in (BEGINNINGS, ENDINGS))
    rows, columns = np.nonzero(sizes >= BEGINNINGS)
    first = (ends - sizes)[rows, 0]
    states = _run(_ONES, data, letters[first], letters[first + BEGINNINGS[columns]])
    beginnings[rows, columns] = ~_step(states, data[-1:])
    rows, columns = np.nonzero(sizes >= ENDINGS)
    last = ends[rows, 0]
    hyphen = crc32(b"-") ^ _ONES
    endings[rows, columns] = ~_run(hyphen, data, letters[last - ENDINGS[columns]], letters[last])
    return beginnings, endings


def _step(states: NDArray[np.uint32], data: NDArray[np.uint8]) -> NDArray[np.uint32]:
    stepped: NDArray[np.uint32] = _TABLE[states.astype(np.uint8) ^ data] ^ (states >> 8)
    return stepped


def _run(state: int, data: NDArray[np.uint8], starts: Ints, ends: Ints) -> NDArray[np.uint32]:
    """Feed each stretch of the data to a register that begins in this state."""
    states, sizes = np.full(len(starts), state, np.uint32), ends - starts
    for place in range(sizes.max(initial=0)):
        going = np.flatnonzero(sizes > place)
        states[going] = _step(states[going], data[starts[going] + place])
    return states
