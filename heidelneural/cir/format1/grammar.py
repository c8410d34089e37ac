"""The grammar of HeidelTime's context-independent values (CIRs), in eleven slots.

A slot keeps one meaning across shapes, so that what the model learns of "three days" also serves
"three days ago":

    SB        operator: BC, P, PLUS, MINUS or a holiday's function
    SD1       the century's digits, or the reference (this, last, REF, an open year)
    SD2       the year's last two digits, or the unit
    SD3, SD4  month or other part of the year; day of the month or of the week
    ST1-ST3   hour or part of the day, minute, second
    SA1-SA3   a count in base 100, lowest digits first; function arguments; the zone

Numbers are the tokens 0 to 99. The grammar pads them, so the model can copy one from the text
whether it is written "5" or "05".
"""

from collections.abc import Iterable

from heidelneural.cir.format1.patterns import Field, Pattern, either, optional
from heidelneural.cir.names import DATE_UNITS, MONTHS, SEASONS, TIME_UNITS, WEEKDAYS

SLOTS = ("SB", "SD1", "SD2", "SD3", "SD4", "ST1", "ST2", "ST3", "SA1", "SA2", "SA3")


def _words(slot: str, *words: str) -> Field:
    return Field(slot, {word: word for word in words})


def _mark(slot: str, spelling: str, token: str) -> Field:
    return Field(slot, {spelling: token})


def _plain(slot: str, numbers: Iterable[int]) -> Field:
    return Field(slot, {str(n): str(n) for n in numbers})


def _padded(slot: str, numbers: Iterable[int]) -> Field:
    return Field(slot, {f"{n:02}": str(n) for n in numbers})


_ANY = range(100)
_BC = optional(_words("SB", "BC"))
_RELATIVE = _words("SD1", "this", "last", "next")
_UNKNOWN_YEAR = _mark("SD1", "XXXX", "X")
_OPEN_YEAR = _mark("SD1", "UNDEF-year", "year")
_OPEN_CENTURY = _mark("SD1", "UNDEF-century", "century")
_FULL_YEAR = (_padded("SD1", _ANY), _padded("SD2", _ANY))
_RELATIVE_YEAR = ("UNDEF-", _RELATIVE, "-", _words("SD2", "year"))
_TENS = Field("SD2", {str(n): str(10 * n) for n in range(10)})
_DECADE = either((_BC, _padded("SD1", _ANY)), _OPEN_CENTURY), _TENS
# The slot holds the ordinal, as the text does: "the 19th century" is 18.
_CENTURY = (
    _BC,
    Field("SD1", {f"{n:02}": str((n + 1) % 100) for n in _ANY}),
    _mark("SD3", "", "century"),
)

_MONTH = _padded("SD3", range(1, 13))
_DAY = _padded("SD4", range(1, 32))
_MONTH_DAY = either(
    ("-", _padded("SD3", (1, 3, 5, 7, 8, 10, 12)), "-", _DAY),
    ("-", _padded("SD3", (4, 6, 9, 11)), "-", _padded("SD4", range(1, 31))),
    ("-", _padded("SD3", (2,)), "-", _padded("SD4", range(1, 30))),
)
_YEAR_PART = either(
    ("-", _MONTH),
    ("-", _words("SD3", *SEASONS, "Q1", "Q2", "Q3", "Q4", "H1", "H2")),
    ("-", _words("SD3", "W"), _padded("SD4", range(1, 54))),
)
_WEEKDAY_NUMBER = Field("SD4", {str(n): name for n, name in enumerate(WEEKDAYS, 1)})
_UNKNOWN_MONTH = _mark("SD3", "-XX", "X")
_UNKNOWN_DAY = (_UNKNOWN_MONTH, either(_mark("SD4", "-XX", "X"), ("-", _DAY)))
_UNKNOWN_WEEK = (_UNKNOWN_YEAR, _mark("SD3", "-WXX", "WXX"))

_ZONE = _words("SA3", "Z", *(f"{sign}{n:02}" for sign in "+-" for n in range(15)))
_CLOCK = (_padded("ST1", range(24)), ":", _padded("ST2", range(60)))
_SECONDS = (":", _padded("ST3", range(60)))
_TIME = (
    "T",
    either(
        _words("ST1", "MO", "MI", "MD", "AF", "EV", "NI", "DT"),
        (_CLOCK, optional(_SECONDS), optional(_ZONE)),
        (_padded("ST1", (24,)), ":", _padded("ST2", (0,))),
    ),
)

_SMALL_COUNT = either(_plain("SA1", _ANY), (_plain("SA2", range(1, 100)), _padded("SA1", _ANY)))
_COUNT = either(
    _SMALL_COUNT,
    (_plain("SA3", range(1, 100)), _padded("SA2", _ANY), _padded("SA1", _ANY)),
    (_SMALL_COUNT, _mark("SA3", "000000", "million")),
)


