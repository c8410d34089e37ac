"""Find a table's header, and make a document of each row below it."""

import json
import math
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date, datetime, time
from importlib import import_module
from typing import IO, Any

from heidelneural.document import Document
from heidelneural.errors import DocumentError
from heidelneural.formats import limits, plain, table
from heidelneural.formats.record import Columns, Parsed, ReadOptions, Record

TITLE_ROWS = 100
"""The header is among so many rows."""

Cells = Sequence[Any]
Rows = Iterator[tuple[int, Cells | DocumentError]]
"""Each row's number as a spreadsheet shows it, with its cells or with what is wrong with it."""

_OWN_NAMES = {*table.OWN_COLUMNS, "timexes", "intervals", "domain", "dct_parts"} - {"id"}
_USUAL = Columns("text", "dct", "lang")


@dataclass(frozen=True)
class Header:
    """The places of the columns that mean something here, and of the `others` by their names."""

    width: int
    text: int
    dct: int | None
    language: int | None
    others: dict[str, int]

    @classmethod
    def of(cls, cells: Cells, columns: Columns) -> "Header | None":
        """Read a row as the header, if it has the columns that were asked for."""
        keys = [*map(_key, cells)]
        wanted = [_key(own or usual) for own, usual in zip(columns, _USUAL, strict=True)]
        text, dct, language = places = [keys.index(k) if k in keys else None for k in wanted]
        if text is None or any(own and at is None for own, at in zip(columns, places, strict=True)):
            return None
        if twice := next((key for key in wanted if keys.count(key) > 1), None):
            raise DocumentError(f"two columns are named {twice!r}. Rename one.")
        # The output has these two already, as they were used.
        used = {(dct, "dct"), (language, "lang")}
        kept = [n for n, key in enumerate(keys) if key and n != text and (n, key) not in used]
        names = free_names([_decoded(str(cells[n]).strip()) for n in kept], _OWN_NAMES)
        return cls(len(cells), text, dct, language, dict(zip(names, kept, strict=True)))


@dataclass(frozen=True)
class Table:
    """`rows` are those below the header. An empty file has neither."""

    header: Header | None
    rows: Rows


def free_names(names: Iterable[Any], taken: Iterable[Any]) -> list[Any]:
    """Put `input_` before the name of a column for as long as another one has that name."""
    free, used = [], set(taken)
    for name in names:
        while name in used:
            name = f"input_{name}"
        used.add(name)
        free.append(name)
    return free


def no_header(rows: Iterable[Cells], columns: Columns) -> Table:
    """Say which column is missing from the likeliest header, unless the table is empty."""
    filled = ([str(cell).strip() for cell in row if _key(cell)] for row in rows)
    text = columns.text or _USUAL.text
    names = max(filled, key=lambda row: (_key(text) in map(_key, row), len(row)), default=[])
    if not names:
        return Table(None, iter(()))
    asked = zip(columns._fields, columns._replace(text=text), strict=True)
    option, name = next((o, n) for o, n in asked if n and _key(n) not in map(_key, names))
    shown = _decoded(", ".join(" ".join(each.split())[:40] for each in names[:30]))
    raise DocumentError(f"no column is named {name!r}. Give --{option}-column one of: {shown}.")


def library(name: str, stream: IO[bytes] | None = None) -> Any:
    """Import what reads a packed table, which needs to jump about in its `stream`."""
    if stream and not stream.seekable():
        raise DocumentError("this format cannot be read from a pipe. Give the file's name.")
    try:
        return import_module(name)
    except ImportError:
        raise DocumentError(f"it needs {name}. {table.INSTALL}") from None


def split(source: Table, options: ReadOptions) -> Iterator[tuple[int, bytes]]:
    """Yield each row that is not empty, as JSON."""
    for number, cells in source.rows:
        assert source.header
        if isinstance(cells, DocumentError):
            yield number, json.dumps({"error": str(cells)}).encode()
        elif any(map(_is_filled, cells)):
            yield number, json.dumps(_fields(source.header, cells), default=str).encode()


def read(record: Record, options: ReadOptions) -> Parsed:
    limits.check_size(len(record.data))
    row = json.loads(record.data)
    if "error" in row:
        raise DocumentError(row["error"])
    text, dct, lang = (None if each is None else _decoded(str(each)) for each in row["own"])
    cells = {k: _decoded(v) if isinstance(v, str) else v for k, v in row["others"].items()}
    name = next((cell for key, cell in cells.items() if key.lower() == "id"), None)
    extra = {"row": record.line} | {key: cell for key, cell in cells.items() if key != "id"}
    document = Document(
        text or "",
        id=str(name) if _is_filled(name) else f"row-{record.line}",
        lang=lang and lang.strip(),
        dct=dct,
        extra=extra,
    )
    parsed = Parsed(document)
    parsed.cells = cells
    return parsed


def _fields(header: Header, cells: Cells) -> dict[str, Any]:
    if any(map(_is_filled, cells[header.width :])):
        count = f"the row has {len(cells)} cells, and the header {header.width}"
        return {"error": f"{count}. Name each column, and put a text with a separator in quotes."}

    def cell(index: int | None) -> Any:
        return None if index is None or index >= len(cells) else _plain(cells[index])

    return {
        "own": [cell(header.text), cell(header.dct), cell(header.language)],
        "others": {name: cell(index) for name, index in header.others.items()},
    }


def _plain(cell: Any) -> Any:
    """Give a typed cell as JSON can hold it. A spreadsheet holds a day as its midnight."""
    if isinstance(cell, float):
        if not math.isfinite(cell):
            return None if math.isnan(cell) else str(cell)
        return int(cell) if cell.is_integer() and abs(cell) < 2**53 else cell
    if isinstance(cell, bytes):
        return cell.decode(errors="backslashreplace")
    if isinstance(cell, datetime) and cell.tzinfo is None and cell.time() == time():
        cell = cell.date()
    return cell.isoformat() if isinstance(cell, date | time) else None if cell == "" else cell


def _is_filled(cell: Any) -> bool:
    return bool(cell.strip()) if isinstance(cell, str) else cell is not None


def _key(name: Any) -> str:
    """Compare headings whatever their case and spacing."""
    spelled = "" if name is None else unicodedata.normalize("NFKC", str(name))
    return " ".join(spelled.casefold().split())


def _decoded(text: str) -> str:
    """Refuse a text in which bytes that did not decode were left."""
    try:
        text.encode()
    except UnicodeError as error:
        byte = ord(text[getattr(error, "start", 0)]) & 0xFF
        raise plain.undecodable(UnicodeError(f"it has the byte {byte:#x}")) from None
    return text
