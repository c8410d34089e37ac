"""Find HeidelTime's rule set for a language."""

import zipfile
from functools import cache

from heidelneural.errors import DocumentError
from heidelneural.heideltime.jvm import JARS
from heidelneural.settings import language_code, language_names

_SERVED_BY = {"nb": "no", "nn": "no", "bs": "sr", "fil": "tl"}


@cache
def rule_sets() -> frozenset[str]:
    """Name the rule sets in HeidelTime's jar."""
    with zipfile.ZipFile(JARS / "heideltime.jar") as jar:
        return frozenset(name.split("/")[0] for name in jar.namelist() if "/rules/" in name)


@cache
def rules_for(language: str) -> str:
    """Give the rule set of that name or, for a code, the hand-written or else the automatic one."""
    if language.strip().lower() in rule_sets():
        return language.strip().lower()
    code = language_code(language)
    names = [name for name, its in language_names().items() if its == _SERVED_BY.get(code, code)]
    for name in (*names, *(f"auto-{name}" for name in names)):
        if name in rule_sets():
            return name
    raise DocumentError(f"HeidelTime has no rules for {language!r}. Use --spans neural.")
