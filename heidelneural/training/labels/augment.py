"""Rewrite labelled text as it also comes: in capitals, wrapped, tokenized, or badly scanned."""

import random
import re
import unicodedata
from collections.abc import Callable, Iterable
from dataclasses import replace

from heidelneural.document import Document

_MISREADINGS = {
    "e": "c",
    "m": "rn",
    "n": "u",
    "u": "n",
    "l": "I",
    "i": "l",
    "h": "b",
    "s": "f",
    "a": "o",
}


def concatenate(parts: Iterable[Document]) -> Document:
    text, timexes = "", []
    for part in parts:
        timexes += [
            replace(t, start=t.start + len(text), end=t.end + len(text)) for t in part.timexes
        ]
        text += part.text
    return Document(text, timexes=tuple(timexes))


def rewrite(document: Document, change: Callable[[str], str]) -> Document:
    """Change each span and each stretch between spans, and move the offsets along."""
    parts, done = [], 0
    for timex in document.timexes:
        changed = change(document.text[timex.start : timex.end])
        inner = replace(timex, start=0, end=len(changed), text=changed)
        parts += [
            Document(change(document.text[done : timex.start])),
            Document(changed, timexes=(inner,)),
        ]
        done = timex.end
    joined = concatenate([*parts, Document(change(document.text[done:]))])
    return replace(document, text=joined.text, timexes=joined.timexes)


def _without_accents(text: str) -> str:
    return unicodedata.normalize(
        "NFC", re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", text))
    )


def augment(document: Document, rng: random.Random) -> Document:
    """Leave most documents as they are, and rewrite the rest in one way."""

    def misread(match: re.Match[str]) -> str:
        return _MISREADINGS[match[0]] if rng.random() < 0.1 else match[0]

    changes: list[tuple[float, Callable[[str], str]]] = [
        (2.5, str.upper),
        (4, str.lower),
        (1, str.title),
        (1.5, _without_accents),
        (3, lambda text: re.sub(" ", lambda _: rng.choice("    \n"), text)),
        (3, lambda text: re.sub(r"(?<=\w)(?=[,.;)](\s|$))", " ", text)),
        (2, lambda text: re.sub(f"(?<=\\w)[{''.join(_MISREADINGS)}]", misread, text)),
    ]
    draw = rng.uniform(0, 100)
    for percent, change in changes:
        if (draw := draw - percent) < 0:
            return rewrite(document, change)
    return document
