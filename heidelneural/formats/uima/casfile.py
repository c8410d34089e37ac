"""What all forms of a CAS have in common: a parsed file in which structures can be changed."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterator, Mapping
from functools import lru_cache
from typing import Any, NamedTuple

from heidelneural.formats.uima import typesystem
from heidelneural.formats.uima.offsets import Offsets
from heidelneural.formats.uima.typesystem import TypeSystem


class Structure(NamedTuple):
    """A feature structure as a file holds it: offsets in its units, and references as ids."""

    id: int
    type: str
    features: Mapping[str, Any]


class Reference(int):
    """The id of the structure that a feature points to."""


class CasFile(ABC):
    """A CAS file. Whatever is not changed through these methods is written back as it came."""

    types: TypeSystem
    offset_encoding = "UTF-16"
    # The types that were declared for it later, besides heidelneural's.
    added_types: tuple[str, ...] = ()

    def declare(self, types: TypeSystem) -> None:
        self.types = _merged(self.types, types)
        self.added_types += tuple(types.types)

    def offsets(self, text: str) -> Offsets:
        return Offsets(text, self.offset_encoding)

    @abstractmethod
    def samples(self) -> Mapping[str, Collection[str]]:
        """Name the types that occur, each with the features of its first structure."""

    @abstractmethod
    def structures(self, types: Collection[str]) -> Iterator[Structure]:
        """Yield the structures of exactly these types. Only those can be changed or removed."""

    @abstractmethod
    def members(self, sofa: int) -> list[int]:
        """List the ids that a sofa's view indexes."""

    @abstractmethod
    def last_id(self) -> int:
        """Give the highest id in use."""

    @abstractmethod
    def references(self) -> set[int]:
        """Give the ids that something other than a view or a timex's details may refer to."""

    @abstractmethod
    def add(self, structures: list[Structure], sofa: Structure) -> None:
        """Add structures, and index them in the sofa's view."""

    @abstractmethod
    def change(self, structure: Structure) -> None:
        """Set the given features, or unset those that are None."""

    @abstractmethod
    def remove(self, ids: set[int]) -> None:
        """Remove structures from the file and from its views."""

    @abstractmethod
    def serialize(self) -> bytes:
        """Give the file's bytes."""


def complete(given: TypeSystem | None, used: Collection[str]) -> TypeSystem:
    """Add heidelneural's types to a file's own, and DKPro's if it uses them undeclared."""
    types = _with_product(given)
    if any(name not in types.types and name in typesystem.dkpro().types for name in used):
        return _with_dkpro(types)
    return types


@lru_cache(maxsize=16)
def _merged(first: TypeSystem, second: TypeSystem) -> TypeSystem:
    return first | second


@lru_cache(maxsize=16)
def _with_product(given: TypeSystem | None) -> TypeSystem:
    return given | typesystem.product() if given else typesystem.product()


@lru_cache(maxsize=16)
def _with_dkpro(types: TypeSystem) -> TypeSystem:
    return TypeSystem((typesystem.dkpro().types | types.types).items(), types.imports)
