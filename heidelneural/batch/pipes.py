"""Read a pipe: look at its beginning more than once, and tell when its writer falls silent."""

import errno
import io
import select
from collections.abc import Callable
from functools import cached_property
from typing import Any

_KEPT_BYTES = 4 * 2**20
_CHUNK_BYTES = 2**16


class Pipe:
    """Each `open` starts at the first byte. Only the last may read on for more than a few MB.

    `before_waiting` is called when a read is about to wait for the writer.
    """

    def __init__(self, connect: Callable[[], Any], before_waiting: Callable[[], None]) -> None:
        self._connect, self._before_waiting = connect, before_waiting
        self._head, self._taken = bytearray(), 0

    def open(self) -> io.BufferedReader:
        return io.BufferedReader(_Reader(self), _CHUNK_BYTES)

    def read(self, position: int, size: int) -> bytes:
        if position < len(self._head):
            return bytes(self._head[position : position + size])
        if position != self._taken:
            raise OSError(errno.ESPIPE, "its header does not end within 4 MB")
        if not self._is_ready():
            self._before_waiting()
        data: bytes = self._stream.read1(size)
        self._taken += len(data)
        if position < _KEPT_BYTES:
            self._head += data
        return data

    @cached_property
    def _stream(self) -> Any:
        return self._connect()

    def _is_ready(self) -> bool:
        stream = self._stream
        try:
            return bool(select.select([stream], [], [], 0)[0])
        except io.UnsupportedOperation:  # It is in memory.
            return True
        except (OSError, ValueError):  # Windows cannot tell.
            return False


class _Reader(io.RawIOBase):
    def __init__(self, pipe: Pipe) -> None:
        self._pipe, self._position = pipe, 0

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        data = self._pipe.read(self._position, len(buffer))
        buffer[: len(data)] = data
        self._position += len(data)
        return len(data)
