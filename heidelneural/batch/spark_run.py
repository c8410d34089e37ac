"""The driver of `tag --spark --executor-io`: it lists files and keeps the records."""

import tempfile
import uuid
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import Future
from contextlib import ExitStack, closing, suppress
from dataclasses import replace
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import Any

from heidelneural.batch.executor import Task
from heidelneural.batch.inputs import Failure, Input, Search
from heidelneural.batch.outputs import TypeSystems
from heidelneural.batch.plan import FAILURE_LOG, names_a_file
from heidelneural.batch.report import Report
from heidelneural.batch.spark_cluster import ROUNDS, Cluster, giving_up
from heidelneural.batch.spark_fs import UPLOAD, Access, FileSystem
from heidelneural.batch.spark_listing import Listing, Place
from heidelneural.batch.spark_share import Copies, Orders, Outcome
from heidelneural.batch.state import JOURNAL, STAMP_LINE, STATE_FOLDER, State
from heidelneural.batch.type_check import check_types
from heidelneural.batch.work import Settings, Work
from heidelneural.errors import DocumentError, SettingError

_SAMPLED = 1000


def tag_on_executors(
    inputs: Sequence[str],
    output: str | None,
    settings: Settings,
    *,
    spark: str | None,
    format: str | None = None,
    to: str | None = None,
    typesystem: Path | None = None,
    workers: int | None = None,
    timeout: float = 300,
    resume: bool = False,
    quiet: bool = False,
) -> int:
    """Tag files on any of Spark's file systems into a folder, and count the failures."""
    if spark is None:
        raise SettingError("--executor-io needs Spark. Add --spark MASTER.")
    if not output or names_a_file(output) or "-" in inputs:
        raise SettingError("executors read files and write to a folder. Give them, with -o FOLDER.")
    sample = _Sample([], typesystem=typesystem)
    types = sample.types() if sample.types else None
    with ExitStack() as stack:
        Work(settings).close()  # A wrong option fails before Spark starts.
        cluster = stack.enter_context(closing(Cluster(spark, workers)))
        stack.enter_context(giving_up())
        files = FileSystem.of_driver(cluster.context)
        folder = Place.of(output, files)
        listed = partial(
            Listing, files, inputs, folder, format, to, tables=any(settings.read.columns)
        )
        listing = listed()
        local = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="heidelneural-")))
        sample.copies = (
            Copies(share, local / "sample" / str(number), files, format, types, settings.read)
            for number, share in enumerate(listed().shares(_SAMPLED))
        )
        settings = replace(settings, read=check_types(sample, settings.read))
        with closing(Work(settings)) as work:
            fingerprint = work.fingerprint()
        records = stack.enter_context(closing(_Records(files, folder, local, settings, quiet)))
        orders = Orders(
            Task(settings, timeout),
            Access.of(cluster.context),
            folder,
            format,
            to,
            settings.read,
            types,
            fingerprint,
            records.stamps() if resume else None,
        )
        for outcomes in _rounds(cluster, listing, orders):
            records.add(outcomes)
        records.tidy()
        counts = records.report.counts
        if not (counts["tagged"] or counts["resumed"] or counts["failed"]):
            raise SettingError(
                f"{inputs[0]}: no document is there. Check the path, or give --from."
            )
        counts["ignored"] += listing.ignored
        records.report.summarize()
    return counts["failed"]


class _Sample(Search):
    """A run's first files. The driver copies them only if options name types to be checked."""

    copies: Iterable[Copies] = ()

    def __iter__(self) -> Iterator[Input | Failure]:
        return islice(chain.from_iterable(self.copies), _SAMPLED)


def _rounds(cluster: Cluster, listing: Listing, orders: Orders) -> Iterator[list[Any]]:
    """Give the outcomes in order. A round has a share for each core, and rounds overlap."""
    sent = cluster.context.broadcast(orders)
    shares = listing.shares(cluster.cores)
    running: deque[Future[list[Any]]] = deque()
    while part := list(islice(shares, cluster.cores)):
        running.append(cluster.start(lambda share: [sent.value.carry_out(share)], part))
        if len(running) == ROUNDS:
            yield running.popleft().result()
    while running:
        yield running.popleft().result()


