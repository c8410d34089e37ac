"""Keep of weak or projected labels what a model agrees with, and add what it is sure of."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from heidelneural.document import Document, Timex
from heidelneural.evaluation import align
from heidelneural.model.candidates import Model, Request
from heidelneural.model.refining import share_dates

_SURE, _UNLIKELY, _BATCH = 0.9, 0.3, 64


def confirm(documents: Sequence[Document], model: Model, tally: Counter[str]) -> Iterator[Document]:
    """Yield the documents with the timexes that are kept, and all others as doubtful.

    So a rule's false finds and its own conventions are not taught, and neither are its misses.
    """
    for start in range(0, len(documents), _BATCH):
        part = documents[start : start + _BATCH]
        found = model.predict([Request(document.text, document.lang) for document in part])
        for document, candidates in zip(part, found, strict=True):
            kept, doubtful = [], list(document.extra.get("doubtful", ()))
            for label, timex in align(
                document.timexes, share_dates(document.text, candidates.timexes)
            ):
                verdict = _verdict(label, timex)
                tally[verdict] += 1
                if timex and verdict in ("agreed", "taken from the model"):
                    kept.append(replace(timex, tense=None, mod=None, quant=None, freq=None))
                elif verdict == "left in doubt":
                    doubtful += [[each.start, each.end] for each in (label, timex) if each]
            extra = {"labels": "confirmed", "doubtful": doubtful}
            yield replace(document, timexes=tuple(kept), extra=extra)


def _verdict(label: Timex | None, timex: Timex | None) -> str:
    if label and timex and label.cir == timex.cir:
        return "agreed"
    if not label and timex and (timex.confidence or 0) < _UNLIKELY:
        return "dropped"
    return "taken from the model" if timex and (timex.confidence or 0) >= _SURE else "left in doubt"
