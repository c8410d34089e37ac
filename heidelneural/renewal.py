"""Tag a document again without losing what an earlier run knew."""

import re
from collections.abc import Callable, Iterable
from dataclasses import replace

from heidelneural import cir, settings
from heidelneural.dct.spellings import read_day
from heidelneural.document import Document, Metadata, Part, Timex
from heidelneural.errors import DocumentError, MissingDctWarning

# Stock HeidelTime also leaves values that say nothing, such as `0-W05` or a CIR.
_SAYS_SOMETHING = re.compile(r"(BC)?[\dX]{2}|PT?\d|[A-Z]+_REF")


def fill_gaps(
    document: Document, given: Metadata, read_dct: Callable[[object], str | None] = read_day
) -> Document:
    """Take the language, domain and DCT from the document, the options or an earlier run's.

    The result's `supplied` has those that were not the document's own, and never a default.
    """
    own = Metadata(document.lang, document.domain, read_dct(document.dct))
    used, supplied = [], []
    for stored, option, earlier in zip(own, given, document.supplied, strict=True):
        supplied.append((option or earlier) if settings.is_gap(stored) else None)
        used.append(supplied[-1] if settings.is_gap(stored) else stored)
    lang, domain, dct = used
    return replace(
        document,
        lang=lang,
        domain=settings.parse_domain(domain) if domain else settings.DEFAULT_DOMAIN,
        dct=dct if own.dct or given.dct else read_dct(dct),
        supplied=Metadata(*supplied),
        parts=_checked_parts(document, read_dct),
    )


def _checked_parts(
    document: Document, read_dct: Callable[[object], str | None]
) -> tuple[Part, ...]:
    parts, end = [], 0
    for part in sorted((Part(*each) for each in document.parts), key=lambda each: each[:2]):
        if not end <= part.start <= part.end <= len(document.text):
            raise DocumentError(
                f"the part at {part.start}-{part.end} overlaps another or is not in the text. "
                "Mend its offsets."
            )
        parts.append(part if part.dct is None else part._replace(dct=read_dct(part.dct) or ""))
        end = part.end
    return tuple(parts)


def missing_dct(result: Document) -> MissingDctWarning | None:
    """Name the first value that has X digits for want of a creation time."""
    if result.dct or result.domain == "narrative":
        return None
    for timex in result.timexes:
        point = timex.value.startswith("X") and cir.point(timex.cir)
        if point and point.is_relative and not result.at(timex.start).dct:
            return MissingDctWarning(
                f"{timex.text!r} has X digits, since the document has no creation time. "
                "Store one in the document, or give --dct (in Python, dct=). "
                "If its dates count from each other, give --domain narrative."
            )
    return None


def keep_old_values(document: Document, timexes: Iterable[Timex]) -> list[Timex]:
    """Give a timex back as it was where its renewal knows less.

    Without a DCT, "yesterday" becomes XXXX-XX-XX, and so keeps an old 2022-03-14. Only given
    spans may have a `source` yet: a span that was found anew replaces whatever stood there.
    """
    kept = []
    for timex in timexes:
        old = None if timex.source is None else document.timexes[timex.source]
        if old and timex.type != "SET" and _knows_less(timex.value, old.value):
            old = replace(old, text=timex.text, type=timex.type, cir=old.cir or timex.cir)
            timex = replace(old, source=timex.source, kept=True)
        elif timex.kept:
            timex = replace(timex, kept=False)
        kept.append(timex)
    return kept


def _knows_less(new: str, old: str) -> bool:
    if not _SAYS_SOMETHING.match(old):
        return False
    if "X" not in old and not re.search(r"\d", new):
        return "X" in new or not new
    return any(now == "X" and was.isdigit() for now, was in zip(new, old, strict=False))
