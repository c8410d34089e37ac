"""Link a document's anchored timexes: a duration to its ends, a range's ends, and anchors.

A date that is no end of anything may have a side left open, by a word such as "since".
"""

from collections.abc import Sequence
from dataclasses import replace

from heidelneural import cir, settings
from heidelneural.anchoring import wordings
from heidelneural.anchoring.wordings import DATE, LENGTH
from heidelneural.cir.types import CHAINED
from heidelneural.document import Document, Timex
from heidelneural.values import Length, moment, parse_value

_REACH, _FARTHEST_ANCHOR = 30, 200
_OPEN_SIDES = ("open.since", "open.after", "open.until", "open.before")


def link(document: Document, timexes: Sequence[Timex]) -> list[Timex]:
    """Give the timexes, which are in text order, with their points and the indices of these."""
    linked = [_unlinked(t, _anchor_index(document, timexes, n)) for n, t in enumerate(timexes)]
    language, kinds = settings.known_code(document.lang), [*map(_kind, timexes)]
    for first, second in zip(range(len(linked)), range(1, len(linked)), strict=False):
        pair, gap = kinds[first : second + 1], timexes[second].start - timexes[first].end
        if DATE not in pair or not all(pair) or not 0 <= gap <= _REACH:
            continue
        words = _around(document.text, timexes, kinds, first, second)
        if LENGTH in pair:
            own, named = (first, second) if pair[0] == LENGTH else (second, first)
            is_free = not (linked[own].begin_point or linked[own].end_point)
            if is_free and (side := wordings.best(words, ("after", "before"), language)):
                linked[own] = _counted(linked[own], linked[named], named, side)
        elif linked[first].end_point is None and wordings.best(words, ("range",), language):
            linked[first : second + 1] = _joined(linked[first], linked[second], first)
    ends = {index for each in linked for index in (each.begin_index, each.end_index)}
    for index, kind in enumerate(kinds):
        if kind == DATE and index not in ends:
            words = _around(document.text, timexes, kinds, index, index)
            if side := wordings.best(words, _OPEN_SIDES, language):
                linked[index] = replace(linked[index], relation=side.removeprefix("open."))
    return linked


def _unlinked(timex: Timex, anchor: int | None) -> Timex:
    if timex.anchor_index == anchor and not (
        timex.begin_point or timex.end_point or timex.relation
    ):
        return timex
    return replace(
        timex,
        anchor_index=anchor,
        begin_point=None,
        end_point=None,
        begin_index=None,
        end_index=None,
        relation=None,
        zone=None if timex.type == "DURATION" else timex.zone,
    )


def _anchor_index(document: Document, timexes: Sequence[Timex], index: int) -> int | None:
    """Find the last timex before this one that gave its anchor, unless the DCT did."""
    anchor = timexes[index].anchor
    chained = (point := cir.point(timexes[index].cir)) and point.origin in CHAINED
    if not anchor or (anchor == document.dct and not chained):
        return None
    earlier = range(index - 1, max(-1, index - _FARTHEST_ANCHOR), -1)
    return next((n for n in earlier if _gives(timexes[n], anchor)), None)


def _gives(timex: Timex, anchor: str) -> bool:
    return timex.type in ("DATE", "TIME") and timex.value.startswith(anchor)


def _kind(timex: Timex) -> str:
    if timex.type == "DURATION":
        return LENGTH
    return DATE if timex.type in ("DATE", "TIME") and moment(timex.value) else ""


def _around(text: str, timexes: Sequence[Timex], kinds: list[str], first: int, last: int) -> str:
    """Write neighbours between their marks, with the words around them that no other timex has."""
    begin, end = timexes[first].start, timexes[last].end
    at = max(begin - _REACH, timexes[first - 1].end if first else 0)
    stop = min(end + _REACH, timexes[last + 1].start if last + 1 < len(timexes) else len(text))
    parts = []
    for timex, kind in zip(timexes[first : last + 1], kinds[first : last + 1], strict=True):
        parts += [text[at : timex.start], wordings.marked(kind, text[timex.start : timex.end])]
        at = timex.end
    return wordings.plain("".join(parts) + text[end:stop])


def _counted(duration: Timex, named: Timex, index: int, side: str) -> Timex:
    start, length = moment(named.value), parse_value(duration.value)
    sign = 1 if side == "after" else -1
    reached = start.shifted(length, sign) if start and isinstance(length, Length) else None
    other, duration = str(reached) if reached else None, replace(duration, zone=named.zone)
    if sign > 0:
        return replace(duration, begin_point=named.value, begin_index=index, end_point=other)
    return replace(duration, end_point=named.value, end_index=index, begin_point=other)


def _joined(first: Timex, second: Timex, index: int) -> list[Timex]:
    """Make two dates a range, unless the second is over before the first begins."""
    early, late = (found and found.bounds() for found in map(moment, (first.value, second.value)))
    if first.value == second.value or (early and late and early[0] >= late[1]):
        return [first, second]
    begin, end = first.value, second.value
    return [
        replace(each, begin_point=begin, end_point=end, begin_index=index, end_index=index + 1)
        for each in (first, second)
    ]
