"""Cut a text into the encoder's subwords and two-digit numbers."""

import lzma
import re
import unicodedata
from dataclasses import dataclass, fields, replace
from functools import cache, lru_cache
from pathlib import Path
from typing import Self

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

from heidelneural.model.cleaning import Cleaned, Ints, clean

# Tokens of the model's own have negative ids, so that they fit beside any vocabulary.
START, MASK = -1, -2
NUMBER_TOKENS = (*(str(n) for n in range(10)), *(f"{n:02}" for n in range(100)))
OWN_TOKENS = 2 + len(NUMBER_TOKENS)

TOUCHING, SPACE, LINE, PARAGRAPH = range(4)
_FORMS = 20
SHAPES = 3 * _FORMS

_DIGITS = re.compile(r"[0-9]+")
_INITIAL = re.compile(r"(?<![^\W\d])[^\W\d_a-z][^\W\d_]{1,30}")
_BLANK_DIGITS = str.maketrans("0123456789", " " * 10)
_UNSPACED = re.compile(
    "[\u0e00-\u109f\u1780-\u17ff\u2e80-\u9fff\uf900-\ufaff\uff66-\uff9f\U00020000-\U0003ffff]"
)
# The tokenizer's memory grows with its input, so it gets a long text in pieces.
_PIECE = re.compile(r".{1,4000}\Z|.{1,4000}\s|.{1,4000}", re.DOTALL)


@dataclass(frozen=True)
class Subwords:
    """Parallel arrays with an entry for each token. Offsets are into the text as given.

    A shape tells what precedes the token, whether it lost capitals, and its place in a number.
    `joined` marks a token that goes on with a word, in a script that has spaces.
    """

    ids: Ints
    starts: Ints
    ends: Ints
    shapes: Ints
    gaps: Ints
    joined: NDArray[np.bool_]

    def __len__(self) -> int:
        return len(self.ids)

    def __getitem__(self, part: slice) -> Self:
        return type(self)(*(getattr(self, field.name)[part] for field in fields(self)))

    def covering(self, start: int, end: int) -> tuple[int, int]:
        """Give the range of the tokens that overlap these characters."""
        first = int(np.searchsorted(self.ends, start, "right"))
        return first, max(first, int(np.searchsorted(self.starts, end)))


def number_values(ids: Ints) -> Ints:
    """Give each number token's value, and -1 for other tokens."""
    index = MASK - 1 - ids
    return np.where(index < 0, -1, np.where(index < 10, index, index - 10))


class Splitter:
    """The encoder's tokenizer, with numbers cut from the right: 1987 is 19, 87 and 264 is 2, 64."""

    def __init__(self, tokenizer: Tokenizer) -> None:
        tokenizer.no_truncation()
        tokenizer.no_padding()
        self.tokenizer = tokenizer
        self._bare_space = tokenizer.token_to_id("▁")
        self._usual_spelling = lru_cache(maxsize=20_000)(self._choose_spelling)

    @classmethod
    def load(cls, path: Path) -> Self:
        return cls(Tokenizer.from_buffer(lzma.decompress(path.read_bytes())))

    def save(self, path: Path) -> None:
        path.write_bytes(lzma.compress(self.tokenizer.to_str().encode(), preset=2))

    def split(self, text: str) -> Subwords:
        cleaned = self._fold_initials(clean(text))
        tokens = np.concatenate([self._words(cleaned.text), _numbers(cleaned.text)])
        ids, starts, ends, forms = tokens[np.argsort(tokens[:, 1], kind="stable")].T
        codes = np.frombuffer(cleaned.text.encode("utf-32-le"), np.uint32)
        previous = np.concatenate([[0], ends])[:-1]
        lines = np.concatenate([[0], np.cumsum(codes == ord("\n"))])
        breaks = np.minimum(lines[starts] - lines[previous], 2)
        gaps = np.where(starts > previous, SPACE + breaks, TOUCHING)
        gaps[:1] = LINE
        joined = (gaps == TOUCHING) & _in_word(codes[starts]) & _in_word(codes[starts - 1])
        shapes = np.minimum(gaps, LINE) * _FORMS + forms + cleaned.capitals[starts]
        return Subwords(ids, cleaned.starts[starts], cleaned.ends[ends - 1], shapes, gaps, joined)

    def _fold_initials(self, cleaned: Cleaned) -> Cleaned:
        """Spell a word one way wherever it stands: "gestern" is one subword, "Gestern" two."""
        capitals = cleaned.capitals.copy()

        def fold(match: re.Match[str]) -> str:
            word = self._usual_spelling(match[0]) if match[0].istitle() else match[0]
            capitals[match.start()] |= word != match[0]
            return word

        return replace(cleaned, text=_INITIAL.sub(fold, cleaned.text), capitals=capitals)

    def _choose_spelling(self, word: str) -> str:
        small = word.replace("İ", "i").lower()
        own, other = (
            len(self.tokenizer.encode(w, add_special_tokens=False)) for w in (word, small)
        )
        return small if own > 1 and other <= own else word

    def _words(self, text: str) -> Ints:
        """Give a row of id, start, end and form for each subword outside numbers."""
        rows = [np.zeros((0, 4), np.int64)]
        blanked = text.translate(_BLANK_DIGITS)
        for piece in _PIECE.finditer(blanked):
            encoding = self.tokenizer.encode(piece[0], add_special_tokens=False)
            found = np.zeros((len(encoding), 4), np.int64)
            if len(found):
                found[:, 0], found[:, 1:3] = encoding.ids, encoding.offsets
                found[:, 1:3] += piece.start()
                rows.append(found[(found[:, 0] != self._bare_space) & (found[:, 1] < found[:, 2])])
        words = np.concatenate(rows)
        # Some tokenizers count the space before a word as part of it.
        spaces = np.frombuffer(blanked.encode("utf-32-le"), np.uint32)[words[:, 1]] <= ord(" ")
        words[:, 1] += spaces
        return words[words[:, 1] < words[:, 2]]


def _numbers(text: str) -> Ints:
    rows = []
    for run in _DIGITS.finditer(text):
        length = len(run[0])
        for place, end in enumerate(range(run.end(), run.start(), -2)):
            start = max(end - 2, run.start())
            index = int(text[start:end]) + 10 * (end - start - 1)
            form = 2 + 3 * (min(length, 6) - 1) + min(place, 2)
            rows.append((MASK - 1 - index, start, end, form))
    return np.array(rows, np.int64).reshape(-1, 4)


def _in_word(codes: NDArray[np.uint32]) -> NDArray[np.bool_]:
    distinct, where = np.unique(codes, return_inverse=True)
    return np.array([_is_word_character(code) for code in distinct.tolist()], bool)[where]


@cache
def _is_word_character(code: int) -> bool:
    return unicodedata.category(chr(code))[0] in "LMN" and not _UNSPACED.match(chr(code))
