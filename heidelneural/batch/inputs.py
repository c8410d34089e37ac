"""Find the files that a run is given, in folders and ZIP archives, and cut them into documents."""

import io
import sys
import zipfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, suppress
from dataclasses import dataclass, replace
from functools import cache, cached_property, partial
from pathlib import Path, PurePath, PurePosixPath
from typing import IO

from heidelneural.batch import type_files
from heidelneural.batch.pipes import Pipe
from heidelneural.batch.type_files import TypeFile, Types
from heidelneural.errors import DocumentError, SettingError
from heidelneural.formats import compression, kinds, limits, plain
from heidelneural.formats.record import ReadOptions, Record

STDIN = Path("-")


@dataclass(frozen=True)
class Failure:
    """Why the file or line at `where` has no output."""

    where: str
    cause: str

    def __str__(self) -> str:
        return " ".join(f"{self.where}: {self.cause}".splitlines())


@dataclass(frozen=True)
class Item:
    """A document, and its file or line."""

    where: str
    record: Record


@dataclass(frozen=True)
class Input:
    """A file, with its `name` below the folder given. One of no known `format` is left alone.

    `path` is the file or archive on disk. A member of an archive can be opened only until the
    search that found it goes on.
    """

    where: str
    name: PurePath
    path: Path | None
    open: Callable[[], AbstractContextManager[IO[bytes]]]
    types: Types = None
    format: str | None = None
    has_namesake: bool = False

    def columns(self, options: ReadOptions) -> tuple[str, ...]:
        """Name a table's other columns. What is wrong with it shows in its `items`."""
        with suppress(DocumentError, UnicodeError), compression.reading(), self.open() as raw:
            kind = kinds.FORMATS[str(self.format)]
            return kind.columns(compression.wrap(raw, self.name), options)
        return ()

    def items(
        self, options: ReadOptions, columns: tuple[str, ...] | None = None
    ) -> Iterator[Item | Failure]:
        assert self.format
        kind = kinds.FORMATS[self.format]
        try:
            types = self.types() if self.types and kind.is_cas else None
            path = self.where if self.has_namesake else None
            record = partial(
                Record,
                format=kind.name,
                file=self.name,
                typesystem=types,
                path=path,
                columns=columns,
            )
            with compression.reading(), self.open() as raw:
                if kind.splitter:
                    for line, data in kind.split(compression.wrap(raw, self.name), options):
                        yield Item(f"{self.where}:{line}", record(data, line=line))
                else:
                    yield Item(self.where, record(compression.read(raw, self.name)))
        except UnicodeError as error:
            yield Failure(self.where, str(plain.undecodable(error)))
        except DocumentError as error:
            yield Failure(self.where, str(error))


