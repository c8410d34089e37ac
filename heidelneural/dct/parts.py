"""Anchor the parts of a document that have a creation time of their own, such as quoted mail."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from heidelneural.dct.counting import Counter
from heidelneural.document import Document, Timex
from heidelneural.heideltime.gateway import Gateway


@dataclass(frozen=True)
class ByPart:
    """The third step. No date counts from an earlier one that has another creation time."""

    counter: Counter

    def anchor(
        self, gateway: Gateway, documents: Sequence[Document], found: Sequence[Sequence[Timex]]
    ) -> list[list[Timex]]:
        runs = [
            (number, *run)
            for number, (document, timexes) in enumerate(zip(documents, found, strict=True))
            for run in _runs(document, timexes)
        ]
        anchored = self.counter.anchor(gateway, [run[1] for run in runs], [run[2] for run in runs])
        results: list[list[Timex]] = [[] for _ in documents]
        for (number, _, _), timexes in zip(runs, anchored, strict=True):
            results[number] += timexes
        return results

    def calibrate(self, document: Document, timexes: list[Timex], *, given: bool) -> list[Timex]:
        runs = _runs(document, timexes)
        return [timex for run in runs for timex in self.counter.calibrate(*run, given=given)]


def _runs(document: Document, timexes: Sequence[Timex]) -> Iterator[tuple[Document, list[Timex]]]:
    if not document.parts:
        yield document, list(timexes)
        return
    # Even stock HeidelTime's values are anchored anew in a segment.
    segments = document.segments or ((0, len(document.text) + 1),)
    for dct, its in groupby(timexes, lambda timex: document.at(timex.start).dct):
        yield replace(document, dct=dct, parts=(), segments=segments), list(its)
