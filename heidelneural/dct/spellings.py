"""Read a creation time from an object or a spelling that has one reading.

The result is ISO: `1851`, `1851-03`, `2022-03-15`, `2022-03-15T12:00:00`, or that with its offset.
"""

import re
import unicodedata
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta
from decimal import Decimal
from typing import NamedTuple

from heidelneural.cir.zones import zone_info
from heidelneural.dct.words import months_named
from heidelneural.errors import DocumentError, SettingError
from heidelneural.values import Moment

_GAPS = ("", "x-unspecified", "nan", "nat", "<na>", "na", "n/a", "null", "none")
_LONGEST = 100
_ISO = re.compile(r"(\d{4})(?:[-./](\d\d?)[-./](\d\d?)|(\d\d)(\d\d))(?:[T ](.+))?", re.ASCII)
_WHOLE = re.compile(r"(\d{4}|\d{8})\.0+")
_STAMP = re.compile(
    r"((?:19|20)\d\d(?:0[1-9]|1[0-2])[0-3]\d)((?:[01]\d|2[0-3])(?:[0-5]\d){1,2})", re.ASCII
)
_EPOCH = re.compile(r"-?(\d{9,13}|\d{16}|\d{19})(?:\.\d+)?", re.ASCII)
_PER_SECOND = {9: 1, 10: 1, 16: 10**6, 19: 10**9}
_COMMENT = re.compile(r" ?(\([^()]*\)|\[[\w/+-]+\])$")
_OLD_MAIL = re.compile(r"^((?:\w{3}, )?\d\d? [A-Za-z]{3} )(\d\d)(?= \d\d:[\d:]+ [-+A-Z]\w\w)")
_CLOCK = re.compile(
    r"(?:(?<=\d)T)?(?<!\d)(?P<hour>\d\d?)"
    r"(?::(?P<minute>\d\d)(?::(?P<second>\d\d)(?:[.,]\d+)?)?|(?= ?(?i:[ap]\.?m\b)))"
    r"(?: ?(?i:(?P<half>[ap])\.?m\b\.?|uhr\b))?"
    r"(?: ?(?:(?:UTC|GMT)?(?P<offset>[+-]\d\d?(?::?\d\d)?)|(?P<zone>Z|[A-Z]{2,5}))\b)?"
)
_DAY_WITH_ZONE = re.compile(r"(\d{4}-\d\d-\d\d)(?:Z|[+-]\d\d:\d\d)")
_YEAR_LAST = re.compile(r"\d\d?[-./]\d\d?[-./]\d+")
_SAMPLE = datetime(2022, 3, 15, 17, 45, tzinfo=UTC)


class _Reading(NamedTuple):
    """A year, perhaps with its month and day, and the time on that day."""

    fields: tuple[int, ...]
    clock: time | None = None


def read_dct(dct: object, dct_format: str | None = None) -> str | None:
    """Give a creation time as ISO, or None for a gap."""
    return None if is_missing(dct) else parse_dct(dct, dct_format)


def is_missing(dct: object) -> bool:
    """Tell None, an empty cell, NaN and NaT from a creation time."""
    return str(dct).strip().lower() in _GAPS


def parse_dct(dct: object, dct_format: str | None = None) -> str:
    """Give a creation time as ISO. `dct_format` is the `strptime` format of a string."""
    text = " ".join(unicodedata.normalize("NFKC", str(dct)[: 2 * _LONGEST]).split())
    if len(text) > _LONGEST:
        raise _unreadable(f"{text[:40]}…")
    try:
        if isinstance(dct, str):
            reading = (dct_format and _by_format(text, dct_format)) or _spelled(text)
        else:
            reading = _of_object(text)
        year, month, day = (*reading.fields, 1, 1)[:3]
        first = date(year, month, day)
    except DocumentError:
        raise
    except (ValueError, OverflowError) as error:
        raise DocumentError(
            f"the creation date {text} is impossible: {error}. Give a real date, as in 2022-03-15."
        ) from None
    if year < 1000:
        raise DocumentError(
            f"the creation date {text} is too early. Give one from the year 1000 on."
        )
    if reading.clock is None:
        return first.isoformat()[: 1 + 3 * len(reading.fields)]
    spelled = datetime.combine(first, reading.clock).isoformat(timespec="seconds")[:25]
    return spelled.replace("+00:00", "Z") if text.endswith("Z") else spelled


def read_day(dct: object) -> str | None:
    """Give a creation time that names its day, by the writer's own clock, or None for a gap."""
    found = read_dct(dct)
    if found and len(found) < 10:
        raise DocumentError(f"the creation date {found} has no day. Write it as 2022-03-15.")
    return found and stand_ins(found)[0]


def stand_ins(dct: str) -> tuple[str, ...]:
    """Spell an ISO creation time for HeidelTime: without its zone, or as its first and last day."""
    days = len(dct) < 10 and Moment(*dct.split("-")).days()
    return tuple(map(str, days)) if days else (dct[:19],)


def check_format(dct_format: str) -> str:
    with suppress(ValueError, re.error):
        if _fields_of(dct_format):
            return dct_format
    raise SettingError(
        f"--dct-format {dct_format} names no date with a year. Give a format like %d/%m/%Y."
    )


