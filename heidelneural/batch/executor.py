"""Tag on a Spark executor, with a worker that stays loaded from one task to the next."""

import os
import pickle
from collections.abc import Iterable
from pathlib import Path

from heidelneural.batch.pool import Pool
from heidelneural.batch.work import Reply, Request, Settings, Tagged
from heidelneural.errors import HeidelNeuralError
from heidelneural.formats.record import Record
from heidelneural.tagger_settings import PATHS

# Two, so that a query may compare two sets of options without loading for each row.
_MOST_WORKERS = 2
_workers: dict[bytes, Pool] = {}


class Task:
    """Made on the driver, and sent to the executors.

    It tags in a process of its own there. So a document that hangs or kills it fails alone, where
    Spark would try the whole task again and then give up the job.
    """

    def __init__(self, settings: Settings, timeout: float) -> None:
        # An executor has another working directory.
        folders = {
            name: str(Path(folder).absolute())
            for name in PATHS
            if isinstance(folder := settings.tagger.get(name), str | os.PathLike)
        }
        self._pickled = pickle.dumps((Settings(settings.tagger | folders, settings.read), timeout))

    def tag(self, record: Record, to: str) -> Tagged:
        return self.pool().submit(record, to)()

    def tag_all(self, requests: Iterable[Request]) -> list[Reply]:
        """Give each error in its document's place, for the driver to raise."""
        pool = self.pool()
        replies: list[Reply] = []
        for result in [pool.submit(record, to) for record, to in requests]:
            try:
                replies.append(result())
            except HeidelNeuralError as error:
                replies.append(error)
        return replies

    def pool(self) -> Pool:
        if self._pickled not in _workers:
            if len(_workers) == _MOST_WORKERS:
                _workers.pop(next(iter(_workers))).close()
            settings, timeout = pickle.loads(self._pickled)
            _workers[self._pickled] = Pool(settings, 1, timeout)
        return _workers[self._pickled]
