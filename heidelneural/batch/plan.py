"""Decide which output each input goes to, before any work is done."""

import os
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice
from pathlib import Path, PurePath
from urllib.parse import quote

from heidelneural.batch import type_files
from heidelneural.batch.index import Index
from heidelneural.batch.inputs import Failure, Input, Item, Search
from heidelneural.batch.state import STATE_FOLDER
from heidelneural.batch.type_files import TypeFile
from heidelneural.errors import DocumentError, SettingError
from heidelneural.formats import kinds
from heidelneural.formats.record import ReadOptions

FAILURE_LOG = "heidelneural-failures.log"


@dataclass(frozen=True)
class Job:
    """One output and its documents. Without a `target` it goes to standard output.

    `columns` are those of its input tables, if it has any and is a table itself.
    """

    target: Path | None
    to: str
    items: Callable[[], Iterator[Item | Failure]]
    columns: tuple[str, ...] | None = None

    @property
    def kind(self) -> kinds.Format:
        return kinds.FORMATS[self.to]


class Plan:
    """The jobs of a run. `folder` holds the outputs, and `file` is the only one, if it was named.

    `total` counts the documents, if that is known, and `ignored` the files of other kinds.
    `log` lists the failures. `files` are those of a model, rules or terms, which the run reads too.
    """

    def __init__(
        self,
        search: Search,
        output: str | None,
        to: str | None,
        options: ReadOptions,
        files: Iterable[Path] = (),
    ) -> None:
        self._search, self._to, self._options = search, to, options
        self.file = Path(output) if output and names_a_file(output) else None
        self.folder = self.file.parent if self.file else Path(output) if output else None
        self._mirrors = self.folder is not None and self.file is None
        self.total: int | None = 0
        self.ignored = 0
        self._inputs, self._namesakes = Index(), Index()
        self._formats: set[str] = set()
        self._survey()
        self._note(files)
        self.log = self.folder and self.folder / FAILURE_LOG
        if self.file:
            self.log = self.file.with_name(f"{self.file.name}.failures.log")
        if self.log and self.is_input(self.log):
            raise _overwrites(self.log)
        if self._mirrors:
            self._check_folder()
        else:
            self._to = self._only_format()
            if self.file and self.is_input(self.file):
                raise _overwrites(self.file)

    def is_input(self, path: Path) -> bool:
        return _identity(path) in self._inputs

    def __iter__(self) -> Iterator[Job | Failure]:
        if not self._mirrors:
            assert self._to
            has_tables = any(kinds.FORMATS[each].table for each in self._formats)
            columns = self._columns(self._search, self._to) if has_tables else None
            yield Job(self.file, self._to, partial(self._all_items, columns), columns)
            return
        claimed = Index()
        for file in self._search:
            for where, job in [("", file)] if isinstance(file, Failure) else self._jobs(file):
                if isinstance(job, Job):
                    if earlier := claimed.get(str(job.target)):
                        fix = "Rename one, or tag them into different folders"
                        job = Failure(where, f"{job.target} is the output of {earlier}. {fix}.")
                    elif job.target and self.is_input(job.target):
                        job = Failure(where, str(_overwrites(job.target)))
                    else:
                        claimed.add(str(job.target), where)
                yield job

    def _survey(self) -> None:
        """Note every file that is read, so that none is overwritten."""
        self._count = 0
        beside = {path.parent for path in self._search.paths if path.is_file()}
        for types in filter(None, (self._search.types, *map(type_files.find, beside))):
            self._note([types.path])
        self._note(each.path for each in self._options.lookups if each.path)
        stems = Index()
        for file in self._search:
            if isinstance(file, Input) and not file.format:
                self.ignored += 1
                continue
            self._count += 1
            if isinstance(file, Input) and file.format:
                self._formats.add(file.format)
                self._note_input(file)
                stems.add(_stem(file), file.where)
                if stems.get(_stem(file)) != file.where:
                    self._namesakes.add(_stem(file))
        has_many = any(kinds.FORMATS[each].splitter for each in self._formats)
        self.total = None if has_many else self._count
        if not self._count:
            raise SettingError(
                f"{self._search.paths[0]}: no file of a known format is there. "
                "Check the path, or give --from, or --text-column for tables."
            )

    def _note_input(self, file: Input) -> None:
        if file.path:
            self._note([file.path])
        else:
            with suppress(OSError, ValueError):  # A shell may have opened a file as standard input.
                self._inputs.add(_identity(sys.stdin.fileno()))
        if isinstance(file.types, TypeFile) and kinds.FORMATS[str(file.format)].is_cas:
            self._note(file.types.files())

    def _note(self, paths: Iterable[Path]) -> None:
        for path in paths:
            self._inputs.add(_identity(path))

    def _check_folder(self) -> None:
        assert self.folder
        real = self.folder.resolve()
        if real.exists() and not real.is_dir():
            raise SettingError(f"{self.folder} is not a folder. Give -o a folder or a new name.")
        is_foreign = real.is_dir() and any(real.iterdir()) and not (real / STATE_FOLDER).exists()
        for path in self._search.paths:
            if path.is_dir():
                if real == path.resolve() or (is_foreign and real.is_relative_to(path.resolve())):
                    raise _overwrites(self.folder)
            elif (found := kinds.by_name(path)) and self.is_input(self._target(path.name, found)):
                raise _overwrites(path)

    def _only_format(self) -> str:
        """Choose the format of a run that has one output."""
        own = {_default(each) for each in self._formats}
        to = self._to or (kinds.by_name(self.file) if self.file else None)
        to = to or (own.pop() if len(own) == 1 else "timeml")
        if to not in kinds.OUTPUTS:
            fix = f"End the name in {_extension(_default(to))}"
            raise SettingError(f"{self.file}: {to} is no output format. {fix}.")
        if self._count > 1 and not kinds.FORMATS[to].streams:
            raise _too_many(to)
        return to

    def _columns(self, files: Iterable[Input | Failure], to: str) -> tuple[str, ...] | None:
        """Gather the columns of all tables. Documents of other formats add their `id`."""
        if not kinds.FORMATS[to].heading:
            return None
        names: dict[str, None] = {}
        for file in files:
            if isinstance(file, Input) and file.format:
                is_table = kinds.FORMATS[file.format].table
                names |= dict.fromkeys(file.columns(self._options) if is_table else ["id"])
        return tuple(names)

    def _all_items(self, columns: tuple[str, ...] | None) -> Iterator[Item | Failure]:
        items = self._chained(columns)
        if kinds.FORMATS[str(self._to)].streams:
            return items
        first = list(islice(items, 2))
        if len(first) > 1:
            raise _too_many(str(self._to))
        return iter(first)

    def _chained(self, columns: tuple[str, ...] | None) -> Iterator[Item | Failure]:
        for file in self._search:
            if isinstance(file, Failure):
                yield file
            elif file.format:
                file = replace(file, has_namesake=_stem(file) in self._namesakes)
                yield from file.items(self._options, columns)

    def _jobs(self, file: Input) -> Iterator[tuple[str, Job | Failure]]:
        if not file.format:
            return
        to = self._to or _default(file.format)
        if not kinds.FORMATS[file.format].splitter or kinds.FORMATS[to].streams:
            target = self._target(file.name, file.format)
            columns = self._columns([file], to) if kinds.FORMATS[file.format].table else None
            yield file.where, Job(target, to, partial(file.items, self._options, columns), columns)
            return
        assert self.folder
        stem, _, packing = kinds.split_name(file.name)
        for item in file.items(self._options):
            if isinstance(item, Failure):
                yield item.where, item
            else:
                name = f"{_name(item, self._options)}{_extension(to)}{packing}"
                target = self.folder / stem / name
                yield item.where, Job(target, to, partial(_only, item))

    def _target(self, name: PurePath | str, source: str) -> Path:
        assert self.folder
        to = self._to or _default(source)
        stem, extension, packing = kinds.split_name(PurePath(name))
        if to != source or not extension:
            extension = _extension(to)
        return self.folder / f"{stem}{extension}{packing}"


