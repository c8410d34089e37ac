"""An XMI file as an XML tree, into which changes are spliced."""

from collections.abc import Collection, Iterator, Mapping
from functools import cached_property
from itertools import count
from typing import Any, Self

from lxml import etree

from heidelneural.errors import DocumentError
from heidelneural.formats import safexml
from heidelneural.formats.safexml import Element
from heidelneural.formats.uima import names
from heidelneural.formats.uima.casfile import CasFile, Structure, complete
from heidelneural.formats.uima.typesystem import TypeSystem

_XMI = "http://www.omg.org/XMI"
_CAS = "http:///uima/cas.ecore"
_ID, _VIEW, SOFA_TAG = f"{{{_XMI}}}id", f"{{{_CAS}}}View", f"{{{_CAS}}}Sofa"
_CHANGES = {"added_members", "deleted_members", "reindexed_members"}
_NO_NAMESPACE = "uima.noNamespace."
_NEVER_REFERENCES = (_ID, "sofa", "begin", "end")
_NUMBERS = ("Integer", "Long", "Short", "Byte", "Float", "Double", "String")
_PLAIN = {f"uima.cas.{name}{kind}" for name in _NUMBERS for kind in ("", "Array", "List")}
_BLANK = f"""<xmi:XMI xmlns:xmi="{_XMI}" xmlns:cas="{_CAS}" xmi:version="2.0">
  <cas:NULL xmi:id="0"/>
  <cas:Sofa xmi:id="1" sofaNum="1" sofaID="{names.INITIAL_VIEW}" mimeType="text"/>
  <cas:View sofa="1" members=""/>
</xmi:XMI>"""


