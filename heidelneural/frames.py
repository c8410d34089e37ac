"""Tag the rows of a pandas DataFrame."""

import warnings
from collections.abc import Callable, Hashable, Iterator, Sequence
from itertools import repeat
from typing import Any

import numpy as np
import pandas as pd

from heidelneural.document import Document
from heidelneural.errors import DocumentError, LossWarning, SettingError
from heidelneural.formats.table import TIMEX_COLUMNS, timex_cells
from heidelneural.formats.tables.rows import free_names
from heidelneural.outcomes import process_each

_TIMES = ("period_start", "period_end")
_TYPES = {"start": "int64", "end": "int64", "confidence": "float64"}


def tag_frame(
    process_batch: Callable[[Sequence[Document]], list[Document]],
    batches: Callable[[Iterator[Document]], Iterator[list[Document]]],
    table: Any,
    columns: tuple[Hashable, Hashable, Hashable],
) -> Any:
    """Give a row for each timex. `columns` name the text and, if not None, the DCT and language."""
    documents = map(_document, *(_cells(table, name) for name in columns))
    outcomes = (each for batch in batches(documents) for each in process_each(process_batch, batch))
    places, rows = list[int](), list[Any]()
    for place, outcome in enumerate(outcomes):
        if isinstance(outcome, DocumentError):
            message = f"row {table.index[place]} is left out: {outcome}"
            warnings.warn(message, LossWarning, stacklevel=3)
        elif isinstance(outcome, Exception):
            raise outcome
        else:
            rows += (timex_cells(outcome, timex) for timex in outcome.timexes)
            places += [place] * len(outcome.timexes)
    found = pd.DataFrame(rows, columns=TIMEX_COLUMNS).astype(_TYPES)
    for name in _TIMES:
        # A column has one zone or none, so it holds the clock as written.
        clocks = [each[:19] if isinstance(each, str) else "NaT" for each in found[name]]
        found[name] = np.array(clocks, "datetime64[us]")
    used = [name for name, own in zip(columns[1:], ("dct", "lang"), strict=True) if name == own]
    others = table.drop(columns=[columns[0], *used]).iloc[places].reset_index(drop=True)
    others.columns = free_names(others.columns, ("row", *TIMEX_COLUMNS))
    labels = pd.DataFrame({"row": table.index.to_flat_index()[places]})
    return pd.concat([labels, others, found], axis=1)


def _cells(table: Any, name: Hashable) -> Iterator[Any]:
    if name is None:
        return repeat(None, len(table))
    if (count := list(table.columns).count(name)) != 1:
        fix = "Rename one" if count else f"Give one of: {', '.join(map(str, table.columns))}"
        raise SettingError(f"the table has {count or 'no'} columns named {name!r}. {fix}.")
    column = table[name]
    return (None if gap else cell for cell, gap in zip(column, column.isna(), strict=True))


def _document(text: object, dct: Any, language: object) -> Document:
    lang = None if language is None else str(language).strip()
    return Document("" if text is None else str(text), lang=lang, dct=dct)
