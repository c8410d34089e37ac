"""Find the types and features that an option names."""

from collections.abc import Collection, Iterable

from heidelneural.errors import UnknownTypeError
from heidelneural.formats.uima import names
from heidelneural.formats.uima.typesystem import TypeSystem

_LISTED = 12


def resolve(
    name: str, types: TypeSystem, used: Collection[str] = (), features: Collection[str] = ()
) -> str:
    """Give the full name of a type, from that or from its end. `used` has the types that occur.

    Of several, those come first that declare the `features`, and then those that occur.
    """
    known = {names.DOCUMENT_ANNOTATION, *types.types, *used}
    if name in known:
        return name
    found = sorted(each for each in known if each.endswith(f".{name}"))
    if features and set(features) != {"language"}:
        builtin = {names.DOCUMENT_ANNOTATION} - types.types.keys()
        lacking = {e for e in found if e in types.types and set(features) - {*types.features(e)}}
        found = [each for each in found if each not in lacking | builtin] or found
    found = [each for each in found if each in used] or found
    if len(found) > 1:
        raise UnknownTypeError(f"the type name {name} is ambiguous. Give {' or '.join(found)}.")
    if not found:
        own = [each for each in known if not each.startswith("uima.cas.")]
        raise UnknownTypeError(
            f"the CAS has no type {name}. Give --typesystem, or one of: {_likeliest(name, own)}."
        )
    return found[0]


def check_features(type_name: str, wanted: Iterable[str], known: Collection[str]) -> None:
    for feature in wanted:
        if feature not in known:
            fix = f"Give one of: {', '.join(known)}" if known else "Give --typesystem"
            raise UnknownTypeError(f"{type_name} has no feature {feature}. {fix}.")


def simple_features(types: TypeSystem, name: str) -> list[str]:
    """Name a type's features that hold a string, a number or a truth value."""
    ranges = {key: types.lineage(each.range) for key, each in types.features(name).items()}
    own = [key for key, lineage in ranges.items() if names.PRIMITIVES.intersection(lineage)]
    is_document = names.DOCUMENT_ANNOTATION in types.lineage(name) and "language" not in own
    return own + ["language"] * is_document


def _likeliest(name: str, known: list[str]) -> str:
    from difflib import SequenceMatcher

    def distance(other: str) -> tuple[float, str]:
        ends = (each.rpartition(".")[2].lower() for each in (name, other))
        return -SequenceMatcher(None, next(ends), next(ends)).ratio(), other

    more = f" and {len(known) - _LISTED} more" if len(known) > _LISTED else ""
    return ", ".join(sorted(known, key=distance)[:_LISTED]) + more
