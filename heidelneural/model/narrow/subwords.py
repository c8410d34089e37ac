"""Cut words into the subwords of a SentencePiece unigram model.

SentencePiece takes over half a second and 60 MB to build its index of 250,000 subwords in each
process. This table of their hashes is mapped from its file.
"""

import unicodedata
from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path
from typing import Self

import numpy as np
from safetensors.numpy import save

from heidelneural.model.cleaning import Ints
from heidelneural.model.narrow.lookup import Directory
from heidelneural.model.weights import Arrays, map_file

_LENGTHS = np.arange(1, 17)
_BASE = 0x9E3779B97F4A7C15
_UNKNOWN_SCORE, _AT_ONCE = -40.0, 1000


class Subwords:
    """A subword has its model's number. That of an unknown character is 0."""

    def __init__(self, arrays: Arrays) -> None:
        self._arrays = arrays
        self._ids, self._scores = arrays["ids"], arrays["scores"]
        self._look_up = Directory(arrays["hashes"])

    @classmethod
    def from_sentencepiece(cls, path: Path) -> Self:
        from sentencepiece import SentencePieceProcessor

        model = SentencePieceProcessor(model_file=str(path))
        ids = [n for n in range(len(model)) if not (model.is_control(n) or model.is_unknown(n))]
        hashes = _whole_hashes([*map(model.id_to_piece, ids)])
        order, scores = np.argsort(hashes), np.array([*map(model.get_score, ids)], np.float32)
        return cls(
            {
                "hashes": hashes[order],
                "ids": np.array(ids, np.int32)[order],
                "scores": scores[order],
            }
        )

    @classmethod
    def load(cls, path: Path) -> Self:
        return cls(map_file(path))

    def save(self, path: Path) -> None:
        path.write_bytes(save(self._arrays))

    def ids(self, subwords: Sequence[str]) -> list[int]:
        rows, known = self._look_up(_whole_hashes(subwords))
        found: list[int] = (self._ids[rows] * known).tolist()
        return found

    def encode(self, words: Sequence[str]) -> list[list[int]]:
        texts = [f"▁{word}" if word.isascii() and word else _normalized(word) for word in words]
        encoded = []
        for start in range(0, len(texts), _AT_ONCE):
            ids, _, edges = self._cut(texts[start : start + _AT_ONCE])
            encoded += [ids[first:last] for first, last in pairwise(edges)]
        return encoded

    def ends(self, runs: Sequence[str]) -> list[list[int]]:
        """Tell where the subwords end in texts without spaces. None ends within a character."""
        found = []
        for start in range(0, len(runs), _AT_ONCE // 10):
            part = runs[start : start + _AT_ONCE // 10]
            plain = [["▁", *(unicodedata.normalize("NFKC", each) for each in run)] for run in part]
            _, ends, edges = self._cut([*map("".join, plain)])
            for characters, (first, last) in zip(plain, pairwise(edges), strict=True):
                places = np.cumsum([*map(len, characters)])
                found.append(np.maximum(places.searchsorted(ends[first:last], "right") - 1, 0))
        return [its.tolist() for its in found]

    def _cut(self, texts: Sequence[str]) -> tuple[list[int], list[int], list[int]]:
        """Give the likeliest subwords of all texts, where each ends, and each text's range of them.

        The texts are laid end to end, each after a blank, and one Viterbi search runs on all.
        """
        sizes = np.array([*map(len, texts)])
        blanks = np.cumsum(sizes + 1) - sizes - 1
        places = np.arange(blanks[-1] + sizes[-1] + 1) - np.repeat(blanks, sizes + 1)
        lasts, columns = np.nonzero(places[:, None] >= _LENGTHS)
        rows, known = self._look_up(_hashes(" " + " ".join(texts), lasts - columns, lasts + 1))
        cells, rows = (lasts[known], columns[known]), rows[known]
        scores = np.full((len(places), len(_LENGTHS)), -np.inf, np.float32)
        ids = np.zeros(scores.shape, np.int32)
        scores[:, 0] = _UNKNOWN_SCORE
        scores[cells], ids[cells] = self._scores[rows], self._ids[rows]
        best, taken = np.zeros(len(places), np.float32), np.zeros(len(places), np.int64)
        by_size = blanks[np.argsort(-sizes)]
        for place, count in enumerate((len(sizes) - np.bincount(sizes).cumsum())[:-1].tolist(), 1):
            at = by_size[:count] + place
            totals = best[at[:, None] - _LENGTHS[:place]] + scores[at, :place]
            best[at], taken[at] = totals.max(1), totals.argmax(1)
        chosen, at = np.zeros(len(places), bool), blanks + sizes
        while len(at := at[places[at] > 0]):
            chosen[at] = True
            at = at - taken[at] - 1
        at = np.flatnonzero(chosen)
        edges = [*at.searchsorted(blanks).tolist(), len(at)]
        return ids[at, taken[at]].tolist(), places[at].tolist(), edges


def _normalized(word: str) -> str:
    parts = unicodedata.normalize("NFKC", word).replace("\u200c", " ").replace("\u200d", " ")
    return "".join(f"▁{part}" for part in parts.split())


def _whole_hashes(texts: Sequence[str]) -> Ints:
    edges = np.cumsum([0, *map(len, texts)])
    return _hashes("".join(texts), edges[:-1], edges[1:])


def _hashes(text: str, starts: Ints, ends: Ints) -> Ints:
    """Give the polynomial hash, modulo 2 ** 64, of each of these stretches."""
    codes = np.frombuffer(f"\0{text}".encode("utf-32-le", "surrogatepass"), np.uint32)
    up, down = (np.full(len(codes), pow(_BASE, n, 1 << 64), np.uint64).cumprod() for n in (1, -1))
    sums = (up * codes).cumsum()
    hashes: Ints = ((sums[ends] - sums[starts]) * down[starts]).view(np.int64)
    return hashes
