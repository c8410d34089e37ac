"""The CAS component: read a document from a cassis CAS, and write its timexes into it."""

from bisect import bisect_right
from collections.abc import Callable, Collection, Iterator, Sequence
from itertools import count, takewhile
from typing import Any, TypeAlias

from cassis import Cas
from cassis.typesystem import is_array_fs

from heidelneural.document import Document, Timex, Token
from heidelneural.errors import DocumentError
from heidelneural.formats.uima import names, typesystem
from heidelneural.settings import is_gap

Annotation: TypeAlias = Any

WRITTEN_TYPES = (
    names.DOCUMENT_ANNOTATION,
    names.DCT,
    names.DKPRO_FIELD,
    names.TIMEX,
    names.DETAILS,
)
HEIDELTIME_UNITS = (names.SENTENCE, names.TOKEN)
DKPRO_UNITS = (names.DKPRO_SENTENCE, names.DKPRO_TOKEN, names.DKPRO_POS)

_UNSET = {"filename": "", "sentId": 0, "firstTokId": 0, "allTokIds": "", "timexInstance": 0}


def annotate(
    cas: Cas, process: Callable[[Document], Document], *, version: str, with_tokens: bool = False
) -> None:
    """Add timexes to the current view of a CAS, or renew those that it has."""
    result = process(read_document(cas, with_tokens=with_tokens))
    write_timexes(cas, result.timexes, version)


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
        timexes=tuple(_timex(annotation, text) for annotation in _timexes(cas)),
        sentences=tuple(dict.fromkeys(map(_span, sentences))),
        tokens=tuple(Token(*_span(token), _pos(token)) for token in tokens),
        segments=tuple(map(_span, segments)),
    )


def write_metadata(cas: Cas, document: Document) -> None:
    """Store a document's id, language, domain and DCT in a CAS that has none."""
    typesystem.product().add_to(cas.typesystem)
    language = document.lang or "x-unspecified"
    _add(
        cas, names.DKPRO_METADATA, 0, len(document.text), language=language, documentId=document.id
    )
    if document.dct:
        _add(cas, names.DCT, 0, 0, value=document.dct, timexId="t0", filename="")
    if document.domain:
        _add(cas, names.DKPRO_FIELD, 0, 0, key="domain", value=document.domain)


def write_timexes(
    cas: Cas,
    timexes: Sequence[Timex],
    version: str,
    references: Callable[[], Collection[int]] | None = None,
) -> None:
    """Replace the timexes that `read_document` gave. One that something refers to stays.

    `references` gives the ids that are referred to, if the CAS is only a part of a larger one.
    """
    typesystem.product().add_to(cas.typesystem)
    old = _timexes(cas)
    renewed = {timex.source for timex in timexes}
    stale = [annotation for index, annotation in enumerate(old) if index not in renewed]
    if stale:
        _remove(cas, stale, references() if references else set(_references(cas)))
    details = {id(each.timex): each for each in select(cas, names.DETAILS)}
    taken = {each.timexId for each in select(cas, names.TIMEX) + select(cas, names.DCT)}
    tids = (f"t{number}" for number in count(1) if f"t{number}" not in taken)
    sentences, tokens = select(cas, names.SENTENCE), select(cas, names.TOKEN)
    for timex in timexes:
        if timex.source is None:
            annotation = _add(cas, names.TIMEX, timex.start, timex.end)
            _set(annotation, _position(timex, sentences, tokens))
        else:
            annotation = old[timex.source]
        detail = details.get(id(annotation))
        # A second run that changes nothing keeps the value that the first one replaced.
        unchanged = detail is not None and annotation.timexValue == timex.value
        replaced = detail.replacedValue if detail and unchanged else annotation.timexValue
        _describe(annotation, timex, annotation.timexId or next(tids))
        _set(
            detail or _add(cas, names.DETAILS, timex.start, timex.end, timex=annotation),
            {
                "cir": timex.cir,
                "confidence": 1.0 if timex.confidence is None else timex.confidence,
                "anchor": timex.anchor,
                "replacedValue": replaced,
                "modelVersion": version,
            },
        )


def select(cas: Cas, type_name: str) -> list[Annotation]:
    """List the structures of a type and its subtypes, in text order."""
    if not cas.typesystem.contains_type(type_name, True):
        return []
    return sorted(cas.select(type_name), key=lambda each: (*_span(each), each.xmiID))


def first_value(cas: Cas, type_name: str, feature: str) -> str | None:
    """Give the first value of a feature, from the current view or else the initial one."""
    values = (getattr(each, feature, None) for each in _metadata(cas, type_name))
    return next((str(value) for value in values if value and not is_gap(str(value))), None)


