"""Parquet, read a few rows at a time."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO, Any

from heidelneural.errors import DocumentError
from heidelneural.formats.record import ReadOptions
from heidelneural.formats.tables.rows import Cells, Header, Table, library, no_header

_ROWS_AT_ONCE = 256


def table(stream: IO[bytes], options: ReadOptions) -> Table:
    parquet = library("pyarrow.parquet", stream)
    with _reading():
        file = parquet.ParquetFile(stream, buffer_size=2**16, pre_buffer=False)
    names = file.schema_arrow.names
    header = Header.of(names, options.columns)
    return (
        Table(header, enumerate(_rows(file), 1)) if header else no_header([names], options.columns)
    )


def _rows(file: Any) -> Iterator[Cells]:
    with _reading():
        for batch in file.iter_batches(_ROWS_AT_ONCE, use_threads=False):
            yield from zip(*(column.to_pylist() for column in batch.columns), strict=True)


@contextmanager
def _reading() -> Iterator[None]:
    try:
        yield
    except (library("pyarrow").ArrowException, OSError, ValueError, OverflowError) as error:
        raise DocumentError(f"the Parquet file cannot be read ({error}). Write it again.") from None
