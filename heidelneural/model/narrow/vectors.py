"""The vectors of the words met so far, so that each is computed once."""

import threading
from collections import defaultdict
from collections.abc import Sequence
from itertools import chain, pairwise

import numpy as np

from heidelneural.model.backends import Run
from heidelneural.model.cleaning import Ints
from heidelneural.model.narrow.cues import Cues, one_hot
from heidelneural.model.narrow.lexicon import describe, known_rows
from heidelneural.model.narrow.subwords import Subwords
from heidelneural.model.narrow.tenses import word_scores
from heidelneural.model.weights import SCALE, Arrays, Floats, WordTable

_KEPT = 40_000
CODES, FEATURES = "codes", "features"


class WordVectors:
    """Threads may share it. When it is full, it starts afresh."""

    def __init__(
        self, subwords: Subwords, table: WordTable, stored: Arrays, coder: Run, width: int
    ) -> None:
        self._subwords, self._table, self._coder = subwords, table, coder
        self._known, self._codes = stored[FEATURES], stored[CODES]
        self._scales = stored.get(CODES + SCALE)
        self._cues, self._used = Cues.load(stored), 0
        self._rows: dict[int, dict[str, int]] = defaultdict(dict)
        self._vectors = np.empty((_KEPT, width), np.float32)
        self._scores, self._stored = np.empty((_KEPT, 2), np.float32), stored
        self._lock = threading.Lock()

    def __call__(self, keys: Sequence[str], languages: Ints) -> Floats:
        """Give the vectors of fewer words than it keeps, each in its language."""
        return self._look_up(self._vectors, keys, languages)

    def scores(self, keys: Sequence[str], languages: Ints) -> Floats:
        """Give a row for each word, with its score for the gate and that for the future."""
        return self._look_up(self._scores, keys, languages)

    def _look_up(self, table: Floats, keys: Sequence[str], languages: Ints) -> Floats:
        edges = [0, *(np.flatnonzero(np.diff(languages)) + 1).tolist(), len(keys)]
        runs = [(int(languages[start]), keys[start:end]) for start, end in pairwise(edges)]
        with self._lock:
            if self._used + len(keys) > _KEPT:
                self._rows.clear()
                self._used = 0
            new: dict[int, set[str]] = defaultdict(set)
            for language, words in runs:
                new[language] |= set(words).difference(self._rows[language])
            for language, unknown in new.items():
                if unknown:
                    self._add([*unknown], language)
            found = (map(self._rows[language].__getitem__, words) for language, words in runs)
            return table[np.fromiter(chain.from_iterable(found), np.int64, len(keys))]

    def frozen(self, keys: Sequence[str]) -> Floats:
        """Give the words as the pretrained encoder knows them."""
        pieces = describe(keys, self._subwords).pieces
        return pieces.sums(self._table.centred(pieces.items))

    def _add(self, keys: list[str], language: int) -> None:
        # A lone row would be multiplied by other code, which rounds otherwise.
        pieces, features, stems = words = describe([*keys, ""], self._subwords)
        rows, start = known_rows(features, self._known), self._used
        inputs = {
            "frozen": pieces.sums(self._table.centred(pieces.items)),
            "codes": rows.sums(self._code(rows.items)),
            "cues": one_hot(self._cues.levels(stems, language)),
            "language": np.array([language]),
        }
        vectors, gate = self._coder(inputs)
        self._used += len(keys)
        self._vectors[start : self._used] = vectors[:-1]
        self._scores[start : self._used] = np.c_[gate, word_scores(words, self._stored)][:-1]
        self._rows[language].update(zip(keys, range(start, self._used), strict=True))

    def _code(self, rows: Ints) -> Floats:
        codes: Floats = self._codes[rows]
        return codes if self._scales is None else codes * self._scales[rows]
