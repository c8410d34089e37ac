"""The JSON document: one line of a JSONL file."""

import re
from collections.abc import Callable, Iterator, Mapping
from decimal import Decimal
from itertools import count
from typing import IO, Any

from heidelneural import settings
from heidelneural.document import Document, Interval, Part, Timex
from heidelneural.errors import DocumentError, UnusedWarning
from heidelneural.formats import computed, limits, old_intervals, plain
from heidelneural.formats.record import Origin, Parsed, ReadOptions, Record, Rendered

_METADATA = ("id", "lang", "domain", "dct")
_DOCUMENT_KEYS = {*_METADATA, "text", "timexes", "dct_parts"}
_TIMEX_KEYS = (
    *("start", "end", "text", "type", "value", "cir", "confidence", "mod", "quant", "freq"),
    *("zone", "begin_point", "end_point"),
)
_WRITTEN_KEYS = (*_TIMEX_KEYS, *computed.COLUMNS)
_TIMEX_STRINGS = ("text", "type", "value", "cir", "mod", "quant", "freq")
_PARSERS: dict[str, Callable[[str], str]] = {
    "dct": settings.parse_dct,
    "domain": settings.parse_domain,
}
_ARRAY = re.compile(r"\[\s*(\{|\]?$)")
_IS_ARRAY = "the JSON is one array. Write each document on a line of its own, as jq -c '.[]' does."
_WRAPPED = "a document spans several lines. Write each on one, as jq -c does."


class _Line(Parsed):
    def __init__(self, row: dict[str, Any]) -> None:
        super().__init__(from_row(row))
        self.row = row
        if "domain" in self.document.extra:
            known = ", ".join(settings.DOMAINS)
            message = f'"domain" is none of {known}. It passes through, and --domain counts.'
            self.warnings = (UnusedWarning(message),)

    def renewed(self, result: Document) -> dict[str, Any]:
        row = to_row(result, self.row)
        for index, timex in enumerate(result.timexes):
            if timex.kept and timex.source is not None:
                row["timexes"][index] |= _described(self.row["timexes"][timex.source])
        old = self.row.get("intervals")
        if not result.intervals and isinstance(old, list) and all(map(_is_interval, old)):
            new, outdated = old_intervals.renew(self.document.timexes, result, map(_span, old))
            rows = [each for each in old if _span(each) not in outdated]
            rows += [_interval_row(each, result.text) for each in new]
            row["intervals"] = sorted(rows, key=lambda e: (e["start"], -e["end"])) if new else rows
        return row


def split(stream: IO[bytes], options: ReadOptions) -> Iterator[tuple[int, bytes]]:
    """Yield each line in UTF-8. Bytes that do not decode stay, and fail only their line."""
    lines = plain.open_text(stream, options.encoding, "surrogateescape")
    first = None
    for number in count(1):
        line = lines.readline(limits.DOCUMENT_BYTES + 1)
        if not line:
            break
        limits.check_size(len(line))
        if line := line.strip().lstrip("\ufeff"):
            if first is None and _ARRAY.match(line):
                raise DocumentError(_IS_ARRAY)
            if first == "{" and line.startswith('"'):
                raise DocumentError(_WRAPPED)
            first = line if first is None else ""
            yield number, line.encode(errors="surrogateescape")


def read(record: Record, options: ReadOptions) -> Parsed:
    return _Line(plain.parse_object(plain.decode(record.data), "Write one {...} a line."))


def write(result: Document, origin: Origin) -> Rendered:
    if isinstance(origin.parsed, _Line):
        return Rendered(plain.json_line(origin.parsed.renewed(result)))
    # An id that a document brings need not be unique, nor say where it is from.
    has_own_id = origin.parsed.document.id is not None
    source = {"file": origin.record.label} if has_own_id else {}
    return Rendered(plain.json_line(to_row(result, {"id": result.id} | source)))


def from_row(row: Mapping[str, Any]) -> Document:
    """Read a document. Keys that mean nothing here go to its `extra`, or to a timex's."""
    if not isinstance(row.get("text"), str):
        raise DocumentError('the document has no "text" string. Write it as {"text": "..."}.')
    timexes = row.get("timexes")
    if not isinstance(timexes, list | None):
        raise DocumentError('"timexes" is not a list. Write it as [{"start": 0, "end": 7}].')
    own = _DOCUMENT_KEYS if _is_domain(row.get("domain")) else _DOCUMENT_KEYS - {"domain"}
    return Document(
        row["text"],
        id=None if row.get("id") is None else str(row["id"]),
        lang=_string(row, "lang"),
        domain=row.get("domain") if "domain" in own else None,
        dct=str(row["dct"]) if type(row.get("dct")) in (float, Decimal) else _string(row, "dct"),
        timexes=tuple(map(_timex, timexes or ())),
        extra={key: value for key, value in row.items() if key not in own},
        parts=_parts(row.get("dct_parts") or []),
    )


