"""One run: read ahead of the workers, and write their results in the order of the inputs."""

import errno
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, suppress
from functools import partial
from pathlib import Path

from heidelneural.batch.inputs import STDIN, Failure, Item, Search
from heidelneural.batch.outputs import Output, TypeSystems
from heidelneural.batch.plan import Job, Plan
from heidelneural.batch.pool import InProcess, Pool, Workers
from heidelneural.batch.report import Report
from heidelneural.batch.state import State, digest
from heidelneural.batch.work import Settings, Tagged, Work
from heidelneural.errors import DocumentError, SettingError

# How far reading may be ahead of writing, for each worker.
_BYTES_AHEAD = 32 * 2**20
# An output of many documents holds files open. It counts as so much, to keep their number small.
_OPEN_OUTPUT = _BYTES_AHEAD // 16
_DISK_FULL = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


def tag_files(
    search: Search,
    plan: Plan,
    settings: Settings,
    *,
    workers: int | None = None,
    spark: str | None = None,
    timeout: float = 300,
    resume: bool = False,
    quiet: bool = False,
) -> int:
    """Carry out a plan, and count the failures. A full disk ends it with an `OSError`."""
    if resume and (plan.folder is None or STDIN in search.paths):
        raise SettingError("--resume needs files to read and to write. Give them, with -o.")
    with ExitStack() as stack:
        work = Work(settings)
        pool = _pool(work, workers, spark, timeout)
        stack.enter_context(closing(pool))
        state = stack.enter_context(closing(_state(plan.folder, resume))) if plan.folder else None
        report = Report(plan.total, plan.log, plan.ignored, quiet, settings.read.lookups)
        stack.enter_context(closing(report))
        run = Run(plan, pool, state, report, work.fingerprint())
        search.before_waiting = run.catch_up
        run.run()
        report.summarize()
    return report.counts["failed"]


def _pool(work: Work, workers: int | None, spark: str | None, timeout: float) -> Workers:
    if spark:
        from heidelneural.batch.spark_pool import SparkPool

        return SparkPool(spark, work.settings, workers, timeout)
    return Pool(work.settings, workers, timeout) if workers else InProcess(work)


def _state(folder: Path, resume: bool) -> State:
    try:
        return State(folder, resume)
    except OSError as error:
        raise SettingError(f"{folder}: {error.strerror}. Give -o a place to write to.") from None


class _WritingError(Exception):
    """Carries an error of the output through a reader, which would take it for its own."""


class Run:
    """Reading makes steps, each with the size of its document. Taking a step writes."""

    def __init__(
        self, plan: Plan, pool: Workers, state: State | None, report: Report, settings: str
    ) -> None:
        self._plan, self._pool, self._state, self._report = plan, pool, state, report
        self._settings = settings
        self._types = TypeSystems(state, plan.is_input) if state else None
        self._unfinished: set[Output] = set()
        self._waiting: deque[tuple[Callable[[], None], int]] = deque()
        self._held = 0

    def run(self) -> None:
        waiting, pool = self._waiting, self._pool
        try:
            for step, size in self._steps():
                waiting.append((step, size))
                self._held += size
                while len(waiting) > pool.steps_ahead or (
                    self._held > pool.size * _BYTES_AHEAD and len(waiting) > 2 * pool.size
                ):
                    self._take_step()
            self.catch_up()
        except BaseException as raised:
            error = raised.args[0] if isinstance(raised, _WritingError) else raised
            for output in self._unfinished:
                with suppress(OSError):
                    output.abandon(error)
            raise error from None

    def catch_up(self) -> None:
        """Write all that has been read, since more may be long in coming."""
        try:
            self._pool.flush()
            while self._waiting:
                self._take_step()
        except Exception as error:
            raise _WritingError(error) from None

    def _take_step(self) -> None:
        step, size = self._waiting.popleft()
        self._held -= size
        step()

    def _steps(self) -> Iterator[tuple[Callable[[], None], int]]:
        for job in self._plan:
            if isinstance(job, Failure):
                yield partial(self._report.failed, job), 0
            elif (documents := self._finished_earlier(job)) is not None:
                yield partial(self._report.resumed, documents), 0
            else:
                output = Output(job, self._state)
                self._unfinished.add(output)
                yield from self._document_steps(output)
                yield partial(self._finish, output), _OPEN_OUTPUT if output.pieces else 0

    def _document_steps(self, output: Output) -> Iterator[tuple[Callable[[], None], int]]:
        for item in output.job.items():
            if isinstance(item, Failure):
                yield partial(self._fail, output, item), 0
                continue
            key = self._key(item, output.job)
            output.made_from = digest(output.made_from, key)
            if output.pieces and (piece := output.pieces.get(key)) is not None:
                yield partial(self._reuse, output, piece), len(piece)
            else:
                result = self._pool.submit(item.record, output.job.to)
                yield partial(self._write, output, item.where, key, result), len(item.record.data)

    def _key(self, item: Item, job: Job) -> str:
        record = item.record
        described = (job.to, record.format, record.label, record.typesystem or b"")
        # A line that moves is the same document, unless the output names the line.
        line = "" if job.to == record.format == "jsonl" else f"{record.line}{record.columns or ''}"
        return digest(self._settings, *described, line, record.data)

    def _finished_earlier(self, job: Job) -> int | None:
        """Count the documents of a job whose output is as this run would make it."""
        if not (self._state and self._types and self._state.resume and job.target):
            return None
        needed = [job.target]
        if job.kind.has_type_file:
            needed.append(self._types.path(job.target.parent))
        with suppress(OSError):
            if all(path.exists() for path in needed):
                made_from, documents = "", 0
                for item in job.items():
                    if isinstance(item, Failure):
                        return None
                    made_from, documents = digest(made_from, self._key(item, job)), documents + 1
                return documents if self._state.is_finished(job.target, made_from) else None
        return None

    def _write(self, output: Output, where: str, key: str, result: Callable[[], Tagged]) -> None:
        target = output.job.target
        try:
            tagged = result()
            if self._types and target and tagged.output.typesystem:
                self._types.cover(target.parent, tagged.output.typesystem)
            if output.pieces:
                output.pieces.add(key, tagged.output.data)
            output.write(tagged.output.data)
            if not output.job.kind.streams:
                self._unfinished.discard(output)
                output.finish()
        except DocumentError as error:
            self._fail(output, Failure(where, str(error)))
        except OSError as error:
            if output.job.kind.streams:
                raise
            self._cannot_write(output, where, error)
        else:
            self._report.tagged(where, tagged)

    def _reuse(self, output: Output, piece: bytes) -> None:
        output.write(piece)
        self._report.resumed(1)

    def _fail(self, output: Output, failure: Failure) -> None:
        output.failed = True
        self._report.failed(failure)

    def _finish(self, output: Output) -> None:
        try:
            if output in self._unfinished:
                output.finish()
        except OSError as error:
            self._cannot_write(output, str(output.job.target), error)
        self._unfinished.discard(output)

    def _cannot_write(self, output: Output, where: str, error: OSError) -> None:
        """Fail one file, unless every further one would fail too."""
        self._unfinished.discard(output)
        with suppress(OSError):
            output.abandon(error)
        if error.errno in _DISK_FULL or output.job.target is None:
            raise error
        cause = f"{output.job.target} cannot be written: {error.strerror}. Check that path."
        self._report.failed(Failure(where, cause))
