"""Read and write the timexes of one view of a CAS file in a user's own type."""

import warnings
from itertools import count
from typing import Any

from heidelneural.document import TIMEX_TYPES, Document, Timex
from heidelneural.errors import DocumentError, LossWarning
from heidelneural.formats.uima import names, typesystem
from heidelneural.formats.uima.casfile import CasFile, Reference, Structure
from heidelneural.formats.uima.mapping import TimexType


def bind(timex_type: TimexType, file: CasFile) -> TimexType:
    """Bind a type to a file. An undeclared one has the features that any of its annotations has."""
    used = {name: set(features) for name, features in file.samples().items()}
    undeclared = [name for name in used if name not in file.types.types]
    if not timex_type.types:
        for each in file.structures([n for n in undeclared if n.endswith(timex_type.name)]):
            used[each.type].update(each.features)
    return timex_type.bind(file.types, used)


class Layer:
    """The `timexes` are those with a span, and with no type but one of TIMEX3's."""

    def __init__(self, file: CasFile, timex_type: TimexType, view: str) -> None:
        self._file = file
        self._types, self._features = dict(timex_type.types), dict(timex_type.features)
        file.declare(typesystem.parse(timex_type.declaration))
        sofas = file.structures([names.SOFA])
        self._sofa = next(each for each in sofas if each.features["sofaID"] == view)
        self._text = self._sofa.features["sofaString"]
        self._offsets = file.offsets(self._text)
        members = set(file.members(self._sofa.id))
        own = [name for name in file.samples() if self._kinds(name)]
        read = [(self._timex(each), each) for each in file.structures(own) if each.id in members]
        read = [(t, each) for t, each in read if t.start != t.end and t.type in ("", *TIMEX_TYPES)]
        read.sort(key=lambda pair: (pair[0].start, pair[0].end, pair[1].id))
        self.timexes = tuple(timex for timex, _ in read)
        self._old = [each for _, each in read]

    def write(self, result: Document) -> None:
        """Replace the `timexes`. One that something refers to stays."""
        if result.intervals or any(each.type not in TIMEX_TYPES for each in result.timexes):
            loss = "intervals and temponyms are left out, since only HeidelTime's types hold them."
            warnings.warn(loss, LossWarning, stacklevel=2)
        stale, new = {each.id for each in self._old}, []
        numbers = count(self._file.last_id() + 1)
        for timex in result.timexes:
            old = None if timex.source is None else self._old[timex.source]
            if old and timex.type in self._kinds(old.type):
                stale.discard(old.id)
                if not timex.kept:
                    self._file.change(old._replace(features=self._changes(timex, old)))
            elif name := self._types.get(timex.type):
                begin, end = map(self._offsets.to_units, (timex.start, timex.end))
                place = {"sofa": Reference(self._sofa.id), "begin": begin, "end": end}
                new.append(Structure(next(numbers), name, place | self._values(timex, name)))
        if stale and (gone := stale - self._file.references()):
            self._file.remove(gone)
        if new:
            self._file.add(new, self._sofa)

    def _kinds(self, name: str) -> list[str]:
        """List the TIMEX3 types that a UIMA type stands for."""
        lineage = self._file.types.lineage(name)
        return [kind for kind, holder in self._types.items() if holder in lineage]

    def _timex(self, structure: Structure) -> Timex:
        features = structure.features
        start, end = (self._offsets.to_points(int(features.get(e) or 0)) for e in ("begin", "end"))
        held = {name: features.get(each) or None for name, each in self._features.items()}
        kinds = self._kinds(structure.type)
        kind = kinds[0] if len(kinds) == 1 else (held.get("type") or "").strip().upper()
        details: dict[str, Any] = {name: held.get(name) for name in ("mod", "quant", "freq")}
        return Timex(start, end, self._text[start:end], kind, held.get("value") or "", **details)

    def _changes(self, timex: Timex, old: Structure) -> dict[str, Any]:
        """Leave a type as the annotation spells it, and an empty feature empty."""
        values = self._values(timex, old.type)
        kind = self._features.get("type", "")
        if old.features.get(kind) and self._timex(old).type == timex.type:
            del values[kind]
        return {k: now for k, now in values.items() if now is not None or old.features.get(k)}

    def _values(self, timex: Timex, name: str) -> dict[str, Any]:
        values = {}
        types, declared = self._file.types, self._file.types.features(name)
        for attribute, feature in self._features.items():
            value, kind = getattr(timex, attribute), declared[feature].range
            if value is not None and names.STRING in types.lineage(kind):
                value = str(value)
                allowed = (
                    [each for each, _ in types.types[kind].allowed] if kind in types.types else []
                )
                if allowed and value not in allowed:
                    raise DocumentError(
                        f"{name}:{feature} does not allow {value}. Allow it in the type system."
                    )
            values[feature] = value
        return values