class Search:
    """The inputs of a run, found anew and in the same order each time that they are iterated.

    `format` is that of named files, and of those in folders whose extension says nothing.
    Tables in folders and archives are left alone, unless `tables` or `format` asks for them.
    `before_waiting` is called when a pipe has nothing to read yet.
    """

    def __init__(
        self,
        paths: Sequence[Path],
        *,
        format: str | None = None,
        typesystem: Path | None = None,
        skip: Path | None = None,
        tables: bool = False,
    ) -> None:
        for path in filter(None, (*paths, typesystem)):
            if path != STDIN and not path.exists():
                raise SettingError(f"{path}: no such file or folder. Check the path.")
        self.paths = list(dict.fromkeys(paths))
        self._tables = tables or bool(format and kinds.FORMATS[format].table)
        self.before_waiting: Callable[[], None] = lambda: None
        self._pipes: dict[Path, Pipe] = {}
        self._format, self._skip = format, skip and skip.resolve()
        self.types = TypeFile(typesystem) if typesystem else None
        try:
            if self.types:
                self.types()
        except DocumentError as error:
            raise SettingError(str(error)) from None

    def __iter__(self) -> Iterator[Input | Failure]:
        beside = cache(lambda folder: self.types or type_files.find(folder))
        for path in self.paths:
            if path == STDIN:
                yield self._stdin
            elif path.is_dir():
                yield from self._folder(path, PurePath(), None, ())
            else:
                types = beside(path.parent)
                opener = partial(open_file, path) if path.is_file() else self._pipe(path).open
                file = Input(str(path), PurePath(path.name), path, opener, types)
                yield from self._file(file, named=True)

    @cached_property
    def _stdin(self) -> Input:
        pipe = self._pipe(STDIN)
        with pipe.open() as stream:
            found = self._format or kinds.by_content(stream.peek()[: kinds.HEAD_BYTES])
        kind = found if found in kinds.INPUTS else "csv" if self._tables else "text"
        return Input("standard input", PurePath("stdin"), None, pipe.open, self.types, kind)

    def _pipe(self, path: Path) -> Pipe:
        if path not in self._pipes:
            connect = (lambda: sys.stdin.buffer) if path == STDIN else partial(open_file, path)
            self._pipes[path] = Pipe(connect, lambda: self.before_waiting())
        return self._pipes[path]

    def _folder(
        self, folder: Path, name: PurePath, types: Types, above: tuple[Path, ...]
    ) -> Iterator[Input | Failure]:
        real = folder.resolve()
        if real in above or (above and real == self._skip):
            return
        try:
            entries = sorted(each.name for each in folder.iterdir() if not is_hidden(each.name))
        except OSError as error:
            yield Failure(str(folder), f"cannot be read: {error.strerror}. Check the folder.")
            return
        types = self.types or type_files.find(folder) or types
        for entry in entries:
            path = folder / entry
            if path.is_dir():
                yield from self._folder(path, name / entry, types, (*above, real))
            elif entry not in type_files.NAMES:
                opener = partial(open_file, path)
                yield from self._file(Input(str(path), name / entry, path, opener, types))

    def _file(self, file: Input, named: bool = False, depth: int = 0) -> Iterator[Input | Failure]:
        try:
            with compression.reading():
                if file.name.suffix.lower() == ".zip":
                    yield from self._archive(file, depth + 1)
                else:
                    yield replace(file, format=self._format_of(file, named))
        except DocumentError as error:
            yield Failure(file.where, str(error))

    def _format_of(self, file: Input, named: bool) -> str | None:
        if named and self._format:
            return self._format
        if not kinds.needs_look(file.name) and (kinds.by_name(file.name) or not named):
            found = kinds.by_name(file.name) or self._format
        elif file.path and file.path.is_file():
            with file.open() as raw:
                found = kinds.by_content(compression.wrap(raw, file.name).read(kinds.HEAD_BYTES))
            if found == "typesystem" or (found and not named and not kinds.FORMATS[found].shared):
                return None
        else:
            found = None
        if named and found not in kinds.INPUTS:
            raise DocumentError(f"its format is unknown. Give --from {'|'.join(kinds.INPUTS)}.")
        if found and kinds.FORMATS[found].table and not (named or self._tables):
            return None
        return found if found in kinds.INPUTS else None

    def _archive(self, file: Input, depth: int) -> Iterator[Input | Failure]:
        if depth > limits.ZIP_DEPTH:
            raise DocumentError(f"ZIP files lie more than {limits.ZIP_DEPTH} deep. Unpack them.")
        with file.open() as raw:
            content = raw if depth == 1 else io.BytesIO(compression.read(raw, file.name))
            with zipfile.ZipFile(content) as archive:
                members: dict[PurePosixPath, zipfile.ZipInfo] = {}
                for each in archive.infolist():
                    name = PurePosixPath(each.filename.replace("\\", "/"))
                    if not each.is_dir() and members.setdefault(name, each) is not each:
                        raise DocumentError(f"it holds {name} twice. Pack it again.")
                types = {
                    name.parent: type_files.packed(archive, members[name], file.where)
                    for name in members
                    if name.name in type_files.NAMES
                }
                documents = _documents(sorted(members))
                if not documents:
                    yield file
                for name in documents:
                    where = f"{file.where}/{name}"
                    if name.is_absolute() or ".." in name.parts or ":" in name.parts[0]:
                        yield Failure(where, "its name leads out of the archive. Pack it again.")
                        continue
                    nearest = next((types[up] for up in name.parents if up in types), file.types)
                    member = Input(
                        where,
                        file.name.with_suffix("") / name,
                        file.path,
                        partial(archive.open, members[name]),
                        self.types or nearest,
                    )
                    yield from self._file(member, depth=depth)


def open_file(path: Path) -> IO[bytes]:
    return path.open("rb")


def is_hidden(name: str) -> bool:
    return (name.startswith((".", "~$")) and name != "..") or name == "__MACOSX"


def _documents(members: list[PurePosixPath]) -> list[PurePosixPath]:
    """Leave out hidden files and, in an INCEpTION project, all but the annotated documents."""
    is_project = any(str(name).startswith("exportedproject") for name in members)
    visible = [
        name
        for name in members
        if name.parts and name.name not in type_files.NAMES and not any(map(is_hidden, name.parts))
    ]
    if not is_project:
        return visible
    # The secondary format comes first, and then INCEpTION's own.
    for folders in (("annotation", "curation"), ("annotation_ser", "curation_ser")):
        documents = [name for name in visible if name.parts[0] in folders]
        if any(map(may_be_read, documents)):
            return documents
    raise DocumentError(
        "this project export has no annotations that can be read. "
        "Export it again, with UIMA CAS XMI as the secondary format."
    )


def may_be_read(name: PurePath) -> bool:
    return (
        name.suffix.lower() == ".zip"
        or kinds.needs_look(name)
        or any(
            kinds.by_name(name) == each for each in kinds.INPUTS if not kinds.FORMATS[each].table
        )
    )
