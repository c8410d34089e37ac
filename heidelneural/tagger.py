"""The three steps: find spans, give each a CIR, and anchor the CIRs."""

from __future__ import annotations

import os
import threading
import warnings
from bisect import bisect_right
from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from importlib import metadata
from itertools import groupby
from typing import TYPE_CHECKING, Self

from heidelneural import renewal, settings
from heidelneural.cir.values import repair
from heidelneural.document import TIMEX_TYPES, Document, Metadata, Timex
from heidelneural.errors import DocumentError, MissingDctWarning, SettingError
from heidelneural.heideltime.gateway import Gateway, Unanchored
from heidelneural.heideltime.preprocess import tokenize
from heidelneural.heideltime.temponyms import TEMPONYM, add_temponyms, repair_temponym
from heidelneural.model.calibration import calibrate, features
from heidelneural.model.folder import ModelFolder
from heidelneural.references import place_in_time

if TYPE_CHECKING:
    from pathlib import Path

    from cassis import Cas

    from heidelneural.model.predictor import Predictor

# In a narrative one wrong date spreads to those after it, so a doubtful one is no reference.
_REFERENCE_CONFIDENCE = 0.3


class Tagger:
    """Gives documents their TIMEX3 annotations. docs/api.md describes the arguments.

    `language`, `domain` and `dct` fill the gaps that a document leaves. The model and the JVM load
    when first needed. Threads may share a tagger.

    >>> with Tagger() as tagger:
    ...     tagger.tag("Gestern regnete es.", dct="2022-03-15")[0].value
    '2022-03-14'
    """

    def __init__(
        self,
        *,
        language: str | None = None,
        domain: str | None = None,
        dct: str | None = None,
        spans: str = "auto",
        normalizer: str = "neural",
        anchoring: str = "corrected",
        model: str | os.PathLike[str] | None = None,
        decoding: str | None = None,
        device: str = "cpu",
        spacy_model: str | None = None,
        min_confidence: float = 0.0,
        rules: str | os.PathLike[str] | None = None,
        types: Collection[str] = TIMEX_TYPES,
        convert_durations: bool | None = None,
        temponyms: bool = False,
        intervals: bool = False,
    ) -> None:
        try:
            self.domain = settings.parse_domain(
                settings.DEFAULT_DOMAIN if domain is None else domain
            )
            self.dct = None if dct is None else settings.parse_dct(dct)
            self.language = None if settings.is_gap(language) else language
            self.given = Metadata(self.language, domain and self.domain, self.dct)
            light = spans not in settings.RULE_SPANS and not temponyms
            self.gateway = Gateway(rules=rules, light=light)
            if self.language:
                self.gateway.code_for(self.language)
        except DocumentError as error:
            raise SettingError(str(error)) from None
        self.spans = settings.choose("spans", spans, settings.SPANS)
        self.normalizer = settings.choose("normalizer", normalizer, settings.NORMALIZERS)
        self.anchoring = settings.choose("anchoring", anchoring, settings.ANCHORINGS)
        self.decoding = decoding and settings.choose("decoding", decoding, settings.DECODINGS)
        if normalizer == "heideltime" and spans != "heideltime":
            raise SettingError("HeidelTime normalizes only its own spans. Add --spans heideltime.")
        if not 0 <= min_confidence <= 1:
            raise SettingError(f"a confidence of {min_confidence} cannot be. Give one from 0 to 1.")
        self.min_confidence = min_confidence
        self.device = device
        self.spacy_model = spacy_model
        self.types = {settings.choose("type", name, TIMEX_TYPES) for name in types}
        by_rules = normalizer == "heideltime"
        self.convert_durations = by_rules if convert_durations is None else convert_durations
        self.temponyms = temponyms
        self.intervals = intervals
        self._folder = ModelFolder(model) if normalizer == "neural" else None
        self._predictors: dict[Path, Predictor] = {}
        self._loading = threading.Lock()
        self._warned = False

    @property
    def version(self) -> str:
        """Names what gives the values: the model, or HeidelTime's rules."""
        if self._folder:
            return self._folder.version
        return f"heideltime-2.2.1+heidelneural-{metadata.version('heidelneural')}"

    @property
    def needs_tokens(self) -> bool:
        """Whether a document's own sentences and tokens are used."""
        return self.spans in settings.RULE_SPANS or self.temponyms or self.intervals

    def keeps_spans(self, document: Document) -> bool:
        """Tell whether the document's own timexes are the spans that get values."""
        has_spans = any(timex.type != TEMPONYM for timex in document.timexes)
        return self.spans == "existing" or (self.spans == "auto" and has_spans)

    def process(self, document: Document) -> Document:
        """Give the document with its timexes, and with the language, domain and DCT used."""
        document = renewal.fill_gaps(document, self.given)
        self.gateway.start()
        if self.needs_tokens:
            document = tokenize(
                document, self.gateway.code_for(_language(document)), self.spacy_model
            )
        timexes = self._find_spans(document)
        if self.normalizer == "neural":
            timexes = self._load().predict(document.text, timexes, document.lang, self.decoding)
        if self.spans == "both":
            timexes = _fill_in(timexes or [], self._tag_by_rules(document))
        timexes = self._calibrate(document, self._anchor(document, timexes or []))
        timexes = renewal.keep_old_values(document, timexes)
        timexes = add_temponyms(
            document, list(self._finish(document, timexes)), self._find_temponyms(document)
        )
        return self._add_intervals(replace(document, timexes=tuple(timexes)))

    def tag(
        self,
        text: str,
        dct: str | None = None,
        *,
        language: str | None = None,
        domain: str | None = None,
    ) -> list[Timex]:
        """Find and normalize the timexes of one text."""
        return list(self.process(Document(text, lang=language, domain=domain, dct=dct)).timexes)

    def pipe(self, documents: Iterable[Document | str]) -> Iterator[Document]:
        """Process documents or texts lazily, in order. A batch holds windows of one document."""
        for document in documents:
            yield self.process(Document(document) if isinstance(document, str) else document)

    def annotate(self, cas: Cas) -> None:
        """Add timexes to a cassis CAS, or renew those that it has."""
        from heidelneural.formats.cas import annotate

        annotate(cas, self.process, version=self.version, with_tokens=self.needs_tokens)

    def borrow(self, owner: Tagger) -> Self:
        """Share the loaded model and the JVM of a tagger that has the same rules and device."""
        self.gateway = owner.gateway
        self._predictors, self._loading = owner._predictors, owner._loading
        return self

    def close(self) -> None:
        """End the JVM. Further use starts a new one."""
        self.gateway.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _load(self) -> Predictor:
        from heidelneural.model.predictor import Predictor

        with self._loading:
            assert self._folder
            if self._folder.path not in self._predictors:
                self._predictors[self._folder.path] = Predictor.load(self._folder, self.device)
            return self._predictors[self._folder.path]

    def _find_spans(self, document: Document) -> list[Timex] | None:
        """Give the document's or HeidelTime's spans, or None if the model is to find them."""
        if self.keeps_spans(document):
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
        return self._tag_by_rules(document) if self.spans == "heideltime" else None

    def _tag_by_rules(self, document: Document) -> list[Timex]:
        return self.gateway.tag(
            document,
            self._rules(document),
            document.domain or self.domain,
            document.dct,
            types=self.types,
            convert_durations=self.convert_durations,
        )

    def _rules(self, document: Document) -> str:
        return self.gateway.rules_for(_language(document))

    def _find_temponyms(self, document: Document) -> list[Timex]:
        if not self.temponyms:
            return []
        found = self.gateway.tag(document, self._rules(document), "news", None, types=[TEMPONYM])
        return found if self.anchoring == "stock" else [*map(repair_temponym, found)]

    def _add_intervals(self, document: Document) -> Document:
        if not self.intervals:
            return replace(document, intervals=())
        corrected = self.anchoring == "corrected"
        found = self.gateway.intervals(document, self._rules(document), corrected=corrected)
        return replace(document, intervals=tuple(found))

    def _anchor(self, document: Document, timexes: list[Timex]) -> list[Timex]:
        corrected = self.anchoring == "corrected"
        if self.normalizer == "heideltime" and not corrected and not document.segments:
            return timexes
        edges = sorted(edge for segment in document.segments for edge in segment)
        results = []
        for _, group in groupby(timexes, lambda timex: bisect_right(edges, timex.start)):
            part = list(group)
            trusted = [t.confidence is None or t.confidence >= _REFERENCE_CONFIDENCE for t in part]
            placed = place_in_time(document, part, trusted) if corrected and self._folder else part
            items = [
                Unanchored.of(t, reference=sure) for t, sure in zip(placed, trusted, strict=True)
            ]
            domain = document.domain or self.domain
            anchored = self.gateway.anchor(
                items,
                domain,
                document.dct,
                corrected=corrected,
                convert_durations=self.convert_durations and self.normalizer == "neural",
            )
            for timex, asked, result in zip(part, placed, anchored, strict=True):
                value = repair(result.value, timex.type) if corrected else result.value
                anchor = result.anchor or (asked.anchor if asked.cir != timex.cir else None)
                results.append(replace(timex, value=value, anchor=anchor, tense=asked.tense))
        return results

    def _calibrate(self, document: Document, timexes: list[Timex]) -> list[Timex]:
        weights = self._folder.config.get("calibration") if self._folder else None
        if not weights:
            return timexes
        given = self.spans == "heideltime" or self.keeps_spans(document)
        return [
            replace(t, confidence=calibrate(features(t, document.domain, given=given), weights))
            if t.confidence is not None
            else t
            for t in timexes
        ]

    def _finish(self, document: Document, timexes: list[Timex]) -> Iterator[Timex]:
        """Drop doubtful finds, link the rest to what they renew, and warn of a missing DCT."""
        old = {(t.start, t.end): i for i, t in enumerate(document.timexes) if t.type != TEMPONYM}
        for timex in timexes:
            if timex.source is None:
                doubtful = timex.confidence is not None and timex.confidence < self.min_confidence
                if doubtful or timex.type not in self.types:
                    continue
                if (source := old.pop((timex.start, timex.end), None)) is not None:
                    timex = replace(timex, source=source, extra=document.timexes[source].extra)
            lacks_dct = document.dct is None and document.domain != "narrative"
            unresolved = (timex.cir or "").startswith("UNDEF") and timex.value.startswith("X")
            if lacks_dct and unresolved and not self._warned:
                self._warned = True
                warnings.warn(
                    f"{timex.text!r} has X digits, since the document has no creation time. "
                    "Store one in the document, or give --dct (in Python, dct=). "
                    "If its dates count from each other, give --domain narrative.",
                    MissingDctWarning,
                    stacklevel=2,
                )
            yield timex


def _fill_in(found: list[Timex], others: list[Timex]) -> list[Timex]:
    """Add those of the others that overlap no find. Both lists are in text order."""
    added = []
    for timex in others:
        following = bisect_right(found, timex.start, key=lambda each: each.end)
        if following == len(found) or found[following].start >= timex.end:
            added.append(timex)
    return sorted([*found, *added], key=lambda timex: timex.start)


def _language(document: Document) -> str:
    if document.lang is None:
        raise DocumentError("HeidelTime's rules need the text's language. Give --language.")
    return document.lang
