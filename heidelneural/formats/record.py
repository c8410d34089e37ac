"""A document as bytes, on its way in and on its way out."""

from dataclasses import dataclass
from pathlib import PurePath

from heidelneural.formats.dct import DctSource
from heidelneural.settings import choose

# The options that --override can name, and the fields of a document that they win over.
OVERRIDES = {"language": "lang", "domain": "domain", "dct": "dct"}


def parse_override(option: str | None) -> tuple[str, ...]:
    """Split and check a list such as `language,dct`."""
    names = sorted(name.strip() for name in option.split(",")) if option else []
    return tuple(choose("--override", name, tuple(OVERRIDES)) for name in names)


@dataclass(frozen=True)
class Record:
    """The bytes of one document. `file` is its file's name, relative to the folder given."""

    data: bytes
    format: str
    file: PurePath
    typesystem: bytes | None = None


@dataclass(frozen=True)
class ReadOptions:
    """How to read documents. docs/cli.md describes the options of the same names."""

    encoding: str = "utf-8"
    view: str | None = None
    segment_type: str | None = None
    dct_from: DctSource | None = None
    override: tuple[str, ...] = ()
    with_tokens: bool = False


@dataclass(frozen=True)
class Rendered:
    """A document's output. XMI comes with the type system that it needs."""

    data: bytes
    typesystem: bytes | None = None
