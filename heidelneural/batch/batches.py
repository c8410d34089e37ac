"""Gather small records into batches, which the model and the JVM take much faster."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial

from heidelneural.batch.work import Reply, Request, Tagged
from heidelneural.formats.record import Record

MOST_RECORDS = 256
_MOST_BYTES = 2**17
# A batch is at most this share of what a worker has had so far. So the first answers come at once,
# and the last batch of a short run keeps no worker waiting long.
_SHARE = 8

Replies = Callable[[], list[Reply]]


@dataclass
class _Batch:
    requests: list[Request] = field(default_factory=list)
    size: int = 0
    replies: Replies | None = None


class Batches:
    """Takes records one by one for `size` workers. A subclass says how a batch is started."""

    def __init__(self, size: int) -> None:
        self.size = size
        # Two batches for each worker, even if each record is a file, which takes two steps.
        self.steps_ahead = size * 4 * MOST_RECORDS
        self._open, self._submitted = _Batch(), 0

    def submit(self, record: Record, to: str) -> Callable[[], Tagged]:
        """Put a document into the next batch, and give a function that waits for it."""
        if self._open.size + len(record.data) > _MOST_BYTES:
            self.flush()
        batch = self._open
        batch.requests.append((record, to))
        batch.size += len(record.data)
        self._submitted += 1
        result = partial(self._result, batch, len(batch.requests) - 1)
        most = min(MOST_RECORDS, self._submitted // (_SHARE * self.size))
        if len(batch.requests) >= most or batch.size >= _MOST_BYTES:
            self.flush()
        return result

    def flush(self) -> None:
        """Start on the open batch, full or not."""
        if self._open.requests:
            batch, self._open = self._open, _Batch()
            batch.replies, batch.requests = self._start(batch.requests), []

    def _start(self, requests: list[Request]) -> Replies:
        raise NotImplementedError

    def _result(self, batch: _Batch, index: int) -> Tagged:
        if batch.replies is None:
            self.flush()
        assert batch.replies
        reply = batch.replies()[index]
        if isinstance(reply, Exception):
            raise reply
        return reply
