"""Keep the intervals that a file already has in step with the new values of their timexes."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from datetime import date, timedelta
from itertools import accumulate
from typing import NamedTuple, TypeAlias

from heidelneural.document import Bounds, Document, Interval, Timex
from heidelneural.values import moment

Span: TypeAlias = tuple[int, int]

# The days by which HeidelTime's seasons begin and end later than their months.
_SEASONS = {"SP": (20, 20), "SU": (20, 22), "FA": (22, 21), "WI": (21, 20)}


class Renewal(NamedTuple):
    """The intervals to write, and the spans of the old ones that they replace or that go."""

    intervals: tuple[Interval, ...]
    outdated: set[Span]


def renew(before: Sequence[Timex], result: Document, old: Iterable[Span]) -> Renewal:
    """The tagger's intervals replace all old ones. Without any, those whose dates changed do.

    An interval over "1990 to 1995" whose second date is now 1996 ends with 1996. One with a date
    that has no place in the calendar any more goes.
    """
    spans = set(old)
    if result.intervals or not spans:
        return Renewal(result.intervals, spans)
    was, now = _Dates(before), _Dates(result.timexes)
    outdated = {span for span in spans if was.describe(span) != now.describe(span)}
    made: dict[Span, Interval] = {}
    for start, end in sorted(outdated):
        if inside := now.within((start, end)):
            first, last = result.timexes[inside[0]], result.timexes[inside[-1]]
            if (begins := extent(first.value)) and (ends := extent(last.value)):
                span = first.start, last.end
                if first is not last:
                    span = min(start, first.start), max(end, last.end)
                made[span] = Interval(*span, Bounds(*begins, *ends), inside[0], inside[-1])
    return Renewal(tuple(made.values()), outdated | (spans & made.keys()))


def extent(value: str) -> tuple[str, str] | None:
    """Give a value's first and last second, as HeidelTime's interval tagger does."""
    found = moment(value.removeprefix("BC"))
    if found is None or found.part == "FY" or (days := found.days()) is None:
        return None
    later = _SEASONS.get(found.part, (0, 0))
    if days[1] > date.max - timedelta(later[1]):
        return None
    first, last = (day + timedelta(more) for day, more in zip(days, later, strict=True))
    era = "BC" if value.startswith("BC") else ""
    clock = found.time[:8] if found.is_known and found.time[:1].isdigit() else ""
    return (
        f"{era}{first}T{clock}{'00:00:00'[len(clock) :]}",
        f"{era}{last}T{clock}{'23:59:59'[len(clock) :]}",
    )


class _Dates:
    def __init__(self, timexes: Sequence[Timex]) -> None:
        self._timexes = timexes
        dates = (n for n, each in enumerate(timexes) if each.type in ("DATE", "TIME", ""))
        self._order = sorted(dates, key=lambda n: (timexes[n].start, timexes[n].end))
        self._starts = [timexes[n].start for n in self._order]
        self._reach = list(accumulate((timexes[n].end for n in self._order), max))

    def within(self, span: Span) -> list[int]:
        """Give the indices of the dates and times that overlap a span."""
        near = self._order[bisect_right(self._reach, span[0]) : bisect_left(self._starts, span[1])]
        return [n for n in near if self._timexes[n].end > span[0]]

    def describe(self, span: Span) -> list[tuple[int, int, str]]:
        inside = (self._timexes[n] for n in self.within(span))
        return [(each.start, each.end, each.value) for each in inside]
