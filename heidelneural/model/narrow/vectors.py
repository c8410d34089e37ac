"""The vectors of the words met so far, so that each is computed once."""

import threading
from collections.abc import Sequence
from typing import Any

import numpy as np

from heidelneural.model.backends import Run
from heidelneural.model.cleaning import Ints
from heidelneural.model.narrow.lexicon import describe, known_rows
from heidelneural.model.weights import SCALE, Arrays, Floats, WordTable

_KEPT = 40_000
CODES, FEATURES = "codes", "features"


class WordVectors:
    """Threads may share it. When it is full, it starts afresh."""

    def __init__(
        self, subwords: Any, table: WordTable, stored: Arrays, coder: Run, width: int
    ) -> None:
        self._subwords, self._table, self._coder = subwords, table, coder
        self._known, self._codes = stored[FEATURES], stored[CODES]
        self._scales = stored.get(CODES + SCALE)
        self._rows: dict[str, int] = {}
        self._vectors = np.empty((_KEPT, width), np.float32)
        self._lock = threading.Lock()

    def __call__(self, keys: Sequence[str]) -> Floats:
        """Give the vectors of fewer words than it keeps."""
        with self._lock:
            if len(self._rows) + len(keys) > _KEPT:
                self._rows.clear()
            if new := [*set(keys).difference(self._rows)]:
                used = len(self._rows)
                self._vectors[used : used + len(new)] = self._compute(new)
                self._rows.update(zip(new, range(used, used + len(new)), strict=True))
            return self._vectors[
                np.fromiter(map(self._rows.__getitem__, keys), np.int64, len(keys))
            ]

    def frozen(self, keys: Sequence[str]) -> Floats:
        """Give the words as the pretrained encoder knows them."""
        pieces, _ = describe(keys, self._subwords)
        return pieces.sums(self._table.centred(pieces.items))

    def _compute(self, keys: list[str]) -> Floats:
        # A lone row would be multiplied by other code, which rounds otherwise.
        pieces, features = describe([*keys, ""], self._subwords)
        rows = known_rows(features, self._known)
        inputs = {
            "frozen": pieces.sums(self._table.centred(pieces.items)),
            "codes": rows.sums(self._code(rows.items)),
        }
        return self._coder(inputs)[0][:-1]

    def _code(self, rows: Ints) -> Floats:
        codes: Floats = self._codes[rows]
        return codes if self._scales is None else codes * self._scales[rows]
