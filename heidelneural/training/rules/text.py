"""Find words in text of any script, and tell the forms of one word from other words."""

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import accumulate

from heidelneural.model.candidates import Range

_MARKS = "".join(c for c in map(chr, range(0x300, 0x2000)) if unicodedata.category(c)[0] == "M")
LETTER = re.compile(rf"(?:[^\W\d_]|[{_MARKS}])")
WORD = re.compile(rf"{LETTER.pattern}+(?:['’]{LETTER.pattern}+)*")
UNSPACED = re.compile("[\u0e00-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff]")
_LETTERS = re.compile(f"{LETTER.pattern}+")
_WRITABLE = re.compile(rf"(?:{LETTER.pattern}|[\d .'’\u200c-])+")


def lower(text: str) -> str:
    """Give lower case and plain spaces, at the same offsets."""
    return re.sub(r"\s", " ", text.replace("İ", "i").lower())


def fold(text: str) -> str:
    """Lower a word's first letter, but keep `GMT` and `XIX`. Offsets stay the same."""
    spaced = re.sub(r"\s", " ", text)
    return _LETTERS.sub(lambda w: lower(w[0]) if w[0][1:] == w[0][1:].lower() else w[0], spaced)


def is_writable(phrase: str) -> bool:
    """Tell whether these are words, with no sign that HeidelTime's files give a meaning."""
    return bool(LETTER.search(phrase) and _WRITABLE.fullmatch(phrase))


def _is_edge(text: str, offset: int) -> bool:
    around = text[offset - 1 : offset + 1] if offset else ""
    joined = len(around) == 2 and (around.isdigit() or _LETTERS.fullmatch(around))
    return not joined or bool(UNSPACED.search(around))


def find(phrase: str, text: str) -> Iterator[Range]:
    """Yield the places where the phrase is not a part of a longer word or number."""
    start = -1
    while (start := text.find(phrase, start + 1)) >= 0:
        if _is_edge(text, start) and _is_edge(text, start + len(phrase)):
            yield start, start + len(phrase)


@cache
def _bare(word: str) -> str:
    return "".join(unicodedata.normalize("NFD", letter)[0] for letter in word)


def stem_length(first: str, second: str) -> int:
    """Count the letters that two words begin with alike."""
    differences = (n for n, (a, b) in enumerate(zip(first, second, strict=False)) if a != b)
    return next(differences, min(len(first), len(second)))


def resembles(word: str, known: str, shortest_stem: int = 3) -> bool:
    """Tell whether only the ending differs, as in `marcu` and `marca`."""
    if _bare(word)[:3] != _bare(known)[:3]:
        return False
    stem = stem_length(_bare(word), _bare(known))
    return word == known or (
        stem >= max(shortest_stem, len(known) - 2) and len(word) - stem <= (5 if stem > 3 else 3)
    )


class Index:
    """Finds the sentences that hold a phrase."""

    def __init__(self, sentences: Iterable[str]) -> None:
        self.sentences = list(sentences)
        self._text = "\n".join(self.sentences)
        self._ends = list(accumulate(len(sentence) + 1 for sentence in self.sentences))
        self._found: dict[str, frozenset[int]] = {}

    def __getitem__(self, phrase: str) -> frozenset[int]:
        if phrase not in self._found:
            places = find(phrase, self._text)
            self._found[phrase] = frozenset(bisect_right(self._ends, at) for at, _ in places)
        return self._found[phrase]
