"""A row for each timex, as CSV and TSV."""

import codecs
import csv
import io
import re
from collections.abc import Iterable

from heidelneural.document import Document, Timex
from heidelneural.formats import computed
from heidelneural.formats.record import Origin, Rendered

_OF_TIMEX = (
    *("start", "end", "text", "type", "value", "mod", "quant", "freq"),
    *("cir", "anchor", "confidence", "zone", "begin_point", "end_point"),
)
TIMEX_COLUMNS = ("lang", "dct", *_OF_TIMEX, *computed.COLUMNS)
OWN_COLUMNS = ("file", "id", "row", *TIMEX_COLUMNS)
INSTALL = "Install heidelneural with its tables extra."
_NEGATIVE = re.compile(r"-\d+(?:[.,]\d+)*", re.ASCII)


def names(columns: tuple[str, ...] | None) -> tuple[str, ...]:
    """Name the columns of an output, which passes on the `columns` of the tables that it is of."""
    return ("file", *(("id",) if columns is None else ("row", *columns)), *TIMEX_COLUMNS)


def rows(result: Document, origin: Origin) -> list[list[object]]:
    record = origin.record
    name = f"line-{record.line}" if result.id is None and record.line else result.id
    first: list[object] = [record.label, name]
    if record.columns is not None:
        cells = {"id": name} if origin.parsed.cells is None else origin.parsed.cells
        first[1:] = [record.line or None, *map(cells.get, record.columns)]
    return [[*first, *timex_cells(result, timex)] for timex in result.timexes]


def timex_cells(result: Document, timex: Timex) -> list[object]:
    """Give the cells of `TIMEX_COLUMNS`."""
    lang, _, dct = result.at(timex.start)
    own = (getattr(timex, column) for column in _OF_TIMEX)
    return [lang, dct, *own, *computed.cells(timex).values()]


def header(columns: tuple[str, ...] | None) -> bytes:
    return lines([names(columns)])


def excel_header(columns: tuple[str, ...] | None) -> bytes:
    """Without a byte order mark, Excel reads UTF-8 as Windows' own encoding."""
    return codecs.BOM_UTF8 + header(columns)


def tsv_header(columns: tuple[str, ...] | None) -> bytes:
    return lines([names(columns)], "\t")


def write(result: Document, origin: Origin) -> Rendered:
    return Rendered(lines(rows(result, origin)))


def write_tsv(result: Document, origin: Origin) -> Rendered:
    return Rendered(lines(rows(result, origin), "\t"))


def lines(table: Iterable[Iterable[object]], separator: str = ",") -> bytes:
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(map(_inert, row) for row in table)
    return text.getvalue().encode(errors="replace")


def _inert(cell: object) -> object:
    """Put an apostrophe before text that a spreadsheet would run as a formula."""
    if isinstance(cell, str) and cell.lstrip().startswith(tuple("=+-@＝＋－＠")):
        return cell if _NEGATIVE.fullmatch(cell) else f"'{cell}"
    return cell
