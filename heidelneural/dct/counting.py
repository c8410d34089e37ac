"""Count from a creation time that HeidelTime cannot take: a month, a year, or one with a zone."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from heidelneural import cir
from heidelneural.anchoring.anchorer import Anchorer
from heidelneural.cir.types import OPEN
from heidelneural.dct.spellings import stand_ins
from heidelneural.document import Document, Timex
from heidelneural.heideltime.gateway import Gateway
from heidelneural.values import Moment, moment


@dataclass(frozen=True)
class Counter:
    """The third step, for any DCT.

    A month or year is anchored to by its first and its last day, and a value has what both give.
    With the DCT 1851-03, "next month" is 1851-04, and "yesterday" 1851-XX-XX.
    """

    anchorer: Anchorer

    def anchor(
        self, gateway: Gateway, documents: Sequence[Document], found: Sequence[Sequence[Timex]]
    ) -> list[list[Timex]]:
        versions = [*map(_versions, documents, found)]
        asked = [timexes for its, timexes in zip(versions, found, strict=True) for _ in its]
        answers = iter(self.anchorer.anchor(gateway, [d for its in versions for d in its], asked))
        results = []
        for document, its in zip(documents, versions, strict=True):
            first, dct = next(answers), document.dct or ""
            if len(its) > 1:
                pairs = zip(first, next(answers), strict=True)
                first = [_agreed(early, late, dct) for early, late in pairs]
            elif zone := dct[19:]:
                first = [_zoned(t, dct, zone) if t.anchor == its[0].dct else t for t in first]
            results.append(first)
        return results

    def calibrate(self, document: Document, timexes: list[Timex], *, given: bool) -> list[Timex]:
        return self.anchorer.calibrate(_versions(document, ())[0], timexes, given=given)


def _versions(document: Document, timexes: Sequence[Timex]) -> list[Document]:
    days = stand_ins(document.dct) if document.dct else (None,)
    # Stock values stand as the rules gave them, except in a segment.
    if not document.segments and (len(days) > 1 or not all(t.value for t in timexes)):
        document = replace(document, segments=((0, len(document.text) + 1),))
    return [document if day == document.dct else replace(document, dct=day) for day in days]


def _zoned(timex: Timex, dct: str, zone: str) -> Timex:
    """A time that is counted in hours from the DCT is on the DCT's clock."""
    point = cir.point(timex.cir)
    counted = point and point.unit in ("hour", "minute", "second") and not timex.zone
    return replace(timex, anchor=dct, zone=zone.replace("Z", "UTC") if counted else timex.zone)


def _agreed(early: Timex, late: Timex, dct: str) -> Timex:
    anchor = early.anchor
    if anchor != late.anchor:
        anchor = dct if anchor == stand_ins(dct)[0] else None
    first, last, point = moment(early.value), moment(late.value), cir.point(early.cir)
    if first is None or last is None or first == last:
        return replace(early, anchor=anchor)
    # "On 5 May", written in 1851, is in that year, whether it is to come or not.
    if point and point.origin == OPEN and point.unit in ("year", (moment(dct) or first).grain):
        within = [each for each in (early, late) if each.value.startswith(dct)]
        if len(within) == 1:
            return replace(within[0], anchor=anchor)
    return replace(early, value=str(_common(first, last, point or cir.Point())), anchor=anchor)


def _common(first: Moment, last: Moment, point: cir.Point) -> Moment:
    """Write X from the first field that differs, except for what the words themselves state."""
    stated = (False, bool(point.part), bool(point.day), bool(point.time))
    fields, same = [], True
    for name, is_stated in zip(("year", "part", "day", "time"), stated, strict=True):
        own, other = getattr(first, name), getattr(last, name)
        same = same and own == other
        keeps = same or (is_stated and own == other) or (name == "day" and first.in_week)
        fields.append(own if keeps else "".join("X" if c.isdigit() else c for c in own))
    year, part, day, time = fields
    return Moment(year, part, day, time, first.zone)
