"""Refine a model's candidates with what lies outside its view: the language and the neighbours."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any

from heidelneural import cir
from heidelneural.cir.types import OPEN
from heidelneural.cir.zones import zone_in
from heidelneural.document import Timex
from heidelneural.model.candidates import Candidates
from heidelneural.settings import known_code

_TWO_NUMBERS = re.compile(r"(?<![\d/.:-])(\d\d?)([/.-])(\d\d?)(?![\d:])(?:\2(\d{4}|\d\d))?")
_BARE_DAY = re.compile(r"([^\W\d]{1,4} )?(\d\d?)(?:\.|-?[^\W\d年月년월]{1,3})?")
_DASHES = "-–—~/"
_LINK = re.compile(
    r"(?:(?<=\d)\.(?! [A-Z]))?[ \u00a0]?"
    rf"(?:[{_DASHES},、]|,? ?[^\W\d]{{1,5}}(?: [^\W\d]{{1,4}})?)[ \u00a0]?"
)
_AFTER_CLOCK = re.compile(r"[ (]{0,3}(?:[^\W\d]{1,5}\b)?(?: ?[-+−]\d[\d:]{0,4})?")


def refine(found: Candidates, config: Mapping[str, Any]) -> list[Timex]:
    """Give the timexes that are to be anchored."""
    if config["format"] == 1:
        from heidelneural.model.encoder import patches

        return patches.refine(found, config)
    text, language, _ = found.request
    timexes = [
        name_zone(text, order_day_and_month(direct(found, timex, config), language))
        for timex in found.timexes
    ]
    return share_dates(text, timexes)


def direct(found: Candidates, timex: Timex, config: Mapping[str, Any]) -> Timex:
    """Give a date or time its chance of the future, and a tense if that is clear."""
    point = cir.point(timex.cir)
    matters = config["format"] == 1 or (point and point.is_relative)
    if timex.future is None or timex.type not in ("DATE", "TIME") or not matters:
        return replace(timex, tense=None) if timex.tense else timex
    # The slot model learns the direction of open dates alone.
    taught = config["format"] == 1 or (point and point.needs_direction)
    future = found.future(timex, timex.future if taught else 0.5)
    clear = max(future, 1 - future) >= config["tense_threshold"]
    tense = "FUTURE" if future > 0.5 else "PAST"
    return replace(timex, future=future, tense=tense if clear else None)


def order_day_and_month(timex: Timex, language: str | None) -> Timex:
    """Read `03/09/2014` as March in `en-US`, and as September in `en-GB` or `de`."""
    written, point = _TWO_NUMBERS.search(timex.text), cir.point(timex.cir)
    if not (written and point and point.month and point.day.isdigit()):
        return timex
    first, second = int(written[1]), int(written[3])
    # The slots are filled at once, so where the order is open, both can take the same number.
    same = {point.month, int(point.day)} <= {first, second}
    if max(first, second) > 12 or not same or point.era or point.origin not in ("", OPEN):
        return timex
    order = _order(language) if language else None
    # Dots mean day first wherever the month does not come first with dots.
    if order is None or (order == "Md" and written[2] == ".") or point.year == "XXXX":
        if point.month != int(point.day):
            return timex
        order = "Md" if point.month == first and written[2] != "." else "dM"
    month, day = (first, second) if order == "Md" else (second, first)
    return replace(timex, cir=str(replace(point, part=f"{month:02}", day=f"{day:02}")))


@lru_cache(maxsize=1024)
def _order(language: str) -> str | None:
    """Give CLDR's order of day and month, if it has one with the year last."""
    from babel import Locale, UnknownLocaleError

    code, region = known_code(language), re.search(r"[-_]([A-Za-z]{2})$", language.strip())
    for name in (*([f"{code}_{region[1].upper()}"] if region else []), code) if code else ():
        try:
            pattern = Locale.parse(name).date_formats["short"].pattern
        except (UnknownLocaleError, ValueError):
            continue
        order = "".join(dict.fromkeys(re.findall("[yMd]", pattern)))
        return {"Mdy": "Md", "dMy": "dM"}.get(order)
    return None


def name_zone(text: str, timex: Timex) -> Timex:
    """Read the zone in or right after a clock time. UTC and GMT also end the value in Z."""
    point = cir.point(timex.cir)
    if point is None or ":" not in point.time:
        return replace(timex, zone=None) if timex.zone else timex
    after = _AFTER_CLOCK.match(text, timex.end)
    zone = zone_in(text[timex.start : after.end() if after else timex.end])
    if zone and not point.zone and point.time != "24:00":
        point = replace(point, zone="Z" if zone in ("UTC", "GMT") else zone)
    return replace(timex, cir=str(point), zone=zone)


def share_dates(text: str, timexes: Sequence[Timex]) -> list[Timex]:
    """Complete the members of a list or range from each other: "3, 4 and 5 May 2010"."""
    done = list(timexes)
    pairs = [
        (n, n + 1)
        for n in range(len(done) - 1)
        if _LINK.fullmatch(text, done[n].end, done[n + 1].start)
    ]
    for first, second in pairs:
        done[second] = _share_century(done[first], done[second], text)
    settled = set()
    for taker, giver in (*reversed(pairs), *((b, a) for a, b in pairs)):
        own, other = done[taker], in_month(done[giver])
        if taker in settled or not other or own.type != "DATE":
            continue
        day, sure = _BARE_DAY.fullmatch(own.text), done[giver].confidence or 0.0
        if day and other.day and (giver in settled or not _BARE_DAY.fullmatch(done[giver].text)):
            # A word before the number may be its month, and then the model is sure of it.
            if not day[1] or (own.confidence or 0) < 0.9 or not in_month(own):
                shared = replace(other, day=f"{int(day[2]):02}", time="", zone="")
                done[taker] = with_cir(own, shared, sure)
                settled.add(taker)
        elif taker < giver and other.year:
            open_ = in_month(own)
            if open_ and not open_.year and bool(open_.day) == bool(other.day):
                year = int(other.year) - (open_.part > other.part)
                done[taker] = with_cir(own, replace(open_, origin="", unit="", year=f"{year:04}"))
    return done


def _share_century(first: Timex, second: Timex, text: str) -> Timex:
    """Read "1914–18" as ending in 1918, and "1998–02" in 2002."""
    full, short = cir.point(first.cir), cir.point(second.cir)
    if not (full and short and text[first.end : second.start].strip() in _DASHES):
        return second
    if full.era or not full.year.isdigit() or not 1000 <= (start := int(full.year)) < 3000:
        return second
    if len(short.year) != 2 or short != cir.Point(OPEN, "century", year=short.year):
        return second
    end = start + (int(short.year) - start) % 100
    # Accounts compare "2019/18", which runs backwards.
    backwards = end // 100 > start // 100 and end - start > 90
    return with_cir(second, cir.Point(year=str(end - 100 * backwards)))


def in_month(timex: Timex) -> cir.Point | None:
    """Give the CIR of a month or of its day, in a full or an open year."""
    point = cir.point(timex.cir)
    if point is None or point.month is None or point.step or point.era:
        return None
    return (
        point
        if point.year.isdigit() != (point.unit == "year")
        and point.origin in ("", OPEN)
        and point.unit != "century"
        else None
    )


def with_cir(timex: Timex, new: cir.Point, support: float = 0.0) -> Timex:
    """Give the timex another CIR, if its type allows that one."""
    confidence = max(timex.confidence or 0.0, round(0.8 * support, 4))
    fits = cir.is_valid(str(new), timex.type)
    return replace(timex, cir=str(new), confidence=confidence) if fits else timex
