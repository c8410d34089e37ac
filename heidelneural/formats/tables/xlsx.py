"""Excel's workbooks: read a sheet's rows, and write timexes as cells that stay what they are."""

import io
import json
import tempfile
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from itertools import islice
from typing import IO, Any

from heidelneural.document import Document
from heidelneural.errors import DocumentError, LossWarning, SetupError
from heidelneural.formats import table as output
from heidelneural.formats.record import Origin, ReadOptions, Rendered
from heidelneural.formats.tables.rows import TITLE_ROWS, Cells, Header, Table, library, no_header

SHEET_ROWS, _CELL_CHARACTERS = 2**20, 32_767


def table(stream: IO[bytes], options: ReadOptions) -> Table:
    """Take the sheet that was named, or else the first that has the columns."""
    openpyxl = library("openpyxl", stream)
    with _reading(), warnings.catch_warnings(action="ignore"):  # They are about styles.
        sheets = openpyxl.load_workbook(stream, read_only=True, data_only=True).worksheets
    chosen = [each for each in sheets if options.sheet in (None, each.title)]
    if options.sheet and not chosen:
        names = ", ".join(each.title for each in sheets)
        raise DocumentError(f"no sheet is named {options.sheet!r}. Give --sheet one of: {names}.")
    seen = []
    for sheet in chosen:
        rows = _rows(sheet)
        for _, cells in islice(rows, TITLE_ROWS):
            if header := Header.of(cells, options.columns):
                return Table(header, ((n, its[: header.width]) for n, its in rows))
            seen.append(cells)
    return no_header(seen, options.columns)


def header(columns: tuple[str, ...] | None) -> bytes:
    return _line(output.names(columns))


def write(result: Document, origin: Origin) -> Rendered:
    """Give a line of JSON for each row, which `packing` puts into the workbook."""
    rows = output.rows(result, origin)
    if any(isinstance(cell, str) and len(cell) > _CELL_CHARACTERS for row in rows for cell in row):
        message = f"a cell was cut to Excel's {_CELL_CHARACTERS:,} characters. --to csv keeps it."
        warnings.warn(message, LossWarning, stacklevel=2)
    return Rendered(b"".join(map(_line, rows)))


@contextmanager
def packing(stream: IO[bytes]) -> Iterator[IO[bytes]]:
    """Collect the lines on disk. A sheet that is full is followed by another."""
    try:
        xlsxwriter = library("xlsxwriter")
    except DocumentError:
        raise SetupError(f"an xlsx output needs XlsxWriter. {output.INSTALL}") from None
    with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryFile(dir=folder) as lines:
        yield lines
        lines.seek(0, io.SEEK_SET)
        settings = {"constant_memory": True, "tmpdir": folder, "use_zip64": True}
        book = xlsxwriter.Workbook(stream, settings)
        book.set_properties({"created": datetime(1980, 1, 1)})  # The same rows give the same bytes.
        names = json.loads(lines.readline())
        sheet, number = _sheet(book, names), 0
        for line in lines:
            if (number := number + 1) == SHEET_ROWS:
                sheet, number = _sheet(book, names), 1
            _put(sheet, number, json.loads(line))
        try:
            book.close()
        except xlsxwriter.exceptions.FileCreateError as error:
            raise error.args[0] from None


def _sheet(book: Any, names: Cells) -> Any:
    sheet = book.add_worksheet()
    sheet.freeze_panes(1, 0)
    _put(sheet, 0, names)
    return sheet


def _put(sheet: Any, number: int, cells: Cells) -> None:
    for column, cell in enumerate(cells):
        # Excel keeps 15 digits, and ids often have more.
        if type(cell) is float or (type(cell) is int and abs(cell) < 10**15):
            sheet.write_number(number, column, cell)
        elif cell is not None:
            # XlsxWriter would take <r>…</r> for markup of its own.
            text = f"{cell} " if str(cell).startswith("<r>") else str(cell)
            sheet.write_string(number, column, text)


def _line(cells: Cells) -> bytes:
    return json.dumps(cells, ensure_ascii=False).encode(errors="replace") + b"\n"


def _rows(sheet: Any) -> Iterator[tuple[int, Cells]]:
    sheet.reset_dimensions()  # Some programs write wrong ones.
    with _reading():
        yield from enumerate(sheet.iter_rows(values_only=True), 1)


@contextmanager
def _reading() -> Iterator[None]:
    try:
        yield
    except Exception as error:  # openpyxl lets those of its parsers through.
        raise DocumentError(
            f"the workbook cannot be read ({error}). Save it again as .xlsx, with no password."
        ) from None
