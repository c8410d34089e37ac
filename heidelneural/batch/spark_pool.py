"""Hand a run's documents to Spark. Only the driver writes, so a retried task doubles nothing."""

from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass, field
from functools import partial

from heidelneural.batch.executor import Task
from heidelneural.batch.spark_cluster import ROUNDS, Cluster, giving_up
from heidelneural.batch.work import Settings, Tagged
from heidelneural.errors import HeidelNeuralError
from heidelneural.formats.record import Record

_TASK_DOCUMENTS = 16
_TASK_BYTES = 8 * 2**20


@dataclass
class _Round:
    requests: list[tuple[Record, str]] = field(default_factory=list)
    size: int = 0
    replies: Future[list[Tagged | HeidelNeuralError]] | None = None


class SparkPool:
    """Tags on the executors of `master`, or of the session that this process already has.

    It keeps `cores` tasks busy, or as many as the executors have cores.
    """

    def __init__(self, master: str, settings: Settings, cores: int | None, timeout: float) -> None:
        self._task, self._cluster = Task(settings, timeout), Cluster(master, cores)
        self._round = _Round()

    @property
    def size(self) -> int:
        """How many workers the run should read ahead for. It grows as executors join."""
        return self._cluster.cores * ROUNDS

    @property
    def steps_ahead(self) -> int:
        return self.size * 2 * _TASK_DOCUMENTS

    def submit(self, record: Record, to: str) -> Callable[[], Tagged]:
        """Put a document into the next round, and give a function that waits for it."""
        current = self._round
        current.requests.append((record, to))
        current.size += len(record.data)
        result = partial(self._result, current, len(current.requests) - 1)
        tasks = max(len(current.requests) / _TASK_DOCUMENTS, current.size / _TASK_BYTES)
        if tasks >= self._cluster.cores:
            self._launch()
        return result

    def flush(self) -> None:
        if self._round.requests:
            self._launch()

    def close(self) -> None:
        self._cluster.close()

    def _launch(self) -> None:
        full, self._round = self._round, _Round()
        requests, full.requests = full.requests, []
        step = -(-len(requests) // self._cluster.cores)
        parts = [requests[start : start + step] for start in range(0, len(requests), step)]
        full.replies = self._cluster.start(self._task.tag_all, parts)

    def _result(self, of: _Round, index: int) -> Tagged:
        if of.replies is None:
            self._launch()
        assert of.replies
        with giving_up():
            reply = of.replies.result()[index]
        if isinstance(reply, Exception):
            raise reply
        return reply
