"""The corrections that models of format 1 were trained to rely on. Later ones learn all of this."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from datetime import timedelta
from functools import lru_cache
from typing import Any

from heidelneural import cir
from heidelneural.cir.format1.slots import is_valid
from heidelneural.cir.types import OPEN
from heidelneural.document import Timex
from heidelneural.model import refining
from heidelneural.model.candidates import Candidates
from heidelneural.model.encoder.spans import Span
from heidelneural.model.encoder.subwords import SPACE, Subwords, number_values
from heidelneural.settings import known_code

# "03/09/2014" is plainly a timex, although no one reading of it is likely.
_PLAIN_SPAN, _LEAST_IF_PLAIN = 0.99, 0.1
# The present tense will do for hours, but not for "it is the worst storm in ten years".
_PRESENT, _FUTURE = 0.6, 0.9

_CLOCK = re.compile(r"(?<![\d:./-])(\d\d?)(?=:\d\d|(?:\.\d\d)? ?[Pp]\.? ?[Mm]\b)")
_NUMBER = re.compile(r"^\D*(\d\d?)\D*$")
_PM = re.compile(r"\d ?[Pp]\.? ?[Mm]\b")
_COMMA = re.compile(r" ?,? ?")
# A word of up to three letters is nearly always "and". "To" would lead to a larger unit.
_AND = re.compile(r" ?[,+]? ?| ?,? [^\W\d]{1,3} ")
_PLAIN_UNITS = ("year", "month", "week", "day", "hour", "minute", "second")


def refine(found: Candidates, config: Mapping[str, Any]) -> list[Timex]:
    text, language, given = found.request
    timexes = []
    for timex in found.timexes:
        if given is None and timex.type == "DURATION":
            timex = count_ahead(text, timex, language, found.future(timex, 0.5))
        timex = refining.order_day_and_month(refining.direct(found, timex, config), language)
        timexes.append(refining.name_zone(text, settle_hour(timex)))
    timexes = refining.share_dates(text, timexes)
    if given is not None:
        return timexes
    least = config.get("least_confidence", 0)
    bars = [min(least, _LEAST_IF_PLAIN) if p >= _PLAIN_SPAN else least for p in found.chances]
    judged = zip(timexes, bars, strict=True)
    return join_parts(text, [timex for timex, bar in judged if (timex.confidence or 0) >= bar])


def settle_hour(timex: Timex) -> Timex:
    """Add the twelve hours of "5:20 PM" by arithmetic. The model can only copy a number."""
    point = cir.point(timex.cir)
    if point is None or ":" not in point.time:
        return timex
    # A lone number may be the day, if the CIR names one, or the minutes.
    same_day = point.unit == "day" and (not point.sign or (point.origin, point.steps) == ("REF", 0))
    plain = same_day or (point.origin == OPEN and point.weekday)
    bare = plain and point.time[2:] == ":00" and not point.zone
    clocks = _CLOCK.findall(timex.text) or (_NUMBER.findall(timex.text) if bare else [])
    if len(clocks) != 1 or not 0 < (written := int(clocks[0])) < 12:
        return timex
    if not (12 < int(point.time[:2]) < 24 or _PM.search(timex.text)):
        return timex
    return refining.with_cir(timex, replace(point, time=f"{written + 12}{point.time[2:]}"))


def count_ahead(text: str, timex: Timex, language: str | None, future: float) -> Timex:
    """Turn a duration that follows the language's word for "in" into an offset from now."""
    parts = _whole_parts(timex)
    if len(parts) != 1 or len(parts[0][0]) > 3 or parts[0][1] == "second":
        return timex
    count, unit = parts[0]
    clock = unit in ("hour", "minute")
    if future < (_PRESENT if clock else _FUTURE) or not (word := _word_for_in(language)):
        return timex
    before = re.compile(rf"\b{re.escape(word)}\s\Z", re.IGNORECASE)
    # "In the next two years" has a longer span, and stays a duration.
    bare = len(timex.text.split()) == 2
    if not (bare and (found := before.search(text, max(0, timex.start - 20), timex.start))):
        return timex
    return replace(
        timex,
        start=found.start(),
        text=text[found.start() : timex.end],
        type="TIME" if clock else "DATE",
        cir=str(cir.Point("this", unit, "PLUS", count)),
    )


def _whole_parts(timex: Timex) -> tuple[tuple[str, str], ...]:
    typed = cir.parse(timex.cir)
    parts = typed.parts if isinstance(typed, cir.Duration) else ()
    return parts if all(n.isdigit() and unit in _PLAIN_UNITS for n, unit in parts) else ()


@lru_cache(maxsize=1024)
def _word_for_in(language: str | None) -> str | None:
    """Give what CLDR puts before the number of "in 5 hours", if "5 hours" alone lacks it."""
    from babel import UnknownLocaleError
    from babel.dates import format_timedelta

    if (code := known_code(language)) is None:
        return None
    try:
        ahead, plain = (
            format_timedelta(timedelta(hours=5), add_direction=each, locale=code).partition("5")
            for each in (True, False)
        )
    except (UnknownLocaleError, ValueError):
        return None
    word = ahead[0].strip()
    return word if ahead[1] and word[:1].isalpha() and word != plain[0].strip() else None


def join_years(tokens: Subwords, spans: Iterable[Span]) -> list[Span]:
    """Make one span of "23 April" and "2011", so that the slot model reads them together."""
    joined: list[Span] = []
    for span in spans:
        first = joined[-1] if joined else None
        if first and first.end == span.start and first.type == span.type == "DATE":
            before, *own = number_values(tokens.ids[span.start - 1 : span.end]).tolist()
            year = len(own) == 2 and 10 <= own[0] <= 20 and own[1] >= 0
            if year and before < 0 and tokens.gaps[span.start] == SPACE:
                joined[-1] = replace(first, end=span.end, chance=max(first.chance, span.chance))
                continue
        joined.append(span)
    return joined


def join_parts(text: str, timexes: Sequence[Timex]) -> list[Timex]:
    """Make one of "two years, three months and a day", and of "Monday, 5 May"."""
    joined: list[Timex] = []
    for timex in timexes:
        first = joined[-1] if joined else None
        if first and (joint := _joint_cir(first, text[first.end : timex.start], timex)):
            whole = text[first.start : timex.end]
            mod = first.mod or timex.mod
            joined[-1] = replace(timex, start=first.start, text=whole, cir=joint, mod=mod)
        else:
            joined.append(timex)
    return joined


def _joint_cir(first: Timex, between: str, second: Timex) -> str | None:
    weekday, day = cir.point(first.cir), cir.point(second.cir)
    if weekday and weekday.origin == OPEN and weekday.weekday and not weekday.time:
        full = day and day.day and refining.in_month(second) and _COMMA.fullmatch(between)
        return second.cir if full else None
    larger, smaller = _whole_parts(first), _whole_parts(second)
    if not (larger and smaller and _AND.fullmatch(between)):
        return None
    in_order = _PLAIN_UNITS.index(larger[-1][1]) < _PLAIN_UNITS.index(smaller[0][1])
    joint = str(cir.Duration(larger + smaller))
    both = first.type == second.type == "DURATION"
    return joint if in_order and both and is_valid(joint, "DURATION") else None
