"""Tag the rows of a Spark DataFrame. docs/spark.md has examples."""

import json
import os
from collections.abc import Callable
from pathlib import Path, PurePath, PurePosixPath
from typing import Any
from urllib.parse import unquote

from pyspark.sql import Column, DataFrame
from pyspark.sql import functions as sql
from pyspark.sql.types import (
    ArrayType,
    BinaryType,
    DataType,
    DoubleType,
    IntegerType,
    StringType,
    StructField,
    StructType,
)

from heidelneural.batch.executor import Task
from heidelneural.batch.work import Settings, Work
from heidelneural.errors import DocumentError, SettingError
from heidelneural.formats import computed, kinds
from heidelneural.formats.record import ReadOptions, Record
from heidelneural.settings import choose

TIMEX = StructType(
    [
        *(StructField(name, IntegerType()) for name in ("start", "end")),
        *(StructField(name, StringType()) for name in ("text", "type", "value", "cir")),
        StructField("confidence", DoubleType()),
        *(StructField(name, StringType()) for name in ("mod", "quant", "freq")),
        *(StructField(name, StringType()) for name in ("zone", "begin_point", "end_point")),
        *(StructField(name, StringType()) for name in computed.COLUMNS),
    ]
)
_RESULT = "_heidelneural"
_WHOLE_FILES = tuple(n for n in kinds.INPUTS if n == "jsonl" or not kinds.FORMATS[n].splitter)


def tag_documents(documents: DataFrame, *, timeout: float = 300, **options: Any) -> DataFrame:
    """Add the columns `timexes` and `error`, of which each row has one.

    The columns `text`, `lang`, `domain`, `dct` and `timexes` mean what those keys mean in JSONL.
    `options` are those of `Tagger`.
    """
    _require(documents, "text")
    task = _task(options, ReadOptions(), timeout)
    strings = [name for name in ("text", "lang", "domain", "dct") if name in documents.columns]
    fields = [sql.col(name).cast("string").alias(name) for name in strings]
    fields += [sql.col("timexes")] if "timexes" in documents.columns else []

    def tag(line: str) -> Any:
        tagged = task.tag(Record(line.encode(), "jsonl", PurePath("row")), "jsonl")
        return json.loads(tagged.output.data)["timexes"]

    return _add(documents, "timexes", ArrayType(TIMEX), tag, sql.to_json(sql.struct(*fields)))


def tag_contents(
    files: DataFrame,
    *,
    format: str = "xmi",
    to: str = "xmi",
    typesystem: str | os.PathLike[str] | None = None,
    reading: ReadOptions | None = None,
    timeout: float = 300,
    **options: Any,
) -> DataFrame:
    """Add `output` and `error` to files as Spark's `binaryFile` source reads them, one a document.

    `output` has the bytes that `heidelneural tag` would write. `options` are those of `Tagger`.
    """
    from heidelneural.formats.uima.typesystem import load

    _require(files, "path", "content")
    choose("input format", format, _WHOLE_FILES)
    choose("output format", to, tuple(n for n in kinds.OUTPUTS if not kinds.FORMATS[n].packer))
    types = load(Path(typesystem)).xml if typesystem else None
    task = _task(options, reading or ReadOptions(), timeout)

    def tag(path: str | None, content: bytes | None) -> bytes:
        name = PurePosixPath(unquote(path or "")).name
        if not name or content is None:
            raise DocumentError("the row has no path or no content. Give it both.")
        return task.tag(Record(bytes(content), format, PurePosixPath(name), types), to).output.data

    return _add(files, "output", BinaryType(), tag, sql.col("path"), sql.col("content"))


def _require(frame: DataFrame, *columns: str) -> None:
    for name in columns:
        if name not in frame.columns:
            raise SettingError(
                f"the DataFrame has no column {name!r}. Rename one of: {', '.join(frame.columns)}."
            )


def _task(options: dict[str, Any], reading: ReadOptions, timeout: float) -> Task:
    settings = Settings(options, reading)
    Work(settings).close()  # A wrong option fails here, and not in every task.
    return Task(settings, timeout)


def _add(
    frame: DataFrame, name: str, kind: DataType, tag: Callable[..., Any], *inputs: Column
) -> DataFrame:
    """Add what `tag` gives as a column, and why it gave nothing as `error`."""

    def heidelneural(*values: Any) -> tuple[Any, str | None]:
        try:
            return tag(*values), None
        except DocumentError as error:
            return None, str(error)

    schema = StructType([StructField(name, kind), StructField("error", StringType())])
    # Spark would copy a deterministic function into each filter on its result, and tag twice.
    function = sql.udf(heidelneural, schema, useArrow=False).asNondeterministic()
    columns = {each: sql.col(_RESULT)[each] for each in schema.names}
    return frame.withColumn(_RESULT, function(*inputs)).withColumns(columns).drop(_RESULT)
