"""Match the wordings of links.toml against one timex or two, and the words around them."""

import re
import tomllib
import unicodedata
from collections import defaultdict
from functools import cache
from pathlib import Path
from typing import Any

LENGTH, DATE, _CLOSE = "\ue000", "\ue001", "\ue002"
_TABLES = Path(__file__).with_name("links.toml")
_ANY_LANGUAGE = "mul"
_READ_AS = {"no": "nb", "nn": "nb", "fil": "tl", "bs": "hr"}
_MARK = re.compile(r"([LD])(?:\{(-?)([^}]*?)-?\})?")
# The letters of the scripts that put spaces between words, and before particles.
_LETTER = "[a-zß-ɏəͰ-ԯա-ևא-תؠ-ٟٮ-ۓऀ-ॣঀ-෿ა-ჿḀ-ỿ]"
_BREAK = re.compile(r"\n\s*\n|\n(?=\s*[-–—*•] )")


def marked(kind: str, text: str) -> str:
    """Write a timex's text between the marks of a `LENGTH` or a `DATE`."""
    return f"{kind}{text}{_CLOSE}"


def plain(words: str) -> str:
    """Spell words as wordings do. A paragraph's end, or a list item's, stays in the way."""
    words = unicodedata.normalize("NFC", _BREAK.sub("¶", words)).replace("İ", "i").lower()
    return " ".join(words.replace("’", "'").split())


def best(words: str, kinds: tuple[str, ...], language: str | None) -> str | None:
    """Give the one of these kinds of wording that matches the most of the `plain` words."""
    if not _pattern(kinds, language).search(words):
        return None
    found = ((_pattern((kind,), language).search(words), kind) for kind in kinds)
    lengths = {kind: len(match[0]) for match, kind in found if match}
    return max(lengths, key=lengths.__getitem__, default=None)


@cache
def _tables() -> dict[str, dict[str, Any]]:
    return tomllib.loads(unicodedata.normalize("NFC", _TABLES.read_text(encoding="utf-8")))


@cache
def _pattern(kinds: tuple[str, ...], language: str | None) -> re.Pattern[str]:
    """Compile a language's wordings of these kinds. Without a language, those of all count."""
    tables = _tables()
    own = (_ANY_LANGUAGE, _READ_AS.get(language, language)) if language else tables
    options = dict.fromkeys(
        _expanded(wording.removeprefix("!"), table.get("filler"))
        for table in (tables.get(code, {}) for code in own)
        for group, _, name in (kind.rpartition(".") for kind in kinds)
        for wording in (table.get(group, {}) if group else table).get(name, ())
        if language or not wording.startswith("!")
    )
    # Each group is tried only where it can begin, which saves most of the time.
    groups = defaultdict(list)
    for option in options:
        groups[_beginning(option)].append(option)
    either = "|".join(f"{begins}(?:{'|'.join(its)})" for begins, its in groups.items()) or "(?!)"
    return re.compile(f"(?:{either})(?:(?<={_CLOSE})|(?!{_LETTER}))")


def _beginning(option: str) -> str:
    marks = f"[{LENGTH}{DATE}]"
    if option.lstrip("(")[0] in (LENGTH, DATE):
        return f"(?={marks})"
    script = "" if re.search("[a-z]", option) else "(?![a-z])"
    return f"(?<!{_LETTER})(?=[^ {LENGTH}{DATE}]){script}(?=[^{_CLOSE}]*?{marks})"


def _expanded(wording: str, filler: str | None) -> str:
    def timex(mark: re.Match[str]) -> str:
        rest, affix = f"[^{_CLOSE}]*", f"(?:{mark[3]})" if mark[3] else ""
        inside = rest + affix if mark[2] else affix + rest
        lead = f"(?:(?:{filler}) )?" if filler and mark[1] == "D" and mark.start() else ""
        return lead + marked(LENGTH if mark[1] == "L" else DATE, inside)

    return _MARK.sub(timex, wording).replace(" ", " ?")
