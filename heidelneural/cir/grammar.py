"""The slots that a model fills, and the combinations of tokens that form a CIR.

A slot has one meaning and holds what is written, so that it can be copied from the text: "a quarter
to 8 pm" is hour 8, half pm, minute 15, clock "to". `cir.slots` does the arithmetic. Numbers are the
tokens 0 to 99, and a year or a count takes two of them.
"""

from collections.abc import Iterable
from functools import cache
from itertools import pairwise, product

from heidelneural.cir.names import (
    CALENDARS,
    DATE_UNITS,
    DAY_PARTS,
    ERAS,
    HOLIDAYS,
    SEASONS,
    TIME_UNITS,
    WEEKDAYS,
)
from heidelneural.cir.types import DEICTIC, VAGUE

GROUPS = (
    ("frame", "unit"),
    ("era", "hundreds_of_year", "year"),
    ("hundreds", "count", "fraction", "scale"),
    ("part", "index", "day", "weekday"),
    ("hour", "half", "minute", "clock", "second"),
    ("step", "shift", "count2", "unit2", "count3", "unit3"),
)
"""The slots, in the groups that the slot model fills from one mask each."""
SLOTS = tuple(slot for group in GROUPS for slot in group)
PAD = "-"
"""The token of an empty slot."""

OFFSETS = {
    **{"ago": ("this", "MINUS"), "in": ("this", "PLUS"), "either": ("this", "EITHER")},
    **{"earlier": ("REF", "MINUS"), "later": ("REF", "PLUS")},
    **{"alike-earlier": ("REFUNIT", "MINUS"), "alike-later": ("REFUNIT", "PLUS")},
}
SCALES = {"thousand": 10**3, "myriad": 10**4, "million": 10**6, "billion": 10**9}
EASTERS = ("EasterSunday", "EasterSundayOrthodox")
FROM_DAY = {"weekday-from": "true", "weekday-after": "false"}

Shape = dict[str, frozenset[str]]
"""Slot name to the tokens allowed there, in any combination. Other slots are empty."""


def _one(**slots: str | Iterable[object]) -> list[Shape]:
    sets = {slot: [its] if isinstance(its, str) else its for slot, its in slots.items()}
    return [{slot: frozenset(map(str, tokens)) for slot, tokens in sets.items()}]


def _all(*choices: list[Shape]) -> list[Shape]:
    return [{k: v for part in parts for k, v in part.items()} for parts in product(*choices)]


def _or_empty(tokens: Iterable[object]) -> list[object]:
    return [*tokens, PAD]


_NONE: list[Shape] = [{}]
_ANY, _POSITIVE = range(100), range(1, 100)
_FRACTIONS = [*(n for n in _POSITIVE if n % 10), *(f"0{n}" for n in range(1, 10))]
_COUNT = _one(hundreds=_or_empty(_POSITIVE), count=_ANY)
_AMOUNT = _all(_COUNT, _one(fraction=_or_empty(_FRACTIONS), scale=_or_empty(SCALES)))
_PLAIN_OFFSETS = ("ago", "in", "earlier", "later")
_DIGITS = _one(hundreds_of_year=_or_empty(_POSITIVE), year=_ANY)
_TENS = range(0, 100, 10)


def _steps(*units: str) -> list[Shape]:
    return _one(frame=DEICTIC, unit=units) + _all(_one(frame=_PLAIN_OFFSETS, unit=units), _COUNT)


