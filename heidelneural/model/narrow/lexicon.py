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
from heidelneural.model.narrow.affixes import TOO_SHORT, hash_affixes
from heidelneural.model.narrow.lookup import look_up
from heidelneural.model.narrow.subwords import Subwords
from heidelneural.model.narrow.words import is_ideograph
from heidelneural.model.weights import Floats

# The encoder's table has one more special token before the subwords than their own model.
_TABLE_OFFSET = 1
_ACCENTS = re.compile("[\u0300-\u036f\u0591-\u05c7\u064b-\u0655]")
STEMS, NO_STEM = 8, TOO_SHORT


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

    def joined(self, other: Self) -> Self:
        """Give each list with the other's list of that number after it."""
        items = np.insert(self.items, np.repeat(self.edges[1:], other.sizes), other.items)
        return type(self)(items, self.edges + other.edges)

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
    single = np.array([not key.isascii() and is_ideograph(key) for key in keys], bool)
    kinds = [*zip(keys, single.tolist(), strict=True)]
    pieces = _pieces(kinds, subwords)
    bare = ["" if its else _without_accents(key) for key, its in kinds]
    whole = np.array([*map(_whole_hashes, kinds, bare)], np.int64).reshape(-1, 2)
    beginnings, endings = hash_affixes(bare)
    hashes = np.c_[whole, beginnings, endings]
    stems = np.c_[whole[:, 1], beginnings, endings[:, 2:]]
    stems[single, 1] = whole[single, 0]
    own = Bags(hashes[hashes != TOO_SHORT], np.append(0, (hashes != TOO_SHORT).sum(1).cumsum()))
    several = pieces.keep(np.repeat(pieces.sizes > 1, pieces.sizes), -pieces.items)
    return Description(Bags(pieces.items + _TABLE_OFFSET, pieces.edges), own.joined(several), stems)


def _pieces(kinds: Sequence[tuple[str, bool]], subwords: Subwords) -> Bags:
    """Give the subwords of words, and of CJK characters with their next."""
    names = [name for key, single in kinds if single for name in (key[0], key)]
    ids = dict(zip(names, subwords.ids(names), strict=True)) if names else {}
    # A name has fewer subwords with its capital.
    spellings = [its for key, single in kinds if not single for its in (key, key.title())]
    cut = iter(subwords.encode(spellings))
    return Bags.of(
        [
            [n for n in map(ids.get, dict.fromkeys((key[0], key))) if n]
            if single
            else min(next(cut), next(cut), key=len)
            for key, single in kinds
        ]
    )


def _without_accents(key: str) -> str:
    return key if key.isascii() else _ACCENTS.sub("", unicodedata.normalize("NFD", key))


def _whole_hashes(kind: tuple[str, bool], bare: str) -> tuple[int, int]:
    key, single = kind
    if single:
        return crc32(key[0].encode()), crc32(f"{key}+".encode())
    return (crc32(key.encode()), crc32(f"{bare}=".encode())) if key else (TOO_SHORT, TOO_SHORT)


def known_rows(features: Bags, known: Ints) -> Bags:
    """Give the rows of the features that the sorted hashes `known` have."""
    rows, found = look_up(known, features.items)
    return features.keep(found, rows)
