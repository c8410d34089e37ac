"""Find HeidelTime's rule set for a language, in its jar or in a user's folder."""

import zipfile
from collections.abc import Collection
from functools import cache
from pathlib import Path

from heidelneural.errors import DocumentError, SettingError
from heidelneural.heideltime.jvm import JARS
from heidelneural.settings import language_code, language_names

_SERVED_BY = {"nb": "no", "nn": "no", "bs": "sr", "fil": "tl"}
_KINDS = ("rules", "repattern", "normalization")


@cache
def rule_sets() -> frozenset[str]:
    """Name the rule sets in HeidelTime's jar."""
    with zipfile.ZipFile(JARS / "heideltime.jar") as jar:
        return frozenset(name.split("/")[0] for name in jar.namelist() if "/rules/" in name)


def find_rule_folders(folder: Path) -> dict[str, Path]:
    """Map names to the rule sets that `folder` holds, or to the one that it is."""
    if not folder.is_dir():
        raise SettingError(f"{folder}: no such folder. Give one with HeidelTime resources.")
    folder = folder.resolve()
    candidates = [folder] if _is_rule_set(folder) else sorted(folder.iterdir())
    found = {path.name.lower(): path for path in candidates if _is_rule_set(path)}
    if not found:
        raise SettingError(
            f"{folder}: no HeidelTime resources are here. "
            "Give a folder that holds rules, repattern and normalization, or the one above it."
        )
    for path in found.values():
        for kind in _KINDS:
            if not any((path / kind).glob(f"resources_{kind}_*.txt")):
                raise SettingError(
                    f"{path / kind}: HeidelTime needs a file here. Add resources_{kind}_NAME.txt."
                )
    return found


def _is_rule_set(folder: Path) -> bool:
    return any((folder / kind).is_dir() for kind in _KINDS)


def rules_for(language: str, own: Collection[str] = ()) -> str:
    """Give the rule set of that name or, for a code, the best one for its language.

    The user's `own` come first, then HeidelTime's hand-written ones, then its automatic ones.
    """
    name = language.strip().lower()
    if name in own or name in rule_sets():
        return name
    code = language_code(language)
    names = [name for name, its in language_names().items() if its == _SERVED_BY.get(code, code)]
    for available in (own, rule_sets()):
        for name in (code, *names, *(f"auto-{name}" for name in names)):
            if name in available:
                return name
    raise DocumentError(f"HeidelTime has no rules for {language!r}. Use --spans neural.")
