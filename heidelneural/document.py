"""The plain types that every reader, writer and tagging step shares."""

from dataclasses import dataclass, field
from typing import Any

TIMEX_TYPES = ("DATE", "TIME", "DURATION", "SET")
TENSES = ("PAST", "PRESENTFUTURE", "FUTURE")


@dataclass(frozen=True)
class Timex:
    """A temporal expression. Offsets count code points.

    `cir` is the value before anchoring: "yesterday" has the CIR `UNDEF-last-day`, and with the
    `anchor` 2022-03-15 the value 2022-03-14. `tense` is the direction that anchoring was given.
    `source` is the index of the document's timex that this one renews, if any, and `extra` holds
    what a file said about it that has no field here.
    """

    start: int
    end: int
    text: str = ""
    type: str = ""
    value: str = ""
    cir: str | None = None
    confidence: float | None = None
    mod: str | None = None
    quant: str | None = None
    freq: str | None = None
    tense: str | None = None
    anchor: str | None = None
    rule: str | None = None
    source: int | None = field(default=None, compare=False, repr=False)
    extra: dict[str, Any] = field(default_factory=dict, compare=False, repr=False)


@dataclass(frozen=True)
class Token:
    """A token, with its part of speech in the tagset that HeidelTime's rules expect."""

    start: int
    end: int
    pos: str | None = None


@dataclass(frozen=True)
class Document:
    """A text with what is known about it. None marks a gap that the tagger's settings may fill.

    `lang`, `domain` and `dct` are as the source spells them. Only HeidelTime's rules read
    `sentences` and `tokens`; they are made when missing. No date is counted from an earlier one
    across the edge of one of the `segments`, such as the articles on a page.
    """

    text: str
    id: str | None = None
    lang: str | None = None
    domain: str | None = None
    dct: str | None = None
    timexes: tuple[Timex, ...] = ()
    sentences: tuple[tuple[int, int], ...] = ()
    tokens: tuple[Token, ...] = ()
    segments: tuple[tuple[int, int], ...] = ()
    extra: dict[str, Any] = field(default_factory=dict, compare=False, repr=False)
