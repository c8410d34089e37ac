"""Read one document in any format, and write its result in any other."""

from dataclasses import replace
from typing import Any

from heidelneural.document import Document
from heidelneural.formats import kinds, limits
from heidelneural.formats.record import OVERRIDES, Origin, ReadOptions, Record, Rendered
from heidelneural.settings import is_gap


class Source:
    """A `document`, and the rest of its record, which an output in the same format keeps."""

    def __init__(self, record: Record, options: ReadOptions) -> None:
        kind = kinds.FORMATS[record.format]
        self._record, self._parsed = record, kind.read(record, options)
        document = self._parsed.document
        limits.check_length(document.text)
        if document.id is None and not kind.splitter:
            document = replace(document, id=kinds.split_name(record.file)[0].as_posix())
        gaps: dict[str, Any] = {OVERRIDES[name]: None for name in options.override}
        self.document = replace(document, **gaps)
        if options.dct_from and is_gap(self.document.dct):
            dct = self._parsed.named_dct or options.dct_from.find(document, record.file)
            self.document = replace(self.document, dct=dct)

    def render(self, result: Document, to: str, version: str) -> Rendered:
        """Write the tagger's result for `document`. A source serves for one call."""
        return kinds.FORMATS[to].write(result, Origin(self._record, self._parsed, version))
