"""Read a CIR's spelling into its typed value."""

import re
from functools import lru_cache

from heidelneural.cir.names import (
    CALENDARS,
    DATE_UNITS,
    DAY_PARTS,
    ERAS,
    MONTHS,
    SEASONS,
    TIME_UNITS,
    WEEKDAYS,
)
from heidelneural.cir.types import OPEN, Cir, Duration, Function, Holiday, Nth, On, Point, Step

_AMOUNT = r"\d{1,15}(?:\.\d{1,6})?"
_WEEKDAY, _SEASON = "|".join(WEEKDAYS), "|".join(SEASONS)
_POINT = re.compile(
    rf"""
    (?: (?P<vague>PAST|PRESENT|FUTURE)_REF
      | UNDEF-(?:day|(?P<towards>this|last|next))-(?P<weekday>{_WEEKDAY})
      | UNDEF-(?P<named>this|last|next)-(?P<name>{"|".join(MONTHS)}|{_SEASON})
      | UNDEF-(?P<origin>this|last|next|REF|REFUNIT)
        -(?P<unit>second|minute|hour|day|week-WE|week|month|quarter|year|decade|century)
        (?:-(?P<sign>PLUS|MINUS|EITHER)-(?P<count>{_AMOUNT}))?
      | UNDEF-(?P<open>year|month|century(?=\d))(?P<digits>(?<=century)\d\d?)?
      | (?P<era>BC|{"|".join((*ERAS, *CALENDARS))})?(?P<year>\d{{1,4}}|XXXX)?
    )
    (?: -(?P<hint>\d\d)-00[ ]funcDateCalc\((?P<function>\w+)\((?P<arguments>[^()]*)\)\)
      | (?:-(?P<first>\d\d|XX|{_SEASON}|Q[1-4]|H[12]|W\d\d|WXX|FY)(?:-(?P<second>\d\d?|XX|WE))?)?
        (?: [ ]on\((?P<on>{_WEEKDAY})\)
          | [ ]nth\((?P<index>-?[1-9]\d?),[ ](?P<of>day|weekend|week|month|{_WEEKDAY})\)
          | [ ]holiday\((?P<holiday>[a-z-]+)(?:,[ ](?P<shift>-?[1-9]\d?))?\)
        )?
    )
    (?: T(?P<time>{"|".join(DAY_PARTS)}|\d\d:\d\d(?::\d\d)?)
        (?:(?P<offset>Z|[+-]\d\d)|[ ]zone\((?P<zone>[A-Z]{{2,5}}|[+-]\d\d:\d\d)\))?
    )?
    """,
    re.ASCII | re.VERBOSE,
)
_UNIT_ORDER = [*(DATE_UNITS[letter] for letter in ("CE", "DE", "Y", "Q", "M", "W", "WE", "D"))]
_UNIT_ORDER += TIME_UNITS.values()
_PART = re.compile(rf"({_AMOUNT}|X)(CE|DE|WE|[YQMWDHS])", re.ASCII)


@lru_cache(maxsize=65536)
def parse(text: str | None) -> Cir | None:
    """Give the typed CIR, or None for an odd spelling, as some of HeidelTime's rules write."""
    if not text:
        return None
    match = _POINT.fullmatch(text)
    cir = _point(match) if match else _duration(text)
    return cir if str(cir) == text else None


def point(text: str | None) -> Point | None:
    """Give the CIR if it is a date or time."""
    cir = parse(text)
    return cir if isinstance(cir, Point) else None


def _point(match: re.Match[str]) -> Point | None:
    got = match.groupdict("")
    origin = got["vague"] or got["towards"] or got["named"] or got["origin"]
    unit, weekday, name = got["unit"] or got["open"], got["weekday"], got["name"]
    if got["open"] or (weekday and not origin):
        origin, unit = OPEN, unit or "week"
    part, day = got["first"], got["second"]
    if name or unit == "month":
        part, day = f"{MONTHS.index(name) + 1:02}" if name in MONTHS else name, part
    if len(day) == 1:
        if not (part.startswith("W") and "1" <= day <= "7" and not origin):
            return None
        weekday, day = WEEKDAYS[int(day) - 1], ""
    if not (origin or got["year"] or got["era"] in CALENDARS):
        return None
    year, zone = got["year"] or got["digits"], got["offset"] or got["zone"]
    return Point(
        *(origin, unit, got["sign"], got["count"], got["era"], year, part, day, weekday),
        *(_step(got), got["time"], zone),
    )


def _step(got: dict[str, str]) -> Step | None:
    if got["function"]:
        return Function(got["function"], tuple(got["arguments"].split(", ")), got["hint"])
    if got["index"]:
        return Nth(int(got["index"]), got["of"])
    if got["holiday"]:
        return Holiday(got["holiday"], int(got["shift"] or 0))
    return On(got["on"]) if got["on"] else None


def _duration(text: str) -> Duration | None:
    days, _, clock = text.partition("T")
    parts = [
        (amount, units.get(letter, ""))
        for half, units in ((days, DATE_UNITS), (clock, TIME_UNITS))
        for amount, letter in _PART.findall(half)
    ]
    units = [unit for _, unit in parts]
    if not parts or units != [unit for unit in _UNIT_ORDER if unit in units]:
        return None
    return Duration(tuple(parts))
