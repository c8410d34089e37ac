"""Mend CIRs with what lies outside the slot model's view: the language, and nearby timexes."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from heidelneural.cir import is_valid
from heidelneural.document import Timex
from heidelneural.errors import DocumentError
from heidelneural.settings import language_code

_TWO_NUMBERS = re.compile(r"(?<![\d/.:-])(\d\d?)([/.-])(\d\d?)(?![\d:])(?:\2(\d{4}|\d\d))?")
_CLOCK = re.compile(r"(?<![\d:./-])(\d\d?)(?=:\d\d|(?:\.\d\d)? ?[Pp]\.? ?[Mm]\b)")
_NUMBER = re.compile(r"^\D*(\d\d?)\D*$")
_PM = re.compile(r"\d ?[Pp]\.? ?[Mm]\b")
_UTC = re.compile(r"(?<![A-Za-z])(UTC|GMT)\b(?! ?[-+−]\s?\d)")
_BARE_DAY = re.compile(r"([^\W\d]{1,4} )?(\d\d?)(?:\.|-?[^\W\d年月년월]{1,3})?")
_LINK = re.compile(
    r"(?:(?<=\d)\.(?! [A-Z]))?[ \u00a0]?(?:[-–—~/,、]|,? ?[^\W\d]{1,5}(?: [^\W\d]{1,4})?)[ \u00a0]?"
)
_SHARED = re.compile(r"(?P<year>\d{4}|UNDEF-year)-(?P<month>\d\d)(?:-(?P<day>\d\d))?(?:T.*)?")
_MONTH_DAY = re.compile(r"(?:\d{4}|UNDEF-year|UNDEF-century\d\d)-(\d\d)-(\d\d)")


def order_day_and_month(text: str, cir: str, language: str | None) -> str:
    """Read `03/09/2014` as March in `en-US`, and as September in `en-GB` or `de`."""
    written, read = _TWO_NUMBERS.search(text), _MONTH_DAY.match(cir)
    if not (language and written and read):
        return cir
    first, second = int(written[1]), int(written[3])
    if max(first, second) > 12 or sorted((first, second)) != sorted(map(int, read.groups())):
        return cir
    order = _order(language)
    # Dots mean day first wherever the month does not come first with dots.
    if order is None or (order == "Md" and written[2] == "."):
        return cir
    month, day = (first, second) if order == "Md" else (second, first)
    return f"{cir[: read.start(1)]}{month:02}-{day:02}{cir[read.end(2) :]}"


@lru_cache(maxsize=1024)
def _order(language: str) -> str | None:
    """Give CLDR's order of day and month, if it has one with the year last."""
    from babel import Locale, UnknownLocaleError

    try:
        code = language_code(language)
    except DocumentError:
        return None
    region = re.search(r"[-_]([A-Za-z]{2})$", language.strip())
    for name in (*([f"{code}_{region[1].upper()}"] if region else []), code):
        try:
            pattern = Locale.parse(name).date_formats["short"].pattern
        except (UnknownLocaleError, ValueError):
            continue
        order = "".join(dict.fromkeys(re.findall("[yMd]", pattern)))
        return {"Mdy": "Md", "dMy": "dM"}.get(order)
    return None


def settle_hour(timex: Timex) -> Timex:
    """Add the twelve hours of "5:20 PM" by arithmetic. The model can only copy a number."""
    read = re.search(r"T(\d\d):", timex.cir or "")
    # A lone number may be the day, if the CIR names one, or the minutes.
    bare = re.fullmatch(r"UNDEF-(REF-day-PLUS-0|\w+-day|day-\w+)T\d\d:00", timex.cir or "")
    clocks = _CLOCK.findall(timex.text) or (_NUMBER.findall(timex.text) if bare else [])
    if not read or len(clocks) != 1 or not 0 < (written := int(clocks[0])) < 12:
        return timex
    if not (12 < int(read[1]) < 24 or _PM.search(timex.text)):
        return timex
    cir = f"{read.string[: read.start(1)]}{written + 12}{read.string[read.end(1) :]}"
    return _with_cir(timex, cir, 0.0)


def name_zone(text: str, timex: Timex) -> Timex:
    """Give "18:00 UTC" its Z, which HeidelTime's labels lack."""
    if re.search(r"T\d\d:\d\d(:\d\d)?$", timex.cir or "") and _UTC.search(
        text, timex.start, timex.end + 6
    ):
        return _with_cir(timex, f"{timex.cir}Z", 0.0)
    return timex


def share_dates(text: str, timexes: Sequence[Timex]) -> list[Timex]:
    """Complete the members of a list or range from each other: "3, 4 and 5 May 2010"."""
    done = list(timexes)
    pairs = [
        (n, n + 1)
        for n in range(len(done) - 1)
        if _LINK.fullmatch(text, done[n].end, done[n + 1].start)
    ]
    settled = set()
    for taker, giver in (*reversed(pairs), *((b, a) for a, b in pairs)):
        own, other = done[taker], _SHARED.fullmatch(done[giver].cir or "")
        if taker in settled or not other or own.type != "DATE":
            continue
        day, sure = _BARE_DAY.fullmatch(own.text), done[giver].confidence or 0.0
        if day and other["day"] and (giver in settled or not _BARE_DAY.fullmatch(done[giver].text)):
            # A word before the number may be its month, and then the model is sure of it.
            if not day[1] or (own.confidence or 0) < 0.9:
                done[taker] = _with_cir(
                    own, f"{other['year']}-{other['month']}-{int(day[2]):02}", sure
                )
                settled.add(taker)
        elif taker < giver and other["year"].isdigit():
            open_ = _SHARED.fullmatch(own.cir or "")
            if open_ and open_["year"] == "UNDEF-year" and bool(open_["day"]) == bool(other["day"]):
                year = int(other["year"]) - (open_["month"] > other["month"])
                done[taker] = _with_cir(own, f"{year:04}{open_[0].removeprefix('UNDEF-year')}", 0.0)
    return done


def _with_cir(timex: Timex, cir: str, support: float) -> Timex:
    confidence = max(timex.confidence or 0.0, round(0.8 * support, 4))
    return replace(timex, cir=cir, confidence=confidence) if is_valid(cir, timex.type) else timex
