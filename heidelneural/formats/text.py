"""Plain text: one document a file."""

from heidelneural.document import Document
from heidelneural.formats import plain
from heidelneural.formats.record import Parsed, ReadOptions, Record


def read(record: Record, options: ReadOptions) -> Parsed:
    return Parsed(Document(plain.decode(record.data, options.encoding)))
