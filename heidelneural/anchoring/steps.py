"""What HeidelTime cannot say: a calendar step on the value that it gives for a CIR's base.

For "Wednesday last week" on 2022-03-15, HeidelTime anchors `UNDEF-last-week` to 2022-W10, and the
step goes on to 2022-03-09.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date, timedelta

from heidelneural.anchoring import calendars
from heidelneural.cir import Point
from heidelneural.cir.names import CALENDARS, ERAS, WEEKDAYS
from heidelneural.cir.types import OPEN, Function, Holiday, Nth, On
from heidelneural.values import Moment, moment

_FINER = {
    **{"century": ("year", 100), "decade": ("year", 10), "year": ("month", 12)},
    **{"quarter": ("month", 3), "month": ("week", 4.35), "week": ("day", 7)},
    **{"hour": ("minute", 60), "minute": ("second", 60)},
}
_UNKNOWN = {
    **{"week": Moment("XXXX", "WXX"), "weekend": Moment("XXXX", "WXX", "WE")},
    "month": Moment("XXXX", "XX"),
}


@dataclass(frozen=True)
class Setting:
    """The day that open dates lie near, if they count from the DCT, and the text's country."""

    today: date | None = None
    country: str | None = None
    colloquial: bool = False


def simplify(point: Point, tense: str | None) -> Point:
    """Do the arithmetic that needs no reference: eras, fractions, and words that face both ways."""
    if point.era in ERAS and point.year.isdigit():
        point = replace(point, era="", year=f"{calendars.gregorian_year(point.era, point.year):04}")
    if point.sign == "EITHER":
        point = replace(point, sign="MINUS" if tense == "PAST" else "PLUS")
    if "." in point.count:
        unit, factor = _FINER.get(point.unit, (point.unit, 1))
        point = replace(point, unit=unit, count=str(round(float(point.count) * factor)))
    return replace(point, zone="") if len(point.zone) > 3 or point.zone[1:].isalpha() else point


def base_of(point: Point, setting: Setting) -> Point | None:
    """Give what to ask HeidelTime, or None if it can anchor the whole of a simplified point."""
    if point.era in CALENDARS:
        return Point(year="XXXX") if point.year else Point(OPEN, "year")
    if point.origin == OPEN and point.unit == "month":
        return Point("this", "month") if setting.today else Point("REF", "month", "PLUS", "0")
    own_step = point.step and not isinstance(point.step, Function)
    open_week = point.origin == OPEN and point.unit == "year" and _is_week(point.part)
    if point.part == "FY" or open_week:
        return replace(point, part="", step=None, time="", zone="")
    if own_step:
        return replace(point, step=None, time="", zone="")
    return replace(point, time="", zone="") if _hours_over(point.time) else None


def finish(point: Point, base: str, tense: str | None, setting: Setting) -> str:
    """Take the steps of a point from the value that HeidelTime gave its base."""
    start = moment(base)
    if start is None:
        return base
    if point.part == "FY":
        return f"FY{start.year}"
    if point.era in CALENDARS and point.year:
        found = calendars.convert(point, int(point.year))
    elif setting.today and (options := readings(point, setting)):
        found = _nearest(options, setting.today, tense)
    else:
        found = _step(point, start, setting.country)
    return str(_with_time(found or _unknown(point, start), point))


def readings(point: Point, setting: Setting) -> list[Moment]:
    """List, in order, what an open point with a step may mean around the creation time."""
    today, country = setting.today, setting.country
    if today is None or not point.needs_direction:
        return []
    if point.era in CALENDARS:
        year = calendars.date_in(point.era, today)[0]
        found = [calendars.convert(point, year + step) for step in (-1, 0, 1)]
    elif point.unit == "month":
        months = (divmod(12 * today.year + today.month - 1 + step, 12) for step in range(-2, 3))
        found = [_step(point, Moment(f"{y:04}", f"{m + 1:02}"), country) for y, m in months]
        if isinstance(point.step, On):
            weekday = WEEKDAYS.index(point.step.weekday)
            named = [each for each in found if each and _first(each).weekday() == weekday]
            found = [*named] or found
    elif point.unit == "year" and (isinstance(point.step, Nth | Holiday) or _is_week(point.part)):
        years = (f"{today.year + step:04}" for step in (-1, 0, 1))
        found = [_step(point, Moment(year, point.part), country) for year in years]
    else:
        return []
    return [each for each in found if each and each.days()]


