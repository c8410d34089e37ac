"""Run the extractor over many texts at once, and find the spans."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from heidelneural import cancellation
from heidelneural.model.backends import Run
from heidelneural.model.cleaning import Ints
from heidelneural.model.decoding import best_runs, softmax
from heidelneural.model.narrow.layout import BEGIN, INSIDE, OUTSIDE
from heidelneural.model.narrow.vectors import WordVectors
from heidelneural.model.narrow.words import PARAGRAPH, Words
from heidelneural.model.weights import Floats

_POSSIBLE = 0.02
# A small block stays in the cache, but new words cost less when many come at once.
_BLOCK, _BLOCKS_AHEAD = 768, 8


class Row:
    """Texts laid end to end. Text n has the tokens from `edges[n]` to `edges[n + 1]`."""

    def __init__(self, texts: Sequence[Words], languages: Sequence[int]) -> None:
        sizes = [len(words) for words in texts]
        self.edges = np.cumsum([0, *sizes])
        # A last token of its own keeps every array from being empty, and every block from one row.
        self.keys = [*chain.from_iterable(words.keys for words in texts), ""]
        self.arrays = {
            name: np.concatenate([*(getattr(words, name) for words in texts), [0]])
            for name in ("gaps", "forms", "high", "low")
        }
        self.arrays["languages"] = np.repeat([*languages, 0], [*sizes, 1])
        self.arrays["texts"] = np.repeat(np.arange(len(texts) + 1), [*sizes, 1])


@dataclass(frozen=True)
class Reading:
    """Each token's chances of the tags, and its tense score. Those near spans keep states."""

    chances: Floats
    tenses: Floats
    states: Floats
    rows: Ints


class Reader:
    def __init__(self, extract: Run, vectors: WordVectors, reach: int, margin: int) -> None:
        self._extract, self._vectors, self._reach, self._margin = extract, vectors, reach, margin
        self.block = _BLOCK

    def read(self, row: Row, focus: NDArray[np.bool_]) -> Reading:
        """Read in blocks. They overlap by all that a token sees, so their edges change nothing."""
        size, edge = len(row.keys), self._reach + self._margin
        chances, tenses = np.empty((size, 3), np.float32), np.empty(size, np.float32)
        rows, states, used = np.zeros(size, np.int64), [], 0
        languages = row.arrays["languages"]
        for start in range(0, size, self.block):
            cancellation.check()
            part = slice(max(0, start - edge), start + self.block + edge)
            if start // self.block % _BLOCKS_AHEAD == 0:
                ahead = slice(part.start, start + _BLOCKS_AHEAD * self.block + edge)
                vectors, tenses[ahead] = self._vectors(row.keys[ahead], languages[ahead])
            inputs = {name: array[part] for name, array in row.arrays.items()}
            inputs["vectors"] = vectors[part.start - ahead.start : part.stop - ahead.start]
            encoded, scores = self._extract(inputs)
            shares = softmax(scores)
            wanted = focus[part] | (shares[:, OUTSIDE] < 1 - _POSSIBLE)
            near = np.convolve(wanted, np.ones(2 * self._margin + 1))[self._margin :] > 0
            core = slice(start - part.start, min(len(shares), start - part.start + self.block))
            chances[start : start + self.block] = shares[core]
            kept = np.flatnonzero(near[core])
            rows[start + kept] = used + np.arange(len(kept))
            states.append(encoded[core][kept])
            used += len(kept)
        return Reading(chances, tenses, np.concatenate([*states, np.zeros_like(encoded[:1])]), rows)


def find_spans(row: Row, chances: Floats, threshold: float) -> list[tuple[int, int, float]]:
    """Give each span's tokens, and its chance of being a timex. None crosses a blank line."""
    possible = np.flatnonzero(chances[:-1, OUTSIDE] < 1 - _POSSIBLE)
    shares = chances[possible]
    inside = (1 - shares[:, OUTSIDE]).tolist()
    shares[:, OUTSIDE] *= threshold / (1 - threshold)
    opening = (np.diff(possible, prepend=-2) > 1) | (row.arrays["gaps"][possible] == PARAGRAPH)
    shares[opening, BEGIN] += shares[opening, INSIDE]
    scores, tokens = np.log(np.maximum(shares, 1e-9)).tolist(), possible.tolist()
    starts = np.flatnonzero(opening).tolist()
    return [
        (tokens[low + first], tokens[low + last - 1] + 1, max(inside[low + first : low + last]))
        for low, high in zip(starts, [*starts[1:], len(tokens)], strict=False)
        for first, last in best_runs(scores[low:high])
    ]