def _fields_of(dct_format: str) -> int:
    """Count how many of year, month, day and hour a format holds."""
    kept = datetime.strptime(_SAMPLE.strftime(dct_format), dct_format).timetuple()
    return next((n for n in range(4) if kept[n] != _SAMPLE.timetuple()[n]), 4)


def _by_format(text: str, dct_format: str) -> _Reading | None:
    """Other spellings stay readable, except those whose order of day and month may differ."""
    count = _fields_of(dct_format)
    with suppress(ValueError):
        found = datetime.strptime(text, dct_format)
        return _Reading(found.timetuple()[: min(count, 3)], found.timetz() if count > 3 else None)
    day, clock = _split_clock(text)
    if count == 3:
        with suppress(ValueError):
            return _Reading(datetime.strptime(day, dct_format).timetuple()[:3], clock)
    if _YEAR_LAST.fullmatch(day):
        raise DocumentError(
            f"the creation date {text} does not fit --dct-format {dct_format}. Mend one of them."
        )
    return None


def _of_object(text: str) -> _Reading:
    """Dates and times of Python, pandas and NumPy print as ISO, and numbers as themselves."""
    reading = _spelled(text)
    # Spreadsheets and pandas hold a day as its midnight.
    is_day = reading.clock == time() and reading.clock.tzinfo is None
    return _Reading(reading.fields) if is_day else reading


def _spelled(written: str) -> _Reading:
    text = _STAMP.sub(r"\1T\2", written) if _STAMP.fullmatch(written) else written
    if short := _WHOLE.fullmatch(text) or _DAY_WITH_ZONE.fullmatch(text):
        text = short[1]
    if iso := _ISO.fullmatch(text):
        with suppress(ValueError):
            clock = time.fromisoformat(iso[6]) if iso[6] else None
            return _Reading(tuple(int(part) for part in iso.groups()[:5] if part), clock)
    if epoch := _EPOCH.fullmatch(text):
        seconds = Decimal(text) / _PER_SECOND.get(len(epoch[1]), 1000)
        found = datetime(1970, 1, 1, tzinfo=UTC) + timedelta(seconds=int(seconds))
        return _Reading(found.timetuple()[:3], found.timetz())
    if re.fullmatch(r"\d{4}-W\d\d-\d", text):
        return _Reading(date.fromisoformat(text).timetuple()[:3])
    # RFC 5322 gives a two-digit year its century.
    text = _OLD_MAIL.sub(lambda m: f"{m[1]}{19 if m[2] >= '50' else 20}{m[2]}", text)
    day, clock = _split_clock(text)
    fields = _fields(day, written)
    if clock is not None and len(fields) < 3:
        raise _unreadable(written)
    return _Reading(fields, clock)


def _split_clock(text: str) -> tuple[str, time | None]:
    bare = _COMMENT.sub("", text)
    if (match := _CLOCK.search(bare)) is None:
        return text, None
    hour, name = int(match["hour"]), match["zone"]
    if match["half"] and hour <= 12:
        hour = hour % 12 + 12 * (match["half"].lower() == "p")
    if offset := match["offset"]:
        name = re.sub(r"^(.)(\d)(?=$|:|\d\d$)", r"\g<1>0\2", offset)
    zone = zone_info("UTC" if name == "UT" else name) if name else None
    if name and zone is None:
        raise DocumentError(
            f"the creation date {text} has the unknown zone {name}. Give an offset, as in +01:00."
        )
    clock = time(hour, int(match["minute"] or 0), int(match["second"] or 0), tzinfo=zone)
    return f"{bare[: match.start()]} {bare[match.end() :]}".strip(" ,"), clock


def _fields(day: str, written: str) -> tuple[int, ...]:
    """Give the year, and the month and day if the text has them."""
    numbers = re.findall(r"\d+", day)
    if len(numbers) == 1 and len(day) == 8 and day.isdigit():
        return int(day[:4]), int(day[4:6]), int(day[6:])
    years = [int(each) for each in numbers if len(each) == 4]
    small = [int(each) for each in numbers if len(each) <= 2]
    months = months_named(day)
    if len(years) != 1 or len(small) != len(numbers) - 1 or months is None or len(months) > 1:
        raise _unreadable(written)
    year, year_first = years[0], len(numbers[0]) == 4
    if len(months) + len(small) > 2 or day[0] in "-+":
        raise _unreadable(written)
    if months or len(small) < 2 or year_first:
        return (year, *months, *small)
    if len(numbers[-1]) != 4:
        raise _unreadable(written)
    first, second = small
    if re.search(r"\d\. ?\d", day) or first > 12 or first == second:
        return year, second, first
    if second > 12:
        return year, first, second
    raise DocumentError(
        f"the creation date {written} is ambiguous. Write it as {year}-{first:02}-{second:02} or "
        f"{year}-{second:02}-{first:02}. Or give --dct-format, as in %d/%m/%Y."
    )


def _unreadable(text: str) -> DocumentError:
    return DocumentError(
        f"the creation date {text!r} is not a date with one reading. "
        "Write it as 2022-03-15 or 2022-03-15T12:00, or give --dct-format."
    )
