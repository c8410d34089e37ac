"""Numbers in words, by CLDR's spell-out rules."""

from functools import cache

from unicode_rbnf import RbnfEngine
from unicode_rbnf.engine import RbnfError

from heidelneural.errors import DocumentError

_FILED_UNDER = {"nb": "no", "tl": "fil"}
_PREFIX = "spellout-"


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
