"""Align the words of translated sentences, by embeddings, by eflomal or from a Pharaoh file."""

import re
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from heidelneural.errors import DocumentError, SetupError
from heidelneural.model.candidates import Model, Range
from heidelneural.model.decoding import softmax
from heidelneural.model.weights import Floats
from heidelneural.training.labels.parallel import filled_length, read_lines

_SHARPNESS, _LINK = 25.0, 0.01


@dataclass(frozen=True)
class Alignment:
    """The words of two sentences, and the pairs of them, by index, that translate each other.

    `proposals` are the spans that the model itself finds in the target, if it was asked.
    """

    source: Sequence[Range]
    target: Sequence[Range]
    links: frozenset[tuple[int, int]]
    proposals: Sequence[Range] = ()


@dataclass(frozen=True)
class _Encoded:
    words: list[Range]
    vectors: Floats
    spans: list[Range]


class EmbeddingAligner:
    """Links two words if each is among the other's nearest, in the extractor's states."""

    def __init__(self, model: Model) -> None:
        self._model = model
        self._sources: dict[str, _Encoded] = {}

    def align(self, pairs: Sequence[tuple[str, str]]) -> list[Alignment]:
        """Align pairs of a source and a target sentence. Sources are kept for the next language."""
        new = list(dict.fromkeys(source for source, _ in pairs if source not in self._sources))
        self._sources.update(zip(new, self._encode(new), strict=True))
        targets = self._encode([target for _, target in pairs])
        return [_link(self._sources[s], t) for (s, _), t in zip(pairs, targets, strict=True)]

    def _encode(self, texts: Sequence[str]) -> list[_Encoded]:
        # Training draws the states of all timexes together. The word table keeps them apart.
        return [
            _Encoded(words, _unit(np.hstack([_unit(states), _unit(alone)])), spans)
            for words, states, alone, spans in self._model.encode(texts)
        ]


def _unit(vectors: Floats) -> Floats:
    scaled: Floats = vectors / (np.linalg.norm(vectors, axis=1, keepdims=True) + 1e-9)
    return scaled


def _link(source: _Encoded, target: _Encoded) -> Alignment:
    links: frozenset[tuple[int, int]] = frozenset()
    if source.words and target.words:
        likeness = _SHARPNESS * source.vectors @ target.vectors.T
        mutual = softmax(likeness) * softmax(likeness.T).T
        best = mutual == mutual.max(0)
        links = frozenset((i, j) for i, j in np.argwhere(best & (mutual > _LINK)).tolist())
    return Alignment(source.words, target.words, links, target.spans)


def align_by_statistics(pairs: Sequence[tuple[str, str]], model: Model) -> list[Alignment]:
    """Align with eflomal, which learns from these pairs alone, and join both its directions."""
    try:
        import eflomal
    except ImportError:
        raise SetupError(
            "eflomal is missing. Install heidelneural[align], or give --aligner embeddings."
        ) from None
    words = [[model.words(text) for text in side] for side in zip(*pairs, strict=True)]
    sides = [
        [
            " ".join("".join(text[a:b].split()) or "_" for a, b in its)
            for text, its in zip(side, found, strict=True)
        ]
        for side, found in zip(zip(*pairs, strict=True), words, strict=True)
    ]
    with tempfile.TemporaryDirectory() as folder:
        paths = [Path(folder, name) for name in ("forward", "backward")]
        aligner = eflomal.Aligner(n_samplers=1, source_prefix_len=5, target_prefix_len=5)
        aligner.align(*sides, *map(str, paths))
        lines = [" ".join(both) for both in zip(*map(read_lines, paths), strict=True)]
    links = [
        frozenset((int(i), int(j)) for i, j in re.findall(r"(\d+)-(\d+)", line)) for line in lines
    ]
    return [Alignment(*parts) for parts in zip(words[0], words[1], links, strict=True)]


def read_pharaoh(path: Path, pairs: Sequence[tuple[str, str]]) -> list[Alignment]:
    """Read a line of `0-0 1-2` for each pair. The numbers count words between spaces, from 0."""
    lines = read_lines(path)
    if not filled_length(lines) <= len(pairs) <= len(lines):
        raise DocumentError(
            f"{path}:{min(len(lines), len(pairs)) + 1}: there are {len(lines)} lines of links for "
            f"{len(pairs)} sentence pairs. Give one line for each pair."
        )
    alignments = []
    for number, (line, pair) in enumerate(zip(lines, pairs, strict=False), 1):
        source, target = ([word.span() for word in re.finditer(r"\S+", text)] for text in pair)
        links = set()
        for entry in line.split():
            link = re.fullmatch(r"([0-9]{1,9})[-?p]([0-9]{1,9})", entry)
            if not link or int(link[1]) >= len(source) or int(link[2]) >= len(target):
                raise DocumentError(
                    f"{path}:{number}: {entry!r} is no link between sentences of {len(source)} and "
                    f"{len(target)} words. Write source-target, counting from 0."
                )
            links.add((int(link[1]), int(link[2])))
        alignments.append(Alignment(source, target, frozenset(links)))
    return alignments
