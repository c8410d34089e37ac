"""Find phrases in a text, as whole words, in time that does not grow with their number."""

import re
import unicodedata
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import Generic, TypeVar

_Value = TypeVar("_Value")

# Thai, Lao, Burmese, Khmer, Japanese and Chinese have no spaces, and Korean none before particles.
_UNSPACED = "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af"
_ALIKE = str.maketrans("’‘ʼ`‐‑–İı", "''''---Ii", "\u00ad")


class Phrases(Generic[_Value]):
    """Case, the kind of apostrophe and the spaces between words do not count.

    A phrase in capitals, such as SAT, matches only capitals.
    """

    def __init__(self) -> None:
        self._values: dict[tuple[tuple[str, ...], bool], _Value] = {}
        self._beginnings: set[tuple[str, ...]] = set()

    def setdefault(self, phrase: str, value: _Value) -> _Value:
        """Add a phrase, unless one that matches the same is there. Give the value that it has."""
        words = tuple(map(_folded, _tokens().findall(phrase)))
        self._beginnings.update(words[:n] for n in range(1, len(words) + 1))
        return self._values.setdefault((words, phrase.isupper()), value)

    def find(self, text: str) -> Iterator[tuple[int, int, _Value]]:
        """Yield the longest phrase at each place, from left to right."""
        tokens, done = _tokens(), 0
        for first in tokens.finditer(text):
            if first.start() < done or (_folded(first[0]),) not in self._beginnings:
                continue
            words: tuple[str, ...] = ()
            longest = None
            for token in tokens.finditer(text, first.start()):
                words += (_folded(token[0]),)
                if words not in self._beginnings:
                    break
                for key in ((words, False), (words, text[first.start() : token.end()].isupper())):
                    if key in self._values:
                        longest = token.end(), self._values[key]
            if longest:
                done = longest[0]
                yield first.start(), done, longest[1]


@cache
def _tokens() -> re.Pattern[str]:
    """A word with its marks, a letter of a script without spaces, a sign, or a blank line."""
    every = map(chr, range(0x300, 0x3100))
    marks = "".join(c for c in every if unicodedata.category(c)[0] == "M") + "\u00ad"
    letter = f"[^\\W{_UNSPACED}ʼ]"
    return re.compile(f"{letter}(?:{letter}|[{marks}])*|\\S[{marks}]*|\n[^\\S\n]*\n")


@lru_cache(maxsize=65536)
def _folded(word: str) -> str:
    return unicodedata.normalize("NFKC", word).translate(_ALIKE).casefold()
