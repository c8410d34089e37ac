"""What the training text says of a word in one language: how often it stood in a timex.

All languages share the codes, which make "Jana" look like Swahili's "yesterday". The cues tell
that no Polish timex had that word, nor one that begins or ends like it.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import pairwise
from typing import Self

import numpy as np
from numpy.typing import NDArray

from heidelneural.model.cleaning import Ints
from heidelneural.model.narrow.lexicon import NO_STEM, STEMS
from heidelneural.model.narrow.lookup import look_up
from heidelneural.model.weights import Arrays, Floats

SILENT, ABSENT = 0, 1
SHARES = (0.03, 0.2, 0.55, 0.85)
"""From each of these shares in timexes on, a stem has the next level above `ABSENT`."""
_LEVELS = np.arange(ABSENT, ABSENT + 1 + len(SHARES))
WIDTH = STEMS * len(_LEVELS)
_NAMES = ("cues.edges", "cues.hashes", "cues.shares")

Levels = NDArray[np.uint8]
Table = tuple[NDArray[np.uint32], Levels]


@dataclass(frozen=True)
class Cues:
    """For each language, the sorted hashes of stems and their levels.

    The first table is of all languages together. It stands in for those that have none.
    """

    tables: Mapping[int, Table]

    @classmethod
    def load(cls, stored: Arrays) -> Self:
        edges, hashes, levels = (stored[name] for name in _NAMES)
        ranges = enumerate(pairwise(edges.tolist()))
        return cls({n: (hashes[a:b].view(np.uint32), levels[a:b]) for n, (a, b) in ranges if a < b})

    def arrays(self) -> Arrays:
        nothing: Table = np.zeros(0, np.uint32), np.zeros(0, np.uint8)
        tables = [self.tables.get(n, nothing) for n in range(max(self.tables, default=0) + 1)]
        hashes, levels = (np.concatenate(its) for its in zip(*tables, strict=True))
        edges = np.cumsum([0, *(len(table[0]) for table in tables)])
        return dict(zip(_NAMES, (edges, hashes.view(np.int32), levels), strict=True))

    def levels(self, stems: Ints, language: int) -> Levels:
        """Give the level of each stem of each word."""
        present = stems != NO_STEM
        found = np.where(present, ABSENT, SILENT).astype(np.uint8)
        if table := self.tables.get(language) or self.tables.get(0):
            rows, known = look_up(table[0], stems[present].astype(np.uint32))
            found[present] = np.where(known, table[1][rows], ABSENT)
        return found


def one_hot(levels: Levels) -> Floats:
    """Give the word coder's input. A silent stem adds nothing."""
    marks: Floats = (levels[..., None] == _LEVELS).reshape(-1, WIDTH).astype(np.float32)
    return marks
