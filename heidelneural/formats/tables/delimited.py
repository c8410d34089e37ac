"""CSV and TSV, with the separator that shows the columns that were asked for."""

import csv
import io
import re
from collections import deque
from collections.abc import Iterator
from itertools import count, islice, tee, zip_longest
from typing import Any

from heidelneural.errors import DocumentError
from heidelneural.formats import limits, plain
from heidelneural.formats.record import Columns, ReadOptions
from heidelneural.formats.tables.rows import TITLE_ROWS, Cells, Header, Rows, Table, no_header

_SEPARATORS = ",;\t|"
# For a table of one column, in which a spreadsheet leaves all but its own separator unquoted.
_NO_SEPARATOR = "\x1f"
_QUOTES = 'its quotes do not pair up. Put the whole cell in quotes, and write a quote in it as "".'

csv.field_size_limit(max(csv.field_size_limit(), limits.TEXT_CHARACTERS))


def table(stream: Any, options: ReadOptions) -> Table:
    encoding = plain.encoding_of(stream.peek(4), options.encoding)
    lines = _lines(io.TextIOWrapper(stream, encoding, "surrogateescape", newline=""))
    *trials, again = tee(lines, len(_SEPARATORS) + 1)
    readings = zip_longest(*map(_rows, trials, _SEPARATORS), fillvalue=(0, ()))
    seen: list[Cells] = []
    for number, reading in enumerate(islice(readings, TITLE_ROWS), 1):
        rows = [() if isinstance(cells, DocumentError) else cells for _, cells in reading]
        if found := _header(rows, options.columns):
            return Table(found[0], islice(_rows(again, found[1]), number, None))
        seen.append(max(rows, key=len))
    return no_header(seen, options.columns)


def _header(rows: list[Cells], columns: Columns) -> tuple[Header, str] | None:
    """Take the reading of a row that has the columns, and else the most cells."""
    for cells, separator in sorted(zip(rows, _SEPARATORS, strict=True), key=lambda r: -len(r[0])):
        if header := Header.of(cells, columns):
            return header, separator if header.width > 1 else _NO_SEPARATOR
    return None


def _lines(text: io.TextIOWrapper) -> Iterator[str]:
    while line := text.readline(limits.DOCUMENT_BYTES + 1):
        limits.check_size(len(line))
        yield line


def _rows(lines: Iterator[str], separator: str) -> Rows:
    """A quote that is left open costs its own row: the lines that it swallowed are read again."""
    taken, returned = list[str](), deque[str]()

    def feed() -> Iterator[str]:
        while line := returned.popleft() if returned else next(lines, ""):
            taken.append(line)
            yield line

    def reader() -> Iterator[list[str]]:
        return csv.reader(feed(), delimiter=separator, skipinitialspace=True, strict=True)

    rows = reader()
    for number in count(1):
        taken.clear()
        try:
            yield number, next(rows)
        except StopIteration:
            return
        except csv.Error:
            returned.extendleft(reversed(taken[1:]))
            rows = reader()
            yield number, _unpaired(taken[0], separator)


def _unpaired(line: str, separator: str) -> Cells | DocumentError:
    """Many programs write TSV with no quoting at all, and people put spaces after a quote."""
    if separator in ("\t", _NO_SEPARATOR):
        return line.rstrip("\r\n").split(separator)
    tight = re.sub(f'" +(?={re.escape(separator)})', '"', line.rstrip())
    try:
        return next(csv.reader([tight], delimiter=separator, skipinitialspace=True, strict=True))
    except csv.Error:
        return DocumentError(_QUOTES)
