"""Take a document's creation time from where `--dct-from` says that it is."""

import csv
import re
import unicodedata
from dataclasses import dataclass, field
from pathlib import Path, PurePath
from typing import Self

from heidelneural.document import Document
from heidelneural.errors import DocumentError, SettingError, UnusedWarning
from heidelneural.formats import kinds, plain

_FEATURE = re.compile(r"([\w.]+):(\w+)")
_FIELDS = {"%Y": r"(?P<year>\d{4})", "%m": r"(?P<month>\d\d)", "%d": r"(?P<day>\d\d)"}
_FIELDS |= {"%H": r"(?P<hour>\d\d)", "%M": r"(?P<minute>\d\d)"}
_NAME_COLUMNS = ("id", "documentid", "file", "filename", "name")
_DATE_COLUMNS = ("dct", "date")


@dataclass(frozen=True)
class DctSource:
    """One of a type's feature, a JSON key, a pattern, and a table of names and dates.

    `place` says in words where the dates are, and `path` is the table's file.
    """

    place: str = ""
    path: Path | None = None
    type: str | None = None
    feature: str = ""
    key: str | None = None
    pattern: re.Pattern[str] | None = None
    table: dict[str, str] = field(default_factory=dict)

    @classmethod
    def parse(cls, option: str, encoding: str = "utf-8") -> Self:
        if option.startswith("json:"):
            return cls(f"the key {option.removeprefix('json:')}", key=option.removeprefix("json:"))
        if match := _FEATURE.fullmatch(option):
            return cls(f"the feature {option}", type=match[1], feature=match[2])
        if option.lower().endswith((".csv", ".tsv")):
            table, column = _table(Path(option), encoding)
            return cls(f"the column {column} of {option}", Path(option), table=table)
        return cls(f"the pattern {option}", pattern=_pattern(option))

    def unused(self) -> UnusedWarning:
        fix = "the name" if self.key or self.type else "it against the ids and file names"
        return UnusedWarning(f"--dct-from dated no document from {self.place}. Check {fix}.")

    def find(self, document: Document, file: PurePath) -> str | None:
        """Look a document up by its id, and then by its file's name."""
        if self.key is not None:
            value = document.extra.get(self.key)
            return None if value is None else str(value)
        stem = kinds.split_name(file)[0]
        for name in (document.id, file.as_posix(), file.name, stem.as_posix(), stem.name):
            if name and (date := self.table.get(unicodedata.normalize("NFC", name))):
                return date
            if name and self.pattern and (match := self.pattern.search(name)):
                return _date(match)
        return None


def _pattern(option: str) -> re.Pattern[str]:
    try:
        pattern = re.compile(re.sub("%[YmdHM]", lambda match: _FIELDS[match[0]], option))
    except re.error as error:
        raise SettingError(f"--dct-from {option}: {error}. Give a pattern like %Y%m%d.") from None
    named = {"year", "month", "day"} & pattern.groupindex.keys()
    is_literal = not pattern.groups and not re.search(r"\\d|\[", option)
    if len(named) in (1, 2) or is_literal or (not named and pattern.groups not in (0, 1, 3)):
        raise SettingError(
            f"--dct-from {option} names no full date. "
            "Give Type:feature, json:KEY, a CSV file or a pattern like %Y%m%d."
        )
    return pattern


def _date(match: re.Match[str]) -> str | None:
    parts = match.groupdict()
    if "year" not in parts:
        return "-".join(match.groups("")) or match[0]
    clock = f"T{parts['hour']}:{parts.get('minute') or '00'}" if parts.get("hour") else ""
    return f"{parts['year']}-{parts['month']}-{parts['day']}{clock}"


def _table(path: Path, encoding: str) -> tuple[dict[str, str], str]:
    """Read names and dates from the columns with those headings, or else the first two.

    The second result is the heading or number of the dates' column.
    """
    try:
        text = plain.decode(path.read_bytes(), encoding)
        lines = unicodedata.normalize("NFC", text).splitlines()
        delimiter = max(",;\t|", key=lambda each: sum(each in line for line in lines[:100]))
        reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
        rows = [(reader.line_num, [cell.strip() for cell in row]) for row in reader]
    except OSError as error:
        raise SettingError(f"{path}: {error.strerror}. Check --dct-from.") from None
    except (DocumentError, csv.Error) as error:
        raise SettingError(f"{path}: {error}") from None
    name, date, table = 0, 1, dict[str, str]()
    column = "2"
    for line, row in rows:
        headings = [cell.lower() for cell in row]
        if dates := [headings.index(each) for each in _DATE_COLUMNS if each in headings]:
            names = [headings.index(each) for each in _NAME_COLUMNS if each in headings]
            name, date, table = names[0] if names else int(dates[0] == 0), dates[0], {}
            column = row[date]
        elif len(row) <= max(name, date) or not row[name] or not row[date]:
            continue
        elif table.setdefault(row[name], row[date]) != row[date]:
            raise SettingError(f"{path}:{line}: {row[name]} has two dates. Keep one.")
    if not table:
        raise SettingError(f"{path}: no row has a name and a date. Give the columns id and dct.")
    return table, column
