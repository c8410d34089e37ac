"""Numbers in words, by CLDR's spell-out rules."""

import re
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from functools import cache

from unicode_rbnf import RbnfEngine
from unicode_rbnf.engine import RbnfError

from heidelneural.errors import DocumentError
from heidelneural.model.narrow.numbers import HYPHENS

_FILED_UNDER = {"nb": "no", "tl": "fil"}
_PREFIX = "spellout-"
_COMMONEST = ("en", "de", "es", "fr", "it", "pt", "nl", "ru", "pl")
_IN_CHARACTERS = ("zh", "ja", "yue")
_WORD = re.compile(r"['’]|[^\s'’‐‑=|-]+")


@cache
def _engine(language: str) -> RbnfEngine | None:
    name = _FILED_UNDER.get(language, language)
    return RbnfEngine.for_language(name) if name in languages() else None


@cache
def languages() -> list[str]:
    return RbnfEngine.get_supported_languages()


def rule_sets(language: str) -> list[str]:
    """Name a language's ways to spell a number: `cardinal-feminine`, `ordinal` and so on."""
    engine = _engine(language)
    public = (name for name, its in engine.rulesets.items() if not its.is_private) if engine else ()
    return [name.removeprefix(_PREFIX) for name in public if name.startswith(_PREFIX)]


def spell(language: str, rule_set: str, number: int) -> str:
    engine = _engine(language)
    if engine is None or rule_set not in rule_sets(language):
        known = ", ".join(rule_sets(language)) or "none"
        raise DocumentError(f"CLDR has no rule set {rule_set!r} for {language}. It has: {known}.")
    try:
        return "".join(engine.iter_format_number(number, _PREFIX + rule_set)).replace("\u00ad", "")
    except (RbnfError, RecursionError):
        raise DocumentError(f"CLDR cannot spell {number} as {rule_set} in {language}.") from None


def number_names() -> dict[str, dict[str, int]]:
    """Collect each language's number words, from CLDR and from its phrasebook."""
    from heidelneural.training.labels.phrasebook import BUNDLED, Phrasebook

    books = {path.stem: path for path in BUNDLED.glob("*.txt") if path.stem != "mul"}
    codes = {code for code in languages() if "_" not in code} - set(_FILED_UNDER.values())
    names: dict[str, dict[str, int]] = {}
    for code in (*_COMMONEST, *sorted((codes | books.keys()) - {*_COMMONEST, *_IN_CHARACTERS})):
        spelled = [*_spelled(code), *(Phrasebook(books[code]).numbers() if code in books else ())]
        names[code] = {}
        for text, number in spelled:
            words = _WORD.findall(text.replace("İ", "i").lower())
            if number in (100, 1000) and len(words) == 2 and names[code].get(words[0]) == 1:
                words = words[1:]  # "One hundred" has the word that "two hundred" needs.
            # Longer names are put together from their parts.
            if 0 < len(words) <= (4 if number < 100 else 1) and not re.search(r"\d", text):
                name = " ".join(word for word in words if word not in HYPHENS)
                bare = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", name))
                for each in (name, unicodedata.normalize("NFC", bare)):
                    names[code].setdefault(each, number)
    return names


def _spelled(language: str) -> Iterator[tuple[str, int]]:
    for rule_set in rule_sets(language):
        years = range(1800, 2050) if rule_set.startswith("numbering") else ()
        for number in (*range(100), *range(100, 1001, 100), *years):
            with suppress(DocumentError):
                yield spell(language, rule_set, number), number
