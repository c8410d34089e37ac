"""List the CIRs that could have led to a value. Anchoring then tells which of them do."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import date, timedelta
from itertools import product
from typing import Literal, Self

from heidelneural import cir
from heidelneural.anchoring import calendars
from heidelneural.anchoring.steps import Setting
from heidelneural.cir import Cir, Point
from heidelneural.cir.names import CALENDARS, ERAS, HOLIDAYS, SEASONS, WEEKDAYS
from heidelneural.cir.types import DEICTIC, OPEN, Function, Holiday, Nth, On
from heidelneural.values import Moment, moment

_UNITS = {
    **{grain: (grain,) for grain in ("century", "decade", "year", "quarter", "week")},
    **{"month": ("month", "year"), "weekend": ("week-WE",), "day": ("day", "week", "year")},
}
_EASTER_DAYS = (-48, -47, -46, -7, -3, -2, -1, 0, 1, 39, 49, 50, 60)
_EASTER_MONTHS = range(2, 7)


@dataclass(frozen=True)
class Clues:
    """The numbers of a span, the text around it, and its document's setting."""

    numbers: frozenset[str]
    nearby: str
    setting: Setting

    @classmethod
    def of(cls, words: str, nearby: str, setting: Setting) -> Self:
        plain = re.sub(r"\d", lambda digit: str(int(digit[0])), words)
        written = re.findall(r"(?<!\d)\d{1,4}(?:[.,]\d\d?)?(?!\d)", plain)
        numbers = {f"{float(n.replace(',', '.')):g}" for n in written + re.findall(r"\d+", plain)}
        return cls(frozenset(numbers), nearby, setting)

    @property
    def counts(self) -> list[str]:
        return sorted({"0", "1", "2", "3"} | {n for n in self.numbers if float(n) < 1000})

    def names(self, year: str) -> bool:
        """Tell whether the text may state this year. Else it would be learned by heart."""
        stated = year.lstrip("BC0") in self.nearby or year.lstrip("BC0") in self.numbers
        return stated or not any(float(number) > 31 for number in self.numbers)


def open_readings(value: str) -> Iterator[Point]:
    """Yield the CIRs that agree with the value in all that they say, wherever they are anchored."""
    found = moment(value)
    if found and found.part and found.year.isdigit() and found.part != "FY":
        yield Point(OPEN, "year", part=found.part, day=found.day, time=found.time, zone=found.zone)
        if day := _day(found):
            weekday = WEEKDAYS[day.weekday()]
            yield Point(OPEN, "week", weekday=weekday, time=found.time, zone=found.zone)


def readings(value: str, clues: Clues) -> Iterator[Cir]:
    """Yield the readings, those that the span's numbers point to first."""
    found, itself = moment(value), cir.parse(value)
    if found is None:
        yield from [itself] if itself else []
        return
    day = _day(found)
    dates = [*_in_other_calendars(found, day, clues), *_dates(found, day, clues)]
    yield from (replace(point, time=found.time, zone=found.zone) for point in dates)
    if ":" in found.time:
        yield from _offsets(("hour", "minute", "second"), clues)
        late = int(found.time[:2]) + 24 if found.is_known else 0
        if day and str(late) in clues.numbers:
            eve = day - timedelta(1)
            time = f"{late}{found.time[2:]}"
            yield from (replace(p, time=time) for p in _dates(Moment.of(eve), eve, clues))


def _day(found: Moment) -> date | None:
    days = found.days() if found.day.isdigit() else None
    return days[0] if days else None


def _offsets(units: tuple[str, ...], clues: Clues) -> Iterator[Point]:
    for unit in units:
        yield from (Point(step, unit) for step in DEICTIC)
        origins = ("this", "REF", "REFUNIT") if unit == "year" else ("this", "REF")
        for origin, count, sign in product(origins, clues.counts, ("PLUS", "MINUS")):
            if count != "0" or sign == "PLUS":
                yield Point(origin, unit, sign, count)


def _near(unit: str) -> list[Point]:
    chained = (("PLUS", "0"), ("PLUS", "1"), ("MINUS", "1"))
    return [Point(step, unit) for step in DEICTIC] + [Point("REF", unit, *each) for each in chained]


def _years(year: str, clues: Clues) -> Iterator[Point]:
    if len(year) == 4 and year.isdigit() and year[2:].lstrip("0") in clues.numbers:
        yield Point(OPEN, "century", year=year[2:])
    if year.lstrip("BC0") in clues.nearby or "X" in year:
        yield _explicit(year)
    yield Point(OPEN, "year")
    yield from _near("year")
    if clues.names(year):
        yield _explicit(year)


