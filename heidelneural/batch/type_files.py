"""The type system files that belong to inputs. They load when a CAS needs them."""

import zipfile
from collections.abc import Callable
from contextlib import suppress
from functools import cache, cached_property
from pathlib import Path, PurePath
from typing import TypeAlias

from heidelneural.errors import DocumentError
from heidelneural.formats import compression, kinds

NAMES = [
    f"{name}.{extension}{packing}"
    for extension in ("xml", "bin", "ser")
    for name in ("TypeSystem", "typesystem")
    for packing in ("", *compression.SUFFIXES)
]
Types: TypeAlias = Callable[[], bytes] | None


class TypeFile:
    """Gives a type system's XML when called, or the bytes of a Java-serialized one."""

    def __init__(self, path: Path) -> None:
        self.path = path

    def __call__(self) -> bytes:
        return self._loaded[0]

    def files(self) -> list[Path]:
        """List the file and those that it imports."""
        with suppress(DocumentError):
            return self._loaded[1]
        return [self.path]

    @cached_property
    def _loaded(self) -> tuple[bytes, list[Path]]:
        from heidelneural.formats.uima import typesystem

        with suppress(DocumentError), compression.reading(), self.path.open("rb") as raw:
            if (data := compression.read(raw, self.path)).startswith(kinds.SERIALIZED):
                return data, [self.path]
        types, files = typesystem.load_with_files(self.path)
        return types.xml, files


def find(folder: Path) -> TypeFile | None:
    return next((TypeFile(folder / name) for name in NAMES if (folder / name).is_file()), None)


def packed(archive: zipfile.ZipFile, member: zipfile.ZipInfo, where: str) -> Types:
    @cache
    def load() -> bytes:
        from heidelneural.formats.uima import typesystem

        try:
            with compression.reading(), archive.open(member) as raw:
                data = compression.read(raw, PurePath(member.filename))
            return data if data.startswith(kinds.SERIALIZED) else typesystem.parse(data).xml
        except DocumentError as error:
            raise DocumentError(f"{where}/{member.filename}: {error}") from None

    return load