def _is_week(part: str) -> bool:
    return part[:1] == "W" and part[1:].isdigit()


def _first(found: Moment) -> date:
    days = found.days()
    assert days
    return days[0]


def distance(found: Moment, today: date) -> int:
    """Count the days from today to a reading: below 0 for a past one, and 0 if it holds today."""
    days = found.days()
    assert days
    return max((days[0] - today).days, 0) or min((days[1] - today).days, 0)


def _nearest(options: Sequence[Moment], today: date, tense: str | None) -> Moment:
    wrong_side = {"PAST": 1, "FUTURE": -1}.get(tense or "", 0)
    return min(
        options,
        key=lambda each: (distance(each, today) * wrong_side > 0, abs(distance(each, today))),
    )


def _step(point: Point, start: Moment, country: str | None) -> Moment | None:
    if point.origin == OPEN and point.unit == "month":
        return moment(f"{start.year}-{start.part or 'XX'}-{point.day}")
    if point.origin == OPEN and not start.part and not isinstance(point.step, Function):
        start = replace(start, part=point.part)
    days = start.days() if moment(str(start)) else None
    if point.era in CALENDARS:
        year = calendars.date_in(point.era, date(days[0].year, 7, 1))[0] if days else None
        return calendars.convert(point, year) if year else None
    if days is None or point.step is None:
        return None if point.step else moment(str(start))
    try:
        match point.step:
            case On(weekday):
                return Moment.of(days[0] + timedelta(WEEKDAYS.index(weekday) - days[0].weekday()))
            case Nth(index, unit):
                return _nth(days, index, unit)
            case Holiday(name, shift):
                day = calendars.holiday(name, days[0].year, country)
                return Moment.of(day + timedelta(shift)) if day else None
    except OverflowError:
        return None
    return start


def _nth(days: tuple[date, date], index: int, unit: str) -> Moment | None:
    """A week belongs to the period that has its Thursday, and a weekend to that of its Saturday."""
    marks = {"week": 3, "weekend": 5} | {name: n for n, name in enumerate(WEEKDAYS)}
    every = (days[0] + timedelta(n) for n in range(min((days[1] - days[0]).days + 1, 366)))
    if unit in marks:
        fitting = [day for day in every if day.weekday() == marks[unit]]
    else:
        fitting = [day for day in every if unit == "day" or day.day == 1]
    if abs(index) > len(fitting):
        return None
    day = fitting[index - (index > 0)]
    if unit in ("week", "weekend"):
        return replace(Moment.week_of(day), day="WE" if unit == "weekend" else "")
    return replace(Moment.of(day), day="") if unit == "month" else Moment.of(day)


def _unknown(point: Point, start: Moment) -> Moment:
    """Say what is known of a step that has no result."""
    if point.era in CALENDARS:
        return Moment("XXXX", "XX" if point.part else "", "XX" if point.day else "")
    year = start.year if len(start.year) >= 4 else "XXXX"
    if isinstance(point.step, On) and not point.day:
        week = start.part if start.in_week else "WXX"
        return Moment(year, week, str(WEEKDAYS.index(point.step.weekday) + 1))
    if isinstance(point.step, Nth) and point.step.unit in _UNKNOWN:
        return replace(_UNKNOWN[point.step.unit], year=year)
    if not (point.step or point.day):
        return Moment(year, "WXX")
    return Moment(year, start.part if start.part.isdigit() else "XX", "XX")


def _hours_over(time: str) -> bool:
    """Tell 25:00 and 24:30, which lie on the next day, from the 24:00 that ends a day."""
    return time[:2].isdigit() and time > "24:00:00"


def _with_time(found: Moment, point: Point) -> Moment:
    time = point.time
    if _hours_over(time):
        time, days = f"{int(time[:2]) - 24:02}{time[2:]}", found.days()
        found = Moment.of(days[0] + timedelta(1)) if days and days[0] < date.max else found
    return replace(found, time=time, zone=point.zone) if found.day else found
