"""Hand documents to worker processes, and replace a worker that dies or hangs."""

import os
import pickle
import queue
import subprocess
import sys
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from typing import Protocol

from heidelneural.batch.work import Settings, Tagged, Work
from heidelneural.errors import DocumentError
from heidelneural.formats.record import Record

_EXIT_SECONDS = 5


class Workers(Protocol):
    """What tags the documents of a run. The run reads ahead in proportion to `size`."""

    @property
    def size(self) -> int: ...

    def submit(self, record: Record, to: str) -> Callable[[], Tagged]: ...

    def close(self) -> None: ...


class InProcess:
    """Tags each document in this process, when its result is asked for."""

    size = 0

    def __init__(self, work: Work) -> None:
        self._work = work

    def submit(self, record: Record, to: str) -> Callable[[], Tagged]:
        return partial(self._work.tag, record, to)

    def close(self) -> None:
        self._work.close()


class Pool:
    """Tags documents in `size` processes. Each may take `timeout` seconds, and as many per MB."""

    def __init__(self, settings: Settings, size: int, timeout: float) -> None:
        self.size = size
        self._workers = [_Worker(settings, timeout) for _ in range(size)]
        self._idle: queue.LifoQueue[_Worker] = queue.LifoQueue()
        for worker in self._workers:
            self._idle.put(worker)
        self._threads = ThreadPoolExecutor(size)

    def submit(self, record: Record, to: str) -> Callable[[], Tagged]:
        """Start on a document, and give a function that waits for it."""
        return self._threads.submit(self._tag, record, to).result

    def close(self) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)
        for worker in self._workers:
            worker.close()
        self._threads.shutdown()

    def _tag(self, record: Record, to: str) -> Tagged:
        worker = self._idle.get()
        try:
            # A death may have had another cause than this document, so it gets a second try.
            reply = worker.ask(record, to) or worker.ask(record, to)
        finally:
            self._idle.put(worker)
        if isinstance(reply, Exception):
            raise reply
        if reply is None:
            raise DocumentError("two workers died on it. Split it, or use fewer --workers.")
        return reply


class _Worker:
    """A process that starts when it is needed."""

    def __init__(self, settings: Settings, timeout: float) -> None:
        self._settings, self._timeout = settings, timeout
        self._process: subprocess.Popen[bytes] | None = None
        self._lock = threading.Lock()
        self._busy = self._closed = False

    def ask(self, record: Record, to: str) -> Tagged | Exception | None:
        """Give the result or the error, or None if the process died."""
        requests: list[object] = [(record, to)]
        with self._lock:
            if self._closed:
                return None
            if self._process is None:
                self._process = _start()
                requests.insert(0, self._settings)
            process, self._busy = self._process, True
        assert process.stdin and process.stdout
        seconds, late = self._timeout * (1 + len(record.data) / 2**20), threading.Event()

        def expire() -> None:
            late.set()
            process.kill()

        watchdog = threading.Timer(min(seconds, threading.TIMEOUT_MAX), expire)
        watchdog.start()
        try:
            for request in requests:
                pickle.dump(request, process.stdin)
            process.stdin.flush()
            reply: Tagged | Exception = pickle.load(process.stdout)
        except (OSError, EOFError, pickle.UnpicklingError):
            self._process = None
            _end(process)
            hung = f"its worker gave no answer in {seconds:.0f} s. Split it, or raise --timeout."
            return DocumentError(hung) if late.is_set() else None
        finally:
            watchdog.cancel()
            self._busy = False
        return reply

    def close(self) -> None:
        with self._lock:
            self._closed, process, busy = True, self._process, self._busy
        if process and busy:
            process.kill()
            process.wait()
        elif process and process.stdin:
            with suppress(OSError, subprocess.TimeoutExpired):
                pickle.dump(None, process.stdin)
                process.stdin.flush()
                process.wait(_EXIT_SECONDS)
            _end(process)


def _start() -> subprocess.Popen[bytes]:
    return subprocess.Popen(
        [sys.executable, "-P", "-m", "heidelneural.batch.worker"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
        start_new_session=True,  # Ctrl-C goes to the parent alone.
    )


def _end(process: subprocess.Popen[bytes]) -> None:
    with suppress(OSError), process:
        process.kill()
    process.wait()
