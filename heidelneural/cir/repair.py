"""Check an anchored TIMEX3 value, and repair one that is malformed.

A repair keeps what is known and writes X for the rest: 2021-02-29 becomes 2021-02-XX.
"""

import re

from heidelneural import values
from heidelneural.cir.names import DAY_PARTS, MONTHS, SEASONS, WEEKDAYS

_DAY_PART = "|".join(DAY_PARTS)
_REFERENCE = "(?:PAST|PRESENT|FUTURE)_REF"

_UNKNOWN = {"TIME": "XXXX-XX-XXTXX:XX", "DURATION": "PXX"}
_UNKNOWN_DAY = "XXXX-XX-XX"
_UNANCHORED = {
    **dict.fromkeys(("hour", "minute", "second"), _UNKNOWN["TIME"]),
    **dict.fromkeys(("week-WE", "weekend"), "XXXX-WXX-WE"),
    **{"week": "XXXX-WXX", "month": "XXXX-XX", "quarter": "XXXX-QX", "year": "XXXX"},
    **{"decade": "XXX", "century": "XX"},
    **{name: f"XXXX-{n:02}" for n, name in enumerate(MONTHS, 1)},
    **{name: f"XXXX-WXX-{n}" for n, name in enumerate(WEEKDAYS, 1)},
    **{name: f"XXXX-{name}" for name in SEASONS},
}
_UNDEF = re.compile(
    rf"UNDEF-(?:(?:this|last|next|day|REF|REFUNIT)-)?({'|'.join(_UNANCHORED)})(?![a-z])"
)
_ROMAN_MONTHS = ("I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX", "X", "XI", "XII")


def is_value(value: str) -> bool:
    """Tell whether `value` is a well-formed TIMEX3 value that the calendar has."""
    return values.parse_value(value) is not None


def repair(value: str, timex_type: str) -> str:
    """Give `value` if it is well formed, and else the value that says what is known of it."""
    if is_value(value):
        return value
    value = value.strip()
    if reference := re.match(_REFERENCE, value):
        time = _repair_time(value[reference.end() :])
        return _UNKNOWN_DAY + time if time and timex_type == "TIME" else reference[0]
    if offset := re.search("-(PLUS|MINUS|LESS)-", value, re.IGNORECASE):
        return "FUTURE_REF" if offset[1].upper() == "PLUS" else "PAST_REF"
    repaired = _repair_duration(value) if value.startswith("P") else _repair_point(value)
    return repaired or _UNKNOWN.get(timex_type, _UNKNOWN_DAY)


def _repair_duration(value: str) -> str:
    """Put each amount on its side of the T: P1D12H is P1DT12H, and PT3D is P3D."""
    calendar: dict[str, str] = {}
    clock: dict[str, str] = {}
    units = "ML|CE|DE|WE|[CYQMWDHS]"
    for match in re.finditer(rf"(\d+(?:[.,]\d+)?)?({units})(?![a-z])", value, re.ASCII):
        amount, unit = (match[1] or "X").replace(",", "."), "CE" if match[2] == "C" else match[2]
        minutes = unit == "M" and ("T" in value[: match.start()] or "H" in clock)
        (clock if minutes or unit in ("H", "S") else calendar).setdefault(unit, amount)
    days = "".join(calendar[unit] + unit for unit in values.CALENDAR_UNITS if unit in calendar)
    hours = "".join(clock[unit] + unit for unit in values.CLOCK_UNITS if unit in clock)
    return f"P{days}T{hours}" if hours else f"P{days or 'XX'}"


def _repair_point(value: str) -> str:
    value = re.sub(r"(-\w\w-\w\w)? *\w+Calc\(.*\)", "-XX-XX", value)
    if value.startswith("TPZ"):
        value = re.sub(r"^TPZ([+-].*)?", _UNKNOWN_DAY, value)
    start = re.search(rf"T(?=\d|XX|{_DAY_PART})", value)
    time = _repair_time(value[start.start() :]) if start else ""
    day = _repair_date(value[: start.start()] if start else value)
    if not time or "T" in day:
        return day
    if re.search(r"-W(\d\d|XX)$", day):
        day += "-X"
    # A time needs a day to stand on, if only an unknown one.
    year = re.match(values.YEAR, day)
    for padded in (day, f"{day}-XX", f"{year[0] if year else 'XXXX'}-XX-XX"):
        if is_value(padded + time):
            return padded + time
    return day


def _repair_time(text: str) -> str:
    """Give the time that starts `text`, or nothing."""
    if part := re.match(f"T(?:{_DAY_PART})", text):
        return part[0]
    match = re.match(rf"T(\d+|XX)(?::(\w*))?(?::(\d\d)(\.\d+)?)?({values.ZONE})?", text, re.ASCII)
    if match is None:
        return ""
    hour, minute, second, fraction, zone = match.groups()
    # The rules add twelve to the hour in "12:30 p.m." and "12:30 a.m." alike.
    past_midnight = hour == "24" and f"{minute or ''}{second or ''}{fraction or ''}".strip("0")
    fields = ["00" if past_midnight else _two_digits(hour, 0, 24)]
    fields += [_two_digits(field, 0, 59) for field in (minute, second) if field is not None]
    return f"T{':'.join(fields)}{fraction or ''}{zone or ''}"


def _repair_date(text: str) -> str:
    """Give the longest date that `text` starts with, or nothing."""
    text = re.sub(r"^UNDEF-century(?=\d\d)", "XX", text)
    if text.startswith("UNDEF"):
        known = _UNDEF.match(text)
        text = _UNANCHORED[known[1]] + text[known.end() :] if known else _UNKNOWN_DAY
    if is_value(text):
        return text
    if vague := re.fullmatch(r"((?:BC)?\d{1,3})X{1,3}", text):
        return vague[1]
    match = re.match(r"(BC|-)?([\dX]+)(?:-(\w+)(?:-(\w+))?)?", text, re.ASCII)
    if match is None:
        return ""
    era, digits, part, day = match.groups()
    digits = digits.zfill(4) if digits.isdigit() and (era or part) else digits
    year = ("BC" if era else "") + digits
    if part is None:
        return year if is_value(year) else "XXXX"
    year = year if re.fullmatch(values.YEAR, year) else "XXXX"
    if week := re.match(r"W(\d+|XX)(end)?", part):
        day = "WE" if week[2] else day
        number = _two_digits(week[1], 1, values.weeks_in(year))
        return f"{year}-W{number}" + (f"-{day}" if re.fullmatch("[1-7X]|WE", day or "") else "")
    # M1 and M2 are the Spanish and Portuguese rules' halves of a year.
    if named := re.match(values.YEAR_PART, re.sub("^M(?=[12]$)", "H", part)):
        return f"{year}-{named[0]}"
    if part == "FY" and is_value(f"FY{year}"):
        return f"FY{year}"
    month = _two_digits(
        str(_ROMAN_MONTHS.index(part) + 1) if part in _ROMAN_MONTHS else part, 1, 12
    )
    if day is None:
        return f"{year}-{month}"
    return f"{year}-{month}-{_two_digits(day, 1, values.days_in(year, month))}"


def _two_digits(text: str, least: int, most: int) -> str:
    """Pad the number that starts `text`, as in French "1er", or give XX."""
    match = re.match(r"\d\d?(?!\d)", text, re.ASCII)
    return match[0].zfill(2) if match and least <= int(match[0]) <= most else "XX"
