"""TIMEX3 values as Python's times. What is unknown, or outside the years 1 to 9999, is None."""

import re
from datetime import datetime, timedelta
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from heidelneural.cir.zones import zone_info
from heidelneural.errors import SettingError
from heidelneural.values import DAY, MONTHS_OF, Length, days_in, moment, parse_value

if TYPE_CHECKING:
    from dateutil.relativedelta import relativedelta

_CLOCK_GRAINS = ("hour", "minute", "second")
_FISCAL_WORD = re.compile(r"FY|(?i:fiscal|financial year|geschäftsjahr)")
_YEAR_END = re.compile(r"(0?[1-9]|1[0-2])-(\d\d?)", re.ASCII)
_MODS = {"ON_OR_AFTER": "since", "AFTER": "after", "ON_OR_BEFORE": "until", "BEFORE": "before"}


class Period(NamedTuple):
    """From `start` up to `end`, which is no longer in it. A side that is open is None."""

    start: datetime | None
    end: datetime | None
    grain: str


@lru_cache(maxsize=4096)
def of_value(value: str | None, zone: str | None = None) -> Period | None:
    """Give the period of a date or time: 2022-W12 is from 2022-03-21 up to 2022-03-28."""
    found = moment(value)
    if found is None or found.part == "FY" or not found.is_known or not (bounds := found.bounds()):
        return None
    name = found.time and (found.zone or zone)
    first = datetime.min.replace(tzinfo=zone_info(name) if name else None)
    try:
        start, end = (first + timedelta(seconds=each - DAY) for each in bounds)
    except OverflowError:
        return None
    return Period(start, end, found.grain)


def between(begin: str | None, end: str | None, zone: str | None) -> Period | None:
    """Cover two values and the time between them. A clock time ends it on the dot."""
    first, last = of_value(begin, zone), of_value(end, zone)
    if (known := first or last) is None:
        return None
    stop = last and (last.start if last.grain in _CLOCK_GRAINS else last.end)
    return Period(first and first.start, stop, known.grain)


def opened(period: Period, relation: str | None) -> Period:
    """Leave a side open: "since 2019" begins with that year, and "after 2019" when it is over."""
    start, end, grain = period
    over = start if grain in _CLOCK_GRAINS else end
    sides = {"since": (start, None), "after": (over, None)}
    open_start = {"until": (None, over), "before": (None, start)}
    name = _MODS.get(relation or "", relation or "")
    found = sides.get(name) or open_start.get(name)
    return Period(found[0], found[1], grain) if found else period


def is_fiscal(value: str, text: str) -> bool:
    """Tell a fiscal year, and a quarter or half whose words say that it is of one."""
    is_part = value[4:6] in ("-Q", "-H")
    return value.startswith("FY") or (is_part and _FISCAL_WORD.search(text) is not None)


def fiscal(value: str, year_end: str | None) -> Period | None:
    """A fiscal year is named for the year that it ends in: with 06-30, FY2023 begins in 2022."""
    from dateutil.relativedelta import relativedelta

    found = moment(value)
    if not (year_end and found and found.is_known and "0002" < found.year < "9999"):
        return None
    month, day = map(int, year_end.split("-"))
    first, months = MONTHS_OF.get(found.part, (1, 12))
    # The last day of a month stays the last, in leap years too.
    day = 31 if day >= days_in("2001", f"{month:02}") else day
    last = datetime(int(found.year) - 1, month, 1)
    start, end = (
        last + relativedelta(months=passed, day=day) + timedelta(1)
        for passed in (first - 1, first - 1 + months)
    )
    return Period(start, end, found.grain)


def check_year_end(year_end: str) -> str:
    match = _YEAR_END.fullmatch(year_end.strip())
    if match is None or not 1 <= int(match[2]) <= days_in("2000", match[1].zfill(2)):
        raise SettingError(
            f"a fiscal year cannot end on {year_end!r}. Give its month and day, as in 06-30."
        )
    return f"{int(match[1]):02}-{int(match[2]):02}"


def delta(value: str) -> "relativedelta | None":
    """Give a length. A part of a month has no one length, so P1.5M has none."""
    from dateutil.relativedelta import relativedelta

    length = parse_value(value)
    if not isinstance(length, Length) or length.months is None or length.seconds is None:
        return None
    if round(length.months, 6) % 1 or length.months + length.seconds > 1e18:
        return None
    return relativedelta(months=round(length.months), microseconds=round(length.seconds * 10**6))
