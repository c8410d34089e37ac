"""Put the documents of one job into its file, which appears whole or not at all."""

import sys
from collections.abc import Callable
from contextlib import ExitStack
from functools import lru_cache
from pathlib import Path
from typing import IO

from heidelneural.batch.plan import Job
from heidelneural.batch.state import State
from heidelneural.errors import DocumentError
from heidelneural.formats import compression

TYPESYSTEM = "TypeSystem.xml"
_TYPESYSTEM_BESIDE_INPUTS = "TypeSystem.heidelneural.xml"


class Output:
    """`pieces` holds the documents that earlier runs finished, in a file with many."""

    def __init__(self, job: Job, state: State | None) -> None:
        self.job, self._state = job, state
        self.made_from = ""
        self.failed = False
        self._stream: IO[bytes] | None = None
        self._open = ExitStack()
        has_many = job.kind.streams
        self.pieces = state.pieces(job.target) if state and job.target and has_many else None

    def write(self, data: bytes) -> None:
        if self._stream is None:
            self._stream = self._open.enter_context(self.job.kind.packing(self._begin()))
            self._stream.write(self.job.kind.header(self.job.columns))
        self._stream.write(data)
        if self.job.target is None:
            self._stream.flush()

    def finish(self) -> None:
        """Put the file in place. If a document failed, a later run will try that one again."""
        if self.job.kind.streams and not self.failed:
            self.write(b"")
        self._open.close()
        if self._state and self.job.target and self._stream and not self.failed:
            self._state.finish(self.job.target, self.made_from)
        if self.pieces:
            self.pieces.close(keep=self.failed)

    def abandon(self, error: BaseException) -> None:
        """Drop what was written, but for the pieces."""
        self.failed, self._stream = True, None
        if self.pieces:
            self.pieces.close()
        self._open.__exit__(type(error), error, None)

    def _begin(self) -> IO[bytes]:
        if self._state is None or self.job.target is None:
            return sys.stdout.buffer
        raw = self._open.enter_context(self._state.replacing(self.job.target))
        stream: IO[bytes] = compression.wrap(raw, self.job.target, "wb")
        return raw if stream is raw else self._open.enter_context(stream)


class TypeSystems:
    """Keeps a type system in each folder of XMI that covers all that was written there."""

    def __init__(self, state: State, is_input: Callable[[Path], bool]) -> None:
        self._state, self._is_input = state, is_input
        self.cover = lru_cache(maxsize=64)(self._cover)

    def path(self, folder: Path) -> Path:
        is_taken = self._is_input(folder / TYPESYSTEM)
        return folder / (_TYPESYSTEM_BESIDE_INPUTS if is_taken else TYPESYSTEM)

    def _cover(self, folder: Path, xml: bytes) -> None:
        from heidelneural.formats.uima import typesystem

        path = self.path(folder)
        if path.exists():
            try:
                xml = (typesystem.load(path) | typesystem.parse(xml)).xml
            except DocumentError as error:
                raise DocumentError(
                    f"its types do not fit {path}, so give -o another folder: {error}"
                ) from None
            if xml == path.read_bytes():
                return
            if self._is_input(path):
                raise DocumentError(f"its types would overwrite {path}. Give -o another folder.")
        with self._state.replacing(path) as stream:
            stream.write(xml)
