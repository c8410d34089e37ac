"""Say a TIMEX3 value in English words: `196` is "the 1960s", and `PXM` "some months"."""

from heidelneural.cir.names import MONTHS, WEEKDAYS
from heidelneural.document import Timex
from heidelneural.values import Length, Moment, Vague, parse_value

_VAGUE = {"PAST_REF": "the past", "PRESENT_REF": "the present", "FUTURE_REF": "the future"}
_SEASONS = {"SP": "spring", "SU": "summer", "FA": "autumn", "WI": "winter"}
_DAY_PARTS = {
    **{"MO": "morning", "MI": "midday", "MD": "midday", "AF": "afternoon"},
    **{"EV": "evening", "NI": "night", "DT": "daytime"},
}
_UNITS = {
    **{"ML": "millennium", "CE": "century", "DE": "decade", "Y": "year", "Q": "quarter"},
    **{"M": "month", "W": "week", "WE": "weekend", "D": "day"},
    **{"TH": "hour", "TM": "minute", "TS": "second", **_SEASONS, **_DAY_PARTS},
}
_PLURALS = {"millennium": "millennia", "century": "centuries"}
_MODS = {
    **{"START": "early in {}", "MID": "in the middle of {}", "END": "late in {}"},
    **{"APPROX": "about {}", "LESS_THAN": "less than {}", "MORE_THAN": "more than {}"},
    **{"EQUAL_OR_LESS": "at most {}", "EQUAL_OR_MORE": "at least {}"},
    **{"BEFORE": "before {}", "AFTER": "after {}"},
    **{"ON_OR_BEFORE": "{} or before", "ON_OR_AFTER": "{} or after"},
}
_TIMES = {"2": "twice", "": "several times"}


def in_words(timex: Timex) -> str:
    """Say a timex's value with its `mod` and `freq`. A malformed value has no words."""
    value = parse_value(timex.value)
    if isinstance(value, Vague):
        return _VAGUE[value.text]
    if value is None:
        return ""
    if timex.type == "SET":
        return _set(value, timex.freq)
    words = _length(value) if isinstance(value, Length) else _moment(value) or _some(value)
    return _MODS.get(timex.mod or "", "{}").format(words)


def unknown_fields(value: Moment) -> list[str]:
    """Name what has X digits, as in ["year", "month"] for XXXX-XX-05."""
    year = "century" if value.year[-1].isdigit() else Moment(value.year).grain
    part = _grain(Moment(value.year, value.part))
    fields = ((year, value.year), (part, value.part), ("day", value.day), ("time", value.time))
    return [name for name, spelled in fields if "X" in spelled]


def listed(words: list[str], last: str = "and") -> str:
    return f" {last} ".join(filter(None, (", ".join(words[:-1]), *words[-1:])))


def _length(value: Length) -> str:
    parts = []
    for amount, letters in value.amounts:
        unit = _UNITS[letters]
        unit = unit if amount == "1" else _PLURALS.get(unit, f"{unit}s")
        parts.append(f"{'some' if amount == 'X' else amount} {unit}")
    return listed(parts) or "some time"


def _set(value: Length | Moment, freq: str | None) -> str:
    if isinstance(value, Length):
        unknown = any(amount == "X" for amount, _ in value.amounts)
        words = _length(value).replace("some", "few") if unknown else _length(value)
        words = words.removeprefix("1 ") if len(value.amounts) == 1 else words
        words = words if value.amounts else "so often"
    elif value.grain in ("hour", "minute", "second") and _time(value):
        words = f"{_date(value) or 'day'} at {_time(value)}"
    else:
        words = _moment(value) or _grain(value)
    words = f"every {words.removeprefix('the ').removeprefix('a ')}"
    count = freq[:-1] if freq and freq.upper().endswith("X") else None
    if count is not None and count != "1":
        return f"{_TIMES.get(count, f'{count} times')} {words}"
    return words


def _moment(value: Moment) -> str:
    """Say what is known of it, which may be nothing."""
    return ", ".join(filter(None, (_date(value), _time(value))))


def _some(value: Moment) -> str:
    return f"an unknown {'time' if value.time else _grain(value)}"


def _grain(value: Moment) -> str:
    names = {"half": "half-year", "fiscal_year": "fiscal year"}
    return names.get(value.grain, value.grain)


def _date(value: Moment) -> str:
    year = _year(value)
    if value.in_week:
        return _in_week(value, year)
    if value.part == "FY":
        return year and f"fiscal year {year}"
    if "X" in value.part:
        if value.day.isdigit():
            return f"the {_nth(int(value.day))} of a month{year and f' in {year}'}"
        return year and f"a {'day' if value.day else _grain(value)} in {year}"
    if value.part in _SEASONS:
        return f"{_SEASONS[value.part]} {year}".strip()
    if value.grain in ("quarter", "half"):
        which = ("first", "second", "third", "fourth")[int(value.part[1]) - 1]
        return f"the {which} {value.grain} of {year or 'a year'}"
    if not value.part:
        return f"the year {year}" if value.grain == "year" and year[:1].isdigit() else year
    month = f"{MONTHS[int(value.part) - 1].title()} {year}".strip()
    if not value.day.isdigit():
        return f"a day in {month}" if value.day else month
    days = value.days()
    # Earlier dates are Julian, whose weekdays `date` does not know.
    weekday = f"{WEEKDAYS[days[0].weekday()].title()} " if days and days[0].year > 1582 else ""
    return f"{weekday}{int(value.day)} {month}"


def _in_week(value: Moment, year: str) -> str:
    days = value.days()
    if days and value.day.isdigit():
        return _date(Moment.of(days[0]))
    week = "" if value.part == "WXX" else f"week {int(value.part[1:])}{year and f' of {year}'}"
    if days:
        first, last = (f"{day.day} {MONTHS[day.month - 1].title()}" for day in days)
        first = str(days[0].day) if days[0].month == days[1].month else first
        if value.day:
            return f"the weekend of {first} and {last} {days[1].year}"
        return f"{week}, {first} to {last}"
    day = {"WE": "a weekend", "X": "a day", "": "" if week else "a week"}.get(value.day)
    day = WEEKDAYS[int(value.day) - 1].title() if day is None else day
    if not (week or year):
        return day if value.day.isdigit() else ""
    return " in ".join(filter(None, (day, week or year)))


def _year(value: Moment) -> str:
    digits = value.year.removeprefix("BC")
    era = "" if digits == value.year else " BC"
    if not digits.isdigit():
        return f"'{digits[2:]}" if digits[2:].isdigit() else ""
    if len(digits) == 4:
        return f"{int(digits)}{era}"
    if len(digits) == 3:
        return f"the {int(digits) * 10}s{era}"
    return f"the {_nth(int(digits) + 1)} {value.grain}{era}"


def _time(value: Moment) -> str:
    if value.time in _DAY_PARTS:
        return _DAY_PARTS[value.time]
    hour, *rest = value.time.split(":")
    if not hour.isdigit():
        return f"{int(rest[0])} minutes past an hour" if rest and rest[0].isdigit() else ""
    clock = ":".join((hour, *(each for each in rest if each != "XX")))
    clock = f"{clock}:00" if clock == hour else clock
    return f"{clock} UTC{value.zone.strip('Z')}" if value.zone else clock


def _nth(number: int) -> str:
    ending = "th" if number % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(number % 10)
    return f"{number}{ending or 'th'}"
