"""DKPro's `Date` and `Time`, as the Java annotator writes them beside a timex."""

from collections.abc import Collection, Sequence

from cassis import Cas

from heidelneural.document import Timex
from heidelneural.formats.uima import names
from heidelneural.formats.uima.selecting import Annotation, select, span_of

_TYPES = {"DATE": names.DKPRO_DATE, "TIME": names.DKPRO_TIME}


def repeating(cas: Cas, timexes: Sequence[Timex]) -> list[Annotation]:
    """List the entities with the span, type and value of a timex. Any other is someone else's."""
    known = {(each.start, each.end, each.type, each.value) for each in timexes}
    return [
        entity
        for kind, name in _TYPES.items()
        for entity in select(cas, name)
        if (*span_of(entity), kind, getattr(entity, "identifier", None)) in known
    ]


def renew(
    cas: Cas, entities: list[Annotation], timexes: Sequence[Timex], references: Collection[int]
) -> None:
    """Give each entity its timex's new value. It goes with its timex, unless it is referred to."""
    by_span = {(each.start, each.end): each for each in timexes}
    for entity in entities:
        timex = by_span.get(span_of(entity))
        name = _TYPES.get(timex.type) if timex else None
        if timex and name and cas.typesystem.is_instance_of(entity.type.name, name):
            entity.identifier = timex.value
            continue
        if entity.xmiID in references:
            entity.identifier = timex.value if timex else None
            continue
        cas.remove(entity)
        if timex and name and cas.typesystem.contains_type(name, True):
            features = {"value": timex.type, "identifier": timex.value}
            cas.add(cas.typesystem.get_type(name)(begin=timex.start, end=timex.end, **features))
