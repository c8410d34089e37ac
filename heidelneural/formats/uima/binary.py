"""A binary CAS, which only UIMA's own Java code reads and writes.

Java lists its structures, and later makes the changes in a copy of it. Nothing else passes through
Python, so nothing else can be lost.
"""

from base64 import b64decode, b64encode
from collections.abc import Collection, Iterator, Mapping
from functools import cache
from typing import Any

from heidelneural import paths
from heidelneural.formats.uima import typesystem
from heidelneural.formats.uima.casfile import CasFile, Structure, complete
from heidelneural.formats.uima.xmi import XmiFile
from heidelneural.heideltime.jvm import JARS, Jvm, Program

_SECONDS, _SECONDS_PER_MB = 120, 30


class BinaryFile(CasFile):
    def __init__(self, data: bytes, stored_types: bytes | None = None) -> None:
        """`stored_types` is a serialized type system, for the forms that hold none."""
        self._source = {
            "cas": _encoded(data),
            "storedTypes": stored_types and _encoded(stored_types),
        }
        reply = _call("read", self._source)
        listing = reply["listing"]
        listed = (Structure(*each) for each in listing["structures"])
        self._structures = {each.id: each for each in listed}
        self._members: dict[str, list[int]] = listing["members"]
        self._references = set(listing["references"])
        self._edits: dict[str, list[Any]] = {"added": [], "changed": [], "removed": []}
        self.types = complete(typesystem.parse(reply["types"].encode()), ())

    def samples(self) -> Mapping[str, Collection[str]]:
        return {each.type: each.features for each in self._structures.values()}

    def structures(self, types: Collection[str]) -> Iterator[Structure]:
        return (each for each in self._structures.values() if each.type in types)

    def members(self, sofa: int) -> list[int]:
        return self._members[str(sofa)]

    def last_id(self) -> int:
        return max(self._structures)

    def references(self) -> set[int]:
        return self._references

    def add(self, structures: list[Structure], sofa: Structure) -> None:
        self._structures |= {each.id: each for each in structures}
        self._edits["added"] += map(_edit, structures)

    def change(self, structure: Structure) -> None:
        self._edits["changed"].append(_edit(structure))

    def remove(self, ids: set[int]) -> None:
        self._edits["removed"] += sorted(ids)

    def serialize(self) -> bytes:
        return self._written(as_xmi=False)

    def to_xmi(self) -> XmiFile:
        return XmiFile(self._written(as_xmi=True), self.types)

    def _written(self, *, as_xmi: bool) -> bytes:
        request = {"types": self.types.xml.decode(), "edits": self._edits, "asXmi": as_xmi}
        return b64decode(_call("write", self._source | request))


def from_xmi(file: XmiFile) -> bytes:
    types = typesystem.TypeSystem(file.types.types.items())  # Java would look for its imports.
    request = {"cas": _encoded(file.serialize()), "types": types.xml.decode()}
    return b64decode(_call("fromXmi", request))


def _edit(structure: Structure) -> dict[str, Any]:
    features = {key: None if it is None else str(it) for key, it in structure.features.items()}
    return {"id": structure.id, "type": structure.type, "features": features}


def _encoded(data: bytes) -> str:
    return b64encode(data).decode()


def _call(method: str, request: dict[str, Any]) -> Any:
    return _jvm().call(method, request, _SECONDS + _SECONDS_PER_MB * len(request["cas"]) / 2**20)


@cache
def _jvm() -> Jvm:
    """Give a JVM with UIMA 3, which ends with this process. HeidelTime's has UIMA 2."""
    shared = (JARS / f"{name}.jar" for name in ("heidelneural-gateway", "py4j", "gson"))
    jars = (paths.JARS / "heidelneural-bincas.jar", *shared)
    return Jvm(light=True, program=Program("UIMA", jars, "org.heidelneural.bincas.BinaryCas"))
