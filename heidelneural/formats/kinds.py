"""The table of file formats, and how to tell them apart.

A new format is a module with the functions that `Format` describes, and a row in `FORMATS`.
"""

import pkgutil
import re
from collections.abc import Iterator
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from pathlib import PurePath
from typing import IO, Any

from heidelneural.document import Document
from heidelneural.formats import compression
from heidelneural.formats.record import Origin, Parsed, ReadOptions, Record, Rendered


@dataclass(frozen=True)
class Format:
    """Its functions are named as `module:function` below this package, and load at first use.

    An output gets the first of the `extensions`. Files of many kinds have the `shared` ones, so
    such a file is told by one of its XML `root` elements, or by the bytes that it `begins` with.
    """

    name: str
    extensions: tuple[str, ...]
    shared: tuple[str, ...] = ()
    root: bytes | None = None
    begins: bytes | None = None
    reader: str | None = None
    # For an input that holds many documents.
    splitter: str | None = None
    # For a table: what finds its header and rows, which the splitter gets in place of the bytes.
    table: str | None = None
    writer: str | None = None
    # Whether an output holds any number of documents, one after another, and what precedes them.
    streams: bool = False
    heading: str | None = None
    # For an output that is made from all of these at the end.
    packer: str | None = None
    # The output format where none is asked for, if not this one.
    becomes: str | None = None
    # Whether an input can hold timexes, and whether it is a CAS, which may need a type system.
    has_timexes: bool = True
    is_cas: bool = False
    # Whether an output needs a type system in a file beside it.
    has_type_file: bool = False

    def split(self, stream: IO[bytes], options: ReadOptions) -> Iterator[tuple[int, bytes]]:
        """Cut a file lazily into the bytes that `read` takes, each with its line or row."""
        source = _function(self.table)(stream, options) if self.table else stream
        pieces: Iterator[tuple[int, bytes]] = _function(self.splitter)(source, options)
        return pieces

    def columns(self, stream: IO[bytes], options: ReadOptions) -> tuple[str, ...]:
        """Name the columns of a table that an output passes on."""
        header = _function(self.table)(stream, options).header
        return tuple(header.others) if header else ()

    def read(self, record: Record, options: ReadOptions) -> Parsed:
        parsed: Parsed = _function(self.reader)(record, options)
        return parsed

    def header(self, columns: tuple[str, ...] | None = None) -> bytes:
        return _function(self.heading)(columns) if self.heading else b""

    def packing(self, stream: IO[bytes]) -> AbstractContextManager[IO[bytes]]:
        """Give what takes the header and the documents of an output that goes to `stream`."""
        return _function(self.packer)(stream) if self.packer else nullcontext(stream)

    def write(self, result: Document, origin: Origin) -> Rendered:
        """Write a result: into `origin.parsed` if that is of this format, or else anew."""
        rendered: Rendered = _function(self.writer)(result, origin)
        return rendered