_COMMON_YEARS = (
    _DIGITS + _one(frame="open-year") + _one(frame="open-century", year=_ANY) + _steps("year")
)
_YEARS = (
    _COMMON_YEARS
    + _all(_one(era="BC"), _DIGITS)
    + _one(era=ERAS[:5], year=_POSITIVE)
    + _all(_one(era=ERAS[5:]), _DIGITS)
    + _all(_one(frame=("alike-earlier", "alike-later"), unit="year"), _COUNT)
)
_MONTH = _one(part=range(1, 13))
_DAY = _one(day=range(1, 32))
_MONTH_DAY = (
    _one(part=(1, 3, 5, 7, 8, 10, 12), day=range(1, 32))
    + _one(part=(4, 6, 9, 11), day=range(1, 31))
    + _one(part="2", day=range(1, 30))
)
_LONG_PART = (
    _MONTH + _one(part=SEASONS) + _one(part="Q", index=range(1, 5)) + _one(part="H", index=(1, 2))
)
_WEEK = _one(part="W", index=range(1, 54))
_WEEKDAY = _one(weekday=WEEKDAYS)
_UNKNOWN = _one(frame="X")
_NAMED = _one(frame=DEICTIC)
_FOREIGN_YEARS = _all(_one(era=CALENDARS), _DIGITS)
_FOREIGN_MONTHS = _all(_FOREIGN_YEARS + _one(era=CALENDARS), _one(part=range(1, 14)))
_SPANS_OF_DAYS = (
    _all(_COMMON_YEARS, _NONE + _LONG_PART) + _all(_NAMED, _MONTH) + _steps("month", "quarter")
)
_NTH = _one(shift=(-2, -1, 1, 2, 3, 4, 5))
_FEASTS = (
    _one(step=HOLIDAYS, shift=range(-40, 41))
    + _one(step=EASTERS, shift=range(-70, 71), index=_or_empty(range(1, 13)))
    + _all(
        _one(step=FROM_DAY, shift=range(-6, 7), index=_or_empty(range(1, 13))), _MONTH_DAY, _WEEKDAY
    )
)
_RECURRING_DAYS = _all(
    _UNKNOWN,
    _MONTH_DAY + _one(part="XX", day=("XX", *range(1, 32))) + _one(part="WXX", weekday=WEEKDAYS),
)
_RECURRING = _all(
    _UNKNOWN,
    _NONE + _LONG_PART + _WEEK + _one(part="XX") + _one(part="WXX", day=_or_empty(["WE"])),
)
_DAYS = (
    _all(_YEARS + _NAMED, _MONTH_DAY)
    + _all(_FOREIGN_MONTHS + _steps("month"), _DAY)
    + _all(_one(frame="open-month"), _DAY, _NONE + _WEEKDAY)
    + _all(_one(frame=("open-week", *DEICTIC)) + _steps("week"), _WEEKDAY)
    + _all(_COMMON_YEARS, _all(_WEEK, _WEEKDAY) + _FEASTS)
    + _all(_SPANS_OF_DAYS, _NTH, _one(step="nth-day") + _all(_one(step="nth-weekday"), _WEEKDAY))
    + _steps("day")
    + _one(frame="either", unit="day", count=range(1, 5))
    + _RECURRING_DAYS
)
_LONG_UNITS = ("week", "week-WE", "month", "quarter", "year", "decade", "century")
_PERIODS = (
    _all(_YEARS, _NONE + _LONG_PART + _WEEK + _one(part="FY"))
    + _FOREIGN_YEARS
    + _FOREIGN_MONTHS
    + _one(unit="decade", era=_or_empty(["BC"]), hundreds_of_year=_or_empty(_POSITIVE), year=_TENS)
    + _one(frame="open-century", unit="decade", year=_TENS)
    + _one(unit="century", era=_or_empty(["BC"]), index=_ANY)
    + _all(_NAMED, _MONTH + _one(part=SEASONS))
    + _one(frame=DEICTIC, unit=_LONG_UNITS)
    + _all(_one(frame=_PLAIN_OFFSETS, unit=(*_LONG_UNITS, "day")), _AMOUNT)
    + _all(_one(frame=("alike-earlier", "alike-later"), unit=(*_LONG_UNITS, "day")), _COUNT)
    + _all(_SPANS_OF_DAYS, _NTH, _one(step=("nth-week", "nth-weekend", "nth-month")))
    + _all(_COMMON_YEARS, _one(step="ShroveTideOrthodox", index=_or_empty(range(1, 13))))
    + _RECURRING
)
_HOURS = _one(hour=range(1, 13), half=("am", "pm")) + _one(hour=range(30))
_TIMES = (
    _one(half=DAY_PARTS)
    + _all(_HOURS, _one(minute=range(60), second=_or_empty(range(60))))
    + _all(
        _one(hour=range(1, 13), half=("am", "pm")) + _one(hour=range(1, 25)),
        _one(clock="to", minute=range(1, 46)),
    )
)
_MOMENTS = _one(frame=DEICTIC, unit=TIME_UNITS.values()) + _all(
    _one(frame=_PLAIN_OFFSETS, unit=TIME_UNITS.values()), _AMOUNT
)
_ORDER = ("year", "month", "week", "day", "hour", "minute", "second")
_LENGTHS = _all(
    _one(frame="P"),
    _all(_one(unit=(*DATE_UNITS.values(), *TIME_UNITS.values())), _AMOUNT + _one(count="X"))
    + [
        shape
        for (first, larger), second in product(enumerate(_ORDER), range(len(_ORDER)))
        if first < second
        for shape in _all(
            _COUNT,
            _one(unit=larger, count2=_ANY, unit2=_ORDER[second]),
            _NONE + [_one(count3=_ANY, unit3=b)[0] for _, b in pairwise(_ORDER[second:])],
        )
    ],
)


@cache
def shapes(timex_type: str) -> list[Shape]:
    """List what the model may predict for a TIMEX3 type."""
    if timex_type == "DATE":
        return _DAYS + _PERIODS + _one(frame=VAGUE) + _MOMENTS
    if timex_type == "TIME":
        return _all(_DAYS, _TIMES) + _MOMENTS + _one(frame=VAGUE)
    if timex_type == "SET":
        return _LENGTHS + _RECURRING + _all(_RECURRING_DAYS, _NONE + _TIMES)
    return _LENGTHS if timex_type == "DURATION" else []


@cache
def vocabulary() -> tuple[str, ...]:
    """List the tokens of all slots. A number below 100 is its own index."""
    numbers = [str(n) for n in range(100)]
    sets = {s for shape in (*shapes("DATE"), *_TIMES, *_LENGTHS) for s in shape.values()}
    return (*numbers, PAD, *sorted(set[str]().union(*sets).difference(numbers, [PAD])))
