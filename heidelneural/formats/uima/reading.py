"""Read a document from a cassis CAS in HeidelTime's or DKPro's types."""

from typing import Any, TypeAlias

from cassis import Cas

from heidelneural.document import Document, Timex, Token
from heidelneural.errors import DocumentError
from heidelneural.formats.uima import names
from heidelneural.settings import is_gap

Annotation: TypeAlias = Any


def read_document(
    cas: Cas, *, with_tokens: bool = False, segment_type: str | None = None
) -> Document:
    """Read the current view. What its metadata leaves open comes from the initial view."""
    text = cas.sofa_string
    if text is None:
        others = ", ".join(sofa.sofaID for sofa in cas.sofas if sofa.sofaString is not None)
        fix = f"Pick one that has with --view: {others}" if others else "Store the text in the CAS"
        raise DocumentError(f"the view {cas.get_sofa().sofaID} has no text. {fix}.")
    sentences = tokens = []
    if with_tokens:
        sentences = select(cas, names.SENTENCE) or select(cas, names.DKPRO_SENTENCE)
        tokens = select(cas, names.TOKEN) or select(cas, names.DKPRO_TOKEN)
    segments = select(cas, segment_type) if segment_type else []
    return Document(
        text,
        id=first_value(cas, names.DKPRO_METADATA, "documentId"),
        lang=first_value(cas, names.DOCUMENT_ANNOTATION, "language"),
        domain=_field(cas, "domain"),
        dct=first_value(cas, names.DCT, "value") or _field(cas, "dct"),
        timexes=tuple(_timex(annotation, text) for annotation in own_timexes(cas)),
        sentences=tuple(dict.fromkeys(map(span_of, sentences))),
        tokens=tuple(Token(*span_of(token), _pos(token)) for token in tokens),
        segments=tuple(map(span_of, segments)),
    )


def select(cas: Cas, type_name: str) -> list[Annotation]:
    """List the structures of a type and its subtypes, in text order."""
    if not cas.typesystem.contains_type(type_name, True):
        return []
    return sorted(cas.select(type_name), key=lambda each: (*span_of(each), each.xmiID))


def first_value(cas: Cas, type_name: str, feature: str) -> str | None:
    """Give the first value of a feature, from the current view or else the initial one."""
    values = (getattr(each, feature, None) for each in _metadata(cas, type_name))
    return next((str(value) for value in values if value and not is_gap(str(value))), None)


def span_of(annotation: Annotation) -> tuple[int, int]:
    return getattr(annotation, "begin", None) or 0, getattr(annotation, "end", None) or 0


def own_timexes(cas: Cas) -> list[Annotation]:
    """List the spans that get values. Intervals, temponyms and empty tags are not among them."""
    intervals = set(map(id, select(cas, names.INTERVAL)))
    return [
        each
        for each in select(cas, names.TIMEX)
        if id(each) not in intervals and each.timexType != "TEMPONYM" and each.begin != each.end
    ]


def _metadata(cas: Cas, type_name: str) -> list[Annotation]:
    return select(cas, type_name) + select(cas.get_view(names.INITIAL_VIEW), type_name)


def _field(cas: Cas, key: str) -> str | None:
    fields = _metadata(cas, names.DKPRO_FIELD)
    return next((each.value for each in fields if (each.key or "").lower() == key), None)


def _pos(token: Annotation) -> str | None:
    pos = getattr(token, "pos", None)
    return getattr(pos, "PosValue", pos) or None


def _timex(annotation: Annotation, text: str) -> Timex:
    start, end = span_of(annotation)
    return Timex(
        start,
        end,
        text[start:end],
        annotation.timexType or "",
        annotation.timexValue or "",
        mod=annotation.get("timexMod") or None,
        quant=annotation.get("timexQuant") or None,
        freq=annotation.get("timexFreq") or None,
        rule=annotation.get("foundByRule") or None,
    )
