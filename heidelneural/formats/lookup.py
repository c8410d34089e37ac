"""Find a document's metadata where a corpus keeps it: in a feature, a key, a name or a table."""

import csv
import re
import unicodedata
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path, PurePath, PurePosixPath
from typing import ClassVar, Self
from urllib.parse import unquote

from heidelneural.document import Document
from heidelneural.errors import DocumentError, SettingError, UnusedWarning
from heidelneural.formats import kinds, plain
from heidelneural.settings import is_gap

_FEATURES = re.compile(r"([\w.]+):([\w=]+(?:, ?[\w=]+)*)(?:~(.+))?")
_NAME_COLUMNS = ("id", "documentid", "file", "filename", "name")


@dataclass(frozen=True)
class Lookup(ABC):
    """A type's `features`, a JSON `key`, or a `table` by name. A `pattern` searches what one of
    the first two gives, or else the document's names.

    `place` says in words where the values are, and `path` is the table's file. `inline` stands
    for the dates that open lines, which only the tagger can find.
    """

    # The option, and what it does to some documents.
    OPTION: ClassVar[str]
    DEED: ClassVar[str]
    # What is looked for, and the headings that a table may give its column.
    NOUN: ClassVar[str]
    COLUMNS: ClassVar[tuple[str, ...]]

    place: str = ""
    path: Path | None = None
    type: str | None = None
    features: tuple[str, ...] = ()
    key: str | None = None
    pattern: re.Pattern[str] | None = None
    table: dict[str, str] = field(default_factory=dict)
    inline: bool = False

    @classmethod
    def parse(cls, option: str, encoding: str = "utf-8", content: bytes | None = None) -> Self:
        """Parse the option. `content` stands in for the file of a table."""
        if option.startswith("json:"):
            key, _, inside = option.removeprefix("json:").partition("~")
            return cls(f"the key {key}", key=key, pattern=cls._compile(inside) if inside else None)
        if match := _FEATURES.fullmatch(option):
            features = cls._features(match[2].replace(" ", "").split(","))
            pattern = cls._compile(match[3]) if match[3] else None
            place = f"the feature{'s' * (len(features) > 1)} {option}"
            return cls(place, type=match[1], features=features, pattern=pattern)
        if is_table(option):
            table, column = cls._table(Path(option), encoding, content)
            return cls(f"the column {column} of {option}", Path(option), table=table)
        return cls(f"the pattern {option}", pattern=cls._compile(option))

    def find(
        self, document: Document, names: Sequence[str], values: Sequence[str | None] = ()
    ) -> str | None:
        """Look a document up by its id and then by `names`, or in the `values` of the features."""
        if self.key is not None:
            value = document.extra.get(self.key)
            values = [None if value is None else str(value)]
        if values:
            found = [] if any(map(self.lacks, values)) else ["-".join(map(str, values))]
            return self._search(found, document) if self.pattern else next(iter(found), None)
        names = [unicodedata.normalize("NFC", each) for each in (document.id, *names) if each]
        listed = (each for each in map(self.table.get, names) if not self.lacks(each))
        return next(listed, None) or self._search(names, document)

    def lacks(self, value: str | None) -> bool:
        """Tell whether a value leaves a gap."""
        return is_gap(value)

    @classmethod
    @abstractmethod
    def _compile(cls, pattern: str) -> re.Pattern[str]:
        """Check a pattern, and make a regular expression of it."""

    @abstractmethod
    def _value(self, match: re.Match[str], document: Document) -> str | None:
        """Give the value that a match of the pattern stands for, if any."""

    @classmethod
    def _features(cls, given: list[str]) -> tuple[str, ...]:
        if len(given) > 1 or "=" in given[0]:
            raise SettingError(f"{cls.OPTION} takes one feature. Give it as Type:feature.")
        return tuple(given)

    @classmethod
    def _expression(cls, pattern: str, expanded: str, example: str) -> re.Pattern[str]:
        try:
            # Java names a group without the P, and one pattern serves both.
            return re.compile(re.sub(r"(?<!\\)\(\?<(?=\w)", "(?P<", expanded))
        except re.error as error:
            fix = f"Give a pattern like {example}"
            raise SettingError(f"{cls.OPTION} {pattern}: {error}. {fix}.") from None

    def _search(self, texts: Sequence[str], document: Document) -> str | None:
        pattern = self.pattern
        matches = (match for text in texts for match in pattern.finditer(text)) if pattern else ()
        return next(filter(None, (self._value(match, document) for match in matches)), None)

    @classmethod
    def _table(cls, path: Path, encoding: str, content: bytes | None) -> tuple[dict[str, str], str]:
        """Read names and values from the columns with those headings, or else the first two.

        The second result is the heading or number of the values' column.
        """
        try:
            text = plain.decode(path.read_bytes() if content is None else content, encoding)
            lines = unicodedata.normalize("NFC", text).splitlines()
            delimiter = max(",;\t|", key=lambda each: sum(each in line for line in lines[:100]))
            reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
            rows = [(reader.line_num, [cell.strip() for cell in row]) for row in reader]
        except OSError as error:
            raise SettingError(f"{path}: {error.strerror}. Check {cls.OPTION}.") from None
        except (DocumentError, csv.Error) as error:
            raise SettingError(f"{path}: {error}") from None
        name, value, table = 0, 1, dict[str, str]()
        column = "2"
        for line, row in rows:
            headings = [cell.lower() for cell in row]
            if values := [headings.index(each) for each in cls.COLUMNS if each in headings]:
                names = [headings.index(each) for each in _NAME_COLUMNS if each in headings]
                name, value, table = names[0] if names else int(values[0] == 0), values[0], {}
                column = row[value]
            elif len(row) <= max(name, value) or not row[name] or not row[value]:
                continue
            elif table.setdefault(row[name], row[value]) != row[value]:
                raise SettingError(f"{path}:{line}: {row[name]} has two {cls.NOUN}s. Keep one.")
        if not table:
            raise SettingError(
                f"{path}: no row has a name and a {cls.NOUN}. "
                f"Give the columns id and {cls.COLUMNS[0]}."
            )
        return table, column


def unused(
    lookups: Iterable[Lookup], found: Mapping[tuple[str, bool], int]
) -> Iterator[UnusedWarning]:
    """Warn of those that filled none of the gaps. `found` counts by option and success."""
    for each in lookups:
        if found.get((each.OPTION, False)) and not found.get((each.OPTION, True)):
            fix = "the name" if each.key or each.type else "it against the ids and file names"
            fix = "that entries begin with their dates" if each.inline else fix
            deed = each.DEED.format("no document")
            yield UnusedWarning(f"{each.OPTION} {deed} from {each.place}. Check {fix}.")


def is_table(option: str) -> bool:
    return option.lower().endswith((".csv", ".tsv"))


def names_of_file(file: PurePath) -> list[str]:
    """List the names of a file below a folder: its path and its name, then both as stems."""
    stem = kinds.split_name(file)[0]
    return [file.as_posix(), file.name, stem.as_posix(), stem.name]


def names_of_uri(uri: str) -> list[str]:
    """List a file's name with ever more of its folders, since the corpus may begin at any."""
    path = unquote(uri) if re.match(r"\w\w+:/", uri) else uri.replace("\\", "/")
    parts = [part for part in PurePosixPath(path).parts if part.strip("/")]
    tails = (PurePosixPath(*parts[start:]) for start in reversed(range(len(parts))))
    return [name for tail in tails for name in (str(tail), str(kinds.split_name(tail)[0]))]
