"""Write timexes and metadata into a cassis CAS, in HeidelTime's types."""

from bisect import bisect_right
from collections.abc import Callable, Collection, Iterator, Sequence
from itertools import count, takewhile
from typing import Any

from cassis import Cas
from cassis.typesystem import is_array_fs

from heidelneural.document import Document, Interval, Timex
from heidelneural.formats import old_intervals
from heidelneural.formats.uima import entities, metadata, names, typesystem
from heidelneural.formats.uima.reading import as_timex, own_timexes
from heidelneural.formats.uima.selecting import Annotation, select, span_of

_DESCRIBED = ("timexId", "timexType", "timexValue", "timexQuant", "timexFreq", "timexMod")
_BOUNDS = ("TimexValueEB", "TimexValueLB", "TimexValueEE", "TimexValueLE")
_UNSET = {"filename": "", "sentId": 0, "firstTokId": 0, "allTokIds": "", "timexInstance": 0}


def write_metadata(cas: Cas, document: Document) -> None:
    """Store a document's id, language, domain and DCT in a CAS that has none."""
    typesystem.product().add_to(cas.typesystem)
    metadata.store(cas, document.supplied)
    language = document.lang or "x-unspecified"
    _add(
        cas, names.DKPRO_METADATA, 0, len(document.text), language=language, documentId=document.id
    )
    if document.dct:
        _add(cas, names.DCT, 0, 0, value=document.dct, timexId="t0", filename="")
    if document.domain:
        _add(cas, names.DKPRO_FIELD, 0, 0, key="domain", value=document.domain)


def write_result(
    cas: Cas,
    result: Document,
    version: str,
    references: Callable[[], Collection[int]] | None = None,
) -> None:
    """Replace the timexes that `read_document` gave. One that something refers to stays.

    `references` gives the ids that are referred to, if the CAS is only a part of a larger one.
    """
    typesystem.product().add_to(cas.typesystem)
    metadata.store(cas, result.supplied)
    old = own_timexes(cas)
    before = [as_timex(each, result.text) for each in old]
    renewed = {timex.source for timex in result.timexes}
    intervals = [each for each in select(cas, names.INTERVAL) if each.timexType != "TEMPONYM"]
    new, outdated = old_intervals.renew(before, result, map(span_of, intervals))
    dropped = outdated - {(interval.start, interval.end) for interval in new}
    stale = [each for each in intervals if span_of(each) in dropped]
    # The intervals that stay as they are refer to their timexes by name.
    staying = [each for each in intervals if span_of(each) not in outdated]
    named = {each.get(end) for each in staying for end in ("beginTimex", "endTimex")}
    stale += [
        each
        for index, each in enumerate(old)
        if index not in renewed and not (each.timexId and each.timexId in named)
    ]
    copies = entities.repeating(cas, before)
    referred: Collection[int] = ()
    if stale or copies:
        referred = references() if references else set(_references(cas))
        _remove(cas, stale, referred)
    written = _write_timexes(cas, result.timexes, old, version)
    _write_intervals(cas, new, {span_of(each): each for each in intervals}, written)
    if copies:
        entities.renew(cas, copies, [as_timex(t, result.text) for t in own_timexes(cas)], referred)


def _write_timexes(
    cas: Cas, timexes: Sequence[Timex], old: list[Annotation], version: str
) -> list[Annotation]:
    details = {id(each.timex): each for each in select(cas, names.DETAILS)}
    taken = {each.timexId for each in select(cas, names.TIMEX) + select(cas, names.DCT)}
    tids = (f"t{number}" for number in count(1) if f"t{number}" not in taken)
    sentences, tokens = select(cas, names.SENTENCE), select(cas, names.TOKEN)
    temponyms = {span_of(t): t for t in select(cas, names.TIMEX) if t.timexType == "TEMPONYM"}
    written = []
    for timex in timexes:
        if timex.type == "TEMPONYM" and (timex.start, timex.end) in temponyms:
            written.append(temponyms[timex.start, timex.end])
            continue
        if timex.source is None:
            kind = names.INTERVAL if timex.bounds else names.TIMEX
            annotation = _add(cas, kind, timex.start, timex.end)
            _set(annotation, dict(zip(_BOUNDS, timex.bounds or (), strict=False)))
            _set(annotation, _position(timex, sentences, tokens))
        else:
            annotation = old[timex.source]
        written.append(annotation)
        if timex.kept:
            _set(annotation, {"timexId": annotation.timexId or next(tids)})
            continue
        detail = details.get(id(annotation))
        # A second run that changes nothing keeps the value that the first one replaced.
        unchanged = annotation.timexValue == timex.value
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
                "zone": timex.zone,
                "begin_point": timex.begin_point,
                "end_point": timex.end_point,
            },
        )
    return written


def _write_intervals(
    cas: Cas,
    intervals: Sequence[Interval],
    old: dict[tuple[int, int], Annotation],
    timexes: list[Annotation],
) -> None:
    """As in HeidelTime, the interval of a single date repeats that date's features."""
    for interval in intervals:
        span, first, last = (
            (interval.start, interval.end),
            timexes[interval.first],
            timexes[interval.last],
        )
        annotation = old.get(span) or _add(cas, names.INTERVAL, *span)
        rule = None if first is last else annotation.get("foundByRule")
        shared = (*_UNSET, *_DESCRIBED) if first is last else _UNSET
        _set(annotation, dict.fromkeys(_DESCRIBED, "") | {name: first.get(name) for name in shared})
        _set(annotation, dict(zip(_BOUNDS, interval.bounds, strict=True)))
        _set(
            annotation,
            {
                "beginTimex": first.timexId,
                "endTimex": last.timexId,
                "emptyValue": interval.duration or "",
                "foundByRule": interval.rule or rule or first.foundByRule,
            },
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
    first = bisect_right(units, timex.start, key=lambda unit: span_of(unit)[1])
    following = (units[index] for index in range(first, len(units)))
    return list(takewhile(lambda unit: span_of(unit)[0] < timex.end, following))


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