class _Records:
    """What the shares add to together: stamps, type systems and the failure log.

    Few file systems can append. So each round's stamps are a file, and a run joins them at its end.
    """

    def __init__(
        self, files: FileSystem, output: Place, local: Path, settings: Settings, quiet: bool
    ) -> None:
        self._files, self._output, self._local = files, output, local
        self._folder, self._log = output.child(STATE_FOLDER), output.child(FAILURE_LOG)
        try:
            files.make_folder(self._folder.uri)
            files.delete(self._log.uri)
        except OSError as error:
            fix = "Give -o a place to write to"
            raise SettingError(f"{output.where}: {error.strerror}. {fix}.") from None
        self._state = State(local / "out", resume=False)
        self._types = TypeSystems(self._state, lambda _: False)
        log, lookups = local / FAILURE_LOG, settings.read.lookups
        self.report = Report(None, log, 0, quiet, lookups, log_name=self._log.where)

    def stamps(self) -> bytes:
        lines: set[bytes] = set()
        for name in self._journals():
            self._files.download(self._folder.child(name).uri, copy := self._local / JOURNAL)
            with copy.open("rb") as journal:
                lines.update(line for line in journal if len(line) == STAMP_LINE)
        return b"".join(sorted(lines))

    def add(self, outcomes: list[Outcome | Exception]) -> None:
        failed, stamps = self.report.counts["failed"], []
        for outcome in outcomes:
            if isinstance(outcome, Outcome):
                self._replay(outcome)
                stamps += outcome.stamps if self._cover(outcome) else []
        if stamps:
            self._put(f"{JOURNAL}-{uuid.uuid4()}", "".join(f"{s}\n" for s in stamps).encode())
        if self.report.counts["failed"] > failed:
            self._files.upload(self._local / FAILURE_LOG, self._log.uri, self._folder.uri)
        for outcome in outcomes:
            if isinstance(outcome, Exception):
                raise outcome

    def tidy(self) -> None:
        """Join the journals, and delete what lost executors left half written."""
        if self._journals():
            self._put(JOURNAL, self.stamps())
        for each in self._files.entries(self._folder.uri):
            if each.name.startswith(f"{JOURNAL}-") or each.name.endswith(UPLOAD):
                self._files.delete(self._folder.child(each.name).uri)

    def close(self) -> None:
        self.report.close()
        self._state.close()

    def _replay(self, outcome: Outcome) -> None:
        self.report.counts["ignored"] += outcome.ignored
        for event in outcome.events:
            if isinstance(event, Failure):
                self.report.failed(event)
            elif isinstance(event, int):
                self.report.resumed(event)
            else:
                self.report.tagged(*event)

    def _cover(self, outcome: Outcome) -> bool:
        """Add a share's types to those of its folders, and tell whether they fit."""
        fit = True
        for name, xml in outcome.types.items():
            place, copy = self._output.child(name), self._local / "out" / name
            if not copy.exists():
                with suppress(FileNotFoundError):
                    self._files.download(place.uri, copy)
            before = copy.exists() and copy.read_bytes()
            try:
                self._types.cover(copy.parent, xml)
            except DocumentError as error:
                cause = str(error).replace(str(copy), place.where)
                where = next(event[0] for event in outcome.events if isinstance(event, tuple))
                self.report.failed(Failure(f"{where} or a file after it", cause))
                fit = False
            if copy.read_bytes() != before:
                self._files.upload(copy, place.uri, self._folder.uri)
        return fit

    def _journals(self) -> list[str]:
        names = (each.name for each in self._files.entries(self._folder.uri))
        return [name for name in names if name.startswith(JOURNAL)]

    def _put(self, name: str, content: bytes) -> None:
        (copy := self._local / JOURNAL).write_bytes(content)
        self._files.upload(copy, self._folder.child(name).uri, self._folder.uri)