_ROWS: dict[str, Any] = {"reader": "tables.rows:read", "splitter": "tables.rows:split"}
_ROWS |= {"has_timexes": False}
_MAIL: dict[str, Any] = {"reader": "mail.messages:read", "becomes": "jsonl", "has_timexes": False}
_TABLE = (
    Format(
        "xmi",
        (".xmi",),
        shared=(".xml",),
        root=b"XMI",
        reader="uima.source:read_xmi",
        writer="uima.source:write_xmi",
        is_cas=True,
        has_type_file=True,
    ),
    Format(
        "cas-json",
        (".json",),
        shared=(".json",),
        begins=rb'\W*?\{\s*"%(?:HEADER|TYPES|FEATURE_STRUCTURES|VIEWS)"',
        reader="uima.source:read_json",
        writer="uima.source:write_json",
        is_cas=True,
    ),
    Format(
        "bcas",
        (".bcas", ".scas", ".ser"),
        begins=rb"(?:UIMA|AMIU)[\x01\x04\x0c\x14]|(?:DKPro1)?\xac\xed\x05sr.org\.apache\.uima\.",
        reader="uima.source:read_binary",
        writer="uima.source:write_binary",
        is_cas=True,
    ),
    Format(
        "timeml",
        (".tml", ".timeml"),
        shared=(".xml",),
        root=b"TimeML",
        reader="timeml:read",
        writer="timeml:write",
    ),
    Format(
        "tei",
        (".tei",),
        shared=(".xml",),
        root=b"TEI teiCorpus",
        reader="tei.edition:read",
        writer="tei.edition:write",
        has_timexes=False,
    ),
    Format(
        "jsonl",
        (".jsonl", ".ndjson"),
        begins=rb'(?:\xef\xbb\xbf|\xff\xfe|\xfe\xff)?\s*(?:\[\s*)?\{\s*"',
        reader="jsonl:read",
        splitter="jsonl:split",
        writer="jsonl:write",
        streams=True,
    ),
    Format("text", (".txt",), reader="text:read", becomes="timeml", has_timexes=False),
    Format(
        "csv",
        (".csv",),
        **_ROWS,
        table="tables.delimited:table",
        writer="table:write",
        streams=True,
        heading="table:header",
    ),
    Format(
        "csv-excel", (".csv",), writer="table:write", streams=True, heading="table:excel_header"
    ),
    Format(
        "tsv",
        (".tsv",),
        **_ROWS,
        table="tables.delimited:table",
        writer="table:write_tsv",
        streams=True,
        heading="table:tsv_header",
    ),
    Format(
        "xlsx",
        (".xlsx", ".xlsm"),
        **_ROWS,
        table="tables.xlsx:table",
        writer="tables.xlsx:write",
        streams=True,
        heading="tables.xlsx:header",
        packer="tables.xlsx:packing",
        becomes="csv",
    ),
    Format("parquet", (".parquet",), **_ROWS, table="tables.parquet:table", becomes="csv"),
    Format("eml", (".eml",), **_MAIL),
    Format(
        "mbox",
        (".mbox", ".mbx"),
        **_MAIL,
        begins=rb"From \S+ +[A-Z][a-z]{2} [A-Z][a-z]{2} +\d\d? \d\d:\d\d.*\n[\w-]+:",
        splitter="mail.messages:split",
    ),
    Format("html", (".html",), writer="html:write"),
)
FORMATS = {each.name: each for each in _TABLE}
INPUTS = tuple(each.name for each in _TABLE if each.reader)
OUTPUTS = tuple(each.name for each in _TABLE if each.writer)
HEAD_BYTES = 4096
# How a Java-serialized file begins, such as the type system of a binary CAS.
SERIALIZED = b"\xac\xed"

_BY_EXTENSION = {extension: each.name for each in _TABLE[::-1] for extension in each.extensions}
_BY_ROOT = {root: each.name for each in _TABLE for root in (each.root or b"").split()}
_SHARED_EXTENSIONS = {extension for each in _TABLE for extension in each.shared}
_ROOT = re.compile(rb"\W*?(?:<\?.*?\?>\s*|<!--.*?-->\s*|<!DOCTYPE[^>]*>\s*)*+<(?:\w+:)?(\w+)", re.S)


def split_name(name: PurePath) -> tuple[PurePath, str, str]:
    """Split `a/b.XMI.gz` into `a/b`, `.XMI` and `.gz`."""
    packing = name.suffix if name.suffix.lower() in compression.SUFFIXES else ""
    bare = name.with_name(name.stem) if packing else name
    return bare.with_name(bare.stem), bare.suffix, packing


def by_name(name: PurePath) -> str | None:
    """Give the format that a file's extension stands for."""
    return _BY_EXTENSION.get(split_name(name)[1].lower())


def needs_look(name: PurePath) -> bool:
    """Tell whether files of many kinds have this extension."""
    return split_name(name)[1].lower() in _SHARED_EXTENSIONS


def by_content(head: bytes) -> str | None:
    """Give the format that a file's first bytes show, or `typesystem`. Zero bytes are skipped."""
    head = head.replace(b"\0", b"")
    if root := _ROOT.match(head):
        return "typesystem" if root[1] == b"typeSystemDescription" else _BY_ROOT.get(root[1])
    return next((each.name for each in _TABLE if each.begins and re.match(each.begins, head)), None)


def _function(name: str | None) -> Any:
    return pkgutil.resolve_name(f"{__package__}.{name}")
