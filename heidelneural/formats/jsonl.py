"""The JSON document: one line of a JSONL file."""

from collections.abc import Mapping
from typing import Any

from heidelneural import settings
from heidelneural.document import Document, Interval, Timex
from heidelneural.errors import DocumentError

_METADATA = ("id", "lang", "domain", "dct")
_DOCUMENT_KEYS = {*_METADATA, "text", "timexes"}
_TIMEX_KEYS = ("start", "end", "text", "type", "value", "cir", "confidence", "mod", "quant", "freq")
_TIMEX_STRINGS = ("text", "type", "value", "cir", "mod", "quant", "freq")


def from_row(row: Mapping[str, Any]) -> Document:
    """Read a document. Keys that mean nothing here go to its `extra`, or to a timex's."""
    if not isinstance(row.get("text"), str):
        raise DocumentError('the document has no "text" string. Write it as {"text": "..."}.')
    timexes = row.get("timexes")
    if not isinstance(timexes, list | None):
        raise DocumentError('"timexes" is not a list. Write it as [{"start": 0, "end": 7}].')
    return Document(
        row["text"],
        id=None if row.get("id") is None else str(row["id"]),
        lang=_string(row, "lang"),
        domain=_string(row, "domain"),
        dct=_string(row, "dct"),
        timexes=tuple(map(_timex, timexes or ())),
        extra={key: value for key, value in row.items() if key not in _DOCUMENT_KEYS},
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
    if document.intervals:
        row["intervals"] = [_interval_row(each, document.text) for each in document.intervals]
    return row


def _means(spelling: Any, key: str, value: str) -> bool:
    parse = {"dct": settings.parse_dct, "domain": settings.parse_domain}.get(key)
    try:
        return spelling is not None and value == (parse(str(spelling)) if parse else str(spelling))
    except DocumentError:
        return False


def _string(fields: Mapping[str, Any], key: str) -> str | None:
    """Give a string. A whole number counts as one, since tools write 2022 and 20220315 so."""
    value = fields.get(key)
    if value is None or type(value) in (str, int):
        return None if value is None else str(value)
    raise DocumentError(f'"{key}" is not a string. Put it in quotes or leave it out.')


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
        extra={key: value for key, value in fields.items() if key not in _TIMEX_KEYS},
    )


def _timex_row(timex: Timex) -> dict[str, Any]:
    fields = {key: getattr(timex, key) for key in _TIMEX_KEYS}
    fields |= timex.bounds._asdict() if timex.bounds else {}
    bounds = timex.bounds._asdict() if timex.bounds else {}
    return {key: value for key, value in fields.items() if value is not None} | timex.extra | bounds


def _interval_row(interval: Interval, text: str) -> dict[str, Any]:
    row = {
        "start": interval.start,
        "end": interval.end,
        "text": text[interval.start : interval.end],
    }
    duration = {"duration": interval.duration} if interval.duration else {}
    return row | interval.bounds._asdict() | duration
