"""The view for people: one page with the marked text, a timeline and a table of the timexes."""

import re
import unicodedata
from bisect import bisect_right
from collections import Counter, defaultdict
from itertools import pairwise
from typing import Any, NamedTuple

from heidelneural import settings, values, wording
from heidelneural.cir.names import MODS
from heidelneural.document import TIMEX_TYPES, Document
from heidelneural.formats import pages, timeline, view_files
from heidelneural.formats.record import Origin, Rendered
from heidelneural.formats.view_notes import language_note, missing_note

# The timeline leaves more room for each of these that a gap reaches, from a day to a century.
_GAP_DAYS = (1, 7, 28, 365, 3650, 36500)
# A piece of text lights up for this many of the timexes that overlap on it.
_MOST_OVERLAPS = 8
# What a correction may say.
_CHOICES: dict[str, Any] = {
    "types": TIMEX_TYPES,
    "mods": MODS,
    "patterns": {name: each.replace("(?P<", "(?<") for name, each in values.PATTERNS.items()},
}


class _Piece(NamedTuple):
    """Text, and the indices of the timexes that cover it, the innermost first."""

    text: str
    timexes: list[int]


def write(result: Document, origin: Origin) -> Rendered:
    return Rendered(page(result, origin.version, origin=origin))


def page(
    document: Document, version: str, *, origin: Origin | None = None, served: bool = False
) -> bytes:
    """Write a page that needs no other file. `version` names what gave the values.

    `origin` is where the document is from. The advice on a `served` page names the text box's
    fields, and not the command line's options.
    """
    stops = timeline.stops(document)
    return pages.render(
        "document.html",
        scripts=("page.js", "files.js", "corrections.js"),
        title=document.id,
        version=version,
        document=document,
        language=settings.known_code(document.lang) or "",
        language_note=language_note(document, served=served),
        lines=_lines(document),
        stops=stops,
        overview=timeline.overview(stops),
        counts=Counter(timex.type for timex in document.timexes),
        words=[*map(wording.in_words, document.timexes)],
        notes=[missing_note(timex, document, served=served) for timex in document.timexes],
        files=view_files.files(document, version, origin),
        direction=_direction,
        gap=lambda days: bisect_right(_GAP_DAYS, days),
        **_CHOICES,
    )


def form(version: str) -> bytes:
    """Write the page with a text box, which shows the `page` that it gets by posting to `view`."""
    names = {code: name for name, code in reversed(settings.language_names().items())}
    return pages.render(
        "form.html",
        scripts=("page.js", "files.js", "corrections.js", "form.js"),
        title=None,
        version=version,
        connects=True,
        domains=settings.DOMAINS,
        languages={code: names[code] for code in sorted(names) if len(code) == 2},
        **_CHOICES,
    )


def _lines(document: Document) -> list[list[_Piece]]:
    """Cut the text after each line and at each edge of a timex, so that any overlap fits."""
    text, timexes = document.text, document.timexes
    starting = defaultdict(list)
    for index, timex in sorted(enumerate(timexes), key=lambda pair: -pair[1].end):
        starting[timex.start].append(index)
    breaks = {0, *(match.end() for match in re.finditer("\n", text))}
    edges = breaks | starting.keys() | {timex.end for timex in timexes} | {len(text)}
    lines: list[list[_Piece]] = []
    covering: list[int] = []
    for start, end in pairwise(sorted(edges)):
        covering = [each for each in covering + starting[start] if timexes[each].end > start]
        if start in breaks:
            lines.append([])
        lines[-1].append(_Piece(text[start:end], covering[::-1][:_MOST_OVERLAPS]))
    return lines


def _direction(line: list[_Piece]) -> str:
    """Go by most of the letters. A browser goes by the first, which may begin a foreign name."""
    letters = Counter(unicodedata.bidirectional(each) for piece in line for each in piece.text)
    return "rtl" if letters["R"] + letters["AL"] > letters["L"] else "ltr"
