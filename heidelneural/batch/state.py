"""What a run keeps in its output folder, so that a later one can go on from it.

Both kinds of record are only appended to, and a torn last entry is dropped.
"""

import hashlib
import os
import struct
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

from heidelneural.batch.index import Index

STATE_FOLDER = ".heidelneural"
JOURNAL = "finished"
STAMP_LINE = 33
_PIECE_HEAD = struct.Struct("<32sQI")


def digest(*parts: bytes | str) -> str:
    hashed = hashlib.sha256()
    for part in parts:
        data = part if isinstance(part, bytes) else part.encode(errors="surrogatepass")
        hashed.update(b"%d:" % len(data))
        hashed.update(data)
    return hashed.hexdigest()[:32]


def file_digest(path: Path) -> bytes:
    with path.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").digest()


class State:
    """Has a stamp for each finished output: a hash of its name, its bytes and what made it."""

    def __init__(self, folder: Path, resume: bool) -> None:
        self.resume = resume
        self._outputs, self._folder = folder, folder / STATE_FOLDER
        self._folder.mkdir(parents=True, exist_ok=True)
        self._journal = (self._folder / JOURNAL).open("a+b", buffering=0)
        if torn := self._journal.tell() % STAMP_LINE:
            self._journal.truncate(self._journal.tell() - torn)
        self._stamps = Index()
        if resume:
            # A run on Spark's executors that was cut short leaves several.
            for journal in self._folder.glob(f"{JOURNAL}*"):
                with journal.open(errors="replace") as lines:
                    for line in lines:
                        self._stamps.add(line.strip())

    def is_finished(self, target: Path, made_from: str) -> bool:
        try:
            return self._stamp(target, made_from) in self._stamps
        except OSError:
            return False

    def finish(self, target: Path, made_from: str) -> None:
        stamp = self._stamp(target, made_from)
        if stamp not in self._stamps:
            self._journal.write(f"{stamp}\n".encode())

    def pieces(self, target: Path) -> "Pieces":
        return Pieces(self._path(target, "pieces"), self.resume)

    @contextmanager
    def replacing(self, target: Path) -> Iterator[IO[bytes]]:
        """Write a file that takes the target's place only when it is whole."""
        part = self._path(target, f"{os.getpid()}.part")
        key = part.name.partition(".")[0]
        for old in self._folder.iterdir():  # A glob would compile a pattern for each file.
            if old.name.startswith(key) and old.suffix == ".part":
                old.unlink(missing_ok=True)
        try:
            with part.open("wb") as stream:
                yield stream
                stream.flush()
                os.fsync(stream.fileno())
            target.parent.mkdir(parents=True, exist_ok=True)
            part.replace(target)
        finally:
            part.unlink(missing_ok=True)

    def close(self) -> None:
        """Leave no trace of a run that finished nothing."""
        is_empty = not os.fstat(self._journal.fileno()).st_size
        self._journal.close()
        if is_empty and len(list(self._folder.iterdir())) == 1:
            with suppress(OSError):
                (self._folder / JOURNAL).unlink()
                self._folder.rmdir()

    def _path(self, target: Path, extension: str) -> Path:
        self._folder.mkdir(exist_ok=True)  # Another run in this folder may have removed it.
        return self._folder / f"{self._key(target)}.{extension}"

    def _key(self, target: Path) -> str:
        return digest(target.relative_to(self._outputs).as_posix())

    def _stamp(self, target: Path, made_from: str) -> str:
        return digest(self._key(target), made_from, file_digest(target))


class Pieces:
    """The output of each document so far, for a file that holds many."""

    def __init__(self, path: Path, resume: bool) -> None:
        self._path = path
        self._offsets = Index()
        self._file = path.open("a+b")
        end = 0
        while resume and (piece := self._read(end)):
            self._offsets.add(piece[0], str(end))
            end = self._file.tell()
        self._file.truncate(end)

    def get(self, key: str) -> bytes | None:
        offset = self._offsets.get(key)
        piece = self._read(int(offset)) if offset else None
        return piece[1] if piece else None

    def add(self, key: str, data: bytes) -> None:
        self._file.write(_PIECE_HEAD.pack(key.encode(), len(data), zlib.crc32(data)) + data)
        self._file.flush()

    def close(self, keep: bool = True) -> None:
        with suppress(OSError):  # A full disk was reported when the piece was added.
            self._file.close()
        if self._path.exists() and not (keep and self._path.stat().st_size):
            self._path.unlink()

    def _read(self, offset: int) -> tuple[str, bytes] | None:
        left = self._file.seek(0, os.SEEK_END) - offset - _PIECE_HEAD.size
        if left < 0:
            return None
        self._file.seek(offset)
        key, size, checksum = _PIECE_HEAD.unpack(self._file.read(_PIECE_HEAD.size))
        data = self._file.read(min(size, left))
        is_whole = key.isalnum() and len(data) == size and zlib.crc32(data) == checksum
        return (key.decode(), data) if is_whole else None
