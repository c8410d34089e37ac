"""The stages that a tagger chooses from: what finds spans, gives CIRs, and adds to the result."""

from bisect import bisect_right
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from typing import Protocol

from heidelneural import settings
from heidelneural.dct.spellings import stand_ins
from heidelneural.document import Document, Timex
from heidelneural.errors import DocumentError
from heidelneural.heideltime.gateway import Gateway
from heidelneural.heideltime.preprocess import tokenize
from heidelneural.heideltime.temponyms import TEMPONYM, add_temponyms, repair_temponym
from heidelneural.model.folder import ModelFolder
from heidelneural.model.loading import Models
from heidelneural.periods import is_fiscal
from heidelneural.terms.stage import Terms

Spans = list[Timex] | None
"""A document's spans in text order, or None if the model finds them as it normalizes."""
_DOUBTFUL = 0.3


@dataclass
class Engines:
    """What is costly to start, and what taggers can share."""

    gateway: Gateway
    models: Models = field(default_factory=Models)


@dataclass(frozen=True)
class Rules:
    """HeidelTime's rules, temponyms and interval tagger."""

    engines: Engines
    types: Collection[str]
    convert_durations: bool
    corrected: bool
    spacy_model: str | None

    def tokenize(self, document: Document) -> Document:
        self.engines.gateway.start()
        code = self.engines.gateway.code_for(_language(document))
        return tokenize(document, code, self.spacy_model)

    def find(self, document: Document) -> list[Timex]:
        return self.engines.gateway.tag(
            document,
            self._rule_set(document),
            document.domain or settings.DEFAULT_DOMAIN,
            document.dct and stand_ins(document.dct)[0],
            types=self.types,
            convert_durations=self.convert_durations,
        )

    def temponyms(self, document: Document) -> list[Timex]:
        rules = self._rule_set(document)
        found = self.engines.gateway.tag(document, rules, "news", None, types=[TEMPONYM])
        return [*map(repair_temponym, found)] if self.corrected else found

    def add_intervals(self, document: Document) -> Document:
        rules = self._rule_set(document)
        found = self.engines.gateway.intervals(document, rules, corrected=self.corrected)
        return replace(document, intervals=tuple(found))

    def _rule_set(self, document: Document) -> str:
        return self.engines.gateway.rules_for(_language(document))


@dataclass(frozen=True)
class Finder:
    """The first step. `mode` is one of `settings.SPANS`."""

    mode: str
    rules: Rules

    def keeps_spans(self, document: Document) -> bool:
        has_spans = any(timex.type != TEMPONYM for timex in document.timexes)
        return self.mode == "existing" or (
            self.mode == "auto" and has_spans and not document.partly_marked
        )

    def find(self, document: Document) -> Spans:
        if self.keeps_spans(document):
            return given_spans(document)
        return self.rules.find(document) if self.mode == "heideltime" else None


class Normalizer(Protocol):
    def normalize(
        self, documents: Sequence[Document], spans: Sequence[Spans], /
    ) -> list[list[Timex]]:
        """The second step: give each document's timexes, in text order, with their CIRs."""


@dataclass(frozen=True)
class NeuralNormalizer:
    """The second step, by a model. With `also`, the rules' finds fill the gaps that it leaves."""

    engines: Engines
    folder: ModelFolder
    device: str
    decoding: str | None
    also: Rules | None

    def normalize(self, documents: Sequence[Document], spans: Sequence[Spans]) -> list[list[Timex]]:
        from heidelneural.model.candidates import Request
        from heidelneural.model.refining import refine

        model = self.engines.models.get(self.folder, self.device)
        requests = [Request(d.text, d.lang, its) for d, its in zip(documents, spans, strict=True)]
        found = [refine(each, model.config) for each in model.predict(requests, self.decoding)]
        if self.also is None:
            return found
        return [*map(_fill_in, found, map(self.also.find, documents))]


class RuleNormalizer:
    """The second step, where HeidelTime's rules gave the CIRs with the spans."""

    def normalize(self, _: Sequence[Document], spans: Sequence[Spans]) -> list[list[Timex]]:
        return [its or [] for its in spans]


@dataclass(frozen=True)
class WithTerms:
    """The second step, with one's own terms in place of its finds. `model` reads their meanings."""

    normalizer: Normalizer
    terms: Terms
    finder: Finder
    model: NeuralNormalizer

    def normalize(self, documents: Sequence[Document], spans: Sequence[Spans]) -> list[list[Timex]]:
        self.terms.understand(self._read)
        return [
            self.terms.apply(document, timexes, given=self.finder.keeps_spans(document))
            for document, timexes in zip(
                documents, self.normalizer.normalize(documents, spans), strict=True
            )
        ]

    def _read(self, texts: Sequence[str]) -> list[list[Timex]]:
        return self.model.normalize([*map(Document, texts)], [None] * len(texts))


@dataclass(frozen=True)
class Selector:
    """Drops doubtful finds and unwanted types, and merges the rest with the document's own."""

    types: Collection[str]
    least_confidence: float
    temponyms: Rules | None

    def select(self, document: Document, timexes: Sequence[Timex]) -> list[Timex]:
        old = {(t.start, t.end): i for i, t in enumerate(document.timexes) if t.type != TEMPONYM}
        kept = []
        for timex in timexes:
            if timex.source is None:
                sure = timex.confidence is None or timex.confidence >= self.least_confidence
                if not sure or timex.type not in self.types:
                    continue
                if (source := old.pop((timex.start, timex.end), None)) is not None:
                    timex = replace(timex, source=source, extra=document.timexes[source].extra)
            kept.append(timex)
        named = self.temponyms.temponyms(document) if self.temponyms else []
        return add_temponyms(document, kept, named)


def place_fiscal_periods(timexes: list[Timex], year_end: str | None) -> list[Timex]:
    """Tell the timexes that count in fiscal years when such a year ends."""
    if year_end is None:
        return timexes
    return [
        replace(each, fiscal_year_end=year_end) if is_fiscal(each.value, each.text) else each
        for each in timexes
    ]


def given_spans(document: Document) -> list[Timex]:
    for timex in document.timexes:
        if not 0 <= timex.start <= timex.end <= len(document.text):
            raise DocumentError(
                f"the timex at {timex.start}-{timex.end} is not in the text. "
                "Mend its offsets or use --spans neural."
            )
    given = [
        replace(timex, text=document.text[timex.start : timex.end], source=index)
        for index, timex in enumerate(document.timexes)
        if timex.type != TEMPONYM
    ]
    return sorted(given, key=lambda timex: (timex.start, -timex.end))


def _fill_in(found: list[Timex], others: list[Timex]) -> list[Timex]:
    """Add those of the others that overlap no find, or only one that is likely to be dropped."""
    added = _apart(others, [timex for timex in found if (timex.confidence or 0) >= _DOUBTFUL])
    return sorted([*_apart(found, added), *added], key=lambda timex: timex.start)


def _apart(timexes: list[Timex], taken: list[Timex]) -> list[Timex]:
    """Give the timexes that overlap none of the `taken`. Both lists are in text order."""
    places = (bisect_right(taken, timex.start, key=lambda each: each.end) for timex in timexes)
    return [
        timex
        for timex, place in zip(timexes, places, strict=True)
        if place == len(taken) or taken[place].start >= timex.end
    ]


def _language(document: Document) -> str:
    if document.lang is None:
        raise DocumentError("HeidelTime's rules need the text's language. Give --language.")
    return document.lang
