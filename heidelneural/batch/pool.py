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
from functools import cache
from typing import Protocol

from heidelneural.batch.batches import Batches, Replies
from heidelneural.batch.work import Reply, Request, Settings, Tagged, Work
from heidelneural.errors import DocumentError
from heidelneural.formats.record import Record

_EXIT_SECONDS = 5


class Workers(Protocol):
    """What tags the documents of a run. The run reads `steps_ahead`, or bytes by its `size`."""

    @property
    def size(self) -> int: ...

    @property
    def steps_ahead(self) -> int: ...

    def submit(self, record: Record, to: str) -> Callable[[], Tagged]: ...

    def flush(self) -> None: ...

    def close(self) -> None: ...


class InProcess(Batches):
    """Tags each batch in this process, when its first result is asked for."""

    def __init__(self, work: Work) -> None:
        super().__init__(1)
        self._work = work

    def close(self) -> None:
        self._work.close()

    def _start(self, requests: list[Request]) -> Replies:
        return cache(lambda: self._work.tag_all(requests))


class Pool(Batches):
    """Tags in `size` processes. A document may take `timeout` seconds, and as many per MB."""

    def __init__(self, settings: Settings, size: int, timeout: float) -> None:
        super().__init__(size)
        self._workers = [_Worker(settings, timeout) for _ in range(size)]
        self._idle: queue.LifoQueue[_Worker] = queue.LifoQueue()
        for worker in self._workers:
            self._idle.put(worker)
        self._threads = ThreadPoolExecutor(size)

    def close(self) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)
        for worker in self._workers:
            worker.close()
        self._threads.shutdown()

    def _start(self, requests: list[Request]) -> Replies:
        return self._threads.submit(self._tag, requests).result

    def _tag(self, requests: list[Request]) -> list[Reply]:
        worker = self._idle.get()
        try:
            if len(requests) > 1 and isinstance(replies := worker.ask(requests), list):
                return replies
            return [_alone(worker, request) for request in requests]
        finally:
            self._idle.put(worker)


def _alone(worker: "_Worker", request: Request) -> Reply:
    # A death may have had another cause than this document, so it gets a second try.
    reply = worker.ask([request]) or worker.ask([request])
    if reply is None:
        return DocumentError("two workers died on it. Split it, or use fewer --workers.")
    return reply[0] if isinstance(reply, list) else reply


class _Worker:
    """A process that starts when it is needed."""

    def __init__(self, settings: Settings, timeout: float) -> None:
        self._settings, self._timeout = settings, timeout
        self._process: subprocess.Popen[bytes] | None = None
        self._lock = threading.Lock()
        self._busy = self._closed = False

    def ask(self, batch: list[Request]) -> list[Reply] | DocumentError | None:
        """Give the replies, an error if the process hung, or None if it died."""
        requests: list[object] = [batch]
        with self._lock:
            if self._closed:
                return None
            if self._process is None:
                self._process = _start()
                requests.insert(0, self._settings)
            process, self._busy = self._process, True
        assert process.stdin and process.stdout
        size = sum(len(record.data) for record, _ in batch)
        seconds, late = self._timeout * (1 + size / 2**20), threading.Event()

        def expire() -> None:
            late.set()
            process.kill()

        watchdog = threading.Timer(min(seconds, threading.TIMEOUT_MAX), expire)
        watchdog.start()
        try:
            for request in requests:
                pickle.dump(request, process.stdin)
            process.stdin.flush()
            reply: list[Reply] = pickle.load(process.stdout)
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
