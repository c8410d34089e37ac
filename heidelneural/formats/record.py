"""A document as bytes, on its way in and on its way out."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import PurePath
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, NamedTuple, Self

from heidelneural.document import Document
from heidelneural.settings import choose

if TYPE_CHECKING:
    from heidelneural.formats.dct import DctSource
    from heidelneural.formats.language import LanguageSource
    from heidelneural.formats.lookup import Lookup
    from heidelneural.formats.uima.mapping import TimexType

# The options that --override can name, and the fields of a document that they win over.
OVERRIDES = {"language": "lang", "domain": "domain", "dct": "dct"}


def parse_override(option: str | None) -> tuple[str, ...]:
    """Split and check a list such as `language,dct`."""
    names = sorted(name.strip() for name in option.split(",")) if option else []
    return tuple(choose("--override", name, tuple(OVERRIDES)) for name in names)


@dataclass(frozen=True)
class Record:
    """The bytes of one document. `file` is its file's name, relative to the folder given.

    `path` is set where another input has that name too, and `line` in a file of many documents.
    `columns` are those of the input tables, which an output with a row for each timex passes on.
    """

    data: bytes
    format: str
    file: PurePath
    typesystem: bytes | None = None
    path: str | None = None
    line: int = 0
    columns: tuple[str, ...] | None = None

    @property
    def label(self) -> str:
        """Names the file in an output that holds many."""
        return self.path or self.file.as_posix()


class Columns(NamedTuple):
    """The names of a table's columns. None stands for `text`, `dct` and `lang`."""

    text: str | None = None
    dct: str | None = None
    language: str | None = None


@dataclass(frozen=True)
class ReadOptions:
    """How to read documents. docs/cli.md describes the options of the same names."""

    encoding: str = "utf-8"
    view: str | None = None
    segment_type: str | None = None
    dct_from: DctSource | None = None
    override: tuple[str, ...] = ()
    with_tokens: bool = False
    language_from: LanguageSource | None = None
    timex_type: TimexType | None = None
    columns: Columns = Columns()  # noqa: RUF009
    sheet: str | None = None

    @classmethod
    def parse(
        cls,
        *,
        encoding: str = "utf-8",
        dct_from: str | None = None,
        language_from: str | None = None,
        override: str | None = None,
        timex_type: str | None = None,
        features: str | None = None,
        **plain: Any,
    ) -> Self:
        """Check the options as a user spells them."""
        from heidelneural.formats.dct import DctSource
        from heidelneural.formats.language import LanguageSource

        if timex_type or features:
            from heidelneural.formats.uima.mapping import TimexType  # It loads cassis.

            plain["timex_type"] = TimexType.parse(timex_type, features)
        return cls(
            encoding=encoding,
            dct_from=DctSource.parse(dct_from, encoding) if dct_from else None,
            language_from=LanguageSource.parse(language_from, encoding) if language_from else None,
            override=parse_override(override),
            **plain,
        )

    @property
    def lookups(self) -> list[Lookup]:
        return [each for each in (self.language_from, self.dct_from) if each]


class Parsed:
    """What a reader gives. A subclass holds the rest of the record, for its format's writer.

    `named` has the values of the features that --dct-from and --language-from name, by option.
    `warnings` hold for a whole run, so a shell shows each of them once. `cells` are a row's others.
    """

    named: Mapping[str, Sequence[str | None]] = MappingProxyType({})
    warnings: tuple[Warning, ...] = ()
    cells: dict[str, Any] | None = None

    def __init__(self, document: Document) -> None:
        self.document = document


@dataclass(frozen=True)
class Origin:
    """Where a result comes from. `version` names what gave its values."""

    record: Record
    parsed: Parsed
    version: str
    options: ReadOptions = ReadOptions()


def as_new(result: Document) -> Document:
    """Fit a result for a new file, which has no timexes to renew."""
    return replace(result, timexes=tuple(replace(each, source=None) for each in result.timexes))


@dataclass(frozen=True)
class Rendered:
    """A document's output. XMI comes with the type system that it needs."""

    data: bytes
    typesystem: bytes | None = None