def to_row(document: Document, given: Mapping[str, Any] | None = None) -> dict[str, Any]:
    """Write a document. The row that it was read from keeps its order and its spellings."""
    row = dict(given or {})
    for key in _METADATA:
        value = getattr(document, key)
        if value is not None and not _means(row.get(key), key, value):
            row[key] = value
    timexes = [_timex_row(timex) for timex in document.timexes]
    row |= document.extra | {"text": document.text, "timexes": timexes}
    if document.parts:
        fields = (part._asdict().items() for part in document.parts)
        row["dct_parts"] = [{k: v for k, v in each if v is not None} for each in fields]
    if document.intervals:
        row["intervals"] = [_interval_row(each, document.text) for each in document.intervals]
    return row


def _is_domain(value: Any) -> bool:
    """Tell a domain or a gap from a key of that name with another meaning, such as a website."""
    if not isinstance(value, str):
        return value is None
    try:
        return settings.is_gap(value) or bool(settings.parse_domain(value))
    except DocumentError:
        return False


def _means(spelling: Any, key: str, value: str) -> bool:
    parse = _PARSERS.get(key, str)
    try:
        return spelling is not None and value == parse(str(spelling))
    except DocumentError:
        return False


def _string(fields: Mapping[str, Any], key: str) -> str | None:
    """Give a string. A whole number counts as one, since tools write 2022 and 20220315 so."""
    value = fields.get(key)
    if value is None or type(value) in (str, int):
        return None if value is None else str(value)
    raise DocumentError(f'"{key}" is not a string. Put it in quotes or leave it out.')


def _parts(rows: Any) -> tuple[Part, ...]:
    if not isinstance(rows, list) or not all(
        isinstance(row, dict) and type(row.get("start")) is type(row.get("end")) is int
        for row in rows
    ):
        raise DocumentError(
            '"dct_parts" is broken. Write it as [{"start": 0, "end": 7, "dct": "2022-03-15"}].'
        )
    return tuple(Part(*_span(row), _string(row, "dct"), _string(row, "lang")) for row in rows)


def _timex(fields: Any) -> Timex:
    offsets = [fields.get(key) if isinstance(fields, dict) else None for key in ("start", "end")]
    if not all(
        type(each) is int or (type(each) is float and each.is_integer()) for each in offsets
    ):
        raise DocumentError('a timex has no offsets. Give whole numbers: {"start": 0, "end": 7}.')
    strings: dict[str, Any] = {key: _string(fields, key) for key in _TIMEX_STRINGS}
    return Timex(
        int(fields["start"]),
        int(fields["end"]),
        **{key: value for key, value in strings.items() if value},
        extra={key: value for key, value in fields.items() if key not in _WRITTEN_KEYS},
    )


def _timex_row(timex: Timex) -> dict[str, Any]:
    fields = {key: getattr(timex, key) for key in _TIMEX_KEYS} | computed.cells(timex)
    fields |= timex.bounds._asdict() if timex.bounds else {}
    bounds = timex.bounds._asdict() if timex.bounds else {}
    return {key: value for key, value in fields.items() if value is not None} | timex.extra | bounds


def _described(fields: Mapping[str, Any]) -> dict[str, Any]:
    """Give what a row says of a timex's value, and a `Timex` does not take from it."""
    return {
        key: fields[key] for key in _WRITTEN_KEYS[2:] if key not in _TIMEX_STRINGS and key in fields
    }


def _is_interval(row: Any) -> bool:
    has_bounds = isinstance(row, dict) and "earliest_begin" in row
    return has_bounds and type(row.get("start")) is type(row.get("end")) is int


def _span(row: Mapping[str, Any]) -> tuple[int, int]:
    return row["start"], row["end"]


def _interval_row(interval: Interval, text: str) -> dict[str, Any]:
    row = {
        "start": interval.start,
        "end": interval.end,
        "text": text[interval.start : interval.end],
    }
    duration = {"duration": interval.duration} if interval.duration else {}
    return row | interval.bounds._asdict() | duration
