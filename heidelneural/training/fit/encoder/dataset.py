"""Labelled documents as one long row of tokens with BIO tags."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, fields, replace

import numpy as np
from numpy.typing import NDArray

from heidelneural import cir
from heidelneural.cir.format1.slots import is_valid, split
from heidelneural.cir.names import MONTHS, WEEKDAYS
from heidelneural.cir.types import DEICTIC
from heidelneural.document import TIMEX_TYPES, Document, Timex
from heidelneural.model.cleaning import Ints
from heidelneural.model.encoder.subwords import Splitter, Subwords
from heidelneural.training import corpus

IGNORED = -100
SHARES = {"synthetic": 0.46, "weak": 0.18, "projected": 0.26, "gold": 0.10}
"""How often each kind of labels is drawn. A document's `labels` key names it, if not gold."""

_NAMES = re.compile("|".join((r"\d+", *WEEKDAYS, *MONTHS)))
# Most rule sets take a person's age for a duration.
_AGE = re.compile(r"P(1[3-9]|[2-9]\d)Y")
# A token that mostly stands in timexes, and that rules or an alignment left out, may be their miss.
_DOUBTFUL = 0.55
_QUORUM = 5


@dataclass(frozen=True)
class Example:
    """A timex, its tokens, and the tokens of its document."""

    timex: Timex
    start: int
    end: int
    first: int
    last: int
    kind: str
    language: str | None


