"""Choose the windows that the extractor reads, and turn its tags into spans."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from heidelneural.document import TIMEX_TYPES
from heidelneural.model.decoding import best_runs
from heidelneural.model.encoder.subwords import PARAGRAPH, Subwords
from heidelneural.model.weights import Floats

WIDTH = 48
_OVERLAP = 8
_TYPES = len(TIMEX_TYPES)
_IMPOSSIBLE = 0.01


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
    heads = chances[firsts, 1:] + 1e-9
    opens = heads[:, :_TYPES].sum(1) / heads.sum(1)
    opens[tokens.gaps[firsts] == PARAGRAPH] = 1
    outside = (1 - inside) * threshold / (1 - threshold)
    scores = np.log(np.stack([outside, inside * opens, inside * (1 - opens)], 1).clip(1e-9))
    possible = np.flatnonzero(inside > _IMPOSSIBLE)
    for words in np.split(possible, np.flatnonzero(np.diff(possible) > 1) + 1):
        for first, last in best_runs(scores[words].tolist()):
            start, end = int(edges[words[first]]), int(edges[words[last - 1] + 1])
            chance = float(inside[words[first:last]].max())
            yield Span(start, end, likely_type(chances[start:end]), chance)


def likely_type(chances: Floats) -> str:
    return TIMEX_TYPES[int(chances[:, 1:].reshape(-1, _TYPES).sum(0).argmax())]
