"""Tag each document of a search twice: as stock HeidelTime does, and with the model."""

import warnings
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any

from heidelneural.batch.inputs import Failure, Search
from heidelneural.comparison.differences import Place, places
from heidelneural.document import Document, Timex
from heidelneural.errors import DocumentError, MissingDctWarning, UnusedWarning
from heidelneural.evaluation import without_values
from heidelneural.formats import kinds
from heidelneural.formats.record import ReadOptions, Record
from heidelneural.formats.source import Source
from heidelneural.tagger import Tagger

_STOCK: dict[str, Any] = {"spans": "heideltime", "normalizer": "heideltime", "anchoring": "stock"}
# The other settings are the model's alone.
_SHARED = ("language", "domain", "dct", "dct_format", "types", "rules", "spacy_model")


@dataclass(frozen=True)
class Compared:
    """The model's result for a document. `rules` names HeidelTime's rule set, if it ran."""

    where: str
    result: Document
    places: list[Place]
    rules: str | None
    lacks_tags: bool


class Comparison:
    """`settings` are the arguments of `Tagger`. With `stored`, HeidelTime does not run."""

    def __init__(self, settings: Mapping[str, Any], reading: ReadOptions, *, stored: bool) -> None:
        # The rules are in use where HeidelTime runs.
        with warnings.catch_warnings(action=None if stored else "ignore", category=UnusedWarning):
            self._model = Tagger(**settings)
        self._stock = None if stored else Tagger(**{k: settings[k] for k in _SHARED}, **_STOCK)
        if self._stock:
            self._model.borrow(self._stock)
        self._reading = replace(reading, with_tokens=not stored or self._model.needs_tokens)
        self.version = self._model.version

    def run(self, search: Search) -> Iterator[Compared | Failure]:
        for file in search:
            items = (
                [file] if isinstance(file, Failure) else file.format and file.items(self._reading)
            )
            for item in items or ():
                try:
                    yield item if isinstance(item, Failure) else self._of(item.where, item.record)
                except DocumentError as error:
                    yield Failure(item.where, str(error))

    def close(self) -> None:
        self._model.close()

    def _of(self, where: str, record: Record) -> Compared:
        source = Source(record, self._reading).document
        bare = replace(source, timexes=())
        rules = None
        # The summary counts the documents without a creation time.
        with warnings.catch_warnings(action="ignore", category=MissingDctWarning):
            if self._stock:
                old = self._by_rules(self._stock, bare)
                rules = self._stock.gateway.rules_for(old.lang or "")
            elif kinds.FORMATS[record.format].has_timexes:
                old = source
            else:
                raise DocumentError("it can hold no timexes. Leave out --stored.")
            given = self._model.spans == "existing"
            new = self._model.process(
                without_values(replace(bare, timexes=old.timexes)) if given else bare
            )
        found = [*places(new.text, self._compared(old), self._compared(new), old.sentences)]
        lacks_tags = bool(rules and old.tokens) and not any(token.pos for token in old.tokens)
        return Compared(where, new, found, rules, lacks_tags)

    def _by_rules(self, stock: Tagger, document: Document) -> Document:
        try:
            return stock.process(document)
        except DocumentError as error:
            cause = str(error).replace("Use --spans neural.", "Give --rules, or tag it with `tag`.")
            raise DocumentError(cause) from None

    def _compared(self, document: Document) -> list[Timex]:
        """Leave out temponyms, unwanted types, and stored timexes that have no words."""
        return [
            replace(timex, text=words)
            for timex in document.timexes
            if timex.type in self._model.types and (words := document.text[timex.start : timex.end])
        ]