def _offset(*units: str, count: Pattern = _COUNT) -> Pattern:
    reference, sign = _words("SD1", "this", "REF", "REFUNIT"), _words("SB", "PLUS", "MINUS")
    return ("UNDEF-", reference, "-", _words("SD2", *units), "-", sign, "-", count)


def _step(*units: str) -> Pattern:
    return ("UNDEF-", _RELATIVE, "-", _words("SD2", *units))


_YEAR = either(
    (_BC, _FULL_YEAR),
    _OPEN_YEAR,
    (_OPEN_CENTURY, _padded("SD2", _ANY)),
    _RELATIVE_YEAR,
    _offset("year", count=_SMALL_COUNT),
)
_NAMED_MONTH = (
    "UNDEF-",
    _RELATIVE,
    "-",
    Field("SD3", {m: str(n) for n, m in enumerate(MONTHS, 1)}),
)

_HOLIDAY_YEAR = either(
    _FULL_YEAR, _OPEN_YEAR, (_OPEN_CENTURY, _padded("SD2", _ANY)), _RELATIVE_YEAR
)
# Some rules name a month before the function. It only steers the choice of year.
_HOLIDAY_MONTH = either("-00", ("-", _padded("ST3", range(1, 13))))
_EASTER = _words("SB", "EasterSunday", "EasterSundayOrthodox")
_EASTER_DAYS = either(
    _plain("SA1", _ANY), (_mark("SA2", "-", "MINUS"), _plain("SA1", range(1, 100)))
)
_RELATIVE_WEEKDAY = (
    ("WeekdayRelativeTo(YEAR", _MONTH_DAY, ", ", _plain("SA1", range(1, 8)), ", "),
    (_plain("SA2", range(-6, 7)), ", "),
    Field("SB", {"true": "WeekdayFrom", "false": "WeekdayAfter"}),
)
_HOLIDAY = (
    (_HOLIDAY_YEAR, _HOLIDAY_MONTH, "-00 funcDateCalc("),
    either((_EASTER, "(YEAR, ", _EASTER_DAYS), _RELATIVE_WEEKDAY),
    "))",
)

_DAYS = either(
    (either(_YEAR, _UNKNOWN_YEAR), _MONTH_DAY),
    (_UNKNOWN_YEAR, _UNKNOWN_DAY),
    (_UNKNOWN_WEEK, "-", _WEEKDAY_NUMBER),
    ("UNDEF-", _words("SD1", "day", "this", "last", "next"), "-", _words("SD4", *WEEKDAYS)),
    (either(_NAMED_MONTH, _step("month"), _offset("month", count=_plain("SA1", _ANY))), "-", _DAY),
    _step("day"),
    _offset("day"),
    _HOLIDAY,
)
_RECURRING = either(
    (_UNKNOWN_YEAR, optional(either(_YEAR_PART, _UNKNOWN_MONTH))),
    (_UNKNOWN_WEEK, optional(_mark("SD4", "-WE", "weekend"))),
)
_LONG_UNITS = ("week", "week-WE", "month", "quarter", "year", "decade", "century")
_PERIODS = either(
    (_YEAR, optional(_YEAR_PART)),
    (_DECADE, _mark("SD3", "", "decade")),
    _CENTURY,
    _NAMED_MONTH,
    ("UNDEF-", _RELATIVE, "-", _words("SD3", *SEASONS)),
    _step(*_LONG_UNITS),
    _offset(*_LONG_UNITS),
    _RECURRING,
    (
        _HOLIDAY_YEAR,
        _HOLIDAY_MONTH,
        "-00 funcDateCalc(",
        _words("SB", "ShroveTideOrthodox"),
        "(YEAR))",
    ),
)
_REFERENCE = (_words("SD1", "PAST", "PRESENT", "FUTURE"), "_REF")
_MOMENTS = either(_step(*TIME_UNITS.values()), _offset(*TIME_UNITS.values()))

_FRACTION = either(
    _plain("ST3", range(1, 100)), (_mark("ST2", "0", "0"), _plain("ST3", range(1, 10)))
)
_AMOUNT = either(_COUNT, _words("SA1", "X"), (_SMALL_COUNT, ".", _FRACTION))
_P = _words("SB", "P")


def _units(slot: str, units: dict[str, str], letters: str) -> Field:
    return Field(slot, {letter: units[letter] for letter in letters})


