"""A user's own timex type: which of its features holds which attribute."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from typing import Self

from heidelneural.document import TIMEX_TYPES
from heidelneural.errors import SettingError, UnknownTypeError
from heidelneural.formats.uima import names, naming, typesystem
from heidelneural.formats.uima.typesystem import Feature, Type, TypeSystem
from heidelneural.settings import choose

ATTRIBUTES = ("value", "type", "mod", "quant", "freq", "cir", "confidence")

_PRESETS = {
    "dkpro": {"DATE": names.DKPRO_DATE, "TIME": names.DKPRO_TIME},
    "duui": dict.fromkeys(TIMEX_TYPES, names.DUUI_TIME),
}
_AS_ENTITY = (("value", "identifier"), ("type", "value"))
_DOUBLE = "uima.cas.Double"
_Pairs = tuple[tuple[str, str], ...]


@dataclass(frozen=True)
class TimexType:
    """`features` pairs attributes with features. The rest is known once it is bound to a CAS.

    `types` then pairs TIMEX3 types with UIMA types, and `declaration` is a type system for the
    CASes that lack those.
    """

    name: str
    features: _Pairs = ()
    types: _Pairs = ()
    declaration: bytes = b""

    @classmethod
    def parse(cls, name: str | None, features: str | None, *, alone: bool = False) -> Self | None:
        """Give None for HeidelTime's type. With `alone`, features need no type."""
        name = "" if name in ("heideltime", names.TIMEX) else (name or "").strip()
        if features and not (name or alone):
            raise SettingError("--features describes a type of your own. Add --timex-type.")
        pairs = _pairs(features) if features else _AS_ENTITY if name in _PRESETS else ()
        return cls(name, pairs) if name or pairs else None

    @property
    def is_preset(self) -> bool:
        return self.name in _PRESETS

    @property
    def type_names(self) -> list[str]:
        return sorted({*(dict(self.types) or _PRESETS.get(self.name, {})).values()}) or [self.name]

    def bind(self, types: TypeSystem, used: Mapping[str, Collection[str]]) -> Self:
        """Check the names against a CAS. `used` has the types that occur, with their features."""
        if self.types:
            return self
        if self.is_preset:
            kinds = _PRESETS[self.name]
            types = _with_presets(types)
        else:
            kinds = dict.fromkeys(TIMEX_TYPES, naming.resolve(self.name, types, used))
        name = kinds["DATE"]
        if name not in types.types:
            seen = [each for each in used.get(name, ()) if each not in ("begin", "end", "sofa")]
            types = _declared(name, sorted(filter(str.isidentifier, seen)), self.features)
        if not {names.ANNOTATION, names.DOCUMENT_ANNOTATION} & {*types.lineage(name)}:
            raise UnknownTypeError(f"{name} covers no text. Give an annotation's type.")
        pairs = self.features or _by_names(name, _holders(types, name, "value"))
        for attribute, feature in pairs:
            holders = _holders(types, name, attribute)
            if feature in types.features(name) and feature not in holders:
                raise UnknownTypeError(
                    f"{name}:{feature} cannot hold the {attribute}. "
                    f"Give one of: {', '.join(holders)}."
                )
            naming.check_features(name, [feature], holders)
        declaration = _part(types, kinds.values()).xml
        return replace(self, features=pairs, types=tuple(kinds.items()), declaration=declaration)

    def bind_anew(self, given: TypeSystem | None) -> Self:
        """Bind it for new CASes. Without a type system, a full name declares the type."""
        if given is not None or self.types or self.is_preset:
            return self.bind(given or TypeSystem(), {})
        if "." not in self.name or not all(map(str.isidentifier, self.name.split("."))):
            raise UnknownTypeError(
                f"no type system has {self.name}. "
                "Give --typesystem, or a full name such as webanno.custom.TIMEX3."
            )
        features = [feature for _, feature in self.features] or ["value", "timexType"]
        return self.bind(TypeSystem(), {self.name: features})


def attribute_of(feature: str) -> str | None:
    """Tell what a feature's name says that it holds: `timexType` and `timex3Class` the type."""
    name = feature.lower().removeprefix("timex").lstrip("3_")
    return "type" if name == "class" else name if name in ATTRIBUTES else None


def _pairs(option: str) -> _Pairs:
    pairs: dict[str, str] = {}
    for pair in filter(str.strip, option.split(",")):
        attribute, _, feature = (part.strip() for part in pair.partition("="))
        choose("attribute", attribute, ATTRIBUTES)
        if not feature.isidentifier() or attribute in pairs or feature in pairs.values():
            raise SettingError(
                f"--features cannot have {pair.strip()}. Pair each attribute with a feature of "
                "its own, as in value=value,type=timex3Class."
            )
        pairs[attribute] = feature
    return tuple(pairs.items())


def _by_names(name: str, features: list[str]) -> _Pairs:
    pairs = {attribute: each for each in reversed(features) if (attribute := attribute_of(each))}
    if "value" not in pairs:
        raise UnknownTypeError(
            f"no feature of {name} is named for the value. "
            f"Give --features value=FEATURE, with one of: {', '.join(features) or 'none known'}."
        )
    return tuple((each, pairs[each]) for each in ATTRIBUTES if each in pairs)


def _holders(types: TypeSystem, name: str, attribute: str) -> list[str]:
    """Name the features that can hold an attribute."""
    ranges = {names.STRING, *((_DOUBLE, "uima.cas.Float") if attribute == "confidence" else ())}
    features = types.features(name).items()
    return [key for key, each in features if ranges.intersection(types.lineage(each.range))]


def _declared(name: str, features: list[str], pairs: _Pairs = ()) -> TypeSystem:
    ranges = {each: _DOUBLE if ("confidence", each) in pairs else names.STRING for each in features}
    own = {key: Feature(kind) for key, kind in ranges.items()}
    return TypeSystem([(name, Type(names.ANNOTATION, own))])


def _with_presets(types: TypeSystem) -> TypeSystem:
    dkpro = _part(typesystem.dkpro(), _PRESETS["dkpro"].values())
    return types | dkpro | _declared(names.DUUI_TIME, ["value", "identifier"])


def _part(types: TypeSystem, wanted: Collection[str]) -> TypeSystem:
    """Take some types and their supertypes, with the features that need no further annotation."""
    part = {}
    waiting = [each for name in wanted for each in types.lineage(name)]
    for name in waiting:
        if name in types.types and name not in part:
            simple, declared = naming.simple_features(types, name), types.types[name]
            features = {key: each for key, each in declared.features.items() if key in simple}
            part[name] = replace(declared, features=features)
            waiting += [each.range for each in features.values()]
    return TypeSystem(part.items())
