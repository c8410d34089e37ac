"""Describe a word by its subwords' frozen vectors, and by the learned codes of its features."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain
from typing import NamedTuple, Self
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from heidelneural.model.cleaning import Ints
from heidelneural.model.narrow.lookup import look_up
from heidelneural.model.narrow.subwords import Subwords
from heidelneural.model.narrow.words import is_ideograph
from heidelneural.model.weights import Floats

# The encoder's table has one more special token before the subwords than their own model.
_TABLE_OFFSET = 1
_ACCENTS = re.compile("[\u0300-\u036f\u0591-\u05c7\u064b-\u0655]")
STEMS, NO_STEM = 8, -1
_NO_STEMS = [NO_STEM] * STEMS


@dataclass(frozen=True)
class Bags:
    """Lists of numbers, laid end to end. List n is `items[edges[n] : edges[n + 1]]`."""

    items: Ints
    edges: Ints

    @classmethod
    def of(cls, lists: Sequence[Sequence[int]]) -> Self:
        edges = np.cumsum([0, *map(len, lists)])
        return cls(np.fromiter(chain.from_iterable(lists), np.int64, edges[-1]), edges)

    @property
    def sizes(self) -> Ints:
        return np.diff(self.edges)

    def take(self, chosen: Ints) -> Self:
        starts, ends = self.edges[chosen], self.edges[chosen + 1]
        return type(self)(self.items[ranges(starts, ends)], np.append(0, np.cumsum(ends - starts)))

    def keep(self, kept: NDArray[np.bool_], items: Ints) -> Self:
        """Give the lists with other items, and only some of them."""
        return type(self)(items[kept], np.append(0, np.cumsum(kept))[self.edges])

    def sums(self, rows: Floats) -> Floats:
        """Add up each list's rows, of which there is one for each item."""
        sizes = self.sizes
        order = np.argsort(-sizes)
        starts, sums = self.edges[order], np.zeros((len(sizes), rows.shape[1]), np.float32)
        for place, count in enumerate((len(sizes) - np.bincount(sizes).cumsum()).tolist()):
            sums[:count] += rows[starts[:count] + place]
        return sums[np.argsort(order)]


def ranges(starts: Ints, ends: Ints) -> Ints:
    """Lay the numbers of several ranges end to end."""
    sizes = ends - starts
    found: Ints = np.repeat(ends - np.cumsum(sizes), sizes) + np.arange(sizes.sum())
    return found


class Description(NamedTuple):
    """Each word's rows in the frozen table, the hashes of its features, and those of its stems."""

    pieces: Bags
    features: Bags
    stems: Ints


def describe(keys: Sequence[str], subwords: Subwords) -> Description:
    """The features are the word, its subwords, and its beginnings and endings without accents.

    So an inflected form shares most with those that training saw. The stems are some of them: the
    word, its beginnings and its longest endings.
    """
    single = [name for key in keys if is_ideograph(key) for name in (key[0], key)]
    whole_ids = dict(zip(single, subwords.ids(single), strict=True)) if single else {}
    # A name has fewer subwords with its capital.
    spellings = (its for key in keys if key not in whole_ids for its in (key, key.title()))
    cut = iter(subwords.encode([*spellings]))
    pieces, features, stems = [], [], []
    for key in keys:
        if key in whole_ids:
            hashes = [crc32(key[0].encode()), crc32(f"{key}+".encode())]
            own = [n for n in map(whole_ids.get, dict.fromkeys((key[0], key))) if n]
            stems.append(hashes[::-1] + _NO_STEMS[2:])
        else:
            bare = key if key.isascii() else _ACCENTS.sub("", unicodedata.normalize("NFD", key))
            whole = [crc32(key.encode()), crc32(f"{bare}=".encode())] if key else []
            starts = [crc32(f"{bare[:n]}-".encode()) for n in range(3, min(len(bare) + 1, 8))]
            ends = [crc32(f"-{bare[-n:]}".encode()) for n in range(2, min(len(bare) + 1, 6))]
            hashes, own = whole + starts + ends, min(next(cut), next(cut), key=len)
            stems.append((whole[1:] + starts + _NO_STEMS)[:6] + (ends[2:] + _NO_STEMS)[:2])
        pieces.append([number + _TABLE_OFFSET for number in own])
        features.append(hashes + [-number for number in own] if len(own) > 1 else hashes)
    return Description(
        Bags.of(pieces), Bags.of(features), np.array(stems, np.int64).reshape(-1, STEMS)
    )


def known_rows(features: Bags, known: Ints) -> Bags:
    """Give the rows of the features that the sorted hashes `known` have."""
    rows, found = look_up(known, features.items)
    return features.keep(found, rows)