def names_a_file(output: str) -> bool:
    path = Path(output)
    if output.endswith(("/", os.sep)) or path.is_dir():
        return False
    return bool(kinds.by_name(path) or kinds.needs_look(path))


def _default(source: str) -> str:
    return kinds.FORMATS[source].becomes or source


def _extension(to: str) -> str:
    return kinds.FORMATS[to].extensions[0]


def _stem(file: Input) -> str:
    return kinds.split_name(file.name)[0].as_posix()


def _identity(path: Path | int) -> str:
    """Name a file in a way that links and the spelling of its path do not change."""
    try:
        status = os.stat(path)  # noqa: PTH116
    except OSError:
        return f"missing:{path}"
    return f"{status.st_dev}:{status.st_ino}"


def _only(item: Item) -> Iterator[Item]:
    yield item


def _name(item: Item, options: ReadOptions) -> str:
    """Name the file for one of many documents by its id or, if that does not serve, its line."""
    try:
        given = kinds.FORMATS[item.record.format].read(item.record, options).document.id
    except DocumentError:
        given = None
    letters = given or ""
    name = "".join(c if c.isalnum() else quote(c, safe=" ", errors="replace") for c in letters)
    usable = 0 < len(name.encode()) <= 200 and not name.startswith(".")
    return name if usable else f"line-{item.record.line}"


def _overwrites(path: Path) -> SettingError:
    return SettingError(f"{path}: the output would overwrite an input. Give -o another place.")


def _too_many(to: str) -> SettingError:
    return SettingError(f"one {to} output holds one document. Give -o FOLDER, or --to jsonl.")
