"""Read terms from a CSV file or a mapping."""

import csv
import io
import os
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

from heidelneural.document import TIMEX_TYPES
from heidelneural.errors import DocumentError, SettingError
from heidelneural.formats import plain

TermsSource = str | os.PathLike[str] | Mapping[str, str | None]

_MOST_BYTES = 16 * 2**20
_PHRASE_HEADINGS = ("phrase", "term", "abbreviation", "text")
_MEANING_HEADINGS = ("meaning", "means", "value", "cir", "expansion")


class Entry(NamedTuple):
    """A phrase, and what it means as written. `where` names its row, for messages."""

    phrase: str
    meaning: str
    type: str
    where: str


def read_entries(source: TermsSource) -> list[Entry]:
    if isinstance(source, Mapping):
        return [
            Entry(phrase.strip(), str(meaning or "").strip(), "", "terms")
            for phrase, meaning in source.items()
        ]
    path = Path(source)
    entries = [*_entries(path, _rows(path))]
    if not entries:
        raise SettingError(f"{path}: it has no terms. Write a row such as: q6h,every six hours")
    return entries


def _rows(path: Path) -> list[tuple[int, list[str]]]:
    try:
        with path.open("rb") as stream:
            data = stream.read(_MOST_BYTES + 1)
        if len(data) > _MOST_BYTES:
            raise SettingError(f"{path}: it is larger than 16 MB. Give --terms a list of phrases.")
        text = plain.decode(data)
        lines = text.splitlines()[:100]
        delimiter = max("\t;,|", key=lambda each: sum(each in line for line in lines))
        stream_of_text = io.StringIO(text, newline="")
        reader = csv.reader(stream_of_text, delimiter=delimiter, skipinitialspace=True, strict=True)
        return [(reader.line_num, [cell.strip() for cell in row]) for row in reader]
    except OSError as error:
        raise SettingError(f"{path}: {error.strerror}. Check --terms.") from None
    except DocumentError:
        raise SettingError(f"{path}: it is not text in UTF-8. Save it as CSV in UTF-8.") from None
    except csv.Error as error:
        raise SettingError(f"{path}:{reader.line_num}: {error}. Check its quotes.") from None


def _entries(path: Path, rows: list[tuple[int, list[str]]]) -> Iterator[Entry]:
    """Under a header, what stands above it and in further columns is left out."""
    columns, has_header = (0, 1, 2), False
    for index, (_, row) in enumerate(rows):
        if named := _columns([cell.lower() for cell in row]):
            columns, has_header, rows = named, True, rows[index + 1 :]
            break
    for line, row in rows:
        phrase, meaning, kind = (row[n] if 0 <= n < len(row) else "" for n in columns)
        where = f"{path}:{line}"
        if not has_header and (any(row[3:]) or kind.upper() not in ("", *TIMEX_TYPES)):
            raise SettingError(
                f"{where}: the row has more than a phrase, a meaning and a type. "
                "Put a cell that has a comma in quotes, or add the header phrase,meaning."
            )
        if kind.upper() not in ("", *TIMEX_TYPES):
            raise SettingError(f"{where}: unknown type {kind!r}. Use {', '.join(TIMEX_TYPES)}.")
        if (phrase or meaning) and not _columns([cell.lower() for cell in row]):
            yield Entry(phrase, meaning, kind.upper(), where)


def _columns(cells: list[str]) -> tuple[int, int, int] | None:
    """Find the phrase, the meaning and the type in a header. A missing one is -1."""
    phrase, meaning, kind = (
        next((cells.index(name) for name in names if name in cells), -1)
        for names in (_PHRASE_HEADINGS, _MEANING_HEADINGS, ("type",))
    )
    return (phrase, meaning, kind) if min(phrase, meaning) >= 0 else None
