"""Read and write the JSONL files, plain or compressed, that training data lives in."""

import gzip
import json
import lzma
from collections.abc import Iterable, Iterator
from dataclasses import asdict
from pathlib import Path
from typing import Any

from heidelneural.document import Document, Timex
from heidelneural.errors import DocumentError, SettingError

_SUFFIXES = (".jsonl", ".jsonl.xz", ".jsonl.gz")
_TIMEX_KEYS = ("start", "end", "text", "type", "value", "cir", "mod", "quant", "freq", "tense")


def find_files(paths: Iterable[Path]) -> list[Path]:
    """List the given files, and the JSONL files in the given folders."""
    found = []
    for path in paths:
        inside = sorted(p for p in path.rglob("*") if p.name.lower().endswith(_SUFFIXES))
        if not path.is_file() and not inside:
            raise SettingError(f"{path}: no JSONL file is there. Check the path.")
        found += inside or [path]
    return found


def read_rows(path: Path) -> Iterator[tuple[int, dict[str, Any]]]:
    """Yield each JSON object with its line number."""
    opener = {".xz": lzma.open, ".gz": gzip.open}.get(path.suffix.lower(), open)
    number = 0
    try:
        with opener(path, "rt", encoding="utf-8-sig") as lines:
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
        except (TypeError, KeyError, ValueError) as error:
            raise DocumentError(
                f"{path}:{number}: {error}. Give a text, and timexes with a start and end in it."
            ) from None


def _document(row: dict[str, Any]) -> Document:
    if not isinstance(row["text"], str):
        raise TypeError("the text is not a string")
    timexes = [
        Timex(**{key: timex[key] for key in _TIMEX_KEYS if timex.get(key) is not None})
        for timex in row.get("timexes") or ()
    ]
    for timex in timexes:
        if not 0 <= timex.start < timex.end <= len(row["text"]):
            raise ValueError(f"the span {timex.start}-{timex.end} is not in the text")
    known = {key: row.get(key) for key in ("id", "lang", "domain", "dct")}
    extra = {key: row[key] for key in row.keys() - {"text", "timexes", *known}}
    return Document(row["text"], timexes=tuple(timexes), extra=extra, **known)


def write_documents(path: Path, documents: Iterable[Document]) -> int:
    """Write a file that appears whole or not at all, and count its timexes."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial, count = path.with_name(f".{path.name}.part"), 0
    try:
        with partial.open("w", encoding="utf-8") as out:
            for document in documents:
                row = {key: getattr(document, key) for key in ("id", "lang", "domain", "dct")}
                row = {key: value for key, value in row.items() if value} | document.extra
                timexes = [
                    {
                        key: value
                        for key, value in asdict(timex).items()
                        if key in _TIMEX_KEYS and value not in (None, "")
                    }
                    for timex in document.timexes
                ]
                row |= {"text": document.text, "timexes": timexes}
                out.write(json.dumps(row, ensure_ascii=False) + "\n")
                count += len(timexes)
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
    return count
