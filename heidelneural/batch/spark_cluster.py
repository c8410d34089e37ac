"""A run's connection to Spark, and its rounds of tasks."""

import os
import sys
import uuid
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from typing import Any

from py4j.protocol import Py4JError

from heidelneural.errors import SetupError

try:
    from pyspark.errors import PySparkException
    from pyspark.sql import SparkSession
except ImportError:
    raise SetupError("--spark needs PySpark. Install heidelneural with its spark extra.") from None

# A round is a Spark job with a task for each core. Rounds overlap, so a slow task idles no core.
ROUNDS = 3
_CONFIG = {
    "spark.ui.showConsoleProgress": "false",
    "spark.rpc.message.maxSize": "2047",  # In MB. A task may hold its documents.
    "spark.driver.maxResultSize": "0",
}


class Cluster:
    """The executors of `master`, or of the session that this process already has.

    `cores` is the number given, or that of the executors, which grows as they join.
    """

    def __init__(self, master: str, cores: int | None) -> None:
        self._owns_session = SparkSession.getActiveSession() is None
        session = _connect(master) if self._owns_session else SparkSession.active()
        self.context = session.sparkContext
        self._given_cores, self.cores = cores, cores or self.context.defaultParallelism
        self._group = f"heidelneural-{uuid.uuid4()}"
        self._threads = ThreadPoolExecutor(ROUNDS)

    def start(self, task: Callable[[Any], Iterable[Any]], parts: list[Any]) -> Future[list[Any]]:
        """Start a round with a task for each part. It gives all that they give, in order."""

        def run() -> list[Any]:
            self.cores = self._given_cores or self.context.defaultParallelism
            self.context.setJobGroup(self._group, "heidelneural tag")
            return self.context.parallelize(parts, len(parts)).flatMap(task).collect()

        return self._threads.submit(run)

    def close(self) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)
        if self._owns_session:
            self.context.stop()
        else:
            self.context.cancelJobGroup(self._group)
        self._threads.shutdown()


@contextmanager
def giving_up() -> Iterator[None]:
    try:
        yield
    except (Py4JError, PySparkException) as error:
        raise SetupError(
            f"Spark gave up: {_cause(error)}. Check that the executors run and that "
            "PYSPARK_PYTHON has heidelneural there, then add --resume."
        ) from None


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
