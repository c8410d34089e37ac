"""A worker process: it reads pickled requests from its parent, and ends when the parent does."""

import os
import pickle
import queue
import sys
import threading
import warnings
from contextlib import closing
from typing import Any

from heidelneural.batch.work import Work
from heidelneural.errors import UnusedWarning


def main() -> None:
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # What a library prints must not get among the replies.
    warnings.simplefilter("ignore", UnusedWarning)  # The parent has told of its options.
    requests: queue.Queue[Any] = queue.Queue()
    threading.Thread(target=_listen, args=[requests], daemon=True).start()
    with closing(Work(requests.get())) as work:
        while batch := requests.get():
            pickle.dump(work.tag_all(batch), replies)
            replies.flush()
    os._exit(0)


def _listen(requests: queue.Queue[Any]) -> None:
    try:
        while True:
            requests.put(pickle.load(sys.stdin.buffer))
    finally:
        os._exit(1)


if __name__ == "__main__":
    main()
