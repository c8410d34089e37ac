"""TIMEX3 values as TEI's attributes, which hold the dates of XML Schema, and back."""

import re
from calendar import isleap
from collections.abc import Sequence
from dataclasses import replace
from datetime import timedelta

from heidelneural.document import Timex
from heidelneural.formats.safexml import Element
from heidelneural.values import Length, Moment, moment, parse_value

_VALUES = ("when", "from", "to", "notBefore", "notAfter", "dur")
_WHEN = re.compile(r"(-)?(\d{4}(?:-\d\d(?:-\d\d(?:T\d\d:\d\d(?::\d\d)?)?)?)?)(?!\d)")
_DURATION = re.compile(r"P(?=.)(\d+Y)?(\d+M)?(\d+D)?(T(?=.)(\d+H)?(\d+M)?(\d+S)?)?", re.ASCII)
_CLOCK = ("hour", "minute", "second")
_OPEN_SIDES = {"BEFORE": "notAfter", "ON_OR_BEFORE": "notAfter"}
_OPEN_SIDES |= {"AFTER": "notBefore", "ON_OR_AFTER": "notBefore"}


def is_dated(element: Element) -> bool:
    """Tell whether an element has a value, in any calendar, or needs one that is not Gregorian."""
    calendar = element.get("calendar", "gregorian").lower()
    has_value = any(element.get(name).strip() for name in element.attrib if _is_value(name))
    return has_value or "gregor" not in calendar


def value_of(element: Element) -> str:
    """Give an element's date as a TIMEX3 value, or the month or year that holds both its bounds."""
    when, *bounds = (_value(element, name) for name in _VALUES[:5])
    ends = (bounds[0] or bounds[2])[:10], (bounds[1] or bounds[3])[:10]
    shared = (ends[0][:n] for n in (10, 7, 4) if ends[0][:n] == ends[1][:n] and ends[0][:1] != "B")
    return when or next(shared, "")


def describe(timexes: Sequence[Timex]) -> dict[str, str]:
    """Give the attributes for one timex, for the two ends of a range, or for a day and its time."""
    first, last = timexes[0], timexes[-1]
    if first.type == "DURATION" and first is last:
        ends = _ends(first.begin_point, first.end_point, first.zone)
        return ends if len(ends) == 2 else _duration(first.value)
    if first is not last and first.end_point and first.end_point == last.value:
        return _ends(first.value, last.value, last.zone)
    finest = max(timexes, key=lambda each: len(each.value))
    if not all(finest.value.startswith(each.value) for each in timexes):
        return {}
    return _date(finest) if finest.type in ("DATE", "TIME") else {}


def certainty(timexes: Sequence[Timex]) -> str:
    least = min((each.confidence for each in timexes if each.confidence is not None), default=None)
    return (
        "unknown"
        if least is None
        else "high"
        if least >= 0.8
        else "medium"
        if least >= 0.5
        else "low"
    )


def _is_value(attribute: str) -> bool:
    return attribute.partition("-")[0] in _VALUES


def _value(element: Element, name: str) -> str:
    written = (element.get(name) or element.get(f"{name}-iso") or "").strip()
    match = _WHEN.match(written)
    if match is None:
        return ""
    zone = re.search(r"T.*(Z|[+-]\d\d:\d\d)$", written)
    return "BC" * bool(match[1]) + match[2] + (zone[1] if zone else "")


def _date(timex: Timex) -> dict[str, str]:
    found = moment(timex.value)
    if found is None:
        return {}
    if not found.is_known:
        return _partly_known(found)
    bounds = _bounds(timex)
    if bounds is None:
        return {}
    if side := _OPEN_SIDES.get(timex.mod or ""):
        return {side: bounds[side == "notAfter"]}
    if bounds[0] == bounds[1]:
        return {"when": bounds[0]}
    return {"notBefore": bounds[0], "notAfter": bounds[1]}


def _bounds(timex: Timex) -> tuple[str, str] | None:
    """Spell the first and last moment: the same, if XML Schema has a date of that grain."""
    found = moment(timex.value)
    if found is None or not found.is_known or not found.year.removeprefix("BC").strip("0"):
        return None
    if found.grain in ("year", "month", "day") and not found.in_week:
        day = str(found).replace("BC", "-")
        # XML Schema has no Julian leap days.
        is_leap = found.year.isdigit() and isleap(int(found.year))
        return (day, day) if is_leap or not day.endswith("02-29") else None
    period = replace(timex, relation=None, mod=None, type="DATE", bounds=None).period
    if period is None or period.start is None or period.end is None:
        return None
    first, last = period.start.isoformat(), (period.end - timedelta(seconds=1)).isoformat()
    if found.time:
        return first, first if found.grain in _CLOCK else last
    width = 4 if found.grain in ("decade", "century", "millennium") else 10
    return first[:width], last[:width]


def _partly_known(found: Moment) -> dict[str, str]:
    """Give what is known: the year and month, the day in any year, or the time on any day."""
    month = found.part if found.part.isdigit() else ""
    day = found.day if found.day.isdigit() and not found.in_week else ""
    if found.year.isdigit() and month and day:
        return _date(Timex(0, 0, value=f"{found.year}-{month}-{day}"))
    if found.time[:2].isdigit() and "X" not in found.time:
        return {"when": f"{found.time}:00:00"[:8].replace("24:00:00", "00:00:00")}
    if len(found.year) == 4 and found.year.isdigit() and int(found.year):
        known = "-".join(filter(None, (found.year, month)))
        return {"notBefore": known, "notAfter": known}
    if month:
        return {"when": "-".join(filter(None, ("-", month, day)))}
    return {}


def _ends(begin: str | None, end: str | None, zone: str | None) -> dict[str, str]:
    first, last = (_bounds(Timex(0, 0, value=each or "", zone=zone)) for each in (begin, end))
    return ({"from": first[0]} if first else {}) | ({"to": last[1]} if last else {})


def _duration(value: str) -> dict[str, str]:
    """XML Schema has no weeks, decades or fractions."""
    length = parse_value(value)
    if _DURATION.fullmatch(value):
        return {"dur": value}
    if not isinstance(length, Length) or length.months is None or length.seconds is None:
        return {}
    if length.months % 1 or length.seconds % 1:
        return {}
    days, rest = divmod(int(length.seconds), 86_400)
    amounts = (*divmod(int(length.months), 12), days, rest // 3600, rest // 60 % 60, rest % 60)
    spelled = [f"{n}{unit}" if n else "" for n, unit in zip(amounts, "YMDHMS", strict=True)]
    written = f"P{''.join(spelled[:3])}T{''.join(spelled[3:])}".removesuffix("T")
    return {"dur": written} if any(amounts) else {}
