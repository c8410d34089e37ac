"""A CAS's language, domain and DCT: its own, and those that a run's options supplied.

The supplied ones are `MetaDataStringField`s with keys of their own. A new CAS also has them where
other components look, and what stands there with the same value is not the document's own.
"""

from typing import Any

from cassis import Cas

from heidelneural.document import Metadata
from heidelneural.formats.uima import names
from heidelneural.formats.uima.selecting import Annotation, select, with_initial_view
from heidelneural.settings import is_gap

_KEYS = Metadata("heidelneural.language", "heidelneural.domain", "heidelneural.dct")


def read(cas: Cas) -> tuple[Metadata, Metadata]:
    """Give the own and the supplied. What a view leaves open comes from the initial view."""
    own, supplied = [], []
    for name, key in _KEYS._asdict().items():
        marks = [each.value for each in _fields(with_initial_view(cas, names.DKPRO_FIELD), key)]
        values = (getattr(holder, feature) for holder, feature in _places(cas, name))
        own.append(next((each for each in values if not is_gap(each) and each not in marks), None))
        supplied.append(next(filter(None, marks), None))
    return Metadata(*own), Metadata(*supplied)


def store(cas: Cas, supplied: Metadata) -> None:
    """Store what options supplied, unless the document has a value of its own."""
    for (name, key), own, value in zip(
        _KEYS._asdict().items(), read(cas)[0], supplied, strict=True
    ):
        if value is None or own:
            continue
        marks = _fields(select(cas, names.DKPRO_FIELD), key)
        if not marks:
            cas.add(
                cas.typesystem.get_type(names.DKPRO_FIELD)(begin=0, end=0, key=key, value=value)
            )
            continue
        for holder, feature in _places(cas, name):
            if getattr(holder, feature) == marks[0].value and holder.sofa is marks[0].sofa:
                setattr(holder, feature, value)
        marks[0].value = value


def _places(cas: Cas, name: str) -> list[tuple[Any, str]]:
    """List the structures that may hold a value, each with its feature, the first in rank first."""
    if name == "lang":
        return [(each, "language") for each in with_initial_view(cas, names.DOCUMENT_ANNOTATION)]
    dcts = with_initial_view(cas, names.DCT) if name == "dct" else []
    holders = dcts + _fields(with_initial_view(cas, names.DKPRO_FIELD), name)
    return [(each, "value") for each in holders if hasattr(each, "value")]


def _fields(fields: list[Annotation], key: str) -> list[Annotation]:
    return [each for each in fields if (each.key or "").lower() == key]
