"""Read the numbers that a text writes in words, in CJK or Roman numerals, or in grouped digits."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Self

LARGEST = 9999
HYPHENS = ("-", "‐", "‑")

_LONGEST_NAME = 4
_CJK_DIGITS = {
    character: value
    for value, characters in enumerate(
        ("〇○零◯Ο", "一壹", "二两兩贰貳", "三叁", "四肆", "五伍", "六陆", "七柒", "八捌", "九玖")
    )
    for character in characters
}
_CJK_UNITS = {"十": 10, "拾": 10, "百": 100, "千": 1000}
_CJK_TENS = {"廿": "二十", "卅": "三十"}
_CJK = re.compile(f"[{''.join((*_CJK_DIGITS, *_CJK_UNITS, *_CJK_TENS))}]{{1,8}}")
_GROUPED = re.compile(r"[1-9](?<![\d.,].)[.,'’ \u00a0\u202f]\d{3}(?![.,]?\d)")


class Numbers:
    """Each language's number words. A name of several words has spaces between them."""

    def __init__(self, stored: Mapping[str, str]) -> None:
        self._stored = stored
        self._table = cache(self._read_table)

    @classmethod
    def of(cls, names: Mapping[str, Mapping[str, int]]) -> Self:
        """Where the text's language is unknown, the first language that has a word decides."""
        return cls(
            {code: "|".join(f"{k}={n}" for k, n in its.items()) for code, its in names.items()}
        )

    @classmethod
    def load(cls, path: Path) -> Self:
        return cls(json.loads(path.read_bytes()))

    def save(self, path: Path) -> None:
        path.write_text(json.dumps(self._stored, ensure_ascii=False, indent=0), encoding="utf-8")

    def _read_table(self, language: str | None) -> tuple[dict[str, int], frozenset[str]]:
        """Give the names with their values, and the words that begin one."""
        table = dict(_roman_numerals())
        for code in [language] if language else reversed([*self._stored]):
            parts = self._stored[code].replace("|", "=").split("=")
            table.update(zip(parts[::2], map(int, parts[1::2]), strict=False))
        return table, frozenset([name.partition(" ")[0] for name in table])

    def in_words(self, words: Sequence[str], language: str | None) -> Iterator[tuple[int, int]]:
        """Yield the last word of each part of a number, with the value so far.

        "Two hundred twenty-six" gives 2, 200 and 226.
        """
        table, firsts = self._table(language if language in self._stored else None)
        done, total = -9, 0
        for start in [index for index, word in enumerate(words) if word in firsts]:
            if start > done and (name := _longest_name(words, start, table)):
                follows = start == done + 1 or (start == done + 2 and words[done + 1] in HYPHENS)
                total = (follows and _combined(total, name[1])) or name[1]
                done = name[0]
                yield done, total


def _longest_name(
    words: Sequence[str], start: int, table: Mapping[str, int]
) -> tuple[int, int] | None:
    found, parts = None, []
    for index in range(start, min(len(words), start + 2 * _LONGEST_NAME - 1)):
        if words[index] not in HYPHENS:
            parts.append(words[index])
            if (value := table.get(" ".join(parts))) is not None:
                found = index, value
            if len(parts) == _LONGEST_NAME:
                break
    return found


def _combined(total: int, value: int) -> int | None:
    """Give the number that two neighbours make, or None if they stay apart."""
    thousands, rest = divmod(total, 1000)
    if value == 1000 and 0 < total < 10:
        return total * value
    if value == 100 and 0 < rest < (10 if thousands else 100):
        return 1000 * thousands + rest * value
    room = 1000 if not rest else 100 if not total % 100 else 10 if not total % 10 else 0
    return total + value if total >= 20 and 0 < value < room else None


def in_characters(text: str) -> Iterator[tuple[int, int]]:
    """Yield the last character of each CJK numeral and of each group like 1,500, with its value."""
    for match in _GROUPED.finditer(text):
        yield match.end() - 1, int(match[0][0] + match[0][2:])
    for match in () if text.isascii() else _CJK.finditer(text):
        for end in range(match.start() + 1, match.end() + 1):
            yield end - 1, _cjk_value(text[match.start() : end])


@cache
def _cjk_value(numeral: str) -> int:
    """Read 一九九七 by its places and 二十五 by its units. Of 十一十二, read the last number."""
    for short, full in _CJK_TENS.items():
        numeral = numeral.replace(short, full)
    if all(character in _CJK_DIGITS for character in numeral):
        return int("".join(str(_CJK_DIGITS[character]) for character in numeral[-4:]))
    total, digit, unit = 0, 0, LARGEST
    for character in numeral:
        if character in _CJK_DIGITS:
            digit = _CJK_DIGITS[character]
            continue
        size = _CJK_UNITS[character]
        total, digit, unit = (total if size < unit else 0) + (digit or 1) * size, 0, size
    return total + digit


def _roman_numerals() -> Iterator[tuple[str, int]]:
    ones = ("", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix")
    for number in range(1, 22):
        numeral = "x" * (number // 10) + ones[number % 10]
        # Cyrillic text often takes its own letters for some.
        for letters in ("xi", "хi", "хі"):
            yield numeral.translate(str.maketrans("xi", letters)), number
