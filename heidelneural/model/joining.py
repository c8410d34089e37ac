"""Join neighbouring finds that are one timex, which the extractor tagged in parts."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace

from heidelneural.cir import is_valid
from heidelneural.document import Timex
from heidelneural.model.spans import Span
from heidelneural.model.subwords import SPACE, Subwords, number_values

_COMMA = re.compile(r" ?,? ?")
# A word of up to three letters is nearly always "and". "To" would lead to a larger unit.
_AND = re.compile(r" ?[,+]? ?| ?,? [^\W\d]{1,3} ")
_DURATION = re.compile(r"P((?:\d+[YMWD])*)(?:T((?:\d+[HMS])+))?")
_FULL_DAY = re.compile(r"(\d{4}|UNDEF-year)-\d\d-\d\d(T.*)?")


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
        if first and (cir := _joint_cir(first, text[first.end : timex.start], timex)):
            whole = text[first.start : timex.end]
            mod = first.mod or timex.mod
            joined[-1] = replace(timex, start=first.start, text=whole, cir=cir, mod=mod)
        else:
            joined.append(timex)
    return joined


def _joint_cir(first: Timex, between: str, second: Timex) -> str | None:
    if re.fullmatch(r"UNDEF-day-[a-z]+", first.cir or "") and _COMMA.fullmatch(between):
        return second.cir if _FULL_DAY.fullmatch(second.cir or "") else None
    larger, smaller = (_DURATION.fullmatch(timex.cir or "") for timex in (first, second))
    if not (larger and smaller and _AND.fullmatch(between)) or (larger[2] and smaller[1]):
        return None
    clock = (larger[2] or "") + (smaller[2] or "")
    cir = f"P{larger[1]}{smaller[1]}{'T' if clock else ''}{clock}"
    return cir if first.type == second.type == "DURATION" and is_valid(cir, "DURATION") else None