_FIRST, _SECOND, _THIRD = _SMALL_COUNT, _plain("SD3", _ANY), _plain("ST1", _ANY)
_DURATION = either(
    (_P, _AMOUNT, Field("SD2", DATE_UNITS)),
    (_P, "T", _AMOUNT, Field("SD2", TIME_UNITS)),
    (_P, _FIRST, _mark("SD2", "Y", "year"), _SECOND, _units("SD4", DATE_UNITS, "MWD")),
    (_P, _FIRST, _mark("SD2", "M", "month"), _SECOND, _units("SD4", DATE_UNITS, "WD")),
    (_P, _FIRST, _mark("SD2", "W", "week"), _SECOND, _mark("SD4", "D", "day")),
    (_P, _FIRST, _units("SD2", DATE_UNITS, "YMWD"), "T", _SECOND, Field("SD4", TIME_UNITS)),
    (_P, "T", _FIRST, _mark("SD2", "H", "hour"), _SECOND, _units("SD4", TIME_UNITS, "MS")),
    (_P, "T", _FIRST, _mark("SD2", "M", "minute"), _SECOND, _mark("SD4", "S", "second")),
    (
        (_P, _FIRST, _mark("SD2", "Y", "year"), _SECOND, _mark("SD4", "M", "month")),
        (_THIRD, _mark("ST2", "D", "day")),
    ),
    (
        (_P, "T", _FIRST, _mark("SD2", "H", "hour"), _SECOND, _mark("SD4", "M", "minute")),
        (_THIRD, _mark("ST2", "S", "second")),
    ),
    (
        (_P, _FIRST, _mark("SD2", "D", "day"), "T", _SECOND, _mark("SD4", "H", "hour")),
        (_THIRD, _mark("ST2", "M", "minute")),
    ),
)
_RECURRING_DAYS = either(
    (_UNKNOWN_YEAR, either(_MONTH_DAY, _UNKNOWN_DAY)), (_UNKNOWN_WEEK, "-", _WEEKDAY_NUMBER)
)

BY_TYPE: dict[str, Pattern] = {
    "DATE": either(_DAYS, _PERIODS, _REFERENCE, _MOMENTS),
    "TIME": either((_DAYS, _TIME), _MOMENTS, _REFERENCE),
    "DURATION": _DURATION,
    "SET": either(_DURATION, _RECURRING, (_RECURRING_DAYS, optional(_TIME))),
}
"""What the model may predict for each TIMEX3 type."""

_ITALIAN_PARTS = [f"B{n}" for n in range(1, 7)] + [f"Qu{n}" for n in range(1, 5)]
_ODD_PART = ("-", _words("SD3", *_ITALIAN_PARTS, *(f"M{n}" for n in range(1, 5)), "FY"))
_LOOSE_TIME = either(
    _TIME,
    ("T", _CLOCK, _SECONDS, ".", _padded("SA2", _ANY)),
    (
        "T",
        _padded("ST1", (24,)),
        ":",
        _padded("ST2", range(60)),
        optional(_SECONDS),
        optional(_ZONE),
    ),
    ("T", either(_padded("ST1", range(25)), _mark("ST1", "XX", "X"))),
    ("T", _mark("ST1", "XX", "X"), ":", either(_padded("ST2", range(60)), _mark("ST2", "XX", "X"))),
)
_ODD_POINTS = either(
    (
        _YEAR,
        either(_ODD_PART, _UNKNOWN_MONTH, _UNKNOWN_DAY, ("-", _MONTH, _mark("SD4", "-XX", "X"))),
    ),
    (_DECADE, _mark("SD3", "X", "decadeX")),
    (_OPEN_CENTURY, _mark("SD2", "", "X")),
    (_step("century"), _plain("SD3", range(10))),
    _step("weekend"),
    ("UNDEF-", _words("SD1", "REF"), "-", _words("SD2", "day", *_LONG_UNITS)),
    ("UNDEF-", _words("SD1", "REF"), "-", _words("SD2", "year"), either(_YEAR_PART, _MONTH_DAY)),
    _offset("weekend"),
    (_offset("year"), either(_YEAR_PART, _MONTH_DAY)),
    (_step("day"), "-", _words("SB", "LESS"), "-", _COUNT),
    ("UNDEF-", _words("SD1", "REFDATE")),
    _words("SD1", "TPZ"),
    (_OPEN_YEAR, "-00-00 ", _words("SB", "decadeCalc"), "(", _plain("SA1", _ANY), ")"),
)
_RULES_ONLY = either(
    (either(_DAYS, _PERIODS, _REFERENCE, _ODD_POINTS), optional(_LOOSE_TIME)),
    (_P, _AMOUNT, _words("SD2", "C", *SEASONS)),
    (_P, "T", _AMOUNT, _words("SD2", "MO", "MI", "MD", "AF", "EV", "NI", "DT")),
    (_P, _FIRST, _mark("SD2", "Y", "year"), _SECOND, _mark("SD4", "Q", "quarter")),
    (_P, _FIRST, _mark("SD2", "D", "day"), _SECOND, _mark("SD4", "H", "H")),
)

CIR: Pattern = either(*BY_TYPE.values(), _RULES_ONLY)
"""Every well-formed CIR: those above, and the rarer spellings of HeidelTime's rules."""
