"""Choose the windows that the extractor reads, and turn its tags into spans."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from heidelneural.document import TIMEX_TYPES
from heidelneural.model.subwords import PARAGRAPH, Subwords
from heidelneural.model.weights import Floats

WIDTH = 48
_OVERLAP = 8
_TYPES = len(TIMEX_TYPES)


@dataclass(frozen=True)
class Window:
    """A range of tokens to encode. It gives the states of its `core`; cores never overlap."""

    start: int
    end: int
    core: slice


@dataclass(frozen=True)
class Span:
    """A range of tokens with its type, and the chance that it is a timex."""

    start: int
    end: int
    type: str
    chance: float = 1.0


def windows(
    tokens: Subwords, focus: NDArray[np.bool_], margin: tuple[int, int]
) -> Iterator[Window]:
    """Cover the tokens in focus and a margin around them, without joining two paragraphs."""
    paragraphs = np.cumsum(tokens.gaps == PARAGRAPH)
    hits = np.flatnonzero(focus)
    starts = np.maximum(hits - margin[0], np.searchsorted(paragraphs, paragraphs[hits]))
    ends = np.minimum(hits + margin[1] + 1, np.searchsorted(paragraphs, paragraphs[hits], "right"))
    apart = np.flatnonzero(starts[1:] >= ends[:-1])
    for start, end in zip(
        [*starts[:1], *starts[apart + 1]], [*ends[apart], *ends[-1:]], strict=True
    ):
        count = max(1, -((2 * _OVERLAP + start - end) // (WIDTH - 2 * _OVERLAP)))
        inner = np.linspace(start + _OVERLAP, end - _OVERLAP, count + 1).astype(int)[1:-1].tolist()
        for low, high in zip([start, *inner], [*inner, end], strict=True):
            yield Window(max(start, low - _OVERLAP), min(end, high + _OVERLAP), slice(low, high))


def find_spans(tokens: Subwords, chances: Floats, threshold: float) -> Iterator[Span]:
    """Read spans from each token's chances of each tag. A word is in a span whole or not at all."""
    if not len(tokens):
        return
    firsts = np.union1d([0], np.flatnonzero(~tokens.joined))
    edges = np.append(firsts, len(tokens))
    inside = np.add.reduceat(1 - chances[:, 0], firsts) / np.diff(edges)
    begins = chances[firsts, 1 : 1 + _TYPES].sum(1) > chances[firsts, 1 + _TYPES :].sum(1)
    begins |= tokens.gaps[firsts] == PARAGRAPH
    runs: list[list[int]] = []
    for word in np.flatnonzero(inside > threshold).tolist():
        if runs and runs[-1][1] == word and not begins[word]:
            runs[-1][1] += 1
        else:
            runs.append([word, word + 1])
    for first, last in runs:
        start, end = int(edges[first]), int(edges[last])
        yield Span(start, end, likely_type(chances[start:end]), float(inside[first:last].max()))


def likely_type(chances: Floats) -> str:
    return TIMEX_TYPES[int(chances[:, 1:].reshape(-1, _TYPES).sum(0).argmax())]
