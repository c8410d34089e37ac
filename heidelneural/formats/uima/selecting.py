"""Pick annotations from a cassis CAS."""

from typing import Any, TypeAlias

from cassis import Cas

from heidelneural.formats.uima import names

Annotation: TypeAlias = Any


def select(cas: Cas, type_name: str) -> list[Annotation]:
    """List the structures of a type and its subtypes, in text order."""
    if not cas.typesystem.contains_type(type_name, True):
        return []
    return sorted(cas.select(type_name), key=lambda each: (*span_of(each), each.xmiID))


def with_initial_view(cas: Cas, type_name: str) -> list[Annotation]:
    return select(cas, type_name) + select(cas.get_view(names.INITIAL_VIEW), type_name)


def span_of(annotation: Annotation) -> tuple[int, int]:
    return getattr(annotation, "begin", None) or 0, getattr(annotation, "end", None) or 0