class Dataset:
    """`weights` say how often to draw each example, and `negatives` each token outside timexes."""

    def __init__(
        self, documents: Sequence[Document], splitter: Splitter, own_weight: float = 1.0
    ) -> None:
        self._shares = {
            kind: share * (1 if kind == "synthetic" else own_weight)
            for kind, share in SHARES.items()
        }
        self.examples: list[Example] = []
        parts, tags, edges, size = [], [], [], 0
        # The tokenizer is quicker on many short documents at once.
        for start in range(0, len(documents), 500):
            group = documents[start : start + 500]
            parts.append(splitter.split("\n\n".join(document.text for document in group)))
            tags.append(np.zeros(len(parts[-1]), np.int64))
            offset = 0
            for document in group:
                edges.append(size + parts[-1].covering(offset, offset)[0])
                self._add(document, offset, parts[-1], tags[-1], size)
                offset += len(document.text) + 2
            size += len(parts[-1])
        self.tokens = Subwords(
            *(np.concatenate([getattr(p, f.name) for p in parts]) for f in fields(Subwords))
        )
        self.tags: Ints = np.concatenate(tags)
        self.edges = np.array([*edges, size])
        kinds = np.repeat([[*SHARES].index(kind_of(d)) for d in documents], np.diff(self.edges))
        cues = self._share_in_timexes()
        self._ignore_doubtful(cues, kinds)
        self._outvote_slips()
        self.weights = self._balance()
        self.negatives = self._hard_negatives(cues, kinds)

    def _add(
        self, document: Document, offset: int, tokens: Subwords, tags: Ints, base: int
    ) -> None:
        first, last = tokens.covering(offset, offset + len(document.text))
        for start, end in document.extra.get("doubtful", ()):
            tags[slice(*tokens.covering(offset + start, offset + end))] = IGNORED
        done = first
        for timex in sorted(document.timexes, key=lambda timex: (timex.start, -timex.end)):
            start, end = tokens.covering(offset + timex.start, offset + timex.end)
            while start > first and start < end and tokens.joined[start]:
                start -= 1
            while start < end < last and tokens.joined[end]:
                end += 1
            may_be_age = kind_of(document) == "weak" and _AGE.fullmatch(timex.cir or "")
            if done <= start < end and timex.type in TIMEX_TYPES and not may_be_age:
                number = TIMEX_TYPES.index(timex.type)
                tags[start], tags[start + 1 : end] = 1 + number, 1 + len(TIMEX_TYPES) + number
                places = (base + place for place in (start, end, first, last))
                self.examples.append(Example(timex, *places, kind_of(document), document.lang))  # type: ignore[call-arg, arg-type]
                done = end
            else:
                tags[max(start, done) : end] = IGNORED

    def _share_in_timexes(self) -> NDArray[np.float64]:
        """Give, for each token, how often its id stands inside a timex."""
        ids = self.tokens.ids - self.tokens.ids.min(initial=0)
        shares: NDArray[np.float64] = (np.bincount(ids, self.tags > 0) / (np.bincount(ids) + 1))[
            ids
        ]
        return shares

    def _ignore_doubtful(self, cues: NDArray[np.float64], kinds: Ints) -> None:
        """Ignore the words that rules may have missed, and the numbers beside them."""
        words = np.cumsum(~self.tokens.joined)
        mean = (np.bincount(words, cues) / np.maximum(np.bincount(words), 1))[words]
        number, open_ = self.tokens.ids < 0, (self.tags == 0) & (kinds == [*SHARES].index("weak"))
        doubtful = open_ & ~number & (mean > _DOUBTFUL)
        near = np.convolve(doubtful, np.ones(5))[2:-2] > 0
        self.tags[doubtful | (open_ & number & near)] = IGNORED
        # A span that such a word touches was probably cut short, and then its CIR is wrong too.
        edged = np.append(doubtful, False)
        whole = []
        for example in self.examples:
            if edged[example.start - 1] or edged[example.end]:
                self.tags[example.start : example.end] = IGNORED
            else:
                whole.append(example)
        self.examples = whole

    def _outvote_slips(self) -> None:
        """Mend a lone gold CIR that all other labels of the same words contradict.

        A corpus that miscounts a week would teach that "this week" is the next one.
        """
        votes = defaultdict[object, Counter[str]](Counter)
        deictic = [
            (n, e)
            for n, e in enumerate(self.examples)
            if (cir.point(e.timex.cir) or cir.Point()).origin in DEICTIC
        ]
        words = {n: (e.language, self.tokens.ids[e.start : e.end].tobytes()) for n, e in deictic}
        for number, example in deictic:
            votes[words[number]][example.timex.cir or ""] += 1
        for number, example in deictic:
            (usual, count), *_ = (tally := votes[words[number]]).most_common(1)
            if example.kind == "gold" and _QUORUM <= count == tally.total() - 1:
                self.examples[number] = replace(example, timex=replace(example.timex, cir=usual))

    def _balance(self) -> NDArray[np.float64]:
        """Give each kind its share, and keep years from swamping the rare shapes of real text."""
        keys = [(e.kind, e.language, _NAMES.sub("n", e.timex.cir or "")) for e in self.examples]
        counts = Counter(keys)
        power = {"synthetic": 0.0, "gold": -0.25}
        weights = np.array([counts[key] ** power.get(key[0], -0.4) for key in keys])
        kinds = np.array([example.kind for example in self.examples])
        for kind in set(kinds.tolist()):
            weights[kinds == kind] *= self._shares[kind] / weights[kinds == kind].sum()
        return weights

    def _hard_negatives(self, cues: NDArray[np.float64], kinds: Ints) -> NDArray[np.float64]:
        """Prefer tokens that often stand in timexes, and here stand far from any."""
        far = np.convolve(self.tags != 0, np.ones(7))[3:-3] == 0
        weights: NDArray[np.float64] = far * (0.01 + cues**2)
        for number, share in enumerate(self._shares.values()):
            if total := weights[kinds == number].sum():
                weights[kinds == number] *= share / total
        return weights

    def own_ids(self) -> Ints:
        """List the subwords of the timexes that are not synthetic."""
        spans = [self.tokens.ids[e.start : e.end] for e in self.examples if e.kind != "synthetic"]
        return np.unique(np.concatenate([np.zeros(0, np.int64), *spans]))

    def ids_in_timexes(self) -> Ints:
        """List the subwords that stand in timexes more than once."""
        ids, counts = np.unique(self.tokens.ids[self.tags > 0], return_counts=True)
        often: Ints = ids[(counts > 1) & (ids >= 0)]
        return often


def kind_of(document: Document) -> str:
    """Sort the kinds of labels that came after format 1 among those that it knows."""
    kind = corpus.kind_of(document)
    return kind if kind in SHARES else "gold" if kind == "reviewed" else "weak"


def slot_tokens(timex: Timex) -> tuple[str, ...] | None:
    """Give the slots to teach, if the timex has a CIR that the model may predict for its type."""
    known = timex.cir and timex.type in TIMEX_TYPES
    return split(timex.cir or "") if known and is_valid(timex.cir or "", timex.type) else None
