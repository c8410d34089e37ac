"""Read one document in any format, and write its result in any other."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING, Any

from heidelneural.document import Document
from heidelneural.formats import jsonl, kinds, limits, plain, table
from heidelneural.formats.record import OVERRIDES, ReadOptions, Record, Rendered
from heidelneural.formats.timeml import TimeMl
from heidelneural.settings import is_gap

if TYPE_CHECKING:
    from heidelneural.formats.uima.source import CasSource


class Source:
    """A `document`, and the rest of its record, which an output in the same format keeps."""

    def __init__(self, record: Record, options: ReadOptions) -> None:
        self._file = record.file
        self._row: dict[str, Any] | None = None
        self._timeml: TimeMl | None = None
        self._cas: CasSource | None = None
        document = self._read(record, options)
        limits.check_length(document.text)
        if document.id is None and record.format != "jsonl":
            document = replace(document, id=kinds.split_name(record.file)[0].as_posix())
        gaps: dict[str, Any] = {OVERRIDES[name]: None for name in options.override}
        self.document = replace(document, **gaps)
        if options.dct_from and is_gap(self.document.dct):
            stored = self._cas and self._cas.named_dct
            dct = stored or options.dct_from.find(document, record.file)
            self.document = replace(self.document, dct=dct)

    def render(self, result: Document, to: str, version: str) -> Rendered:
        """Write the tagger's result for `document`. A source serves for one call."""
        if to == "jsonl":
            return Rendered(plain.json_line(jsonl.to_row(result, self._row)))
        if to == "csv":
            return Rendered(table.rows(result, self._file.as_posix()))
        if to == "html":
            from heidelneural.formats import html

            return Rendered(html.page(result, version))
        new = replace(result, timexes=tuple(replace(each, source=None) for each in result.timexes))
        if to == "timeml":
            if self._timeml:
                return Rendered(self._timeml.write(result.timexes, result.intervals))
            return Rendered(TimeMl.blank(new).write(new.timexes, new.intervals))
        from heidelneural.formats.uima.source import CasSource

        if self._cas:
            return self._cas.write(result, to, version)
        return CasSource.blank(result, to).write(new, to, version)

    def _read(self, record: Record, options: ReadOptions) -> Document:
        if record.format == "text":
            return Document(plain.decode(record.data, options.encoding))
        if record.format == "jsonl":
            self._row = plain.parse_object(plain.decode(record.data), "Write one {...} a line.")
            return jsonl.from_row(self._row)
        if record.format == "timeml":
            self._timeml = TimeMl.parse(record.data)
            return self._timeml.document
        from heidelneural.formats.uima.source import CasSource

        self._cas = CasSource.parse(record, options)
        return self._cas.document
