"""Cut a text into words, single CJK characters, marks and numbers of up to four digits."""

import re
import unicodedata
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from heidelneural.model.cleaning import Ints, clean
from heidelneural.model.narrow.numbers import LARGEST, Numbers, in_characters
from heidelneural.model.narrow.subwords import Subwords

TOUCHING, SPACE, COLUMN, LINE, PARAGRAPH = GAPS = range(5)
LOWER, TITLE, UPPER, DIGITS = range(4)
FORMS = DIGITS + 8
"""A number's form counts its digits from `DIGITS` on, and four more if a longer one was cut."""
NO_NUMBER = 100
LONGEST_WORD = 40

_BLANK, _NEWLINE, _TAB, _LETTER, _DIGIT, _UNSPACED, _MARK, _IDEOGRAPH, _UNSEEN = range(9)
_KINDS = np.full(0x110000, _UNSEEN, np.uint8)
_CAPITAL = np.zeros(0x110000, bool)
_IDEOGRAPHS = re.compile(
    "[\u3005-\u3007\u3040-\u30ff\u3400-\u9fff\uf900-\ufaff\uff66-\uff9f\U00020000-\U0003ffff]"
)
_UNSPACED_RUN = re.compile("[\u0e01-\u0e4e\u0e81-\u0edf\u1000-\u103f\u1780-\u17d3]{1,1000}")


@dataclass(frozen=True)
class Words:
    """Parallel arrays with an entry for each token. Offsets are into the text as given.

    A key is the word in lower case, and empty for digits. A CJK character's key has the next one
    too. `high` and `low` are the hundreds and the rest of the number that ends at the token.
    """

    keys: list[str]
    starts: Ints
    ends: Ints
    gaps: Ints
    forms: Ints
    high: Ints
    low: Ints

    def __len__(self) -> int:
        return len(self.keys)

    def covering(self, start: int, end: int) -> tuple[int, int]:
        """Give the range of the tokens that overlap these characters."""
        first = int(self.ends.searchsorted(start, "right"))
        return first, max(first, int(self.starts.searchsorted(end)))


def is_ideograph(key: str) -> bool:
    return _IDEOGRAPHS.match(key) is not None


class Splitter:
    """Cuts text. The subword model cuts only the scripts that have no spaces, such as Thai."""

    def __init__(self, subwords: Subwords, numbers: Numbers) -> None:
        self.subwords, self.numbers = subwords, numbers

    def split(self, text: str, language: str | None = None) -> Words:
        cleaned = clean(text)
        text = cleaned.text
        codes = np.frombuffer(text.encode("utf-32-le"), np.uint32)
        kinds = _kinds(codes)
        starts, ends = self._edges(text, kinds)
        own = kinds[starts]
        # A CJK character is read with the next, and digits have no key.
        last = np.where(own == _DIGIT, starts, np.minimum(ends, starts + LONGEST_WORD))
        last[:-1] += (own[:-1] == _IDEOGRAPH) & (own[1:] == _IDEOGRAPH) & (starts[1:] == ends[:-1])
        small = text.replace("İ", "i").lower()
        keys = [small[start:end] for start, end in zip(starts.tolist(), last.tolist(), strict=True)]
        gaps = _gaps(kinds, starts, ends)
        forms = np.where(cleaned.capitals[starts], UPPER, _CAPITAL[codes[starts]].astype(np.int64))
        forms[(ends - starts == 2) & _CAPITAL[codes[starts]] & _CAPITAL[codes[ends - 1]]] = UPPER
        values = np.full(len(keys), -1)
        digits = np.flatnonzero(own == _DIGIT)
        if len(digits):
            first, after = starts[digits], ends[digits]
            values[digits] = [
                int(text[a:b]) for a, b in zip(first.tolist(), after.tolist(), strict=True)
            ]
            padded = np.append(kinds, _BLANK)
            cut = (padded[first - 1] == _DIGIT) | (padded[after] == _DIGIT)
            forms[digits] = DIGITS - 1 + after - first + 4 * cut
        for index, value in self.numbers.in_words(keys, language):
            values[index] = min(value, LARGEST)
        for place, value in in_characters(text):
            values[ends.searchsorted(place, "right")] = value
        long = (values > 99) | ((forms >= DIGITS) & (ends - starts > 2))
        high = np.where(long, values // 100, NO_NUMBER)
        low = np.where(values < 0, NO_NUMBER, values % 100)
        return Words(keys, cleaned.starts[starts], cleaned.ends[ends - 1], gaps, forms, high, low)

    def _edges(self, text: str, kinds: NDArray[np.uint8]) -> tuple[Ints, Ints]:
        cuts = np.ones(len(kinds) + 1, bool)
        cuts[1:-1] = (kinds[1:] != kinds[:-1]) | (kinds[1:] >= _MARK)
        for run in re.finditer(r"[0-9]{5,}", text):
            cuts[run.end() : run.start() : -4] = True
        runs = [*_UNSPACED_RUN.finditer(text)] if (kinds == _UNSPACED).any() else []
        for run, ends in zip(runs, self.subwords.ends([run[0] for run in runs]), strict=True):
            cuts[[run.start() + end for end in ends]] = True
        edges = np.flatnonzero(cuts)
        filled = kinds[edges[:-1]] >= _LETTER
        return edges[:-1][filled], edges[1:][filled]


def _gaps(kinds: NDArray[np.uint8], starts: Ints, ends: Ints) -> Ints:
    """Tell what stands before each token: nothing, a space, a tab or wide gap, or line breaks."""
    gaps = np.full(len(starts), PARAGRAPH)
    widths = starts[1:] - ends[:-1]
    # One sum counts both: a line break weighs more than any number of tabs.
    weights = np.where(kinds == _NEWLINE, 1 << 32, kinds == _TAB).cumsum()
    between = weights[starts[1:]] - weights[ends[:-1] - 1]
    plain = np.where((between > 0) | (widths > 2), COLUMN, np.minimum(widths, SPACE))
    gaps[1:] = np.where(between >> 32, COLUMN + np.minimum(between >> 32, 2), plain)
    return gaps


def _kinds(codes: NDArray[np.uint32]) -> NDArray[np.uint8]:
    kinds = _KINDS[codes]
    if kinds.max(initial=0) < _UNSEEN:
        return kinds
    for code in set(codes[kinds == _UNSEEN].tolist()):
        _CAPITAL[code] = chr(code).isupper()
        _KINDS[code] = _kind(chr(code))
    return _KINDS[codes]


def _kind(character: str) -> int:
    if character.isspace():
        return {"\n": _NEWLINE, "\t": _TAB}.get(character, _BLANK)
    if "0" <= character <= "9":
        return _DIGIT
    if _IDEOGRAPHS.match(character):
        return _IDEOGRAPH
    if _UNSPACED_RUN.match(character):
        return _UNSPACED
    in_word = unicodedata.category(character)[0] in "LM" or character in "\u200c\u200d"
    return _LETTER if in_word else _MARK
