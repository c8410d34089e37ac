"""CSV with a row for each timex."""

import csv
import io
from collections.abc import Iterable

from heidelneural.document import Document
from heidelneural.formats import computed
from heidelneural.formats.record import Origin, Rendered

_OF_DOCUMENT = ("file", "id", "lang", "dct")
_OF_TIMEX = (
    *("start", "end", "text", "type", "value", "mod", "quant", "freq"),
    *("cir", "anchor", "confidence", "zone", "begin_point", "end_point"),
)


def header() -> bytes:
    return lines([(*_OF_DOCUMENT, *_OF_TIMEX, *computed.COLUMNS)])


def write(result: Document, origin: Origin) -> Rendered:
    record = origin.record
    name = f"line-{record.line}" if result.id is None and record.line else result.id
    first = [record.label, name, result.lang, result.dct]
    rows = (
        [*first, *(getattr(each, column) for column in _OF_TIMEX), *computed.cells(each).values()]
        for each in result.timexes
    )
    return Rendered(lines(rows))


def lines(table: Iterable[Iterable[object]]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows(map(_inert, row) for row in table)
    return text.getvalue().encode(errors="replace")


def _inert(cell: object) -> object:
    """Put an apostrophe before text that a spreadsheet would run as a formula."""
    if isinstance(cell, str) and cell.lstrip().startswith(tuple("=+-@＝＋－＠")):
        return f"'{cell}"
    return cell