class XmiFile(CasFile):
    def __init__(self, data: bytes, types: TypeSystem | None = None) -> None:
        self.tree = safexml.parse(data)
        self._root = self.tree.root
        if self._root.tag != f"{{{_XMI}}}XMI":
            raise DocumentError(
                f"the root element is {etree.QName(self._root).localname}, not xmi:XMI. "
                "Export the CAS as XMI."
            )
        if self._is_delta():
            raise DocumentError(
                "this is a delta XMI, which holds only the changes to a CAS. Export the whole CAS."
            )
        self.types = complete(types, self.samples())
        self._loaded: dict[int, Element] = {}

    @classmethod
    def blank(cls, text: str) -> Self:
        file = cls(_BLANK.encode())
        file._root.find(SOFA_TAG).set("sofaString", safexml.legal(text))
        return file

    def samples(self) -> Mapping[str, Collection[str]]:
        return {_type_name(tag): first.keys() for tag, first in self._firsts.items()}

    def structures(self, types: Collection[str]) -> Iterator[Structure]:
        wanted = {tag: _type_name(tag) for tag in self._firsts if _type_name(tag) in types}
        if not wanted:
            return
        for element in self._root.iterchildren(*wanted):
            features: dict[str, str] = dict(element.items())
            if len(element):
                features |= {child.tag: child.text or "" for child in element.iterfind("*")}
            if self.tree.is_1_1:
                features = {name: self.tree.reveal(value) for name, value in features.items()}
            number = int(features[_ID])
            structure = Structure(number, wanted[element.tag], features)
            if self._loaded.setdefault(number, element) is not element:
                raise ValueError(f"the id {number} is used twice")
            yield structure

    def members(self, sofa: int) -> list[int]:
        return [int(each) for view in self._views(sofa) for each in view.get("members", "").split()]

    def last_id(self) -> int:
        ids = self._root.xpath("*/@xmi:id", namespaces={"xmi": _XMI}, smart_strings=False)
        return max(map(int, ids))

    def references(self) -> set[int]:
        plain = {tag: self._plain_features(_type_name(tag)) for tag in self._firsts}
        words = []
        for element in self._root.iterchildren(etree.Element):
            if element.tag not in (_VIEW, SOFA_TAG, _tag(names.DETAILS)):
                links = [(child.tag, child.get("href", "").lstrip("#")) for child in element]
                for name, value in element.items() + links:
                    if name not in plain[element.tag]:
                        words += value.split()
        return {int(word) for word in words if word.isdecimal() and len(word) < 20}

    def add(self, structures: list[Structure], sofa: Structure) -> None:
        sofa_element = self._root.find(SOFA_TAG)
        previous = sofa_element.getprevious()
        indent = self._root.text if previous is None else previous.tail
        self._declare({etree.QName(_tag(each.type)).namespace for each in structures})
        for structure in structures:
            element = etree.SubElement(self._root, _tag(structure.type), {_ID: str(structure.id)})
            element.tail = indent
            self._set(element, structure.features)
            sofa_element.addprevious(element)
            self._firsts.setdefault(element.tag, element)
        views = self._views(sofa.id) or [etree.SubElement(self._root, _VIEW, sofa=str(sofa.id))]
        members = [views[0].get("members", ""), *(str(each.id) for each in structures)]
        views[0].set("members", " ".join(members).strip())

    def change(self, structure: Structure) -> None:
        self._set(self._loaded[structure.id], structure.features)

    def remove(self, ids: set[int]) -> None:
        for number in ids:
            self._root.remove(self._loaded[number])
        for view in self._root.iterchildren(_VIEW):
            members = view.get("members", "").split()
            view.set("members", " ".join(each for each in members if int(each) not in ids))

    def serialize(self) -> bytes:
        return self.tree.serialize()

    @cached_property
    def _firsts(self) -> dict[str, Element]:
        return {each.tag: each for each in self._root.iterchildren(etree.Element, reversed=True)}

    def _is_delta(self) -> bool:
        """A delta lists changes to its views, or refers to a sofa and has none."""
        if any(_CHANGES.intersection(view.keys()) for view in self._root.iterchildren(_VIEW)):
            return True
        return SOFA_TAG not in self._firsts and any(e.get("sofa") for e in self._firsts.values())

    def _views(self, sofa: int) -> list[Element]:
        return [view for view in self._root.iterchildren(_VIEW) if int(view.get("sofa", 0)) == sofa]

    def _plain_features(self, type_name: str) -> set[str]:
        """Name the features that hold no reference. Of an unknown type, any other one may."""
        features = self.types.features(type_name)
        plain = {
            name
            for name, feature in features.items()
            if _PLAIN.intersection(self.types.lineage(feature.range))
        }
        return {*_NEVER_REFERENCES, *plain, *(["elements"] if type_name in _PLAIN else [])}

    def _declare(self, namespaces: set[str]) -> None:
        """Give new namespaces a prefix on the root element, as UIMA names them."""
        prefixes = dict(self._root.nsmap)
        for namespace in sorted(namespaces - set(prefixes.values())):
            stem = namespace.removesuffix(".ecore").rpartition("/")[2]
            candidates = (f"{stem}{number if number > 1 else ''}" for number in count(1))
            prefixes[next(each for each in candidates if each not in prefixes)] = namespace
        if prefixes != self._root.nsmap:
            keep = list(filter(None, prefixes))
            etree.cleanup_namespaces(self._root, top_nsmap=prefixes, keep_ns_prefixes=keep)

    def _set(self, element: Element, features: Mapping[str, Any]) -> None:
        for name, value in features.items():
            for child in element.findall(name) if len(element) else ():
                element.remove(child)
            if value is None:
                element.attrib.pop(name, None)
            else:
                element.set(name, safexml.legal(str(value)))


def _type_name(tag: str) -> str:
    package, _, name = tag.removeprefix("{http:///").partition(".ecore}")
    return f"{package.replace('/', '.')}.{name}".removeprefix(_NO_NAMESPACE)


def _tag(type_name: str) -> str:
    package, _, name = type_name.rpartition(".")
    return f"{{http:///{package.replace('.', '/')}.ecore}}{name}"
