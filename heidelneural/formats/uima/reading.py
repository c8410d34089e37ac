"""Read a document from a cassis CAS in HeidelTime's or DKPro's types."""

from cassis import Cas

from heidelneural.document import Document, Timex, Token
from heidelneural.errors import DocumentError
from heidelneural.formats.uima import metadata, names
from heidelneural.formats.uima.selecting import Annotation, select, span_of, with_initial_view
from heidelneural.settings import is_gap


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
    own, supplied = metadata.read(cas)
    return Document(
        text,
        id=first_value(cas, names.DKPRO_METADATA, "documentId"),
        lang=own.lang,
        domain=own.domain,
        dct=own.dct,
        supplied=supplied,
        timexes=tuple(as_timex(annotation, text) for annotation in own_timexes(cas)),
        sentences=tuple(dict.fromkeys(map(span_of, sentences))),
        tokens=tuple(Token(*span_of(token), _pos(token)) for token in tokens),
        segments=tuple(map(span_of, segments)),
    )


def first_value(cas: Cas, type_name: str, feature: str) -> str | None:
    """Give the first value of a feature, from the current view or else the initial one."""
    values = (getattr(each, feature, None) for each in with_initial_view(cas, type_name))
    return next((str(value) for value in values if value and not is_gap(str(value))), None)


def own_timexes(cas: Cas) -> list[Annotation]:
    """List the spans that get values. Intervals, temponyms and empty tags are not among them."""
    intervals = set(map(id, select(cas, names.INTERVAL)))
    return [
        each
        for each in select(cas, names.TIMEX)
        if id(each) not in intervals and each.timexType != "TEMPONYM" and each.begin != each.end
    ]


def _pos(token: Annotation) -> str | None:
    pos = getattr(token, "pos", None)
    return getattr(pos, "PosValue", pos) or None


def as_timex(annotation: Annotation, text: str) -> Timex:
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
