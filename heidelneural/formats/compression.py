"""Read and write files that their names show to be compressed."""

import bz2
import gzip
import lzma
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import PurePath
from typing import IO, Any

from heidelneural.errors import DocumentError
from heidelneural.formats import limits

SUFFIXES = (".gz", ".bz2", ".xz")


def wrap(stream: IO[bytes], name: PurePath, mode: Any = "rb") -> Any:
    """Give a stream of plain bytes. The same bytes in always give the same bytes out."""
    match name.suffix.lower():
        case ".gz":
            return gzip.GzipFile("", mode, compresslevel=6, fileobj=stream, mtime=0)
        case ".bz2":
            return bz2.BZ2File(stream, mode)
        case ".xz":
            return lzma.LZMAFile(stream, mode)
    return stream


def read(stream: IO[bytes], name: PurePath) -> bytes:
    """Unpack one whole document."""
    with reading():
        unpacked, chunks, size = wrap(stream, name), [], 0
        while chunk := unpacked.read(2**20):
            chunks.append(chunk)
            limits.check_size(size := size + len(chunk))
        return b"".join(chunks)


@contextmanager
def reading() -> Iterator[None]:
    """Report a file that cannot be opened or unpacked."""
    try:
        yield
    except (OSError, EOFError, RuntimeError, zlib.error, lzma.LZMAError, zipfile.BadZipFile) as e:
        if isinstance(e, OSError) and e.strerror:
            raise DocumentError(f"cannot be read: {e.strerror}. Check the file.") from None
        raise DocumentError(f"cannot be unpacked ({e}). Copy or pack the file again.") from None
