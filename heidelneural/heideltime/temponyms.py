"""Merge temponyms, the names of dated events, into a document's timexes."""

from bisect import bisect_right
from dataclasses import replace
from itertools import accumulate

from heidelneural.cir.values import repair
from heidelneural.document import Bounds, Document, Timex

TEMPONYM = "TEMPONYM"


def repair_temponym(timex: Timex) -> Timex:
    """HeidelTime's tables write early years as 476-09-04 and -44-03-15."""
    bounds = timex.bounds and Bounds(*(repair(bound, "DATE") for bound in timex.bounds))
    return replace(timex, value=repair(timex.value, "DATE"), bounds=bounds)


def add_temponyms(document: Document, timexes: list[Timex], found: list[Timex]) -> list[Timex]:
    """Keep the document's own temponyms as they are, and add the found ones where there is room.

    As in HeidelTime, "the 1929 Hebron massacre" replaces the year found inside it. It never
    replaces a span that the document came with.
    """
    own = [replace(t, source=i) for i, t in enumerate(document.timexes) if t.type == TEMPONYM]
    if not own and not found:
        return timexes
    temponyms = own + _clear_of(found, own + [t for t in timexes if t.source is not None])
    merged = [timex for timex in timexes if timex.source is not None]
    merged += _clear_of([timex for timex in timexes if timex.source is None], temponyms)
    return sorted(merged + temponyms, key=lambda timex: (timex.start, -timex.end))


def _clear_of(timexes: list[Timex], others: list[Timex]) -> list[Timex]:
    """Give the timexes that overlap none of the others."""
    spans = sorted((other.start, other.end) for other in others)
    reach = [0, *accumulate((end for _, end in spans), max)]
    return [t for t in timexes if reach[bisect_right(spans, (t.end, -1))] <= t.start]
