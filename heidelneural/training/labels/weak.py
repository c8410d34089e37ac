"""Weak labels: HeidelTime's spans, types and CIRs on unlabelled text."""

import random
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from heidelneural import cir
from heidelneural.document import Document
from heidelneural.errors import DocumentError
from heidelneural.heideltime.gateway import Gateway
from heidelneural.heideltime.preprocess import tokenize
from heidelneural.settings import parse_dct

# CIRs need no context, and short passages keep HeidelTime's quadratic steps quick.
_PASSAGE = re.compile(r"\S(?:.{0,1999}\Z|.{0,1999}\n|.{0,1999}[.。]\s|.{0,1999})", re.DOTALL)


@dataclass
class Tally:
    """What labelling met. A malformed CIR is one that the grammar rejects."""

    timexes: int = 0
    malformed: int = 0
    failed_passages: int = 0


def passages(documents: Iterable[Document], max_chars: int | None, seed: int) -> list[Document]:
    """Cut documents into passages and, given a limit, draw that much text evenly from them."""
    pieces = [
        replace(document, text=match[0].strip(), timexes=())
        for document in documents
        for match in _PASSAGE.finditer(document.text)
    ]
    if max_chars is None:
        return pieces
    random.Random(seed).shuffle(pieces)
    size = 0
    for count, piece in enumerate(pieces):
        if size >= max_chars:
            return pieces[:count]
        size += len(piece.text)
    return pieces


def label(
    documents: Iterable[Document],
    language: str,
    gateway: Gateway,
    tally: Tally,
    spacy_model: str | None = None,
) -> Iterator[Document]:
    """Yield the documents with HeidelTime's timexes, marked as weak labels.

    Durations keep the text's own unit ("48 hours" is `PT48H`). Malformed CIRs stay in the output,
    and training takes only their spans.
    """
    for document in documents:
        lang = document.lang or language
        rules, code = gateway.rules_for(lang), gateway.code_for(lang)
        try:
            timexes = gateway.tag(
                tokenize(document, code, spacy_model),
                rules,
                "narrative" if document.dct is None else "news",
                parse_dct(document.dct) if document.dct else None,
                convert_durations=False,
            )
        except DocumentError:
            tally.failed_passages += 1
            continue
        tally.timexes += len(timexes)
        tally.malformed += sum(not cir.is_valid(timex.cir or "") for timex in timexes)
        extra = document.extra | {"labels": "weak", "rules": rules}
        yield replace(document, lang=code, timexes=tuple(timexes), extra=extra)
