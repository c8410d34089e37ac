"""Normalize a document that has several languages, or in which only some timexes are marked."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby, pairwise

from heidelneural import cir
from heidelneural.document import Document, Timex
from heidelneural.stages import Normalizer, Spans, given_spans


@dataclass(frozen=True)
class Piecewise:
    """The second step. The model reads each language apart, and marked spans beside its finds."""

    normalizer: Normalizer

    def normalize(self, documents: Sequence[Document], spans: Sequence[Spans]) -> list[list[Timex]]:
        found = self._by_language(documents, spans)
        partly = [n for n, each in enumerate(documents) if each.partly_marked and each.timexes]
        if not partly:
            return found
        marked = [replace(documents[number], partly_marked=False) for number in partly]
        given = self._by_language(marked, [*map(given_spans, marked)])
        for number, its in zip(partly, given, strict=True):
            found[number] = _merged(documents[number], its, found[number])
        return found

    def _by_language(
        self, documents: Sequence[Document], spans: Sequence[Spans]
    ) -> list[list[Timex]]:
        pieces = [
            (number, *piece)
            for number, (document, its) in enumerate(zip(documents, spans, strict=True))
            for piece in _pieces(document, its)
        ]
        found = self.normalizer.normalize([p[2] for p in pieces], [p[3] for p in pieces])
        results: list[list[Timex]] = [[] for _ in documents]
        for (number, start, _, _), timexes in zip(pieces, found, strict=True):
            results[number] += _moved(timexes, start)
        return results


def _pieces(document: Document, spans: Spans) -> Iterator[tuple[int, Document, Spans]]:
    """Cut where the language changes. HeidelTime's rules, which need the tokens, take only one."""
    if document.tokens or not any(part.lang for part in document.parts):
        yield 0, document, spans
        return
    edges = sorted({0, *(at for part in document.parts for at in part[:2])})
    starts = [next(group) for _, group in groupby(edges, lambda at: document.at(at).lang)]
    places = [timex.start for timex in spans or ()]
    for start, end in pairwise([*starts, len(document.text) + 1]):
        its = (spans or [])[bisect_left(places, start) : bisect_left(places, end)]
        text = document.text[start : max([end, *(timex.end for timex in its)])]
        lang, domain, dct = document.at(start)
        its = _moved(its, -start)
        piece = Document(text, lang=lang, domain=domain, dct=dct, timexes=tuple(its))
        yield start, piece, None if spans is None else its


def _moved(timexes: list[Timex], by: int) -> list[Timex]:
    return [replace(t, start=t.start + by, end=t.end + by) for t in timexes] if by else timexes


def _merged(document: Document, marked: list[Timex], found: list[Timex]) -> list[Timex]:
    """A marked span wins over the finds that touch it, and the value that it has over the model's.

    One without a value gives way to several finds within it, such as the two ends of a range.
    """
    found = [timex for timex in found if timex.source is None]
    starts, taken, kept = [timex.start for timex in found], bytearray(len(document.text)), []
    for timex in marked:
        if timex.source is None:
            continue
        value = document.timexes[timex.source].value
        within = found[bisect_left(starts, timex.start) : bisect_left(starts, timex.end)]
        if value and (kind := cir.natural_type(value)):
            timex = replace(timex, type=kind, cir=value, confidence=None, mod=None, zone=None)
        elif not value and len(within) > 1 and within[-1].end <= timex.end:
            continue
        kept.append(timex)
        taken[timex.start : timex.end] = b"\1" * (timex.end - timex.start)
    kept += [timex for timex in found if 1 not in taken[timex.start : timex.end]]
    return sorted(kept, key=lambda timex: (timex.start, -timex.end))
