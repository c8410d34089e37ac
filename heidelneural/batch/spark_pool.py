"""Hand a run's documents to Spark. Only the driver writes, so a retried task doubles nothing."""

import os
import sys
import uuid
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import partial

from py4j.protocol import Py4JError

from heidelneural.batch.executor import Task
from heidelneural.batch.work import Settings, Tagged
from heidelneural.errors import HeidelNeuralError, SetupError
from heidelneural.formats.record import Record

try:
    from pyspark.errors import PySparkException
    from pyspark.sql import SparkSession
except ImportError:
    raise SetupError("--spark needs PySpark. Install heidelneural with its spark extra.") from None

# A round is a Spark job with a task for each core. Rounds overlap, so a slow task idles no core.
_ROUNDS = 3
_TASK_DOCUMENTS = 16
_TASK_BYTES = 8 * 2**20
_CONFIG = {
    "spark.ui.showConsoleProgress": "false",
    "spark.rpc.message.maxSize": "2047",  # In MB. A task holds its documents.
    "spark.driver.maxResultSize": "0",
}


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
        self._task, self._given_cores = Task(settings, timeout), cores
        self._owns_session = SparkSession.getActiveSession() is None
        self._context = (
            _connect(master) if self._owns_session else SparkSession.active()
        ).sparkContext
        self._cores = cores or self._context.defaultParallelism
        self._group = f"heidelneural-{uuid.uuid4()}"
        self._threads = ThreadPoolExecutor(_ROUNDS)
        self._round = _Round()

    @property
    def size(self) -> int:
        """How many workers the run should read ahead for. It grows as executors join."""
        return self._cores * _ROUNDS

    @property
    def steps_ahead(self) -> int:
        return self.size * 2 * _TASK_DOCUMENTS

    def submit(self, record: Record, to: str) -> Callable[[], Tagged]:
        """Put a document into the next round, and give a function that waits for it."""
        current = self._round
        current.requests.append((record, to))
        current.size += len(record.data)
        result = partial(self._result, current, len(current.requests) - 1)
        if max(len(current.requests) / _TASK_DOCUMENTS, current.size / _TASK_BYTES) >= self._cores:
            self._launch()
        return result

    def flush(self) -> None:
        if self._round.requests:
            self._launch()

    def close(self) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)
        if self._owns_session:
            self._context.stop()
        else:
            self._context.cancelJobGroup(self._group)
        self._threads.shutdown()

    def _launch(self) -> None:
        full, self._round = self._round, _Round()
        full.replies = self._threads.submit(self._run, full.requests)
        full.requests = []

    def _run(self, requests: list[tuple[Record, str]]) -> list[Tagged | HeidelNeuralError]:
        self._cores = self._given_cores or self._context.defaultParallelism
        step = -(-len(requests) // self._cores)
        parts = [requests[start : start + step] for start in range(0, len(requests), step)]
        self._context.setJobGroup(self._group, "heidelneural tag")
        return self._context.parallelize(parts, len(parts)).flatMap(self._task.tag_all).collect()

    def _result(self, of: _Round, index: int) -> Tagged:
        if of.replies is None:
            self._launch()
        assert of.replies
        try:
            reply = of.replies.result()[index]
        except (Py4JError, PySparkException) as error:
            raise SetupError(
                f"Spark gave up: {_cause(error)}. Check that the executors run and that "
                "PYSPARK_PYTHON has heidelneural there, then add --resume."
            ) from None
        if isinstance(reply, Exception):
            raise reply
        return reply


def _connect(master: str) -> SparkSession:
    os.environ.setdefault("PYSPARK_PYTHON", sys.executable)
    builder = SparkSession.Builder().master(master).appName("heidelneural")
    try:
        return builder.config(map=dict(_CONFIG)).getOrCreate()
    except (Py4JError, PySparkException) as error:
        raise SetupError(
            f"Spark did not start: {_cause(error)}. It needs Java 17 or later, "
            "and a master such as local[4], spark://HOST:7077 or yarn."
        ) from None


def _cause(error: Exception) -> str:
    """Pick the last line that names an exception out of Java's and Python's tracebacks."""
    lines = [line for line in str(error).splitlines() if line and not line[0].isspace()]
    named = [line for line in lines if "Error: " in line or "Exception: " in line]
    return (named or lines or [repr(error)])[-1].strip(": .")[:300]
