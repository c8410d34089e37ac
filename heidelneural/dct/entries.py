"""Date the entries of a diary, a log or minutes by the dates that open their lines."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date, timedelta
from itertools import pairwise

from heidelneural import cir
from heidelneural.cir.names import WEEKDAYS
from heidelneural.cir.types import OPEN, On
from heidelneural.dct.spellings import stand_ins
from heidelneural.document import Document, Part, Timex
from heidelneural.errors import DocumentError
from heidelneural.model.refining import order_day_and_month

_OPENING = re.compile(
    r"(?:^|(?<=\r))[^\w\r\n\"'“„«]{0,12}(?i:(?:date|datum|data|fecha) ?:[ \t*]*)?", re.M
)
_ARTICLE = re.compile(r"(?i:the|den|der|le|el|il) ")
_STAMP = re.compile(
    r"(\d{4}|\d\d?)([-./])(\d\d?)\2(\d{4}|\d\d?)(?![\d/]|[-.]\d)"
    r"(?:(?:T|,?[ \t]+(?:- )?)(?P<hour>[01]?\d|2[0-3]):(?P<minute>[0-5]\d)(?P<second>:[0-5]\d)?"
    r"(?:[.,]\d+)?(?:\s?(?P<half>[AaPp])\.?[Mm]\b|(?P<zone>Z|[+-]\d\d:\d\d))?)?",
    re.ASCII,
)
_BETWEEN = re.compile(r"[ ,.–—-]{0,3}(?:(?:the|den|le|el|at|um|à) )?")
_CLOCK = re.compile(r"[\d:]{5,8}")
_LINE_END = re.compile(r"[^\w\r\n]*(?:[\r\n]|\Z)")
_SET_OFF = re.compile(r"(?<=\.)\s|[*_\])]* ?[.:–—]")
_GOES_ON = re.compile(r"[.,;)]| [a-zß-öø-ÿа-я]")
# A line of this length that ends in a word was wrapped.
_FULL_LINE = 50
# An entry without a year lies at most so many days before the last one, and else after it.
_DAYS_BACK = 90


@dataclass(frozen=True)
class _Opener:
    """What opens the line at `line`, as written, and which of the timexes spell it."""

    line: int
    point: cir.Point
    timexes: range


def date_entries(
    document: Document, timexes: Sequence[Timex], dct_format: str | None = None
) -> tuple[Document, list[Timex]]:
    """Give a document with `inline_dct` its parts, and the dates that open them their full CIRs.

    After "30 December 1850", the entry "2 January" is of 1851-01-02, and "3rd." of the next day.
    """
    done = list(timexes)
    if not document.inline_dct:
        return document, done
    entries: list[tuple[int, str]] = []
    for opener in _openers(document, timexes, dct_format):
        earlier = entries[-1][1] if entries else document.at(opener.line).dct
        dct = _completed(opener.point, earlier or None, is_first=not entries)
        if dct is None:
            continue
        entries.append((opener.line, dct))
        for index in opener.timexes if dct else ():
            done[index] = _on(done[index], dct)
    return replace(document, parts=_parts(document, entries)), done


def _openers(
    document: Document, timexes: Sequence[Timex], dct_format: str | None
) -> Iterator[_Opener]:
    text, starts = document.text, [timex.start for timex in timexes]
    lines = [(m.start(), m.end(), _stamp(text, m.end())) for m in _OPENING.finditer(text)]
    day_first = _is_day_first([stamp for *_, stamp in lines if stamp], document.lang, dct_format)
    for number, (line, at, stamp) in enumerate(lines):
        first = bisect_left(starts, line)
        if stamp:
            within = range(first, bisect_left(starts, stamp.end()))
            yield _Opener(line, _stamped(stamp, day_first), within)
            continue
        article = _ARTICLE.match(text, at)
        if first == len(starts) or starts[first] > (article.end() if article else at):
            continue
        last = first
        while last + 1 < min(len(starts), first + 3) and _completes(
            text, *timexes[last : last + 2]
        ):
            last += 1
        end = timexes[last].end
        above = text[lines[number - 1][0] : line].rstrip() if number else ""
        was_wrapped = len(above) >= _FULL_LINE and (above[-1].isalpha() or above[-1] == ",")
        if was_wrapped and not text[line:at].strip() and _GOES_ON.match(text, end):
            continue
        if point := _named(timexes[first : last + 1], text):
            yield _Opener(line, point, range(first, last + 1))


def _completes(text: str, timex: Timex, following: Timex) -> bool:
    """Tell the date after a weekday, or the time after a date, from the entry's first words."""
    own, other = cir.point(timex.cir), cir.point(following.cir)
    if not (own and other and _BETWEEN.fullmatch(text, timex.end, following.start)):
        return False
    is_clock = other.time and not (other.day or other.weekday or other.steps)
    return bool(is_clock or (own.weekday and other.day))


def _stamp(text: str, at: int) -> re.Match[str] | None:
    """Find a date in digits. 1.2.10 is the number of a section."""
    stamp = _STAMP.match(text, at)
    if stamp is None or len(stamp[1]) == 4 or len(stamp[4]) == 4:
        return stamp
    is_date = stamp["hour"] or stamp[2] == "/" or len(stamp[0]) == len("15.03.22")
    return stamp if is_date and len(stamp[4]) == 2 else None


