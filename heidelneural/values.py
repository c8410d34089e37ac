"""The typed TIMEX3 value: a moment that knows its bounds, a length, or a vague reference."""

import re
from calendar import isleap, monthrange
from dataclasses import dataclass, field, replace
from datetime import date, datetime, timedelta
from functools import lru_cache
from typing import Self

from heidelneural.cir.names import DAY_PARTS, SEASONS

DAY = 86_400
ZONE = r"Z|[+-](?:0\d|1[0-4])(?::?[0-5]\d)?"
YEAR = r"(?:BC)?(?:\d{4}|XX\d\d|XXXX)"
YEAR_PART = rf"{'|'.join(SEASONS)}|Q[1-4X]|H[12X]"
CALENDAR_UNITS = ("ML", "CE", "DE", "Y", "Q", "M", "W", "WE", "D")
CLOCK_UNITS = ("H", "M", "S")

MONTHS_OF = {
    **{f"{month:02}": (month, 1) for month in range(1, 13)},
    **{f"Q{quarter}": (3 * quarter - 2, 3) for quarter in range(1, 5)},
    **{"H1": (1, 6), "H2": (7, 6), "SP": (3, 3), "SU": (6, 3), "FA": (9, 3), "WI": (12, 3)},
}
"""The first month of each part of a year, and how many it has. Winter ends in the next year."""
HOURS_OF = {
    **{"MO": (6, 12), "DT": (6, 18), "MI": (11, 13), "MD": (11, 13)},
    **{"AF": (12, 18), "EV": (18, 22), "NI": (22, 30)},
}
"""When each part of a day begins and ends. The night ends on the next day."""

_SIXTY = r"(?:[0-5]\d|XX)"
_PART_OF_DAY = "|".join(DAY_PARTS)
_MOMENT = re.compile(
    rf"FY(?P<fiscal>\d{{4}}|XXXX)|(?P<long>(?:BC)?(?:\d{{1,3}}|XXX?))|(?P<year>{YEAR})"
    rf"(?:-(?P<part>{YEAR_PART}|0[1-9]|1[0-2]|XX|W\d\d|WXX)"
    rf"(?:-(?P<day>\d\d|XX|[1-7X]|WE)(?:T(?:(?P<named>{_PART_OF_DAY})"
    rf"|(?P<clock>(?:[01]\d|2[0-3]|XX)(?::{_SIXTY}(?::{_SIXTY}(?:\.\d+)?)?)?|24(?::00){{0,2}})"
    rf"(?P<zone>{ZONE})?))?)?)?",
    re.ASCII,
)
_AMOUNT = r"(?:\d+(?:\.\d+)?|X)"
_LENGTH = re.compile(
    rf"PXX|P(?:T(?=.*(?:{_PART_OF_DAY})))?(?P<count>{_AMOUNT})"
    rf"(?P<name>{'|'.join(SEASONS)}|{_PART_OF_DAY})|P(?=.)"
    + "".join(f"(?:(?P<{unit}>{_AMOUNT}){unit})?" for unit in CALENDAR_UNITS)
    + "(?:T(?=.)"
    + "".join(f"(?:(?P<T{unit}>{_AMOUNT}){unit})?" for unit in CLOCK_UNITS)
    + ")?",
    re.ASCII,
)
PATTERNS = {"moment": _MOMENT.pattern, "length": _LENGTH.pattern}
"""The spellings of values, for a check where `parse_value` cannot run."""
_IN_MONTHS = {"ML": 12_000, "CE": 1200, "DE": 120, "Y": 12, "Q": 3, "M": 1}
_IN_SECONDS = {"W": 7 * DAY, "D": DAY, "TH": 3600, "TM": 60, "TS": 1}
# The Gregorian calendar repeats after this, which takes `date` to the years before 1.
_CYCLE_YEARS, _CYCLE_DAYS = 400, 146_097


