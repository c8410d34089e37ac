"""Undo what typesetting and scanning do to a text, keeping track of where each character was."""

import re
import unicodedata
from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.int64]

_MARKS = "\u0300-\u036f\u0653-\u0655\u1160-\u11ff\u3099\u309a"
_EDITS = re.compile(
    r"(?P<hyphen>[-¬⸗\u00ad\u2010][ \t]*\r?\n[ \t]*)"
    r"|(?P<invisible>[\u00ad\u200b\u200e\u200f\u2060\ufeff\u202a-\u202e]+)"
    rf"|(?P<marks>[{_MARKS}]+)"
)
_CAPITALS = re.compile(r"[^\W\d_a-zа-яα-ω]{3,}")
# A year or a day in which a scanner took a digit for a letter: "l9O5", "2O March".
_MISREAD = re.compile(r"[lI123](?<!\w.)(?:(?<!3)[\dOolI]{3}|(?<=\d)O|(?<=l)\d)(?!\w)")
_AS_DIGITS = str.maketrans("OolI", "0011")
_ODD = re.compile(r"[^\D0-9]|[ſ\ud800-\udfff\x00-\x08\x0b\x0c\x0e-\x1f\x85\u2028\u2029]")


@dataclass(frozen=True)
class Cleaned:
    """A text to tokenize. Its character i is `starts[i]` to `ends[i]` of the text as given."""

    text: str
    starts: Ints
    ends: Ints
    capitals: NDArray[np.bool_]


def clean(text: str) -> Cleaned:
    """Join hyphenated words, compose accents, and fold digits, the long s and words in capitals."""
    text, starts, ends = _edit(_ODD.sub(lambda match: _plain(match[0]), text))
    capitals = np.zeros(len(text), bool)

    def title(match: re.Match[str]) -> str:
        word = match[0]
        if not word.isupper():
            return word
        capitals[match.start() : match.end()] = True
        return word[0] + word[1:].replace("İ", "i").lower()

    return Cleaned(_CAPITALS.sub(title, _MISREAD.sub(_digits, text)), starts, ends, capitals)


@cache
def _plain(character: str) -> str:
    if character.isdecimal():
        return str(int(character))
    return {"ſ": "s", "\u2028": "\n", "\u2029": "\n", "\x85": "\n"}.get(character, " ")


def _digits(match: re.Match[str]) -> str:
    mostly_digits = 2 * sum(map(str.isdigit, match[0])) >= len(match[0])
    return match[0].translate(_AS_DIGITS) if mostly_digits else match[0]


def _edit(text: str) -> tuple[str, Ints, Ints]:
    characters: list[str] | None = None
    kept, ends = np.ones(len(text), bool), np.arange(1, len(text) + 1)
    for match in _EDITS.finditer(text):
        start, end = match.span()
        before, after = text[start - 1 : start], text[end : end + 1]
        if match.lastgroup == "marks":
            composed = unicodedata.normalize("NFC", before + match[0])
            if 0 < len(composed) <= end - start and before:
                characters = characters or list(text)
                last = start - 1 + len(composed)
                characters[start - 1 : last] = composed
                kept[last:end], ends[last - 1] = False, end
        elif match.lastgroup == "invisible" or (_in_word(before) and after.islower()):
            kept[start:end] = False
    if kept.all():
        return text, ends - 1, ends
    starts = np.flatnonzero(kept)
    source = characters or text
    return "".join(source[i] for i in starts.tolist()), starts, ends[kept]


def _in_word(character: str) -> bool:
    return bool(character) and unicodedata.category(character)[0] in "LM"
