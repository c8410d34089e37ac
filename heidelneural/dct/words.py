"""Read the words of a written-out date by CLDR's names."""

import re
from functools import cache

_LANGUAGES = """
    af ar az bg bn ca cs da de el es et eu fa fi fr gl he hi hr hu hy id is it ja ka kk ko lt lv mk
    ms nb nl pl pt ro ru sk sl sq sr sr_Latn sv sw ta tr uk ur zh
"""
_WORD = re.compile(r"[^\s\d.,:/'’-]+")
_FILLERS = {
    "en": ("st", "nd", "rd", "th", "d", "of", "the", "at", "on"),
    "fr": ("er", "le", "à"),
    "de": ("den", "um"),
}


def months_named(text: str) -> set[int] | None:
    """Give the month that a date names, if any: "15 listopada" is in October or November.

    None if no language has all its words. English comes first.
    """
    words = _WORD.findall(text.casefold())
    if not words:
        return set()
    for languages in (["en"], _LANGUAGES.split()):
        readings = [
            frozenset(filter(None, map(names.get, words)))
            for names in map(_vocabulary, languages)
            if all(word in names for word in words)
        ]
        # A weekday alone says nothing of the month, and "mar" is Tuesday in some languages.
        if any(readings) or (readings and len(re.findall(r"\d+", text)) != 2):
            return set().union(*readings)
        if readings and re.search("[月월]", text):
            return set()
    return None


@cache
def _vocabulary(language: str) -> dict[str, int]:
    """Map a month's names to its number, and the other words of dates to 0."""
    from babel import Locale

    locale = Locale.parse(language)
    patterns = " ".join(each.pattern for each in locale.date_formats.values())
    others = [*re.findall(r"'([^']*)'", patterns), re.sub(r"[A-Za-z]", " ", patterns)]
    others += _FILLERS.get(language, ())
    months = {"sept": 9} if language == "en" else {}
    for context in ("format", "stand-alone"):
        for width in ("wide", "abbreviated"):
            others += locale.days[context][width].values()
            for number, name in locale.months[context][width].items():
                words = _WORD.findall(name.casefold())
                others += words
                if not re.search(r"\d|[月월]", name):
                    months[max(words, key=len)] = number
    return dict.fromkeys(_WORD.findall(" ".join(others).casefold()), 0) | months
