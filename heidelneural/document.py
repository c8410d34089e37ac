"""The plain types that every reader, writer and tagging step shares."""

from bisect import bisect_right
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple

from heidelneural import periods, recurrence
from heidelneural.periods import Period

if TYPE_CHECKING:
    from dateutil.relativedelta import relativedelta

TIMEX_TYPES = ("DATE", "TIME", "DURATION", "SET")
TENSES = ("PAST", "PRESENTFUTURE", "FUTURE")


class Bounds(NamedTuple):
    """When a stretch of time begins and ends, each at the earliest and at the latest."""

    earliest_begin: str
    latest_begin: str
    earliest_end: str
    latest_end: str

    @property
    def is_range(self) -> bool:
        """Whether it ends in another day, month or year than it begins, or at another time."""
        return self[:2] != self[2:]


class Metadata(NamedTuple):
    """A language, a domain and a creation time, as far as they are known."""

    lang: str | None = None
    domain: str | None = None
    dct: str | None = None


class Part(NamedTuple):
    """A stretch of text with a creation time or language of its own, such as quoted mail.

    None stands for the document's. An empty `dct` says that the part's is unknown.
    """

    start: int
    end: int
    dct: str | None = None
    lang: str | None = None


@dataclass(frozen=True)
class Timex:
    """A temporal expression. Offsets count code points.

    `cir` is the value before anchoring: "yesterday" has the CIR `UNDEF-last-day`, and with the
    `anchor` 2022-03-15 the value 2022-03-14. `tense` is the direction that anchoring was given,
    and `future` the model's chance, from the words alone, that the date lies ahead.
    `source` is the index of the document's timex that this one renews, if any, and `extra` holds
    what a file said about it that has no field here. Only a temponym, of type TEMPONYM, has
    `bounds`. `kept` marks an old value that stayed, since its renewal knew less.

    `zone` is the one that a clock time is in. `begin_point` and `end_point` are the values of a
    duration's ends, or of the range that a date is one end of. The indices are those of the
    result's timexes that name these points, and that gave the `anchor`. `relation` is since, after,
    until or before, where such a word leaves one side of a date's period open.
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
    bounds: Bounds | None = None
    source: int | None = field(default=None, compare=False, repr=False)
    extra: dict[str, Any] = field(default_factory=dict, compare=False, repr=False)
    future: float | None = field(default=None, compare=False, repr=False)
    kept: bool = field(default=False, compare=False, repr=False)
    zone: str | None = None
    begin_point: str | None = None
    end_point: str | None = None
    begin_index: int | None = field(default=None, compare=False, repr=False)
    end_index: int | None = field(default=None, compare=False, repr=False)
    anchor_index: int | None = field(default=None, compare=False, repr=False)
    relation: str | None = None
    fiscal_year_end: str | None = field(default=None, repr=False)

    @property
    def period(self) -> Period | None:
        """The time that it covers, as far as that is known and lies in the years 1 to 9999."""
        if self.bounds:
            return periods.between(self.bounds.earliest_begin, self.bounds.latest_end, None)
        if self.type == "DURATION":
            return periods.between(self.begin_point, self.end_point, self.zone)
        if self.type == "SET":
            return None
        if periods.is_fiscal(self.value, self.text):
            whole = periods.fiscal(self.value, self.fiscal_year_end)
        else:
            whole = periods.of_value(self.value, self.zone)
        return whole and periods.opened(whole, self.relation or self.mod)

    @property
    def relativedelta(self) -> "relativedelta | None":
        """A duration's length, to add to a `date` or `datetime`."""
        return periods.delta(self.value) if self.type == "DURATION" else None

    @property
    def rrule(self) -> str | None:
        """A set's iCalendar rule, such as `FREQ=WEEKLY;BYDAY=MO`, if one fits."""
        fits = self.type == "SET" and self.mod in (None, "", "APPROX")
        return recurrence.rrule(self.value, self.freq, self.text) if fits else None


@dataclass(frozen=True)
class Interval:
    """What HeidelTime's interval tagger makes of one date, or of two that a rule joins.

    `first` and `last` index the document's timexes that it begins and ends with.
    """

    start: int
    end: int
    bounds: Bounds
    first: int
    last: int
    duration: str | None = None
    rule: str | None = None


@dataclass(frozen=True)
class Token:
    """A token, with its part of speech in the tagset that HeidelTime's rules expect."""

    start: int
    end: int
    pos: str | None = None
    universal_pos: str | None = None


@dataclass(frozen=True)
class Document:
    """A text with what is known about it. None marks a gap that the tagger's settings may fill.

    `lang`, `domain` and `dct` are as the source spells them. Only HeidelTime's rules read
    `sentences` and `tokens`; they are made when missing. No date is counted from an earlier one
    across the edge of one of the `segments`, such as the articles on a page. `supplied` has the
    metadata that a run's options gave it, which the options of a later run win over.

    `parts` are in text order and do not overlap. With `inline_dct`, a date that opens a line begins
    one. `partly_marked` says that the `timexes` are only some: the others are found, and a value
    that one of them has stands.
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
    intervals: tuple[Interval, ...] = ()
    extra: dict[str, Any] = field(default_factory=dict, compare=False, repr=False)
    supplied: Metadata = field(default=Metadata(), compare=False, repr=False)
    parts: tuple[Part, ...] = field(default=(), repr=False)
    inline_dct: bool = field(default=False, repr=False)
    partly_marked: bool = field(default=False, repr=False)

    def part_at(self, offset: int) -> Part | None:
        index = bisect_right(self.parts, offset, key=lambda part: part.start)
        return self.parts[index - 1] if index and offset < self.parts[index - 1].end else None

    def at(self, offset: int) -> Metadata:
        """Give the language, domain and creation time that hold at a place in the text."""
        if (part := self.part_at(offset)) is None:
            return Metadata(self.lang, self.domain, self.dct)
        dct = self.dct if part.dct is None else part.dct or None
        return Metadata(part.lang or self.lang, self.domain, dct)
