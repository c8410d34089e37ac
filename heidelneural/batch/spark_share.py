"""Tag a share of a run's files on an executor, which also reads and writes them.

The files are copied to a temporary folder and go through an ordinary run there. So formats, names,
failures and stamps are those of a local run. Outputs appear whole and with the same bytes each
time, which makes a retried task harmless. What several shares add to is left to the driver.
"""

import errno
import tempfile
from bisect import bisect_left
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path, PurePath
from typing import IO

from heidelneural.batch import spark_fs
from heidelneural.batch.executor import Task
from heidelneural.batch.inputs import Failure, Input, Search, open_file
from heidelneural.batch.outputs import TYPESYSTEM
from heidelneural.batch.plan import Job, Plan
from heidelneural.batch.report import Report
from heidelneural.batch.run import Run
from heidelneural.batch.spark_fs import Access, FileSystem
from heidelneural.batch.spark_listing import Entry, Place
from heidelneural.batch.state import STAMP_LINE, STATE_FOLDER, Pieces, State
from heidelneural.batch.type_files import TypeFile, Types
from heidelneural.batch.work import Tagged
from heidelneural.errors import HeidelNeuralError
from heidelneural.formats.record import ReadOptions, Rendered

Event = Failure | tuple[str, Tagged] | int
"""A failure, a tagged document without its output, or a number that an earlier run finished."""


@dataclass
class Outcome:
    """`types` has the type system that each output folder needs, by its name below the output."""

    events: list[Event] = field(default_factory=list)
    stamps: list[str] = field(default_factory=list)
    types: dict[str, bytes] = field(default_factory=dict)
    ignored: int = 0


@dataclass(frozen=True)
class Orders:
    """What holds for all shares. `finished` has the stamps of earlier runs, in sorted lines."""

    task: Task
    access: Access
    output: Place
    format: str | None
    to: str | None
    reading: ReadOptions
    types: bytes | None
    fingerprint: str
    finished: bytes | None

    def carry_out(self, share: list[Entry | Failure]) -> Outcome | HeidelNeuralError | OSError:
        """Give what would end a local run too, for the driver to raise."""
        try:
            with tempfile.TemporaryDirectory(prefix="heidelneural-") as folder:
                return self._in(Path(folder), share, spark_fs.of_executor(self.access))
        except (HeidelNeuralError, OSError) as error:
            return error

    def _in(self, folder: Path, share: list[Entry | Failure], files: FileSystem) -> Outcome:
        search = Copies(share, folder / "in", files, self.format, self.types, self.reading)
        outputs = folder / "out"
        if all(isinstance(each, Input) and not each.format for each in search):
            return Outcome(ignored=sum(1 for _ in search))
        with closing(_Remote(outputs, files, self)) as state:
            plan = _Plan(search, state, self)
            report = _Events(state.outcome.events, {str(outputs): self.output.where} | search.names)
            Run(plan, self.task.pool(), state, report, self.fingerprint).run()
            state.keep_pieces()
        return replace(state.outcome, ignored=plan.ignored)


class Copies(Search):
    """A share's files in a local folder. `names` maps copied type systems to their originals."""

    def __init__(
        self,
        share: list[Entry | Failure],
        folder: Path,
        files: FileSystem,
        format: str | None,
        typesystem: bytes | None,
        reading: ReadOptions,
    ) -> None:
        super().__init__([], format=format, tables=any(reading.columns))
        self.names: dict[str, str] = {}
        self._copies: list[tuple[Input, bool] | Failure] = []
        types: dict[Place | None, Types] = {None: None}
        for number, entry in enumerate(share):
            if isinstance(entry, Failure):
                self._copies.append(entry)
                continue
            copy = folder / str(number)
            try:
                files.download(entry.place.uri, copy)
                if entry.types and entry.types not in types and not typesystem:
                    own = folder / f"{number}.types" / PurePath(entry.types.uri).name
                    files.download(entry.types.uri, own)
                    types[entry.types] = TypeFile(own)
                    self.names[str(own.parent)] = entry.types.parent.where
            except OSError as error:
                if error.errno == errno.ENOSPC:
                    raise
                cause = f"cannot be read: {error.strerror}. Check the file."
                self._copies.append(Failure(entry.place.where, cause))
            else:
                its = partial(bytes, typesystem) if typesystem else types[entry.types]
                file = Input(entry.place.where, entry.name, copy, partial(open_file, copy), its)
                self._copies.append((file, entry.named))

    def __iter__(self) -> Iterator[Input | Failure]:
        for each in self._copies:
            yield from [each] if isinstance(each, Failure) else self._file(*each)


