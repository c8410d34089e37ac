"""A UIMA JSON CAS file as parsed JSON, into which changes are spliced."""

import json
from collections.abc import Collection, Iterator, Mapping
from functools import lru_cache
from typing import Any, Self

from heidelneural.errors import DocumentError
from heidelneural.formats import plain
from heidelneural.formats.uima import names, typesystem
from heidelneural.formats.uima.casfile import CasFile, Reference, Structure, complete
from heidelneural.formats.uima.offsets import ENCODINGS, Offsets
from heidelneural.formats.uima.typesystem import Feature, Type, TypeSystem

STRUCTURES = "%FEATURE_STRUCTURES"
_HEADER = "%HEADER"
_ID, _TYPE, _TYPES, _VIEWS, _MEMBERS = "%ID", "%TYPE", "%TYPES", "%VIEWS", "%MEMBERS"
_PRIMITIVES = ("Boolean", "Byte", "Short", "Integer", "Long", "Float", "Double", "String")
_ARRAYS = {f"uima.cas.{name}": f"uima.cas.{name}Array" for name in _PRIMITIVES}
_FS_ARRAY = "uima.cas.FSArray"


class JsonFile(CasFile):
    def __init__(self, content: dict[str, Any], types: TypeSystem | None = None) -> None:
        """`types` serves a file that has no type system of its own."""
        if not isinstance(content.get(STRUCTURES), list | dict):
            raise DocumentError(
                f"the JSON has no {STRUCTURES}, so it is no UIMA JSON CAS. "
                "For plain JSON documents, give --from jsonl."
            )
        self.content = content
        self.offset_encoding = (content.get(_HEADER) or {}).get("offset-encoding") or "UTF-16"
        if self.offset_encoding not in ENCODINGS:
            raise DocumentError(
                f"the offset-encoding {self.offset_encoding!r} is unknown. "
                f"Use one of: {', '.join(ENCODINGS)}."
            )
        listed = content[STRUCTURES]
        pairs = listed.items() if isinstance(listed, dict) else ((s[_ID], s) for s in listed)
        self._by_id: dict[int, dict[str, Any]] = {int(number): each for number, each in pairs}
        if len(self._by_id) < len(listed):
            raise ValueError("an id is used twice")
        own = _parse_types(json.dumps(content[_TYPES])) if content.get(_TYPES) else types
        self.types = complete(own, self.samples())

    @classmethod
    def blank(cls, text: str) -> Self:
        sofa = {"sofaNum": 1, "sofaID": names.INITIAL_VIEW, "mimeType": "text", "sofaString": text}
        return cls({_TYPES: {}, STRUCTURES: [{_ID: 1, _TYPE: names.SOFA, **sofa}], _VIEWS: {}})

    def samples(self) -> Mapping[str, Collection[str]]:
        return {each[_TYPE]: each for each in reversed(self._by_id.values())}

    def structures(self, types: Collection[str]) -> Iterator[Structure]:
        for number, each in self._by_id.items():
            if each[_TYPE] in types:
                features = {name.lstrip("@#^"): value for name, value in each.items()}
                yield Structure(number, each[_TYPE], features)

    def members(self, sofa: int) -> list[int]:
        views = self.content.get(_VIEWS, {}).values()
        own = (view for view in views if int(view["%SOFA"]) == sofa)
        return [int(each) for view in own for each in view.get(_MEMBERS, ())]

    def last_id(self) -> int:
        return max(self._by_id)

    def references(self) -> set[int]:
        found: set[Any] = set()
        for each in self._by_id.values():
            kind = each[_TYPE]
            if kind == _FS_ARRAY or (kind.endswith("[]") and kind[:-2] not in _ARRAYS):
                found.update(each.get("%ELEMENTS") or ())
            elif kind != names.DETAILS:
                found.update(value for name, value in each.items() if name.startswith("@"))
        return {int(each) for each in found if each is not None}

    def add(self, structures: list[Structure], sofa: Structure) -> None:
        listed = self.content[STRUCTURES]
        for structure in structures:
            self._by_id[structure.id] = new = {_ID: structure.id, _TYPE: structure.type}
            if isinstance(listed, dict):
                listed[str(new.pop(_ID))] = new
            else:
                listed.append(new)
            self.change(structure)
        views = self.content.setdefault(_VIEWS, {})
        view = views.setdefault(sofa.features["sofaID"], {"%SOFA": sofa.id})
        view.setdefault(_MEMBERS, []).extend(each.id for each in structures)

    def change(self, structure: Structure) -> None:
        fields = self._by_id[structure.id]
        for name, value in structure.features.items():
            key = f"@{name}" if isinstance(value, Reference) else name
            if value is None:
                fields.pop(key, None)
            else:
                fields[key] = value

    def remove(self, ids: set[int]) -> None:
        self._by_id = {number: each for number, each in self._by_id.items() if number not in ids}
        if isinstance(self.content[STRUCTURES], dict):
            self.content[STRUCTURES] = {str(number): each for number, each in self._by_id.items()}
        else:
            self.content[STRUCTURES] = list(self._by_id.values())
        for view in self.content[_VIEWS].values():
            view[_MEMBERS] = [each for each in view.get(_MEMBERS, ()) if int(each) not in ids]

    def use_utf_16(self) -> None:
        """Spell and count all offsets as XMI does. A ^ marks a feature that holds an offset."""
        texts = {
            each.id: each.features.get("sofaString") or "" for each in self.structures([names.SOFA])
        }
        offsets = {sofa: (self.offsets(text), Offsets(text)) for sofa, text in texts.items()}
        for fields in self._by_id.values():
            is_annotation = names.ANNOTATION in self.types.lineage(fields[_TYPE])
            is_annotation |= names.DOCUMENT_ANNOTATION in self.types.lineage(fields[_TYPE])
            for key in [key for key in fields if key in ("begin", "end") or key.startswith("^")]:
                name = key.lstrip("^")
                if key != name:
                    fields[name] = fields.pop(key)
                if is_annotation and self.offset_encoding != "UTF-16" and fields[name] is not None:
                    own, wanted = offsets[int(fields.get("@sofa") or min(offsets))]
                    fields[name] = wanted.to_units(own.to_points(int(fields[name])))
        self.content.pop(_HEADER, None)
        self.offset_encoding = "UTF-16"

    def serialize(self) -> bytes:
        declared = self.content.get(_TYPES) or {}
        for name in (*typesystem.product().types, *self.added_types):
            wanted = self.types.types[name]
            entry = declared.setdefault(name, {"%NAME": name, "%SUPER_TYPE": wanted.supertype})
            for key, feature in wanted.features.items():
                entry.setdefault(key, {"%NAME": key, "%RANGE": feature.range})
        return plain.json_line(self.content | {_TYPES: declared})


@lru_cache(maxsize=16)
def _parse_types(declared: str) -> TypeSystem:
    return TypeSystem((name, _type(fields)) for name, fields in json.loads(declared).items())


def _type(fields: dict[str, Any]) -> Type:
    features = {name: _feature(each) for name, each in fields.items() if not name.startswith("%")}
    return Type(fields["%SUPER_TYPE"], features, fields.get("%DESCRIPTION") or "")


def _feature(fields: dict[str, Any]) -> Feature:
    kind, element = fields["%RANGE"], fields.get("%ELEMENT_TYPE")
    if kind.endswith("[]"):
        item = kind.removesuffix("[]")
        kind, element = (_ARRAYS[item], None) if item in _ARRAYS else (_FS_ARRAY, item)
    shared = fields.get("%MULTIPLE_REFERENCES_ALLOWED")
    return Feature(kind, element, shared, fields.get("%DESCRIPTION") or "")
