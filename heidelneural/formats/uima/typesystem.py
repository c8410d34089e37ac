"""Read, repair, merge and write type system descriptions.

cassis refuses HeidelTime's own file, ignores imports and drops allowed values, so the descriptions
are kept here, and cassis gets the part of them that it can use.
"""

import keyword
import warnings
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import cache, cached_property, lru_cache
from importlib import resources
from pathlib import Path
from typing import Any, Self

import cassis
from lxml import etree
from lxml.builder import ElementMaker

from heidelneural import paths
from heidelneural.errors import DocumentError
from heidelneural.formats import compression, safexml
from heidelneural.formats.safexml import Element
from heidelneural.formats.uima import names

_NAMESPACE = "http://uima.apache.org/resourceSpecifier"
_XML = ElementMaker(namespace=_NAMESPACE, nsmap={None: _NAMESPACE})
FOLDER = paths.TYPESYSTEMS


@dataclass(frozen=True)
class Feature:
    range: str
    element: str | None = None
    shared: bool | None = None
    description: str = ""


@dataclass(frozen=True)
class Type:
    supertype: str
    features: dict[str, Feature] = field(default_factory=dict)
    description: str = ""
    allowed: tuple[tuple[str, str], ...] = ()


class TypeSystem:
    """Types by name, merged as UIMA merges them. `imports` names those that were not found."""

    def __init__(self, types: Iterable[tuple[str, Type]] = (), imports: Iterable[str] = ()) -> None:
        declared = list(types)
        self.types = dict(reversed(declared))
        self.imports = sorted(set(imports))
        for name, later in declared:
            self.types[name] = self._merge(name, self.types[name], later)
        for name in self.types:
            self._drop_inherited(name)

    def __or__(self, other: Self) -> "TypeSystem":
        return TypeSystem([*self.types.items(), *other.types.items()], self.imports + other.imports)

    def lineage(self, name: str) -> list[str]:
        """Name a type and its supertypes, as far as they are declared."""
        chain = [name]
        while chain[-1] in self.types and chain[-1] != names.TOP:
            chain.append(self.types[chain[-1]].supertype)
            if chain[-1] in chain[:-1]:
                raise DocumentError(f"the type {name} inherits from itself. Mend the type system.")
        return chain

    def features(self, name: str) -> dict[str, Feature]:
        """Give the declared features of a type, the inherited ones included."""
        declared = (self.types[each] for each in self.lineage(name) if each in self.types)
        return {key: feature for each in declared for key, feature in each.features.items()}

    def add_to(self, target: cassis.TypeSystem) -> None:
        """Create the types that a cassis type system lacks, leaving out what is undeclared."""
        created = []
        for name in sorted(self.types, key=lambda name: len(self.lineage(name))):
            declared = self.types[name]
            if target.contains_type(declared.supertype, True) and not target.contains_type(
                name, True
            ):
                created.append(target.create_type(name, declared.supertype, declared.description))
        for new in created:
            self._add_features(target, new)

    @cached_property
    def for_cassis(self) -> cassis.TypeSystem:
        target = cassis.TypeSystem()
        if names.DOCUMENT_ANNOTATION in self.types:
            self._add_features(target, target.get_type(names.DOCUMENT_ANNOTATION))
        self.add_to(target)
        return target

    @cached_property
    def xml(self) -> bytes:
        root = _XML.typeSystemDescription()
        if self.imports:
            root.append(_XML.imports(*(_XML("import", name=name) for name in self.imports)))
        root.append(_XML.types(*(_type_xml(name, self.types[name]) for name in sorted(self.types))))
        etree.indent(root)
        return safexml.Tree(root).serialize()

    def _add_features(self, target: cassis.TypeSystem, owner: Any) -> None:
        for name, feature in self.types[owner.name].features.items():
            used = filter(None, (feature.range, feature.element))
            # cassis makes an argument of each feature, so it cannot hold one named `from`.
            fits = name.isidentifier() and not keyword.iskeyword(name) and name != "xmiID"
            if (
                fits
                and not owner.get_feature(name)
                and all(target.contains_type(u, True) for u in used)
            ):
                with warnings.catch_warnings(action="ignore"):  # of features named type or self
                    target.create_feature(
                        owner,
                        name,
                        feature.range,
                        feature.element,
                        feature.description,
                        feature.shared,
                    )

    def _merge(self, name: str, first: Type, later: Type) -> Type:
        supertype = first.supertype
        if later.supertype not in self.lineage(supertype):
            if supertype not in self.lineage(later.supertype):
                raise _conflict(f"the supertype of {name}", supertype, later.supertype)
            supertype = later.supertype
        features = dict(first.features)
        for key, feature in later.features.items():
            if features.setdefault(key, feature).range != feature.range:
                raise _conflict(f"{name}:{key}", features[key].range, feature.range)
        return replace(first, supertype=supertype, features=features)

    def _drop_inherited(self, name: str) -> None:
        declared = self.types[name]
        inherited = self.features(declared.supertype) if name != names.TOP else {}
        own = {key: value for key, value in declared.features.items() if key not in inherited}
        self.types[name] = replace(declared, features=own)