def _is_day_first(
    stamps: Sequence[re.Match[str]], language: str | None, dct_format: str | None
) -> bool | None:
    """Go by the option, by a stamp that has one reading, or by the language."""
    if dct_format and "%d" in dct_format and "%m" in dct_format:
        return dct_format.index("%d") < dct_format.index("%m")
    for stamp in stamps:
        if len(stamp[1]) < 4 and min(int(stamp[1]), int(stamp[3])) <= 12 < max(
            int(stamp[1]), int(stamp[3])
        ):
            return int(stamp[1]) > 12
    readings = [Timex(0, 5, "01/02", cir=each) for each in ("2000-02-01", "2000-01-02")]
    kept = [order_day_and_month(each, language) == each for each in readings]
    return None if all(kept) else kept[0]


def _stamped(stamp: re.Match[str], day_first: bool | None) -> cir.Point:
    first, mark, second, third = stamp.groups()[:4]
    if len(first) == 4:
        year, month, day = first, second, third
    elif mark == "." or day_first or int(first) == int(second):
        day, month, year = first, second, third
    elif day_first is None and max(int(first), int(second)) <= 12:
        raise DocumentError(
            f"the date {stamp[0]}, which opens a line, is ambiguous. "
            "Give --language, or --dct-format, as in %d/%m/%Y."
        )
    else:
        month, day, year = first, second, third
    clock = ""
    if stamp["hour"]:
        hour = int(stamp["hour"])
        hour = hour % 12 + 12 * (stamp["half"] in "Pp") if stamp["half"] else hour
        clock = f"{hour:02}:{stamp['minute']}{stamp['second'] or ''}"
    zone = stamp["zone"] or ""
    return cir.Point(year=year, part=month.zfill(2), day=day.zfill(2), time=clock, zone=zone)


def _named(timexes: Sequence[Timex], text: str) -> cir.Point | None:
    """Give the date that the first words of a line name, unless it counts from elsewhere.

    A day without a month must be set off, and a weekday, month or year have the line to itself.
    """
    points = [cir.point(each.cir) if each.type in ("DATE", "TIME") else None for each in timexes]
    named = [each for each in points if each and each.origin in ("", OPEN) and not each.era]
    if not named or named[0] is not points[0]:
        return None
    point = max(named, key=lambda each: (each.day.isdigit(), bool(each.weekday)))
    clock = next((each.time for each in points if each and _CLOCK.fullmatch(each.time)), "")
    end = timexes[-1].end
    if not isinstance(point.step, On | None) or (point.part and not point.month):
        return None
    if point.day.isdigit():
        counts = point.month or _SET_OFF.match(text, end) or _LINE_END.match(text, end)
    else:
        counts = _LINE_END.match(text, end)
    return replace(point, time=clock if clock < "24" else "", zone="") if counts else None


def _completed(point: cir.Point, earlier: str | None, *, is_first: bool) -> str | None:
    """Give an entry's DCT: empty if it is unknown, and None if no calendar has the date."""
    since = date.fromisoformat(stand_ins(earlier)[0][:10]) if earlier else None
    has_day = bool(earlier and len(earlier) >= 10)
    year = point.year if point.year.isdigit() else ""
    if len(year) == 2 and point.month:
        near = since.year if since else 2019
        year = str(near - 50 + (int(year) - near + 50) % 100)
    if year and (len(year) != 4 or year < "1000"):
        return None
    if point.day.isdigit():
        if year:
            days = _days([(int(year), point.month or 0)], point)
        elif since is None:
            return ""
        elif point.month:
            years = (since.year - 1, since.year, since.year + 1) if has_day else (since.year,)
            back = timedelta(183 if is_first else _DAYS_BACK)
            days = _days([(each, point.month) for each in years], point)
            days = [each for each in days if each >= since - back]
        else:
            months = [divmod(12 * since.year + since.month - 1 + ahead, 12) for ahead in range(3)]
            days = _days([(its, month + 1) for its, month in months], point)
            days = [each for each in days if each >= since]
    elif point.weekday:
        if since is None or not has_day:
            return ""
        days = [since + timedelta((WEEKDAYS.index(point.weekday) - since.weekday()) % 7)]
    elif point.month and not year:
        return f"{since.year + (point.month < since.month)}-{point.part}" if since else ""
    else:
        return "-".join(filter(None, (year, point.part))) or None
    clock = point.time and f"T{point.time}:00"[:9] + point.zone
    return f"{days[0]}{clock}" if days else None


def _days(months: Sequence[tuple[int, int]], point: cir.Point) -> list[date]:
    days = []
    for year, month in months:
        with suppress(ValueError):
            days.append(date(year, month, int(point.day)))
    return days


def _on(timex: Timex, dct: str) -> Timex:
    """Put a timex that spells an entry's date, or its time, on that day."""
    point = cir.point(timex.cir)
    if point is None or (point.origin not in ("", OPEN) and not point.time):
        return timex
    year, month, day = (*dct[:10].split("-"), "", "")[:3]
    if point.time and not day:
        return timex
    placed = cir.Point(year=year, part=month, day=day, time=point.time, zone=point.zone)
    return replace(timex, cir=str(placed))


def _parts(document: Document, entries: Sequence[tuple[int, str]]) -> tuple[Part, ...]:
    """An entry lasts up to the next, or until the text has another creation time already."""
    opened = dict(entries)
    edges = {0, len(document.text), *opened, *(at for part in document.parts for at in part[:2])}
    parts, entry, before = [], None, None
    for start, end in pairwise(sorted(edges)):
        own = document.part_at(start) or Part(start, end)
        entry, before = opened.get(start, entry if own.dct == before else None), own.dct
        part = Part(start, end, own.dct if entry is None else entry, own.lang)
        if part.dct is not None or part.lang:
            parts.append(part)
    return tuple(parts)
