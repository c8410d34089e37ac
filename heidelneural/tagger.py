"""The three steps: find spans, give each a CIR, and anchor the CIRs."""

from __future__ import annotations

import os
import warnings
from collections.abc import Collection, Hashable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any, Self, cast

from heidelneural import periods, renewal, settings, stages
from heidelneural.anchoring.anchorer import Anchorer
from heidelneural.anchoring.links import link
from heidelneural.dct.counting import Counter
from heidelneural.dct.entries import date_entries
from heidelneural.dct.parts import ByPart
from heidelneural.dct.spellings import check_format, read_dct
from heidelneural.document import TIMEX_TYPES, Document, Metadata, Timex
from heidelneural.errors import DocumentError, SettingError, UnusedWarning
from heidelneural.heideltime.gateway import Gateway
from heidelneural.model.folder import ModelFolder
from heidelneural.piecewise import Piecewise
from heidelneural.terms.stage import Terms
from heidelneural.terms.table import TermsSource

if TYPE_CHECKING:
    from cassis import Cas

BATCH_DOCUMENTS, BATCH_CHARACTERS = 256, 50_000
_UNUSED_RULES = (
    "--rules finds nothing, as HeidelTime's rules are not in use. "
    "Add --spans heideltime or --spans both, or give your own words with --terms."
)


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
        dct: object = None,
        dct_format: str | None = None,
        spans: str = "auto",
        normalizer: str = "neural",
        anchoring: str = "corrected",
        model: str | os.PathLike[str] | None = None,
        decoding: str | None = None,
        device: str = "cpu",
        spacy_model: str | None = None,
        min_confidence: float | None = None,
        rules: str | os.PathLike[str] | None = None,
        terms: TermsSource | Terms | None = None,
        types: Collection[str] = TIMEX_TYPES,
        convert_durations: bool | None = None,
        temponyms: bool = False,
        intervals: bool = False,
        fiscal_year_end: str | None = None,
    ) -> None:
        self._dct_format = dct_format
        self._read_dct = partial(read_dct, dct_format=dct_format and check_format(dct_format))
        try:
            self.domain = settings.parse_domain(
                settings.DEFAULT_DOMAIN if domain is None else domain
            )
            self.dct = self._read_dct(dct)
            self.language = None if settings.is_gap(language) else language
            self.given = Metadata(self.language, domain and self.domain, self.dct)
            light = spans not in settings.RULE_SPANS and not temponyms
            self._engines = stages.Engines(Gateway(rules=rules, light=light))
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
        if not 0 <= (min_confidence or 0) <= 1:
            raise SettingError(f"a confidence of {min_confidence} cannot be. Give one from 0 to 1.")
        self.device = device
        self.spacy_model = spacy_model
        self.types = {settings.choose("type", name, TIMEX_TYPES) for name in types}
        by_rules = normalizer == "heideltime"
        self.convert_durations = by_rules if convert_durations is None else convert_durations
        self.temponyms = temponyms
        self.intervals = intervals
        self.fiscal_year_end = fiscal_year_end and periods.check_year_end(fiscal_year_end)
        self._folder = ModelFolder(model) if normalizer == "neural" else None
        config = self._folder.config if self._folder else None
        usual = (config or {}).get("min_confidence", 0.0)
        self.min_confidence = usual if min_confidence is None else min_confidence
        self.terms = terms if terms is None or isinstance(terms, Terms) else Terms(terms)
        self._warned = False
        if rules is not None and spans not in settings.RULE_SPANS:
            warnings.warn(_UNUSED_RULES, UnusedWarning, stacklevel=2)

        corrected, convert = anchoring == "corrected", self.convert_durations
        self._rules = stages.Rules(self._engines, self.types, convert, corrected, spacy_model)
        self._finder = stages.Finder(spans, self._rules)
        self._normalizer = self._choose_normalizer(model)
        anchorer = Anchorer(config, corrected=corrected, convert_durations=convert)
        self._anchorer = ByPart(Counter(anchorer))
        self._selector = stages.Selector(
            self.types, self.min_confidence, self._rules if temponyms else None
        )

    @property
    def gateway(self) -> Gateway:
        return self._engines.gateway

    @gateway.setter
    def gateway(self, gateway: Gateway) -> None:
        self._engines.gateway = gateway

    @property
    def version(self) -> str:
        """Names what gives the values: the model, or HeidelTime's rules."""
        if self._folder:
            return self._folder.version
        from importlib import metadata

        return f"heideltime-2.2.1+heidelneural-{metadata.version('heidelneural')}"

    @property
    def needs_tokens(self) -> bool:
        """Whether a document's own sentences and tokens are used."""
        return self.spans in settings.RULE_SPANS or self.temponyms or self.intervals

    def keeps_spans(self, document: Document) -> bool:
        """Tell whether the document's own timexes are the spans that get values."""
        return self._finder.keeps_spans(document)

    def process(self, document: Document) -> Document:
        """Give the document with its timexes, and with the language, domain and DCT used."""
        return self.process_batch([document])[0]

    def process_batch(self, documents: Sequence[Document]) -> list[Document]:
        """Process documents together, which is faster for short ones and gives the same results."""
        documents = [self._prepare(document) for document in documents]
        spans = [self._finder.find(document) for document in documents]
        cirs = self._normalizer.normalize(documents, spans)
        for n, document in enumerate(documents):
            documents[n], cirs[n] = date_entries(document, cirs[n], self._dct_format)
        values = self._anchorer.anchor(self.gateway, documents, cirs)
        return [*map(self._finish, documents, values)]

    def tag(
        self,
        text: str,
        dct: object = None,
        *,
        language: str | None = None,
        domain: str | None = None,
    ) -> list[Timex]:
        """Find and normalize the timexes of one text."""
        document = Document(text, lang=language, domain=domain, dct=cast(str, dct))
        return list(self.process(document).timexes)

    def pipe(
        self, documents: Iterable[Document | str], batch_size: int | None = None
    ) -> Iterator[Document]:
        """Process documents or texts lazily, in order.

        A list is read in batches. An iterator, which may be waiting for each result, is read ahead
        only by a given `batch_size`.
        """
        most = batch_size or (BATCH_DOCUMENTS if isinstance(documents, Collection) else 1)
        for batch in _batches(documents, most):
            yield from self._up_to_a_failure(batch)

    def frame(
        self,
        table: Any,
        text: Hashable = "text",
        dct: Hashable = None,
        language: Hashable = None,
    ) -> Any:
        """Give a pandas DataFrame with a row for each timex in the `text` column of another.

        `dct` and `language` name columns too. A row that fails is left out with a warning.
        """
        from heidelneural.frames import tag_frame

        return tag_frame(self.process_batch, _batches, table, (text, dct, language))

    def annotate(self, cas: Cas) -> None:
        """Add timexes to a cassis CAS, or renew those that it has."""
        from heidelneural.formats.cas import annotate

        annotate(cas, self.process, version=self.version, with_tokens=self.needs_tokens)

    def borrow(self, owner: Tagger) -> Self:
        """Share the loaded model and the JVM of a tagger that has the same rules and device."""
        self.gateway = owner.gateway
        self._engines.models = owner._engines.models
        return self

    def close(self) -> None:
        """End the JVM. Further use starts a new one."""
        self.gateway.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _choose_normalizer(self, model: str | os.PathLike[str] | None) -> stages.Normalizer:
        def neural(also: stages.Rules | None) -> stages.NeuralNormalizer:
            folder = self._folder or ModelFolder(model)
            return stages.NeuralNormalizer(self._engines, folder, self.device, self.decoding, also)

        also = self._rules if self.spans == "both" else None
        chosen: stages.Normalizer = neural(also) if self._folder else stages.RuleNormalizer()
        if self.terms is not None:
            chosen = stages.WithTerms(chosen, self.terms, self._finder, neural(None))
        return Piecewise(chosen) if self._folder else chosen

    def _up_to_a_failure(self, batch: list[Document]) -> Iterable[Document]:
        try:
            return self.process_batch(batch) if batch else []
        except DocumentError:
            if len(batch) == 1:
                raise
            return map(self.process, batch)

    def _prepare(self, document: Document) -> Document:
        document = renewal.fill_gaps(document, self.given, self._read_dct)
        return self._rules.tokenize(document) if self.needs_tokens else document

    def _finish(self, document: Document, timexes: list[Timex]) -> Document:
        given = self.spans == "heideltime" or self.keeps_spans(document)
        timexes = self._anchorer.calibrate(document, timexes, given=given)
        timexes = self._selector.select(document, renewal.keep_old_values(document, timexes))
        timexes = stages.place_fiscal_periods(timexes, self.fiscal_year_end)
        document = replace(document, timexes=tuple(link(document, timexes)), intervals=())
        if not self._warned and (warning := renewal.missing_dct(document)):
            self._warned = True
            warnings.warn(warning, stacklevel=2)
        return self._rules.add_intervals(document) if self.intervals else document


def _batches(
    documents: Iterable[Document | str], most: int = BATCH_DOCUMENTS
) -> Iterator[list[Document]]:
    batch, size = list[Document](), 0
    for document in documents:
        batch.append(Document(document) if isinstance(document, str) else document)
        size += len(batch[-1].text)
        if len(batch) >= most or size >= BATCH_CHARACTERS:
            yield batch
            batch, size = [], 0
    yield batch
