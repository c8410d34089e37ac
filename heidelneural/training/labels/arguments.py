"""Find the arguments of a timex in the source language: its weekday, month, numbers and unit."""

import re
from collections.abc import Iterator
from functools import cache

from babel import units

from heidelneural.cir.names import DATE_UNITS, TIME_UNITS
from heidelneural.document import Timex
from heidelneural.training.labels.cldr import find_locale
from heidelneural.training.labels.phrasebook import BUNDLED, Phrasebook

_LISTS = {"weekday": "DOW", "month": "MONTH", "num": "NUM", "ord": "NUM"}


@cache
def _names(language: str) -> re.Pattern[str]:
    names: dict[str, set[str]] = {kind: set() for kind in ("DOW", "MONTH", "UNIT", "NUM")}
    if locale := find_locale(language):
        for context in ("format", "stand-alone"):
            names["DOW"] |= set(locale.days[context]["wide"].values())
            names["MONTH"] |= set(locale.months[context]["wide"].values())
        for unit in {*DATE_UNITS.values(), *TIME_UNITS.values()} - {"weekend"}:
            forms = (units.format_unit(n, f"duration-{unit}", locale=locale) for n in (1, 2, 5, 11))
            names["UNIT"] |= {re.sub(r"\d", "", form).strip() for form in forms}
    if (path := BUNDLED / f"{language}.txt").is_file():
        book = Phrasebook(path)
        for prefix, kind in _LISTS.items():
            names[kind] |= set(book.plain_words(prefix))
    edge = "" if language == "zh" else r"\b"
    choices = {kind: sorted(words, key=len, reverse=True) for kind, words in names.items()}
    groups = [
        f"(?P<{kind}>{edge}(?:{'|'.join(map(re.escape, words))}){edge})"
        for kind, words in choices.items()
        if words
    ]
    return re.compile("|".join([*groups, r"(?P<DIGITS>\d+)"]), re.IGNORECASE)


def find_arguments(text: str, timex: Timex, language: str) -> Iterator[tuple[int, int, str]]:
    """Yield the start, end and kind of each: DOW, MONTH, NUM or UNIT."""
    for match in _names(language).finditer(text, timex.start, timex.end):
        yield match.start(), match.end(), str(match.lastgroup).replace("DIGITS", "NUM")
