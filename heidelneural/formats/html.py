"""The view for people: one page with the marked text, a timeline and a table of the timexes."""

import base64
import hashlib
import re
import unicodedata
from bisect import bisect_right
from collections import Counter, defaultdict
from contextlib import suppress
from functools import cache
from importlib import resources
from itertools import pairwise
from typing import NamedTuple

from jinja2 import Environment, PackageLoader, StrictUndefined, Template

from heidelneural import settings
from heidelneural.document import TIMEX_TYPES, Document
from heidelneural.errors import DocumentError
from heidelneural.formats import timeline
from heidelneural.formats.record import Origin, Rendered

# The timeline leaves more room for each of these that a gap reaches, from a day to a century.
_GAP_DAYS = (1, 7, 28, 365, 3650, 36500)
# A piece of text lights up for this many of the timexes that overlap on it.
_MOST_OVERLAPS = 8
_NOT_IN_HTML = re.compile("[\0\ud800-\udfff]")


class _Piece(NamedTuple):
    """Text, and the indices of the timexes that cover it, the innermost first."""

    text: str
    timexes: list[int]


def write(result: Document, origin: Origin) -> Rendered:
    return Rendered(page(result, origin.version))


def page(document: Document, version: str) -> bytes:
    """Write a page that needs no other file. `version` names what gave the values."""
    return _render(document, version)


def form(version: str) -> bytes:
    """Write the page with a text box, which shows the `page` that it gets by posting to `view`."""
    return _render(None, version)


def _render(document: Document | None, version: str) -> bytes:
    style = _asset("page.css")
    script = _asset("page.js") + ("" if document else _asset("form.js"))
    policy = (
        f"default-src 'none'; style-src {_hash(style)}; script-src {_hash(script)}; img-src data:; "
        "base-uri 'none'; form-action 'none'"
    ) + ("" if document else "; connect-src 'self'")
    content = document and {
        "language": _language(document.lang),
        "lines": _lines(document),
        "stops": timeline.stops(document),
        "counts": Counter(timex.type for timex in document.timexes),
    }
    markup = _template().render(
        document=document,
        version=version,
        style=style,
        script=script,
        policy=policy,
        **content or {},
    )
    # A parser would turn a bare carriage return into a line feed.
    return _NOT_IN_HTML.sub("\ufffd", markup).replace("\r", "&#13;").encode()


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


def _language(lang: str | None) -> str:
    with suppress(DocumentError):
        return settings.language_code(lang) if lang else ""
    return ""


def _hash(source: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(source.encode()).digest()).decode()}'"


@cache
def _asset(name: str) -> str:
    return (resources.files("heidelneural.formats") / "view" / name).read_text(encoding="utf-8")


@cache
def _template() -> Template:
    environment = Environment(
        loader=PackageLoader("heidelneural.formats", "view"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters.update(
        direction=_direction,
        gap=lambda days: bisect_right(_GAP_DAYS, days),
        kind=lambda name: name.lower() if name in TIMEX_TYPES else "other",
    )
    return environment.get_template("page.html", globals={"domains": settings.DOMAINS})
