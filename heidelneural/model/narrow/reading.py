"""Run the extractor over many texts at once, and find the spans."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import NDArray

from heidelneural import cancellation
from heidelneural.model.backends import Run
from heidelneural.model.cleaning import Ints
from heidelneural.model.decoding import best_runs, softmax
from heidelneural.model.narrow.layout import BEGIN, INSIDE, OUTSIDE, TAGS
from heidelneural.model.narrow.vectors import WordVectors
from heidelneural.model.narrow.words import DIGITS, PARAGRAPH, Words
from heidelneural.model.weights import Floats

_POSSIBLE = 0.02
# A small block stays in the cache, but new words cost less when many come at once.
_BLOCK, _WORDS_AT_ONCE = 768, 8192

Marks = NDArray[np.bool_]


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
        self.languages = np.repeat([*languages, 0], [*sizes, 1])
        self.texts = np.repeat(np.arange(len(texts) + 1), [*sizes, 1])

    def near(self, marked: Marks, reach: int) -> Marks:
        """Mark the tokens within reach of a marked one in the same text."""
        places, edges = np.flatnonzero(marked), np.append(self.edges, len(marked))
        starts = np.maximum(places - reach, edges[self.texts[places]])
        ends = np.minimum(places + reach + 1, edges[self.texts[places] + 1])
        opened, closed = (np.bincount(its, minlength=len(marked) + 1) for its in (starts, ends))
        covered: Marks = np.cumsum(opened - closed)[:-1] > 0
        return covered


@dataclass(frozen=True)
class Reading:
    """Each token's chances of the tags, and its tense score. Those near spans keep states.

    `rows` tells each token's row of `states`. The last row is zeros, for tokens that were not read.
    """

    chances: Floats
    tenses: Floats
    states: Floats
    rows: Ints


class Reader:
    """Reads only around digits, and around the words that open the gate."""

    def __init__(self, extract: Run, vectors: WordVectors, config: Mapping[str, Any]) -> None:
        self._extract, self._vectors, self._config = extract, vectors, config
        self._margin = max(config["context"])
        self._seen = sum(config["dilations"]) + self._margin
        self.block = _BLOCK

    def read(self, row: Row, focus: Marks, searched: Marks) -> Reading:
        """Read all that the `focus` tokens see, and where the `searched` ones may be timexes."""
        size, gate = len(row.keys), self._config["gate"]
        scores = np.empty((size, 2), np.float32)
        for start in range(0, size, _WORDS_AT_ONCE):
            cancellation.check()
            part = slice(start, start + _WORDS_AT_ONCE)
            scores[part] = self._vectors.scores(row.keys[part], row.languages[part])
        opening = (scores[:, 0] > gate["least"]) | (row.arrays["forms"] >= DIGITS)
        chosen = row.near(opening & searched, gate["reach"]) | row.near(focus, self._seen)
        chosen[-1] = True
        return self._read_at(row, np.flatnonzero(chosen), focus, scores[:, 1])

    def _read_at(self, row: Row, places: Ints, focus: Marks, tenses: Floats) -> Reading:
        """Read in blocks. They overlap by all that a token sees, so their edges change nothing."""
        chances = np.tile(np.eye(len(TAGS), dtype=np.float32)[OUTSIDE], (len(row.keys), 1))
        rows, states, used = np.full(len(row.keys), -1), [], 0
        for start in range(0, len(places), self.block):
            cancellation.check()
            first = max(0, start - self._seen)
            part = places[first : start + self.block + self._seen]
            inputs = {name: array[part] for name, array in row.arrays.items()}
            # Each unbroken stretch is a text of its own.
            inputs["texts"] = row.texts[part] + part - np.arange(len(part))
            keys = [*map(row.keys.__getitem__, part.tolist())]
            inputs["vectors"] = self._vectors(keys, row.languages[part])
            encoded, scores = self._extract(inputs)
            shares = softmax(scores)
            wanted = focus[part] | (shares[:, OUTSIDE] < 1 - _POSSIBLE)
            near = np.convolve(wanted, np.ones(2 * self._margin + 1))[self._margin :] > 0
            core = slice(start - first, min(len(part), start - first + self.block))
            chances[part[core]] = shares[core]
            kept = np.flatnonzero(near[core])
            rows[part[core][kept]] = used + np.arange(len(kept))
            states.append(encoded[core][kept])
            used += len(kept)
        return Reading(chances, tenses, np.concatenate([*states, np.zeros_like(encoded[:1])]), rows)


def find_spans(row: Row, chances: Floats, threshold: float) -> list[tuple[int, int, float]]:
    """Give each span's tokens, and its chance of being a timex. None crosses a blank line.

    The threshold decides on whole spans, so that it cuts no doubtful word off a sure one.
    """
    possible = np.flatnonzero(chances[:-1, OUTSIDE] < 1 - _POSSIBLE)
    shares = chances[possible]
    inside = (1 - shares[:, OUTSIDE]).tolist()
    opening = (np.diff(possible, prepend=-2) > 1) | (row.arrays["gaps"][possible] == PARAGRAPH)
    shares[opening, BEGIN] += shares[opening, INSIDE]
    # A threshold below a half asks for more spans than are likely.
    shares[:, OUTSIDE] *= min(1, threshold / (1 - threshold))
    scores, tokens = np.log(np.maximum(shares, 1e-9)).tolist(), possible.tolist()
    starts = np.flatnonzero(opening).tolist()
    return [
        (tokens[low + first], tokens[low + last - 1] + 1, chance)
        for low, high in zip(starts, [*starts[1:], len(tokens)], strict=False)
        for first, last in best_runs(scores[low:high])
        if (chance := max(inside[low + first : low + last])) > threshold
    ]
