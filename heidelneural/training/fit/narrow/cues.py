"""Count the cues in a dataset.

A real word would give its own label away, so its levels leave out a fifth of the documents, its own
among them. Then a rare time word is as new in training as it will be in use.
"""

import numpy as np

from heidelneural.model.cleaning import Ints
from heidelneural.model.narrow.cues import ABSENT, SHARES, SILENT, Cues, Levels, Table
from heidelneural.model.narrow.layout import BEGIN, INSIDE, OUTSIDE
from heidelneural.model.narrow.lexicon import NO_STEM, STEMS
from heidelneural.training.fit.narrow.dataset import Chances, Dataset

_FOLDS = 5
# A language with fewer stems than this has only CLDR's words, and takes the table of all.
_FEWEST = 1200
# Now and then a word is shown as a form that no timex had, or with no cues at all.
_NEW_FORM, _WITHOUT = 0.04, 0.01


class Counted:
    """The levels of each token, and in `cues` those of the finished model.

    Where the `old` model knows more stems of a language than the data has, it keeps them, and gains
    those of the real text.
    """

    def __init__(self, data: Dataset, stems: Ints, old: Cues) -> None:
        self._stems, self._words = stems, data.tokens["words"]
        tags, numbers = data.tokens["tags"], np.arange(len(data.documents))
        self._folds = np.where(data.of_kind("synthetic"), _FOLDS, numbers // 8 % _FOLDS)
        self._folds = self._folds.astype(np.int8)[data.owners]
        # A model's own finds would vouch for its false ones.
        own_finds = data.of_kind("confirmed")[data.owners]
        self._inside = ((tags == BEGIN) | (tags == INSIDE)) & ~own_finds
        self._outside = tags == OUTSIDE
        languages = np.abs(data.documents[:, 3]).astype(np.int16)[data.owners]
        tables = dict(old.tables)
        # Each token has a row for when its language is unknown, and one for when it is known.
        self._rows = np.zeros((2, len(tags)), np.int32)
        parts: list[Levels] = []
        for language in np.union1d(languages, 0).tolist():
            tokens = np.flatnonzero(languages == language) if language else np.arange(len(tags))
            words, where = np.unique(self._words[tokens], return_inverse=True)
            levels, table = self._count(tokens, words, where)
            before = old.tables.get(language)
            if before and len(before[0]) > len(table[0]):
                # Without the old text, rehearsed phrases would make time words of "the" and "of".
                real = self._folds[tokens] < _FOLDS
                levels, table = self._count(tokens[real], words, where[real])
                levels = np.maximum(levels, old.levels(stems[words], language)[:, None])
                table = _merged(before, table)
            if len(table[0]) >= (_FEWEST if language else 1):
                tables[language] = table
            elif language:
                continue
            self._rows[int(language > 0) :, tokens] = where + sum(map(len, parts))
            parts.append(levels)
        self._levels, self.cues = np.concatenate(parts), Cues(tables)

    def _count(self, tokens: Ints, words: Ints, where: Ints) -> tuple[Levels, Table]:
        """Give each word's levels without each fold, and the table from all folds."""
        stems, cells = self._stems[words], where * (_FOLDS + 1) + self._folds[tokens]
        hashes, rows = np.unique(stems, return_inverse=True)
        counts = []
        for marked in (self._inside, self._outside):
            own = np.bincount(cells[marked[tokens]], minlength=len(words) * (_FOLDS + 1))
            folds = own.reshape(len(words), -1).T
            sums = np.stack([np.bincount(rows.ravel(), its.repeat(STEMS)) for its in folds], 1)
            counts.append(sums.sum(1, keepdims=True) - sums * (np.arange(_FOLDS + 1) < _FOLDS))
        levels = _level(*counts)
        levels[hashes == NO_STEM] = SILENT
        kept = levels[:, _FOLDS] > ABSENT
        table = hashes[kept].astype(np.uint32), levels[kept, _FOLDS]
        return levels[rows.reshape(stems.shape)].transpose(0, 2, 1), table

    def of(self, tokens: Ints, languages: Ints, rng: np.random.Generator) -> Levels:
        """Give the levels of tokens that are read in these languages, or in none."""
        rows = self._rows[np.minimum(languages, 1), tokens]
        levels: Levels = self._levels[rows, self._folds[tokens]]
        throws = rng.random(len(tokens))
        new = (throws < _NEW_FORM) & (levels[:, 3] > SILENT)
        levels[new, 0] = ABSENT
        levels[throws > 1 - _WITHOUT] = SILENT
        return levels


def _level(inside: Chances, outside: Chances) -> Levels:
    return (ABSENT + np.digitize(inside / (inside + outside + 0.5), SHARES)).astype(np.uint8)


def _merged(*tables: Table) -> Table:
    """Give each stem its highest level."""
    hashes, levels = (np.concatenate(its) for its in zip(*tables, strict=True))
    order = np.argsort(levels, kind="stable")[::-1]
    distinct, first = np.unique(hashes[order], return_index=True)
    return distinct, levels[order][first]
