"""The CAS component: read a document from a cassis CAS, and write its timexes into it."""

from collections.abc import Callable

from cassis import Cas

from heidelneural.document import Document
from heidelneural.formats.uima.reading import read_document
from heidelneural.formats.uima.writing import write_result


def annotate(
    cas: Cas, process: Callable[[Document], Document], *, version: str, with_tokens: bool = False
) -> None:
    """Add timexes to the current view of a CAS, or renew those that it has."""
    result = process(read_document(cas, with_tokens=with_tokens))
    write_result(cas, result, version)