def _explicit(year: str) -> Point:
    return Point(era="BC" if year.startswith("BC") else "", year=year.removeprefix("BC"))


def _dates(found: Moment, day: date | None, clues: Clues) -> Iterator[Point]:
    whole = replace(found, time="", zone="")
    if whole.grain in ("decade", "century") or not whole.is_known:
        yield from filter(None, [cir.point(str(whole))])
    if whole.grain == "decade":
        yield Point(OPEN, "century", year=whole.year[-1])
    years = list(_years(found.year, clues)) if len(found.year) >= 4 else []
    yield from (replace(year, part=found.part, day=found.day) for year in years)
    yield from _offsets(_UNITS.get(whole.grain, ()), clues)
    if found.time:
        yield Point("REF", "day", "PLUS", "0")
    if found.part.isdigit() or found.part in SEASONS:
        yield from (Point(step, part=found.part, day=found.day) for step in DEICTIC)
    if day:
        yield from _days(found, day, years, clues)
    elif found.in_week and (days := found.days()):
        unit, mark = ("weekend", days[0]) if found.day else ("week", days[0] + timedelta(3))
        yield from _in_months(mark, years, unit)


def _days(found: Moment, day: date, years: list[Point], clues: Clues) -> Iterator[Point]:
    weekday = WEEKDAYS[day.weekday()]
    yield Point(OPEN, "week", weekday=weekday)
    yield from (Point(step, weekday=weekday) for step in DEICTIC)
    yield from (replace(month, day=found.day) for month in (Point(OPEN, "month"), *_near("month")))
    yield Point(OPEN, "month", day=found.day, step=On(weekday))
    yield from (Point("this", "day", "EITHER", count) for count in "12")
    weeks = (
        *_near("week"),
        Point("this", "week", "PLUS", "2"),
        Point("this", "week", "MINUS", "2"),
    )
    yield from (replace(week, step=On(weekday)) for week in weeks)
    yield from _in_months(day, years, weekday)
    if day.day == 1 or (day + timedelta(1)).day == 1:
        yield from _in_months(day, years, "day")
    if clues.numbers.isdisjoint({str(day.day)}) and not found.time[:1].isdigit():
        for step in _feasts(day, clues.setting.country):
            yield from (replace(year, step=step) for year in years)


def _in_months(day: date, years: list[Point], unit: str) -> Iterator[Point]:
    size = 1 if unit == "day" else 7
    indices = [(day.day - 1) // size + 1, *([-1] if (day + timedelta(size)).day < day.day else [])]
    months = [*(replace(year, part=f"{day.month:02}") for year in years), *_near("month")]
    return (replace(month, step=Nth(index, unit)) for month, index in product(months, indices))


def _feasts(day: date, country: str | None) -> Iterator[Holiday | Function]:
    if day.month in _EASTER_MONTHS and day.year > 1582:
        from dateutil import easter

        ways: dict[str, Literal[1, 2, 3]] = {
            "EasterSunday": easter.EASTER_WESTERN,
            "EasterSundayOrthodox": easter.EASTER_ORTHODOX,
        }
        for name, way in ways.items():
            if (shift := (day - easter.easter(day.year, way)).days) in _EASTER_DAYS:
                yield Function(name, ("YEAR", str(shift)))
    if day.year >= 1990:
        for name in HOLIDAYS:
            feast = calendars.holiday(name, day.year, country)
            if feast and (day - feast).days in (-1, 0, 1):
                yield Holiday(name, (day - feast).days)


def _in_other_calendars(found: Moment, day: date | None, clues: Clues) -> Iterator[Point]:
    if not (len(found.year) == 4 and found.year.isdigit()) or found.year in clues.numbers:
        return
    for era, year in product(ERAS, clues.numbers):
        named = year.isdigit() and calendars.gregorian_year(era, year) == int(found.year)
        if named and int(found.year) >= 1868:
            yield Point(era=era, year=year, part=found.part, day=found.day)
    for calendar in CALENDARS if day and day.year > 700 else ():
        assert day
        count, month, number = calendars.date_in(calendar, day)
        if str(count) in clues.numbers:
            yield Point(era=calendar, year=str(count), part=f"{month:02}", day=f"{number:02}")
