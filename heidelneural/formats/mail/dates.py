"""Read the date of a line such as "On Mon, Mar 14, 2022 at 9:15 AM Ann wrote:", in any language."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import date, timedelta

from heidelneural.dct.spellings import read_dct
from heidelneural.dct.words import months_named
from heidelneural.errors import DocumentError

_DAY, _YEAR = r"(?P<day>\d\d?)(?:st|nd|rd|th|er|\.)?", r"(?P<year>(?:19|20)\d\d)(?!\d)"
_MONTH = r"(?<![^\W\d])(?P<month>[^\W\d]{3,})\.?"
_IN_WORDS = [
    re.compile(rf"(?<![\d:]){_DAY}[ -](?:de |d’|d')?{_MONTH},?[ -](?:del? )?{_YEAR}"),
    re.compile(rf"{_MONTH} {_DAY},? (?:[\d:]{{5,8}} (?:[A-Z]{{3,4}} )?)?{_YEAR}"),
    re.compile(rf"{_YEAR}[. -]+{_MONTH}[ -]{_DAY}"),
]
_YEAR_FIRST = re.compile(rf"{_YEAR} ?[-./年년] ?(\d\d?) ?[-./月월] ?(\d\d?)")
_YEAR_LAST = re.compile(r"(?<![\d.])(\d\d?)([-./]) ?(\d\d?)\2 ?((?:19|20)?\d\d)(?![\d@])")
_CLOCK = re.compile(
    r"(?:(?P<before>[上下]午|午[前後]|오[전후]) ?)?"
    r"(?<![\d:+-])(?P<hour>[01]?\d|2[0-3]):(?P<minute>[0-5]\d)"
    r"(?P<second>:[0-5]\d)?(?: ?(?P<half>[AaPp])\.? ?[Mm]\b)?"
    r"(?: ?(?:GMT|UTC)?(?P<offset>[+-](?:0\d|1[0-4])):?(?P<more>[0-5]\d))?"
)


def date_in(line: str, reply: str | None) -> str | None:
    """Give the date as a DCT. Of two readings, it is the last that is not after the `reply`."""
    line = " ".join(line.split())
    days = set()
    for year, month, day in _readings(line):
        with suppress(ValueError):
            days.add(date(year, month, day))
    if len(days) > 1:
        latest = _day_after(reply)
        days = set(sorted(each for each in days if latest and each <= latest)[-1:])
    return f"{days.pop()}{_clock(line)}" if days else None


def _readings(line: str) -> Iterator[tuple[int, int, int]]:
    for pattern in _IN_WORDS:
        for match in pattern.finditer(line):
            if months := months_named(match["month"]):
                yield from ((int(match["year"]), month, int(match["day"])) for month in months)
                return
    if digits := _YEAR_FIRST.search(line):
        yield int(digits[1]), int(digits[2]), int(digits[3])
    elif digits := _YEAR_LAST.search(line):
        first, second, year = int(digits[1]), int(digits[3]), int(digits[4])
        year += 0 if year > 99 else 1900 if year >= 70 else 2000
        yield year, second, first
        if digits[2] != ".":
            yield year, first, second


def _day_after(reply: str | None) -> date | None:
    """A reply from further west may bear the day before that of what it quotes."""
    with suppress(DocumentError, ValueError, OverflowError):
        return date.fromisoformat((read_dct(reply) or "")[:10]) + timedelta(1)
    return None


def _clock(line: str) -> str:
    if (match := _CLOCK.search(line)) is None:
        return ""
    hour = int(match["hour"])
    if half := match["half"] or match["before"]:
        hour = hour % 12 + 12 * (half in ("P", "p", "下午", "午後", "오후"))
    zone = f"{match['offset']}:{match['more']}" if match["offset"] else ""
    return f"T{hour:02}:{match['minute']}{match['second'] or ':00'}{zone}"
