"""Load only a few types of a CAS file into cassis, and splice the changes back into the file.

A whole CAS passes through cassis slowly, and comes out without its unknown types.
"""

from collections.abc import Collection
from functools import lru_cache
from itertools import count
from typing import Any

from cassis import Cas
from cassis.typesystem import is_annotation

from heidelneural.errors import DocumentError
from heidelneural.formats.uima import names
from heidelneural.formats.uima.casfile import CasFile, Reference, Structure
from heidelneural.formats.uima.offsets import Offsets
from heidelneural.formats.uima.selecting import Annotation, select
from heidelneural.formats.uima.typesystem import Feature, Type, TypeSystem

_NUMBERS = {"uima.cas.Integer": int, "uima.cas.Long": int, "uima.cas.Double": float}


class Excerpt:
    """`cas` is one view of a CAS with the `read` and `written` types of a file, and their subtypes.

    Options may have `named` further types, which are read even if they are not declared.
    """

    def __init__(
        self,
        file: CasFile,
        view: str,
        *,
        read: Collection[str],
        written: Collection[str],
        named: Collection[str] = (),
    ) -> None:
        self._file, self._written = file, written
        samples = file.samples()
        types = _with_guesses(file.types, _guesses(file.types, samples, named))
        whole = Cas(types.for_cassis)
        self._sofas = {each.features["sofaID"]: each for each in file.structures([names.SOFA])}
        if view not in self._sofas:
            fix = f"Give one with --view: {', '.join(self._sofas)}" if self._sofas else "Add a text"
            raise DocumentError(f"the CAS has no view {view}. {fix}.")
        self._offsets: dict[int, Offsets] = {}
        views = {sofa.id: self._open(whole, name, sofa) for name, sofa in self._sofas.items()}
        wanted = {*read, *written, *named}
        loaded = self._load(whole, {name for name in samples if wanted & {*types.lineage(name)}})
        for sofa, indexed in views.items():
            for number in dict.fromkeys(file.members(sofa)):
                if number in loaded:
                    indexed.add(loaded[number])
        self.cas = whole.get_view(view)
        self._before = {key: (each, _state(each)) for key, each in self._writable().items()}

    def splice(self) -> None:
        """Carry what was added, changed and removed in `cas` over to the file."""
        file, after = self._file, self._writable()
        new = [each for key, each in after.items() if key not in self._before]
        for annotation, number in zip(new, count(file.last_id() + 1) if new else (), strict=False):
            annotation.xmiID = number
        for key, (annotation, state) in self._before.items():
            changed = {name: now for name, now in _state(annotation).items() if now != state[name]}
            if changed and key in after:
                file.change(Structure(annotation.xmiID, annotation.type.name, changed))
        if gone := {each.xmiID for key, (each, _) in self._before.items() if key not in after}:
            file.remove(gone)
        if new:
            sofa = self._sofas[self.cas.get_sofa().sofaID]
            file.add([self._structure(annotation, sofa.id) for annotation in new], sofa)

    def _open(self, whole: Cas, name: str, sofa: Structure) -> Cas:
        view = whole.get_view(name) if name == names.INITIAL_VIEW else whole.create_view(name)
        text = sofa.features.get("sofaString")
        if not isinstance(text, str | None):
            raise TypeError(f"the text of the view {name} is not a string")
        # The public setter would build two tables with an entry for each character.
        view.get_sofa()._sofaString = text
        self._offsets[sofa.id] = self._file.offsets(text or "")
        return view

    def _load(self, whole: Cas, wanted: set[str]) -> dict[int, Annotation]:
        kinds = {
            name: whole.typesystem.get_type(name)
            for name in wanted
            if whole.typesystem.contains_type(name, True)
        }
        readers = {name: _readers(kind) for name, kind in kinds.items()}
        loaded, links = {}, []
        for number, name, features in self._file.structures(kinds):
            loaded[number] = new = kinds[name](xmiID=number)
            for feature, accessor, convert in readers[name]:
                if (value := features.get(feature)) is not None:
                    if convert is Reference:
                        links.append((new, accessor, int(value)))
                    else:
                        setattr(new, accessor, convert(value))
            if is_annotation(new):
                offsets = self._offsets[int(features.get("sofa") or min(self._offsets))]
                new.begin = offsets.to_points(new.begin or 0)
                new.end = offsets.to_points(new.end or 0)
        for owner, accessor, target in links:
            setattr(owner, accessor, loaded.get(target))
        return loaded

    def _writable(self) -> dict[int, Annotation]:
        return {id(each): each for name in self._written for each in select(self.cas, name)}

    def _structure(self, annotation: Annotation, sofa: int) -> Structure:
        begin, end = map(self._offsets[sofa].to_units, (annotation.begin, annotation.end))
        features = {"sofa": Reference(sofa), "begin": begin, "end": end} | _state(annotation)
        return Structure(annotation.xmiID, annotation.type.name, features)


def _readers(kind: Any) -> list[tuple[str, str, Any]]:
    """List the features to load, each with its name in cassis and its conversion."""
    readers: list[tuple[str, str, Any]] = []
    for feature in kind.all_features:
        name = feature.name[:-1] if feature.name in ("type_", "self_") else feature.name
        if feature.rangeType.name in (names.TIMEX, names.DKPRO_POS):
            readers.append((name, feature.name, Reference))
        elif kind.typesystem.is_primitive(feature.rangeType):
            readers.append((name, feature.name, _NUMBERS.get(feature.rangeType.name, str)))
    return readers


def _state(annotation: Annotation) -> dict[str, Any]:
    state = {}
    for feature in annotation.type.all_features:
        if feature.name not in ("sofa", "begin", "end"):
            value = getattr(annotation, feature.name)
            state[feature.name] = Reference(value.xmiID) if hasattr(value, "xmiID") else value
    return state


def _guesses(
    types: TypeSystem, samples: Any, named: Collection[str]
) -> frozenset[tuple[str, str, tuple[str, ...]]]:
    """Tell the supertype and string features of the undeclared types that matter here."""
    guesses = set()
    for name, features in samples.items():
        if name in types.types or name.startswith(("uima.cas.", "uima.tcas.")):
            continue
        if "timexType" in features and "timexValue" in features:
            guesses.add((name, names.INTERVAL if "beginTimex" in features else names.TIMEX, ()))
        elif name in named:
            own = sorted(each for each in features if each.isidentifier() and each != "sofa")
            guesses.add((name, names.ANNOTATION if "end" in features else names.TOP, (*own,)))
    return frozenset(guesses)


@lru_cache(maxsize=16)
def _with_guesses(
    types: TypeSystem, guesses: frozenset[tuple[str, str, tuple[str, ...]]]
) -> TypeSystem:
    guessed = [
        (name, Type(supertype, dict.fromkeys(features, Feature(names.STRING))))
        for name, supertype, features in guesses
    ]
    return types | TypeSystem(guessed) if guessed else types
