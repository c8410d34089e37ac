"""The project's model-labelled passages, which are kept as offsets into text that it does not hold.

A row names a file of the data folder, a row of that file from 0, a stretch of its text and that
stretch's CRC-32. A timex is its offsets and its label: a CIR with flags or, in the test set, a type
and a value. Of a row of parallel text, the language is that of the file of offsets.
"""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any
from zlib import crc32

from heidelneural.document import Document, Timex
from heidelneural.errors import DocumentError
from heidelneural.settings import DOMAINS
from heidelneural.training.corpus import read_rows, write_documents
from heidelneural.training.labels.review import Passage, read_written, written

OFFSETS = Path(__file__).with_name("offsets")
_BESIDE, _HELD_ONE_IN = 60, 10
_CLAUSE = re.compile(r"[^.!?\n]{80,}|[\u3400-\u9fff，、0-9]{25,}")
# Some of this source's documents are also among those that measure the spans.
_IN_SPANS_DEV = "ronec-setimes"


def _checksum(text: str) -> int:
    return crc32(text.encode(errors="replace"))


def _is_held(name: str) -> bool:
    return _checksum(name) % _HELD_ONE_IN == 0


def as_offsets(passage: Passage) -> dict[str, Any]:
    """The document's id must be `FILE:ROW`."""
    document = passage.document
    file, _, row = (document.id or "").rpartition(":")
    timexes = [
        [t.start, t.end, f"{t.type} {t.value}" if t.value else written(t)] for t in passage.timexes
    ]
    return {
        **{"file": file, "row": int(row), "start": passage.start, "end": passage.end},
        "crc": _checksum(document.text[passage.start : passage.end]),
        **({"dct": document.dct} if document.dct else {}),
        "timexes": timexes,
    }


def read_offsets(folder: Path) -> Iterator[tuple[str, dict[str, Any]]]:
    """Yield each row with its language, which is its file's name."""
    for path in sorted(folder.glob("*.jsonl")):
        yield from ((path.stem, json.loads(line)) for line in path.read_text("utf-8").splitlines())


def labelled_rows(part: str, language: str | None = None) -> set[tuple[str, int]]:
    """Give the file and row of each document in `train` or `test`."""
    rows = read_offsets(OFFSETS / part)
    return {(row["file"], row["row"]) for its, row in rows if language in (None, its)}


def without_test_text(data: Path, documents: Iterable[Document]) -> Iterator[Document]:
    """Leave out the documents that share a long sentence with the test set."""
    sentences = _test_sentences(data)
    return (d for d in documents if sentences.isdisjoint(map(str.strip, _CLAUSE.findall(d.text))))


@cache
def _test_sentences(data: Path) -> frozenset[str]:
    test = restore(read_offsets(OFFSETS / "test"), data, values=True)
    return frozenset(found.strip() for each in test for found in _CLAUSE.findall(each.text))


def free_text(
    data: Path, file: str, taken: Collection[tuple[str, int]], language: str | None = None
) -> Iterator[Document]:
    """Yield the documents of a file of the data folder, but for some."""
    for number, (_, row) in enumerate(read_rows(data / file)):
        code = language or row.get("lang") or Path(file).name.split(".")[0]
        free = (file, number) not in taken and row.get("source") != _IN_SPANS_DEV
        if free and (text := _text(row, code)):
            yield Document(text, f"{file}:{number}", code, _domain(row), row.get("dct"))


def _text(row: dict[str, Any], language: str) -> str:
    text: str = row["text"].get(language, "") if isinstance(row["text"], dict) else row["text"]
    return text


def passages(data: Path, languages: Collection[str]) -> Iterator[Passage]:
    """Yield the training labels of these languages, each passage within its whole document."""
    rows = [(its, row) for its, row in read_offsets(OFFSETS / "train") if its in languages]
    for language, row, source in _with_sources(rows, data):
        text, name = _text(source, language), f"{row['file']}:{row['row']}"
        timexes = tuple(read_written(a, text[a:b], label) for a, b, label in row["timexes"])
        document = Document(text, name, language, _domain(source), row.get("dct"))
        yield Passage(document, row["start"], row["end"], timexes)


def _domain(row: dict[str, Any]) -> str:
    named = row.get("domain", "").replace("narratives", "narrative")
    return named if named in DOMAINS else "news"


def restore(
    rows: Iterable[tuple[str, dict[str, Any]]], data: Path, *, values: bool
) -> Iterator[Document]:
    """Give the passages their text. What stands beside one is kept as doubtful."""
    return (_document(*each, values) for each in _with_sources(rows, data))


def _with_sources(
    rows: Iterable[tuple[str, dict[str, Any]]], data: Path
) -> Iterator[tuple[str, dict[str, Any], dict[str, Any]]]:
    wanted: dict[str, dict[int, list[tuple[str, dict[str, Any]]]]] = defaultdict(
        lambda: defaultdict(list)
    )
    for language, row in rows:
        wanted[row["file"]][row["row"]].append((language, row))
    for file, its in wanted.items():
        for number, (_, source) in enumerate(read_rows(data / file)):
            for language, row in its.pop(number, ()):
                if _checksum(_text(source, language)[row["start"] : row["end"]]) != row["crc"]:
                    raise DocumentError(
                        f"{file}:{number}: this is not the text that was labelled. Give that data."
                    )
                yield language, row, source
        if its:
            raise DocumentError(
                f"{data / file}: it has no row {min(its)}. Give the data that was labelled."
            )


def write_all(data: Path, output: Path) -> dict[str, int]:
    """Write the folders `train`, `held` and `test` with a file a language, and count their timexes.

    `held` has every tenth document of the training labels, to score and calibrate on. `unlabelled`
    gets all documents but those of `held` and `test`, and near copies of the latter.
    """
    parts: dict[tuple[str, str | None], list[Document]] = defaultdict(list)
    for name in ("train", "test"):
        for document in restore(read_offsets(OFFSETS / name), data, values=name == "test"):
            held = name == "train" and _is_held(document.id or "")
            parts["held" if held else name, document.lang].append(document)
    counts = Counter[str]()
    for (name, language), documents in parts.items():
        write_documents(output / name / f"{language}.jsonl", documents)
        counts[name] += sum(len(document.timexes) for document in documents)
    taken = {(f, n) for f, n in labelled_rows("train") if _is_held(f"{f}:{n}")} | labelled_rows(
        "test"
    )
    for path in sorted([*data.glob("raw/*.jsonl*"), *data.glob("genres/*.jsonl*")]):
        free = without_test_text(data, free_text(data, path.relative_to(data).as_posix(), taken))
        write_documents(output / "unlabelled" / f"{path.name.split('.')[0]}.jsonl", free)
    return counts


def _document(language: str, row: dict[str, Any], source: dict[str, Any], values: bool) -> Document:
    text, name = _text(source, language), f"{row['file']}:{row['row']}"
    start, end = row["start"], row["end"]
    low, high = max(0, start - _BESIDE), min(len(text), end + _BESIDE)
    timexes = []
    for first, last, label in row["timexes"]:
        words = text[first:last]
        timex = (
            Timex(first, last, words, *label.split())
            if values
            else read_written(first, words, label)
        )
        timexes.append(replace(timex, start=first - low, end=last - low))
    beside = [pair for pair in ([0, start - low], [end - low, high - low]) if pair[0] < pair[1]]
    extra = {} if values else {"labels": "reviewed", "doubtful": beside}
    return Document(
        text[low:high], name, language, _domain(source), row.get("dct"), tuple(timexes), extra=extra
    )
