"""Read and write the JSONL files, plain or compressed, that training data lives in."""

import gzip
import io
import json
import lzma
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from heidelneural.document import Document
from heidelneural.errors import DocumentError, SettingError
from heidelneural.formats import plain
from heidelneural.formats.jsonl import from_row

KINDS = ("synthetic", "weak", "projected", "gold", "reviewed", "confirmed", "spans", "plain")
"""The kinds of labels. docs/training.md describes them."""
SUFFIXES = (".jsonl", ".jsonl.xz", ".jsonl.gz")
_OPENERS: dict[str, Callable[..., Any]] = {".xz": lzma.open, ".gz": gzip.open}
_DOCUMENT_KEYS = ("id", "lang", "domain", "dct")
_TIMEX_KEYS = (
    *("start", "end", "text", "type", "value", "cir"),
    *("mod", "quant", "freq", "tense", "rule"),
)


def kind_of(document: Document) -> str:
    kind = document.extra.get("labels")
    return kind if isinstance(kind, str) and kind in KINDS else "gold"


def is_jsonl(path: Path) -> bool:
    return path.name.lower().endswith(SUFFIXES) and path.is_file()


def find_files(paths: Iterable[Path]) -> list[Path]:
    """List the given files, and the JSONL files in the given folders."""
    found = []
    for path in paths:
        inside = sorted(p for p in path.rglob("*") if is_jsonl(p))
        if not path.is_file() and not inside:
            raise SettingError(f"{path}: no JSONL file is there. Check the path.")
        found += inside or [path]
    return found


def read_rows(path: Path) -> Iterator[tuple[int, dict[str, Any]]]:
    """Yield each JSON object with its line number."""
    opener = _OPENERS.get(path.suffix.lower(), open)
    number = 0
    try:
        with opener(path, "rb") as stream, plain.open_text(stream) as lines:
            for number, line in enumerate(lines, 1):
                if line.strip():
                    row = json.loads(line)
                    if not isinstance(row, dict) or "text" not in row:
                        raise ValueError('no "text" key')
                    yield number, row
    except (ValueError, OSError, EOFError, lzma.LZMAError) as error:
        raise DocumentError(
            f"{path}:{number}: {error}. Give UTF-8 with one JSON document a line."
        ) from None


def read_documents(path: Path) -> Iterator[Document]:
    for number, row in read_rows(path):
        try:
            yield _document(row)
        except DocumentError as error:
            raise DocumentError(f"{path}:{number}: {error}") from None


def read_labelled(path: Path) -> list[Document]:
    """Read a file to train on. One whose timexes all lack a type and a value marks spans alone."""
    documents = list(read_documents(path))
    timexes = [timex for document in documents for timex in document.timexes]
    if not timexes or any(timex.type or timex.value or timex.cir for timex in timexes):
        return documents
    return [replace(each, extra={"labels": "spans"} | each.extra) for each in documents]


def read_texts(path: Path) -> list[Document]:
    """Read JSONL, or any other file as one plain text."""
    if is_jsonl(path):
        return list(read_documents(path))
    return [Document(read_text(path), path.name)]


def read_text(path: Path) -> str:
    """Read a text file, with plain line feeds."""
    try:
        with path.open("rb") as stream:
            return io.TextIOWrapper(stream, plain.encoding_of(stream.peek(4))).read()
    except (OSError, UnicodeError) as error:
        raise DocumentError(f"{path}: {error}. Give a UTF-8 text file.") from None


def _document(row: dict[str, Any]) -> Document:
    document = from_row(row)
    for timex in document.timexes:
        if not 0 <= timex.start < timex.end <= len(document.text):
            raise DocumentError(
                f"the span {timex.start}-{timex.end} is not in the text. Mend its offsets."
            )
    timexes = (
        replace(t, tense=t.extra.get("tense"), rule=t.extra.get("rule"), extra={})
        for t in document.timexes
    )
    return replace(document, timexes=tuple(timexes))


def as_row(document: Document) -> dict[str, Any]:
    row = {key: value for key in _DOCUMENT_KEYS if (value := getattr(document, key))}
    timexes = [
        {key: value for key in _TIMEX_KEYS if (value := getattr(timex, key)) not in (None, "")}
        | timex.extra
        for timex in document.timexes
    ]
    return row | document.extra | {"text": document.text, "timexes": timexes}


def write_lines(path: Path, lines: Iterable[str]) -> None:
    """Write a file that appears whole or not at all."""
    partial = path.with_name(f".{path.name}.part")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with partial.open("w", encoding="utf-8", errors="backslashreplace") as out:
            out.writelines(f"{line}\n" for line in lines)
        partial.replace(path)
    except OSError as error:
        raise SettingError(
            f"{path}: {error.strerror}. Give an output that can be written."
        ) from None
    finally:
        with suppress(OSError):
            partial.unlink()


def write_documents(path: Path, documents: Iterable[Document]) -> None:
    write_lines(path, (json.dumps(as_row(document), ensure_ascii=False) for document in documents))
