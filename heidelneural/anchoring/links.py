"""Link a document's anchored timexes: a duration to its ends, a range's ends, and anchors."""

import re
import tomllib
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path

from heidelneural import cir, settings
from heidelneural.cir.types import CHAINED
from heidelneural.document import Document, Timex
from heidelneural.values import Length, moment, parse_value

_WORDS = Path(__file__).with_name("links.toml")
_LENGTH, _DATE = "\ue000", "\ue001"
_REACH, _FARTHEST_ANCHOR = 30, 200
_ANY_LANGUAGE = "mul"


def link(document: Document, timexes: Sequence[Timex]) -> list[Timex]:
    """Give the timexes, which are in text order, with their points and the indices of these."""
    linked = [
        _unlinked(timex, _anchor_index(document, timexes, n)) for n, timex in enumerate(timexes)
    ]
    language = settings.known_code(document.lang)
    for index in range(len(linked) - 1):
        first, second = linked[index : index + 2]
        if not 0 <= second.start - first.end <= _REACH:
            continue
        kinds = _mark(first), _mark(second)
        if _DATE not in kinds or not all(kinds):
            continue
        words = _around(document.text, first, second, kinds)
        patterns = _patterns(language)
        if _LENGTH in kinds:
            own, other = (index, index + 1) if kinds[0] == _LENGTH else (index + 1, index)
            sign = next(
                (n for n, name in ((1, "after"), (-1, "before")) if patterns[name].search(words)), 0
            )
            if sign and not (linked[own].begin_point or linked[own].end_point):
                linked[own] = _counted(linked[own], linked[other], other, sign)
        elif (
            patterns["range"].search(words) and first.end_point is None and _in_order(first, second)
        ):
            for end in (index, index + 1):
                linked[end] = replace(
                    linked[end],
                    begin_point=first.value,
                    end_point=second.value,
                    begin_index=index,
                    end_index=index + 1,
                )
    return linked


def _unlinked(timex: Timex, anchor: int | None) -> Timex:
    if timex.anchor_index == anchor and timex.begin_point is None and timex.end_point is None:
        return timex
    return replace(
        timex,
        anchor_index=anchor,
        begin_point=None,
        end_point=None,
        begin_index=None,
        end_index=None,
    )


def _anchor_index(document: Document, timexes: Sequence[Timex], index: int) -> int | None:
    """Find the last timex before this one that gave its anchor, unless the DCT did."""
    anchor = timexes[index].anchor
    chained = (point := cir.point(timexes[index].cir)) and point.origin in CHAINED
    if not anchor or (anchor == document.dct and not chained):
        return None
    earlier = range(index - 1, max(-1, index - _FARTHEST_ANCHOR), -1)
    return next((n for n in earlier if timexes[n].value.startswith(anchor)), None)


def _mark(timex: Timex) -> str:
    if timex.type == "DURATION":
        return _LENGTH
    return _DATE if timex.type in ("DATE", "TIME") and moment(timex.value) else ""


def _around(text: str, first: Timex, second: Timex, kinds: tuple[str, str]) -> str:
    """Write two neighbours as marks, with the words before, between and after them."""
    before, after = (
        text[max(0, first.start - _REACH) : first.start],
        text[second.end : second.end + _REACH],
    )
    words = before + kinds[0] + text[first.end : second.start] + kinds[1] + after
    return " ".join(words.lower().replace("’", "'").split())


def _counted(duration: Timex, named: Timex, index: int, sign: int) -> Timex:
    start, length = moment(named.value), parse_value(duration.value)
    reached = start.shifted(length, sign) if start and isinstance(length, Length) else None
    other = str(reached) if reached else None
    if sign > 0:
        return replace(duration, begin_point=named.value, begin_index=index, end_point=other)
    return replace(duration, end_point=named.value, end_index=index, begin_point=other)


def _in_order(first: Timex, second: Timex) -> bool:
    early, late = (found and found.bounds() for found in map(moment, (first.value, second.value)))
    return first.value != second.value and not (early and late and early[0] >= late[1])


@cache
def _tables() -> dict[str, dict[str, list[str]]]:
    return tomllib.loads(_WORDS.read_text(encoding="utf-8"))


@cache
def _patterns(language: str | None) -> dict[str, re.Pattern[str]]:
    """Compile a language's wordings. Without a language, those of all count."""
    tables = _tables()
    chosen = [tables[_ANY_LANGUAGE], tables.get(language, {})] if language else [*tables.values()]
    return {
        kind: re.compile("|".join(_pattern(w) for table in chosen for w in table.get(kind, ())))
        for kind in ("after", "before", "range")
    }


def _pattern(wording: str) -> str:
    """A space may be missing, and a word in an alphabet with spaces must stand whole."""
    edge = "[a-zà-ɏͰ-ԯ]"
    marked = wording.replace(" ", " ?").replace("L", _LENGTH).replace("D", _DATE)
    before = "" if wording[0] in "LD" else f"(?<!{edge})"
    return f"{before}(?:{marked})" + ("" if wording[-1] in "LD" else f"(?!{edge})")
