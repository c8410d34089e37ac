"""Labelled documents as one long row of tokens, with their tags and what each timex teaches."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby, islice
from typing import Any
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from heidelneural import cir
from heidelneural.cir.grammar import SLOTS
from heidelneural.document import TIMEX_TYPES, Document, Timex
from heidelneural.model.cleaning import Ints
from heidelneural.model.narrow.layout import BEGIN, INSIDE, OUTSIDE
from heidelneural.model.narrow.predictor import language_of
from heidelneural.model.narrow.words import DIGITS, NO_NUMBER, Splitter, Words
from heidelneural.training.corpus import KINDS, kind_of
from heidelneural.training.fit.narrow.targets import (
    IGNORED,
    attribute_labels,
    slot_tokens,
    within_sight,
)

SOMEWHERE = 3
"""The tag of a token that is in a timex whose edges are not known."""
_ARRAYS = ("gaps", "forms", "high", "low")
_GROUP, _WITHOUT_LANGUAGE = 200, 6
# TIMEX2 corpora take the clause that hangs on a timex into its span.
_LONGEST_GOLD = 8
# A word that mostly stands in timexes, and that a careless source left out, may be its miss.
_DOUBTFUL = 0.4
_CAREFUL = ("synthetic", "reviewed", "gold")

Chances = NDArray[np.float64]


class Dataset:
    """`documents` has a row for each: start, end, kind, language and whether it is a bare phrase.

    `examples` has one for each timex: start, end, document, type, and the class of timexes that can
    take its place. `slots` and `attributes` have its labels.
    """

    def __init__(
        self, documents: Iterable[Document], splitter: Splitter, config: Mapping[str, Any]
    ) -> None:
        self._heads, self._index = (
            config["attributes"],
            {t: n for n, t in enumerate(config["vocabulary"])},
        )
        self._context = config["context"]
        self._languages = {code: n for n, code in enumerate(config["languages"], 1)}
        self._rows: dict[str, list[Any]] = {
            n: [] for n in ("documents", "examples", "slots", "heads")
        }
        ids: dict[str, int] = {}
        parts: dict[str, list[NDArray[Any]]] = {name: [] for name in ("words", "tags", *_ARRAYS)}
        size = 0
        for code, group in _groups(documents):
            words = splitter.split("\n\n".join(document.text for document in group), code)
            tags, offset = np.zeros(len(words), np.int8), 0
            for document in group:
                self._add(document, code, offset, words, tags, size)
                offset += len(document.text) + 2
            parts["words"].append(
                np.array([ids.setdefault(k, len(ids)) for k in words.keys], np.int32)
            )
            parts["tags"].append(tags)
            for name in _ARRAYS:
                parts[name].append(getattr(words, name).astype(np.int8))
            size += len(words)
        self.keys = list(ids)
        self.tokens = {name: np.concatenate(its) for name, its in parts.items()}
        widths = {"documents": 5, "examples": 5, "slots": len(SLOTS), "heads": len(self._heads)}
        self.documents, self.examples, self.slots, self.attributes = (
            np.array(self._rows.pop(name), np.int64).reshape(-1, width)
            for name, width in widths.items()
        )
        self.owners = np.repeat(
            np.arange(len(self.documents), dtype=np.int32),
            self.documents[:, 1] - self.documents[:, 0],
        )
        self.cues = self._share_in_timexes()
        self._mend_careless()

    def _add(
        self,
        document: Document,
        code: str | None,
        offset: int,
        words: Words,
        tags: NDArray[np.int8],
        base: int,
    ) -> None:
        first, last = words.covering(offset, offset + len(document.text))
        kind, number = kind_of(document), len(self._rows["documents"])
        language = self._languages.get(language_of(document.lang) or "", 0)
        # The sign tells whether its tokens were read with the language known.
        row = (base + first, base + last, KINDS.index(kind), language if code else -language)
        self._rows["documents"].append((*row, bool(document.extra.get("bare"))))
        for start, end in document.extra.get("doubtful", ()):
            tags[slice(*words.covering(offset + start, offset + end))] = IGNORED
        done = first
        for timex in sorted(document.timexes, key=lambda timex: (timex.start, -timex.end)):
            start, end = words.covering(offset + timex.start, offset + timex.end)
            if not done <= start < end or (
                kind == "gold" and end - start > _LONGEST_GOLD and timex.text.count(" ") > 6
            ):
                tags[max(start, done) : end] = IGNORED
                continue
            done = end
            if timex.type in TIMEX_TYPES:
                tags[start], tags[start + 1 : end] = BEGIN, INSIDE
            else:
                tags[start:end] = SOMEWHERE
            left, right = self._context
            sight = words.low[max(first, start - left) : min(last, end + right)].tolist()
            taught = within_sight(timex.cir, sight)
            self._teach(timex, taught, kind, words.high[start:end], words.low[start:end])
            typed = TIMEX_TYPES.index(timex.type) if timex.type in TIMEX_TYPES else -1
            self._rows["examples"].append((base + start, base + end, number, typed, _role(timex)))

    def _teach(self, timex: Timex, taught: str | None, kind: str, high: Ints, low: Ints) -> None:
        numbers = (frozenset(its.tolist()) - {NO_NUMBER} for its in (high, low))
        tokens = slot_tokens(taught, timex.type, *numbers) or ()
        known = [self._index[token] for token in tokens if token in self._index]
        self._rows["slots"].append(known if len(known) == len(SLOTS) else [IGNORED] * len(SLOTS))
        self._rows["heads"].append(attribute_labels(timex, kind, self._heads))

    def of_kind(self, *kinds: str) -> NDArray[np.bool_]:
        """Mark the documents of these kinds."""
        return np.isin(self.documents[:, 2], [KINDS.index(kind) for kind in kinds])

    def _share_in_timexes(self) -> Chances:
        """Give, for each word, how often it stands inside a timex."""
        words, tags = self.tokens["words"], self.tokens["tags"]
        inside = np.bincount(words, (tags == BEGIN) | (tags == INSIDE), len(self.keys))
        shares: Chances = inside / (
            np.bincount(words, tags == OUTSIDE, len(self.keys)) + inside + 1
        )
        return shares

    def _mend_careless(self) -> None:
        """Ignore what rules or markers may have missed, and the little words at their edges."""
        tags, cues = self.tokens["tags"], self.cues[self.tokens["words"]]
        number = self.tokens["forms"] >= DIGITS
        unmarked = (tags == OUTSIDE) & ~self.of_kind(*_CAREFUL, "confirmed")[self.owners]
        missed = unmarked & (cues > _DOUBTFUL) & ~number
        near = np.convolve(missed | (tags == SOMEWHERE), np.ones(3))[1:-1] > 0
        tags[unmarked & near] = IGNORED
        for start, end in self.examples[self.examples[:, 3] < 0, :2].tolist():
            core = cues[start:end] > _DOUBTFUL
            if core.any():
                tags[start:end][~core] = IGNORED


def _role(timex: Timex) -> int:
    """Number the classes of timexes that can stand in each other's place. 0 is none."""
    typed = cir.parse(timex.cir)
    if typed is None or timex.type not in TIMEX_TYPES or sum(map(str.isalpha, timex.text)) < 2:
        return int(timex.type == "DATE" and len(timex.text) > 3 and typed is not None)
    if isinstance(typed, cir.Point) and (typed.sign or typed.origin.isupper()):
        return 0 if typed.time else 5
    return 1 + TIMEX_TYPES.index(timex.type)


def _groups(documents: Iterable[Document]) -> Iterator[tuple[str | None, Sequence[Document]]]:
    """Group documents that are cut into words together. Some are read as of no known language."""
    for code, run in groupby(documents, lambda document: language_of(document.lang)):
        while group := list(islice(run, _GROUP)):
            hidden = [
                crc32(d.text[:99].encode(errors="replace")) % _WITHOUT_LANGUAGE == 0 for d in group
            ]
            for hide in set(hidden):
                yield (
                    None if hide else code,
                    [d for d, its in zip(group, hidden, strict=True) if its == hide],
                )
