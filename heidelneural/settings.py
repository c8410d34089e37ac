"""Check the domain, creation time, language and modes that options and documents give."""

import re
from functools import cache, lru_cache

from heidelneural.dct.spellings import parse_dct as parse_dct
from heidelneural.errors import DocumentError, SettingError

DOMAINS = ("news", "narrative", "colloquial", "scientific")
DEFAULT_DOMAIN = "news"
SPANS = ("auto", "existing", "neural", "heideltime", "both")
RULE_SPANS = ("heideltime", "both")
NORMALIZERS = ("neural", "heideltime")
ANCHORINGS = ("corrected", "stock")
DECODINGS = ("simultaneous", "left-to-right", "crf")

_LANGUAGE_CODE = re.compile(r"([a-z]{2,3})(-[a-z0-9]{1,8})*")

# HeidelTime's names for the languages that CLDR names otherwise.
HEIDELTIME_NAMES = {
    **{"englishcoll": "en", "englishsci": "en", "azeri": "az", "bengali": "bn", "oriya": "or"},
    **{"slovene": "sl", "sinhalese": "si", "west_frisian": "fy", "serbo-croatian": "sr"},
    **{"tagalog": "tl", "abkhaz": "ab", "luganda": "lg", "ossetian": "os", "romansch": "rm"},
    **{"chichewa": "ny", "greenlandic": "kl", "sotho": "st", "swazi": "ss", "dhivehi": "dv"},
    **{"maori": "mi", "guaraní": "gn", "avar": "av", "ilocano": "ilo", "papiamentu": "pap"},
    **{"tuvan": "tyv", "nauruan": "na", "lezgi": "lez", "buryat": "bua", "zazaki": "zza"},
    **{"romani": "rom", "north_frisian": "frr", "tashelhit": "shi", "ojibwe": "oj"},
}


def is_gap(value: str | None) -> bool:
    """Tell whether a document leaves a setting open."""
    return value is None or value.strip().lower() in ("", "x-unspecified")


def choose(what: str, value: str, choices: tuple[str, ...]) -> str:
    if value not in choices:
        raise SettingError(f"unknown {what} {value!r}. Use one of: {', '.join(choices)}.")
    return value


def parse_domain(domain: str) -> str:
    """Give one of `DOMAINS`, whatever the case, and for HeidelTime's `narratives` too."""
    name = domain.strip().lower().replace("narratives", "narrative")
    if name not in DOMAINS:
        raise DocumentError(f"unknown domain {domain!r}. Use one of: {', '.join(DOMAINS)}.")
    return name


@cache
def language_names() -> dict[str, str]:
    """Map English language names, spelled as HeidelTime does, to ISO codes."""
    from babel import Locale

    names = Locale("en").languages
    plain = {
        name.lower().replace(" ", "_"): code for code, name in names.items() if "_" not in code
    }
    return plain | HEIDELTIME_NAMES


@lru_cache(maxsize=1024)
def language_code(language: str) -> str:
    """Give the ISO code, without a region, for `de-AT`, `deu`, `german` or `auto-swedish`."""
    from babel.core import get_global

    name = language.strip().lower().removeprefix("auto-")
    known = set(language_names().values())
    if name in language_names() and name not in known:  # The code ga is Irish, not the language Ga.
        return language_names()[name]
    if match := _LANGUAGE_CODE.fullmatch(name.replace("_", "-")):
        for code in (match[1], get_global("language_aliases").get(match[1], "").split("_")[0]):
            if code in known:
                return str(code)
    raise DocumentError(
        f"unknown language {language!r}. "
        "Give an ISO code (de, en-GB) or HeidelTime's name (german)."
    )


def known_code(language: str | None) -> str | None:
    """Give the ISO code of a language that is given and known."""
    try:
        return language_code(language) if language else None
    except DocumentError:
        return None


@lru_cache(maxsize=1024)
def country_of(language: str | None) -> str | None:
    """Give the region of `en-GB`, or the likeliest one for `de`."""
    from babel.core import get_global

    if (code := known_code(language)) is None:
        return None
    for name in (language or "", get_global("likely_subtags").get(code, "")):
        if region := re.search(r"[-_]([A-Za-z]{2})$", name.strip()):
            return region[1].upper()
    return None
