"""Give labels that are CIRs their values, to score a tagger against them."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from heidelneural import renewal
from heidelneural.anchoring.anchorer import Anchorer
from heidelneural.document import Document, Metadata
from heidelneural.heideltime.gateway import Gateway

# Labels that are CIRs need some creation time to be compared as values. Any will do.
_STAND_IN = "2015-06-10T12:00:00"


def with_values(documents: Sequence[Document], gateway: Gateway) -> Iterator[Document]:
    """Anchor the labels of the documents that have CIRs and directions, and no values."""
    anchorer = Anchorer({}, corrected=True, convert_durations=False)
    for document in documents:
        if not any(timex.value for timex in document.timexes):
            dated = document.dct or document.domain == "narrative"
            document = renewal.fill_gaps(document, Metadata(dct=None if dated else _STAND_IN))
            [timexes] = anchorer.anchor(gateway, [document], [document.timexes])
            document = replace(document, timexes=tuple(timexes))
        yield document
