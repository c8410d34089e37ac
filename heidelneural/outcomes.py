"""Process documents together, such that a failure costs only its own document."""

from collections.abc import Callable, Sequence

from heidelneural.document import Document
from heidelneural.errors import SettingError, SetupError

# A batch that fails is tried again in pieces of this size, and such a piece one by one.
_PIECE = 16


def process_each(
    process_batch: Callable[[Sequence[Document]], list[Document]], documents: Sequence[Document]
) -> list[Document | Exception]:
    """Give each document's result, or what it raises when it is processed alone."""
    try:
        return [*process_batch(documents)] if documents else []
    except Exception as error:
        if len(documents) == 1:
            return [error]
    step = _PIECE if len(documents) > _PIECE else 1
    outcomes: list[Document | Exception] = []
    for start in range(0, len(documents), step):
        outcomes += process_each(process_batch, documents[start : start + step])
        if isinstance(last := outcomes[-1], SettingError | SetupError):  # It ends the whole run.
            return outcomes + [last] * (len(documents) - len(outcomes))
    return outcomes
