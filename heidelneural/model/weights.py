"""How weights are stored: the frozen word table in 4 bits, and other matrices in 8."""

import json
import mmap
from collections.abc import Collection
from pathlib import Path
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from safetensors import safe_open
from safetensors.numpy import load_file, save

from heidelneural.model.cleaning import Ints

Floats = NDArray[np.float32]
Arrays = dict[str, NDArray[Any]]

_TYPES = {"F32": "<f4", "F16": "<f2", "I64": "<i8", "I32": "<i4", "I8": "i1", "U8": "u1"}
LEVELS, SCALE = ".levels", ".scale"
# Smaller tensors stay as they are: they take little room, and every token depends on them.
_QUANTISED_SIZE = 100_000


class WordTable:
    """The encoder's word embeddings, in 4 bits around their mean with a scale for each row."""

    def __init__(self, arrays: Arrays) -> None:
        self._arrays = arrays
        self._packed, self._scales, self._mean = (arrays[n] for n in ("packed", "scales", "mean"))
        self.size, self.width = len(self._packed), len(self._mean)

    @classmethod
    def quantise(cls, table: Floats) -> Self:
        mean = table.mean(0)
        packed, scales = [], []
        for start in range(0, len(table), 2048):
            rows = table[start : start + 2048] - mean
            # A third of a standard deviation is the best step, unless there are outliers.
            steps = [
                (rows.std(1) * factor + 1e-6).astype(np.float16) for factor in (0.33, 0.38, 0.45)
            ]
            errors = [np.square((_levels(rows, s) - 7.5) * s[:, None] - rows).sum(1) for s in steps]
            scales.append(np.choose(np.argmin(errors, 0), steps))
            levels = _levels(rows, scales[-1]).astype(np.uint8)
            low, high = np.split(levels, 2, axis=1)
            packed.append(low | high << 4)
        return cls(
            {"packed": np.concatenate(packed), "scales": np.concatenate(scales), "mean": mean}
        )

    @classmethod
    def load(cls, path: Path) -> Self:
        return cls(map_file(path))

    def save(self, path: Path) -> None:
        path.write_bytes(save(self._arrays))

    def __getitem__(self, ids: Ints) -> Floats:
        """Give the vectors of the ids. The model's own tokens, with negative ids, get zeros."""
        vectors = self.centred(np.maximum(ids, 0))
        vectors += self._mean
        vectors[ids < 0] = 0
        return vectors

    def centred(self, ids: Ints) -> Floats:
        """Give the vectors less the mean of all."""
        packed = self._packed[ids]
        vectors = np.concatenate([packed & 15, packed >> 4], -1).astype(np.float32)
        vectors -= 7.5
        vectors *= self._scales[ids, None].astype(np.float32)
        return vectors


def map_file(path: Path) -> Arrays:
    """Map a safetensors file, so that only what is used is read, and processes share it."""
    with safe_open(path, "np"):  # This checks the header against the file's size.
        pass
    with path.open("rb") as file:
        data = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
    start = 8 + int.from_bytes(data[:8], "little")
    entries = json.loads(data[8:start])
    entries.pop("__metadata__", None)
    return {
        name: np.ndarray(its["shape"], _TYPES[its["dtype"]], data, start + its["data_offsets"][0])
        for name, its in entries.items()
    }


def _levels(rows: Floats, steps: NDArray[np.float16]) -> Floats:
    levels: Floats = np.clip(np.rint(rows / steps[:, None] + 7.5), 0, 15)
    return levels


def is_large(array: NDArray[Any]) -> bool:
    return array.ndim > 1 and array.size >= _QUANTISED_SIZE


def save_weights(
    arrays: Arrays, path: Path, *, quantise: bool, only: Collection[str] | None = None
) -> None:
    """Store the large matrices, or `only` some, in 8 bits if asked."""
    stored = {}
    for name, array in arrays.items():
        if quantise and (is_large(array) if only is None else name in only):
            scale = stored[name + SCALE] = np.abs(array).max(-1, keepdims=True) / 127 + 1e-12
            array = np.rint(array / scale).astype(np.int8)
        stored[name] = np.ascontiguousarray(array)
    path.write_bytes(save(stored))


def load_weights(path: Path) -> Arrays:
    return widen(load_file(path))


def widen(stored: Arrays) -> Arrays:
    """Give all the stored weights in 32 bits."""
    return {name: weight(stored, name) for name in stored if not name.endswith(SCALE)}


def weight(stored: Arrays, name: str) -> NDArray[Any]:
    """Give one in 32 bits, or its 8 bits if the name ends in `LEVELS`."""
    if name + SCALE in stored:
        widened: Floats = stored[name] * stored[name + SCALE]
        return widened
    return stored[name.removesuffix(LEVELS)]


class Lexicon:
    """Turns token ids into the network's inputs.

    A token's vector is its row of the frozen table. The `tuned` tokens, which training met in
    timexes, add a learned correction to it, and the model's own tokens have only a learned vector.
    """

    def __init__(self, table: WordTable, tuned: Ints) -> None:
        self.table, self.tuned = table, tuned
        self._rows = np.zeros(table.size, np.int64)
        self._rows[tuned] = np.arange(1, len(tuned) + 1)

    def rows(self, ids: Ints) -> Ints:
        """Give each token's row among the tuned ones, or 0."""
        return np.where(ids < 0, 0, self._rows[np.maximum(ids, 0)])

    def inputs(self, ids: Ints, shapes: Ints) -> Arrays:
        return {
            "vectors": self.table[ids],
            "tuned": self.rows(ids),
            "own": np.maximum(-ids, 0),
            "shapes": shapes,
        }
