"""Read one document in any format, and write its result in any other."""

import re
from dataclasses import replace
from typing import Any

from heidelneural import cancellation
from heidelneural.dct.spellings import is_missing
from heidelneural.document import Document
from heidelneural.formats import kinds, limits
from heidelneural.formats.record import OVERRIDES, Origin, ReadOptions, Record, Rendered

# WebAnno and INCEpTION export annotation/DOCUMENT/USER.xmi, with the user's name as the id.
_OF_ONE_USER = re.compile(r"(?:^|/)(?:annotation|curation)/[^/]+\.\w+/[^/]+(?:/[^/]+)?$")


class Source:
    """A `document`, and the rest of its record, which an output in the same format keeps.

    `dated` tells whether --dct-from found its DCT, and is None if it was not asked to.
    """

    def __init__(self, record: Record, options: ReadOptions) -> None:
        kind = kinds.FORMATS[record.format]
        self._record, self._parsed = record, kind.read(record, options)
        self.warnings = self._parsed.warnings
        document = self._parsed.document
        limits.check_length(document.text)
        is_users = kind.is_cas and _OF_ONE_USER.search(record.label)
        if is_users or (document.id is None and not kind.splitter):
            name = record.path or kinds.split_name(record.file)[0].as_posix()
            document = replace(document, id=name)
        gaps: dict[str, Any] = {OVERRIDES[name]: None for name in options.override}
        self.document = replace(document, **gaps, supplied=document.supplied._replace(**gaps))
        self.dated: bool | None = None
        if options.dct_from and is_missing(self.document.dct):
            dct = self._parsed.named_dct or options.dct_from.find(document, record.file)
            self.document, self.dated = replace(self.document, dct=dct), not is_missing(dct)

    def render(self, result: Document, to: str, version: str) -> Rendered:
        """Write the tagger's result for `document`. A source serves for one call."""
        cancellation.check()
        if self.dated:
            result = replace(result, supplied=result.supplied._replace(dct=result.dct))
        return kinds.FORMATS[to].write(result, Origin(self._record, self._parsed, version))
