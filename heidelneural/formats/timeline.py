"""Put a document's values in the order of time."""

import re
from collections import defaultdict
from dataclasses import dataclass
from datetime import date

from heidelneural.cir.values import is_value
from heidelneural.document import Document

_POINT = re.compile(
    r"(?:FY|(?P<bc>BC))?(?P<year>\d{1,4})(?:-(?P<part>\w\w\w?)(?:-(?P<day>\w\w?))?)?"
)
_FIRST_MONTHS = {"SP": 3, "SU": 6, "FA": 9, "WI": 12, "Q2": 4, "Q3": 7, "Q4": 10, "H2": 7}
_FIRST_HOURS = {"MO": 6, "DT": 6, "MI": 12, "MD": 12, "AF": 13, "EV": 18, "NI": 22}
# The Gregorian calendar repeats after this, which takes `date` to the years before 1.
_CYCLE_YEARS, _CYCLE_DAYS = 400, 146_097


@dataclass(frozen=True)
class Stop:
    """A value, the indices of the timexes that have it, and the days since the stop before."""

    value: str
    timexes: list[int]
    days_after: float
    is_dct: bool


def stops(document: Document) -> list[Stop]:
    """Give a stop to the creation time, and to each value that has a place in the calendar."""
    found: dict[tuple[float, str], list[int]] = defaultdict(list)
    for index, timex in enumerate(document.timexes):
        day = beginning(timex.bounds.earliest_begin if timex.bounds else timex.value)
        if day is not None and timex.type not in ("DURATION", "SET"):
            found[day, timex.value].append(index)
    if document.dct and (day := beginning(document.dct)) is not None:
        found.setdefault((day, document.dct), [])
    # Of two that begin together, the shorter value is the longer time: 2022, then 2022-01.
    order = sorted(found, key=lambda key: (key[0], len(key[1]), key[1]))
    return [
        Stop(value, found[day, value], day - before, value == document.dct)
        for (before, _), (day, value) in zip(order[:1] + order, order, strict=False)
    ]


def beginning(value: str) -> float | None:
    """Count the days from the year 1 until a value begins: 2022-Q2 begins with 2022-04-01."""
    calendar, _, clock = value.partition("T")
    match = _POINT.fullmatch(calendar)
    if match is None or not is_value(value):
        return None
    digits, part, day = match["year"], match["part"] or "", match["day"] or ""
    year = 1 - int(digits.ljust(4, "9")) if match["bc"] else int(digits.ljust(4, "0"))
    cycles, year = divmod(year, _CYCLE_YEARS)
    year += _CYCLE_YEARS
    days = int(day) - 1 if day.isdigit() else 5 if day == "WE" else 0
    if part.startswith("W") and part[1:].isdigit():
        first = date.fromisocalendar(year, 1, 1)
        days += 7 * (int(part[1:]) - 1)
    else:
        first = date(year, int(part) if part.isdigit() else _FIRST_MONTHS.get(part, 1), 1)
    return (cycles - 1) * _CYCLE_DAYS + first.toordinal() + days + _hours(clock) / 24


def _hours(clock: str) -> float:
    if match := re.match(r"(\d\d)(?::(\d\d))?", clock):
        return int(match[1]) + int(match[2] or 0) / 60
    return _FIRST_HOURS.get(clock, 0)
