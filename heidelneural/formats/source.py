"""Read one document in any format, and write its result in any other."""

import re
from dataclasses import replace
from typing import Any

from heidelneural import cancellation
from heidelneural.document import Document
from heidelneural.formats import kinds, limits
from heidelneural.formats.lookup import Lookup, names_of_file
from heidelneural.formats.record import OVERRIDES, Origin, ReadOptions, Record, Rendered

# WebAnno and INCEpTION export annotation/DOCUMENT/USER.xmi, with the user's name as the id.
_OF_ONE_USER = re.compile(r"(?:^|/)(?:annotation|curation)(?:_ser)?/[^/]+\.\w+/[^/]+(?:/[^/]+)?$")


class Source:
    """A `document`, and the rest of its record, which an output in the same format keeps.

    `found` tells for --dct-from and --language-from whether they filled a gap, if they met one.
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
        if document.parts and (lost := {key: gaps[key] for key in ("dct", "lang") if key in gaps}):
            parts = tuple(part._replace(**lost) for part in document.parts)
            self.document = replace(self.document, parts=parts)
        self._options = options
        self.found: dict[str, bool] = {}
        self._looked_up: list[str] = []
        # The language comes first, since a date may have a month's name in it.
        self._look_up("lang", options.language_from)
        self._look_up("dct", options.dct_from)

    def render(self, result: Document, to: str, version: str) -> Rendered:
        """Write the tagger's result for `document`. A source serves for one call."""
        cancellation.check()
        supplied = {name: getattr(result, name) for name in self._looked_up}
        result = replace(result, supplied=result.supplied._replace(**supplied))
        origin = Origin(self._record, self._parsed, version, self._options)
        return kinds.FORMATS[to].write(result, origin)

    def _look_up(self, field: str, lookup: Lookup | None) -> None:
        if lookup and lookup.inline:
            self.document = replace(self.document, inline_dct=True)
        elif lookup and lookup.lacks(getattr(self.document, field)):
            values = self._parsed.named.get(lookup.OPTION, ())
            value: Any = lookup.find(self.document, names_of_file(self._record.file), values)
            self.found[lookup.OPTION] = value is not None
            if value is not None:
                self.document = replace(self.document, **{field: value})
                self._looked_up.append(field)