@dataclass(frozen=True)
class Vague:
    """PAST_REF, PRESENT_REF or FUTURE_REF."""

    text: str

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True)
class Length:
    """A duration, in months and seconds. Both are None if an amount or a unit is unknown.

    `amounts` has its parts as they are spelled: those of P1DTXH are ("1", "D") and ("X", "TH").
    """

    text: str
    months: float | None = None
    seconds: float | None = None
    amounts: tuple[tuple[str, str], ...] = field(default=(), compare=False)

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True)
class Moment:
    """A date or time. Fields hold their spelling, with X for unknown digits.

    `year` is 2022, the decade 197, the century 19 or BC0044. `part` is a month, season, quarter,
    half or week, or FY. `day` counts in the month or in the week, or is WE.
    """

    year: str
    part: str = ""
    day: str = ""
    time: str = ""
    zone: str = ""

    @classmethod
    def of(cls, day: date) -> Self:
        return cls(f"{day.year:04}", f"{day.month:02}", f"{day.day:02}")

    @classmethod
    def week_of(cls, day: date) -> Self:
        year, week, _ = day.isocalendar()
        return cls(f"{year:04}", f"W{week:02}")

    def __str__(self) -> str:
        if self.part == "FY":
            return f"FY{self.year}"
        day = "-".join(filter(None, (self.year, self.part, self.day)))
        return f"{day}T{self.time}{self.zone}" if self.time else day

    @property
    def is_known(self) -> bool:
        return "X" not in self.year + self.part + self.day + self.time

    @property
    def in_week(self) -> bool:
        return self.part[:1] == "W" and self.part != "WI"

    @property
    def grain(self) -> str:
        """Name the finest unit that it states."""
        if self.time:
            clock = ("hour", "minute", "second")[self.time.count(":")]
            return "part_of_day" if self.time in DAY_PARTS else clock
        if self.day:
            return "weekend" if self.day == "WE" else "day"
        if self.part in SEASONS:
            return "season"
        if self.part:
            names = {"Q": "quarter", "H": "half", "W": "week", "F": "fiscal_year"}
            return names.get(self.part[0], "month")
        return ("millennium", "century", "decade", "year")[len(self.year.removeprefix("BC")) - 1]

    def bounds(self) -> tuple[int, int] | None:
        """Give its first second and the one after its last, as `date.toordinal` times `DAY`.

        With an X, they are the bounds of what is known: those of 2022 for 2022-XX-XX. A fiscal
        year has those of its calendar year.
        """
        digits = self.year.removeprefix("BC")
        if not digits.isdigit():
            return None
        year = int(digits.ljust(4, "0")) if digits == self.year else 1 - int(digits.ljust(4, "9"))
        if self.in_week and self.part != "WXX":
            start = _ordinal(year, 1, week=True) + 7 * (int(self.part[1:]) - 1)
            end = start + 7
        else:
            month, months = MONTHS_OF.get(self.part, (1, 12 * 10 ** (4 - len(digits))))
            start, end = _ordinal(year, month), _ordinal(year, month + months)
        if "X" in self.part or not (self.day.isdigit() or self.day == "WE"):
            return start * DAY, end * DAY
        if self.day == "WE":
            return (start + 5) * DAY, end * DAY
        first, last = _seconds(self.time)
        start += int(self.day) - 1
        return start * DAY + first, start * DAY + last

    def days(self) -> tuple[date, date] | None:
        """Give its first and last day, if all its date is known and `date` can hold them."""
        whole = replace(self, time="")
        bounds = whole.bounds() if whole.is_known else None
        if bounds is None or not DAY <= bounds[0] < bounds[1] <= (date.max.toordinal() + 1) * DAY:
            return None
        return date.fromordinal(bounds[0] // DAY), date.fromordinal(bounds[1] // DAY - 1)

    def shifted(self, length: Length, sign: int) -> "Moment | None":
        """Count a length on or back: 2022-06-28 and P3D give 2022-07-01.

        None if the length is unknown, or finer than this moment.
        """
        days, grain = self.days(), self.grain
        if days is None or length.months is None or length.seconds is None or length.months % 1:
            return None
        months, seconds = sign * int(length.months), sign * length.seconds
        clock = grain in ("hour", "minute", "second") and self.is_known
        units = {"year": 12, "half": 6, "quarter": 3, "month": 1}
        try:
            day = _add_months(days[0], months)
            if grain in units and not seconds and not months % units[grain]:
                part = {"half": f"H{day.month // 7 + 1}", "quarter": f"Q{(day.month + 2) // 3}"}
                part["month"] = f"{day.month:02}"
                return Moment(f"{day.year:04}", part.get(grain, ""))
            if clock:
                time = datetime.fromordinal(day.toordinal())
                time += timedelta(seconds=_seconds(self.time)[0] + seconds)
                spelled = (
                    f"{time:%H:%M:%S}" if grain == "second" or time.second else f"{time:%H:%M}"
                )
                return replace(Moment.of(time), time=spelled, zone=self.zone)
            if grain == "week" and not months and not seconds % (7 * DAY):
                return Moment.week_of(day + timedelta(seconds=seconds))
            if days[0] == days[1] and not seconds % DAY:
                return Moment.of(day + timedelta(seconds=seconds))
        except (OverflowError, ValueError):
            pass
        return None


Value = Moment | Length | Vague


@lru_cache(maxsize=65536)
def parse_value(text: str) -> Value | None:
    """Give the typed value, if `text` is a well-formed one that the calendar has."""
    if text in ("PAST_REF", "PRESENT_REF", "FUTURE_REF"):
        return Vague(text)
    if match := _MOMENT.fullmatch(text):
        got = match.groupdict("")
        year, part = got["year"] or got["long"] or got["fiscal"], got["part"]
        found = Moment(
            year,
            "FY" if got["fiscal"] else part,
            got["day"],
            got["named"] or got["clock"],
            got["zone"],
        )
        return found if _exists(found) else None
    if match := _LENGTH.fullmatch(text):
        amounts = {unit: amount for unit, amount in match.groupdict().items() if amount}
        if match["name"]:
            return Length(text, amounts=((match["count"], match["name"]),))
        parts = tuple((amount, unit) for unit, amount in amounts.items())
        if not amounts or "X" in amounts.values() or "WE" in amounts:
            return Length(text, amounts=parts)
        months, seconds = (
            sum(float(amounts.get(unit, 0)) * size for unit, size in sizes.items())
            for sizes in (_IN_MONTHS, _IN_SECONDS)
        )
        return Length(text, months, seconds, parts)
    return None


def moment(text: str | None) -> Moment | None:
    """Give the value if it is a date or time."""
    value = parse_value(text or "")
    return value if isinstance(value, Moment) else None


def days_in(year: str | None, month: str | None) -> int:
    if month != "02" or year is None:
        return 30 if month in ("04", "06", "09", "11") else 31
    if "X" in year:
        return 29
    number = 1 - int(year[2:]) if year.startswith("BC") else int(year)
    # As in HeidelTime, the Julian calendar holds until 1582.
    return 28 + (isleap(number) if number > 1582 else number % 4 == 0)


def weeks_in(year: str | None) -> int:
    return date(int(year), 12, 28).isocalendar().week if year and "0001" <= year <= "9999" else 53


def _exists(found: Moment) -> bool:
    if found.in_week:
        week = found.part[1:]
        fits = week == "XX" or 1 <= int(week) <= weeks_in(found.year)
        return fits and (len(found.day) < 2 or found.day == "WE")
    if not found.day:
        return True
    in_month = found.part == "XX" or found.part.isdigit()
    number = len(found.day) == 2 and found.day.isdigit()
    return in_month and (
        found.day == "XX" or (number and 1 <= int(found.day) <= days_in(found.year, found.part))
    )


def _ordinal(year: int, month: int, *, week: bool = False) -> int:
    """Count the days up to a month of any year, or up to the Monday of its first week."""
    cycles, year = divmod(year + (month - 1) // 12, _CYCLE_YEARS)
    year += _CYCLE_YEARS
    first = date.fromisocalendar(year, 1, 1) if week else date(year, (month - 1) % 12 + 1, 1)
    return (cycles - 1) * _CYCLE_DAYS + first.toordinal()


def _seconds(time: str) -> tuple[int, int]:
    if time in HOURS_OF:
        return 3600 * HOURS_OF[time][0], 3600 * HOURS_OF[time][1]
    start, size = 0, DAY
    for digits, unit in zip(time.partition(".")[0].split(":"), (3600, 60, 1), strict=False):
        if not digits.isdigit():
            break
        start, size = start + int(digits) * unit, unit
    return start, start + size


def _add_months(day: date, months: int) -> date:
    year, month = divmod(12 * day.year + day.month - 1 + months, 12)
    return date(year, month + 1, min(day.day, monthrange(year, month + 1)[1]))