def load(path: Path) -> TypeSystem:
    """Read a type system file or a component's descriptor, with all that it imports."""
    return load_with_files(path)[0]


def load_with_files(path: Path) -> tuple[TypeSystem, list[Path]]:
    roots, missing, seen, waiting = [], [], {path.resolve()}, [path]
    for file in waiting:
        try:
            with file.open("rb") as raw:
                roots.append(safexml.parse(compression.read(raw, file)).root)
            if next(roots[-1].iter("{*}typeSystemDescription"), None) is None:
                raise DocumentError("it is not a UIMA type system. Give one with --typesystem.")
        except OSError as error:
            raise DocumentError(f"{file}: {error.strerror}. Give the whole type system.") from None
        except DocumentError as error:
            raise DocumentError(f"{file}: {error}") from None
        for imported in _imports(roots[-1]):
            name = imported.get("name")
            relative = f"{name.replace('.', '/')}.xml" if name else imported.get("location", "")
            found = (path if name else file).parent / relative.removeprefix("file:")
            if name and not found.is_file():
                missing.append(name)
            elif found.resolve() not in seen:
                seen.add(found.resolve())
                waiting.append(found)
    try:
        return TypeSystem((pair for root in roots for pair in _types(root)), missing), waiting
    except DocumentError as error:
        raise DocumentError(f"{path}: {error}") from None


@lru_cache(maxsize=16)
def parse(xml: bytes) -> TypeSystem:
    """Read a description whose imports were resolved, such as `TypeSystem.xml` gives."""
    root = safexml.parse(xml).root
    return TypeSystem(_types(root), filter(None, (each.get("name") for each in _imports(root))))


@cache
def product() -> TypeSystem:
    """Give the types that heidelneural writes."""
    return load(FOLDER / "TypeSystem.xml")


@cache
def dkpro() -> TypeSystem:
    """Give DKPro Core's types, as cassis bundles them."""
    return parse((resources.files("cassis") / "resources/dkpro-core-types.xml").read_bytes())


def _conflict(what: str, first: str, second: str) -> DocumentError:
    return DocumentError(f"{what} is declared as {first} and as {second}. Make the two agree.")


def _imports(root: Element) -> Iterator[Element]:
    for description in root.iter("{*}typeSystemDescription"):
        yield from description.iterfind("{*}imports/{*}import")


def _text(element: Element, child: str) -> str:
    return str(element.findtext(f"{{*}}{child}") or "").strip()


def _types(root: Element) -> Iterator[tuple[str, Type]]:
    for element in root.iter("{*}typeDescription"):
        features = {
            _text(feature, "name"): Feature(
                _text(feature, "rangeTypeName"),
                _text(feature, "elementType") or None,
                {"true": True, "false": False}.get(_text(feature, "multipleReferencesAllowed")),
                _text(feature, "description"),
            )
            for feature in element.iterfind("{*}features/{*}featureDescription")
        }
        allowed = tuple(
            (value.findtext("{*}string") or "", _text(value, "description"))
            for value in element.iterfind("{*}allowedValues/{*}value")
        )
        supertype, description = _text(element, "supertypeName"), _text(element, "description")
        yield _text(element, "name"), Type(supertype, features, description, allowed)


def _type_xml(name: str, declared: Type) -> Element:
    element = _XML.typeDescription(
        _XML.name(name),
        _XML.description(declared.description),
        _XML.supertypeName(declared.supertype),
    )
    if declared.features:
        element.append(_XML.features(*(_feature_xml(*pair) for pair in declared.features.items())))
    if declared.allowed:
        values = (_XML.value(_XML.string(s), _XML.description(d)) for s, d in declared.allowed)
        element.append(_XML.allowedValues(*values))
    return element


def _feature_xml(name: str, feature: Feature) -> Element:
    element = _XML.featureDescription(
        _XML.name(name), _XML.description(feature.description), _XML.rangeTypeName(feature.range)
    )
    if feature.element:
        element.append(_XML.elementType(feature.element))
    if feature.shared is not None:
        element.append(_XML.multipleReferencesAllowed(str(feature.shared).lower()))
    return element