class _Remote(State):
    """Sends each output on when it is whole, and fetches what earlier runs left."""

    def __init__(self, folder: Path, files: FileSystem, orders: Orders) -> None:
        super().__init__(folder, resume=orders.finished is not None)
        self.folder, self.outcome = folder, Outcome()
        self._files, self._output, self._finished = files, orders.output, orders.finished or b""
        self._scratch = orders.output.child(STATE_FOLDER).uri
        self._fetched: set[Path] = set()
        self._pieces: list[Path] = []

    def fetch(self, path: Path) -> None:
        if path not in self._fetched:
            self._fetched.add(path)
            with suppress(OSError):
                self._files.download(self._uri(path), path)

    def is_finished(self, target: Path, made_from: str) -> bool:
        def line(number: int) -> bytes:
            return self._finished[number * STAMP_LINE : (number + 1) * STAMP_LINE - 1]

        stamp = self._stamp(target, made_from).encode()
        return line(bisect_left(range(len(self._finished) // STAMP_LINE), stamp, key=line)) == stamp

    def finish(self, target: Path, made_from: str) -> None:
        self.outcome.stamps.append(self._stamp(target, made_from))

    def pieces(self, target: Path) -> Pieces:
        self._pieces.append(path := self._path(target, "pieces"))
        if self.resume:
            self.fetch(path)
        return super().pieces(target)

    def keep_pieces(self) -> None:
        """Those of a file with a failed line spare the next run its other lines."""
        for path in self._pieces:
            if path.exists():
                self._files.upload(path, self._uri(path), self._scratch)
            else:
                self._files.delete(self._uri(path))

    @contextmanager
    def replacing(self, target: Path) -> Iterator[IO[bytes]]:
        with super().replacing(target) as stream:
            yield stream
        if target.name == TYPESYSTEM:
            self.outcome.types[target.relative_to(self.folder).as_posix()] = target.read_bytes()
        else:
            self._files.upload(target, self._uri(target), self._scratch)

    def _uri(self, path: Path) -> str:
        return self._output.child(path.relative_to(self.folder).as_posix()).uri


class _Plan(Plan):
    def __init__(self, search: Search, state: _Remote, orders: Orders) -> None:
        super().__init__(search, f"{state.folder}/", orders.to, orders.reading)
        self._state = state

    def __iter__(self) -> Iterator[Job | Failure]:
        for job in super().__iter__():
            if isinstance(job, Job) and job.target:
                if job.kind.has_type_file:
                    self._state.fetch(job.target.parent / TYPESYSTEM)
                if self._state.resume:
                    self._state.fetch(job.target)
            yield job


class _Events(Report):
    """Notes what the driver will report. `names` has the real name for each temporary one."""

    def __init__(self, events: list[Event], names: dict[str, str]) -> None:
        self._events, self._names = events, names

    def tagged(self, where: str, result: Tagged) -> None:
        self._events.append((where, replace(result, output=Rendered(b""))))

    def resumed(self, documents: int) -> None:
        self._events.append(documents)

    def failed(self, failure: Failure) -> None:
        cause = failure.cause
        for temporary, real in self._names.items():
            cause = cause.replace(temporary, real)
        self._events.append(Failure(failure.where, cause))
