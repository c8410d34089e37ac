"""The spaCy pipe `heidelneural`.

spaCy imports this module for every pipeline, whether it has the pipe or not. So the import loads
no model, starts no JVM and registers no extension.
"""

from collections.abc import Iterable, Iterator
from dataclasses import asdict
from inspect import Parameter, Signature, signature
from typing import Any

from spacy.language import Language
from spacy.pipeline import Pipe
from spacy.tokens import Doc, Span
from spacy.util import minibatch

from heidelneural.document import TIMEX_TYPES, Bounds, Document, Timex, Token
from heidelneural.errors import DocumentError
from heidelneural.heideltime.tagsets import heideltime_tag
from heidelneural.tagger import Tagger
from heidelneural.tagger_settings import SETTINGS, arguments

# A `Doc` has no place for intervals.
_SETTINGS = [each for each in SETTINGS.values() if each.name != "intervals"]


def make_pipe(nlp: Language, name: str, *, spans_key: str, **config: Any) -> "TimexPipe":
    language = config["language"] or (None if nlp.lang == "xx" else nlp.lang)
    return TimexPipe(name, spans_key, arguments(config) | {"language": language})


# spaCy checks a config against the factory's signature.
*_own, _ = signature(make_pipe).parameters.values()
make_pipe.__signature__ = Signature(  # type: ignore[attr-defined]
    _own
    + [Parameter(each.name, Parameter.KEYWORD_ONLY, annotation=each.type) for each in _SETTINGS]
)
Language.factory(
    "heidelneural",
    assigns=["doc.spans", "span._.timex"],
    default_config={"spans_key": "timexes"} | {each.name: each.default for each in _SETTINGS},
    func=make_pipe,
)


class TimexPipe(Pipe):
    """Puts a `Doc`'s timexes into the span group `spans_key`. `options` are those of `Tagger`."""

    def __init__(self, name: str, spans_key: str, options: dict[str, Any]) -> None:
        self.name, self.spans_key, self._options = name, spans_key, options
        self.tagger = Tagger(**options)
        for extension in ("dct", "timex_language", "timex_domain", "timex_fields"):
            if not Doc.has_extension(extension):
                Doc.set_extension(extension, default=None)
        Span.set_extension("timex", getter=_timex_of, force=True)

    def __call__(self, doc: Doc) -> Doc:
        self.set_annotations([doc], self.predict([doc]))
        return doc

    def pipe(self, stream: Iterable[Doc], *, batch_size: int = 128) -> Iterator[Doc]:
        for docs in minibatch(stream, batch_size):  # type: ignore[no-untyped-call]
            try:
                results = self.predict(docs)
            except DocumentError:
                # One by one, so that spaCy's error handler gets only the bad document.
                yield from super().pipe(docs)
            else:
                self.set_annotations(docs, results)
                yield from docs

    def predict(self, docs: Iterable[Doc]) -> list[Document]:
        return list(self.tagger.pipe(map(self._document, docs)))

    def set_annotations(self, docs: Iterable[Doc], results: Iterable[Document]) -> None:
        for doc, result in zip(docs, results, strict=True):
            timexes = {f"{self.spans_key}:{n}": each for n, each in enumerate(result.timexes, 1)}
            doc.spans[self.spans_key] = [_span(doc, *pair) for pair in timexes.items()]
            # As plain dictionaries, which spaCy can save and send between processes.
            fields = {name: asdict(timex) for name, timex in timexes.items()}
            doc._.timex_fields = dict(doc._.timex_fields or {}) | fields

    def __reduce__(self) -> tuple[Any, ...]:
        """Pickle the settings alone: another process loads its own model and JVM."""
        return TimexPipe, (self.name, self.spans_key, self._options), self.get_error_handler()

    def __setstate__(self, error_handler: Any) -> None:
        self.set_error_handler(error_handler)

    def _document(self, doc: Doc) -> Document:
        language = doc._.timex_language or self.tagger.language
        sentences: tuple[tuple[int, int], ...] = ()
        tokens: tuple[Token, ...] = ()
        if self.tagger.needs_tokens and language and _is_tagged(doc):
            code = self.tagger.gateway.code_for(language)
            sentences = tuple((each.start_char, each.end_char) for each in doc.sents)
            tokens = tuple(
                Token(word.idx, word.idx + len(word), heideltime_tag(word, code))
                for word in doc
                if not word.is_space
            )
        return Document(
            doc.text,
            lang=language,
            domain=doc._.timex_domain,
            dct=doc._.dct,
            timexes=tuple(map(_given, doc.spans.get(self.spans_key, ()))),
            sentences=sentences,
            tokens=tokens,
        )


def _is_tagged(doc: Doc) -> bool:
    has_tags = doc.has_annotation("TAG") or doc.has_annotation("POS")
    return has_tags and doc.has_annotation("SENT_START")


def _span(doc: Doc, name: str, timex: Timex) -> Span:
    """Cover the timex with whole tokens, or mark its place if it lies between two."""
    covering = doc.char_span(timex.start, timex.end, alignment_mode="expand")
    start, end = (len(doc), len(doc)) if covering is None else (covering.start, covering.end)
    return Span(doc, start, end, label=timex.type, kb_id=timex.value, span_id=name)


def _timex_of(span: Span) -> Timex | None:
    fields = (span.doc._.timex_fields or {}).get(span.id_)
    if fields is None:
        return None
    return Timex(**fields | {"bounds": fields["bounds"] and Bounds(*fields["bounds"])})


def _given(span: Span) -> Timex:
    """Read a span of the group. One that the pipe made knows its offsets within its tokens."""
    own = _timex_of(span)
    if own and span.start_char <= own.start and own.end <= span.end_char:
        return own
    label = span.label_ if span.label_ in TIMEX_TYPES else ""
    return Timex(span.start_char, span.end_char, type=label)