def _metadata(cas: Cas, type_name: str) -> list[Annotation]:
    return select(cas, type_name) + select(cas.get_view(names.INITIAL_VIEW), type_name)


def _field(cas: Cas, key: str) -> str | None:
    fields = _metadata(cas, names.DKPRO_FIELD)
    return next((each.value for each in fields if (each.key or "").lower() == key), None)


def _span(annotation: Annotation) -> tuple[int, int]:
    return getattr(annotation, "begin", None) or 0, getattr(annotation, "end", None) or 0


def _pos(token: Annotation) -> str | None:
    pos = getattr(token, "pos", None)
    return getattr(pos, "PosValue", pos) or None


def _timexes(cas: Cas) -> list[Annotation]:
    """List the spans that get values. Intervals, temponyms and empty tags are not among them."""
    intervals = set(map(id, select(cas, names.INTERVAL)))
    return [
        each
        for each in select(cas, names.TIMEX)
        if id(each) not in intervals and each.timexType != "TEMPONYM" and each.begin != each.end
    ]


def _timex(annotation: Annotation, text: str) -> Timex:
    start, end = _span(annotation)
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


def _add(cas: Cas, type_name: str, begin: int, end: int, **features: Any) -> Annotation:
    annotation = cas.typesystem.get_type(type_name)(begin=begin, end=end, **features)
    cas.add(annotation)
    return annotation


def _set(annotation: Annotation, features: dict[str, Any]) -> None:
    """Set those of the features that the CAS's version of the type has."""
    for name, value in features.items():
        if hasattr(annotation, name):
            setattr(annotation, name, value)


def _describe(annotation: Annotation, timex: Timex, tid: str) -> None:
    """Fill in a Timex3. No feature stays null, since HeidelTime's writers fail on that."""
    rule = "heidelneural"
    if timex.type in ("DATE", "TIME"):
        rule += "-relative" if (timex.cir or "").startswith("UNDEF") else "-explicit"
    unset = _UNSET | {"emptyValue": ""}
    _set(annotation, {name: getattr(annotation, name, None) or unset[name] for name in unset})
    _set(
        annotation,
        {
            "timexId": tid,
            "timexType": timex.type,
            "timexValue": timex.value,
            "foundByRule": timex.rule or rule,
            "timexQuant": timex.quant or "",
            "timexFreq": timex.freq or "",
            "timexMod": timex.mod or "",
        },
    )


def _position(
    timex: Timex, sentences: list[Annotation], tokens: list[Annotation]
) -> dict[str, Any]:
    """Give the features that tie a timex to HeidelTime's sentences and tokens."""
    features: dict[str, Any] = {}
    for sentence in _overlapping(sentences, timex)[:1]:
        features |= {"sentId": sentence.sentenceId, "filename": sentence.filename}
    if ids := [token.tokenId or 0 for token in _overlapping(tokens, timex)]:
        features |= {"firstTokId": ids[0], "allTokIds": "<-->".join(["BEGIN", *map(str, ids)])}
    return features


def _overlapping(units: list[Annotation], timex: Timex) -> list[Annotation]:
    first = bisect_right(units, timex.start, key=lambda unit: _span(unit)[1])
    following = (units[index] for index in range(first, len(units)))
    return list(takewhile(lambda unit: _span(unit)[0] < timex.end, following))


def _remove(cas: Cas, stale: list[Annotation], references: Collection[int]) -> None:
    """Take timexes and their details out of every view, unless something else refers to them."""
    doomed = {id(each): each for each in stale if each.xmiID not in references}
    for detail in select(cas, names.DETAILS):
        if id(detail.timex) in doomed and detail.xmiID not in references:
            doomed[id(detail)] = detail
    for sofa in cas.sofas:
        view = cas.get_view(sofa.sofaID)
        for member in select(view, names.TIMEX) + select(view, names.DETAILS):
            if id(member) in doomed:
                view.remove(member)


def _references(cas: Cas) -> Iterator[int]:
    """Yield the ids that a structure other than a timex's details refers to."""
    waiting = [each for view in cas.views for each in view.get_all_fs()]
    seen = set(map(id, waiting))
    for structure in waiting:
        if is_array_fs(structure):
            targets = structure.elements or []
        else:
            targets = [getattr(structure, each.name, None) for each in structure.type.all_features]
        for target in targets if structure.type.name != names.DETAILS else ():
            if hasattr(target, "xmiID") and target.type.name != names.SOFA:
                yield target.xmiID
                if id(target) not in seen:
                    seen.add(id(target))
                    waiting.append(target)
