"""Take a document's creation time from where `--dct-from` says that it is."""

import re
from functools import lru_cache
from typing import Self

from heidelneural.dct.spellings import is_missing
from heidelneural.document import Document
from heidelneural.errors import SettingError
from heidelneural.formats.lookup import Lookup
from heidelneural.settings import known_code

_FIELDS = {"%Y": r"(?P<year>\d{4})", "%m": r"(?P<month>\d\d)", "%d": r"(?P<day>\d\d)"}
_FIELDS |= {
    "%H": r"(?P<hour>\d\d)",
    "%M": r"(?P<minute>\d\d)",
    "%B": r"(?P<month>[^\s\d_.,/-]+)\.?",
}
_PARTS = ("year", "month", "day")


class DctSource(Lookup):
    """Three `features` are those of the year, the month and the day."""

    OPTION, DEED = "--dct-from", "dated {}"
    NOUN, COLUMNS = "date", ("dct", "date")

    @classmethod
    def parse(cls, option: str, encoding: str = "utf-8", content: bytes | None = None) -> Self:
        if option == "inline":
            return cls("the dates that open lines", inline=True)
        return super().parse(option, encoding, content)

    def lacks(self, value: str | None) -> bool:
        return is_missing(value) or value == "0"  # A number that was never set is 0 in a CAS.

    @classmethod
    def _features(cls, given: list[str]) -> tuple[str, ...]:
        """Put three features in order by their names, as in `dateDay` or `day=tag`."""
        if len(given) == 1 and "=" not in given[0]:
            return tuple(given)
        roles = [[each for each in given if part in each.lower().split("=")[0]] for part in _PARTS]
        if len(given) != 3 or sorted(roles) != sorted([each] for each in given):
            raise SettingError(
                f"--dct-from cannot tell the year, month and day in {','.join(given)}. "
                "Give one feature, or three as in Type:year=jahr,month=monat,day=tag."
            )
        return tuple(each.rpartition("=")[2] for (each,) in roles)

    @classmethod
    def _compile(cls, pattern: str) -> re.Pattern[str]:
        def expand(match: re.Match[str]) -> str:
            """A day or month may have one digit, unless another number touches it."""
            before, after = pattern[: match.start()], pattern[match.end() :]
            touches = re.search(r"(%[YmdHM]|[\d})\]]|\\d)$", before) or re.match(r"[%\d(\[]", after)
            if touches or match[0] not in ("%d", "%m"):
                return _FIELDS[match[0]]
            return _FIELDS[match[0]].replace(r"\d\d", r"\d\d|(?<!\d)\d")

        expression = cls._expression(pattern, re.sub("%[YmdHMB]", expand, pattern), "%Y%m%d")
        named, groups = expression.groupindex.keys() & _PARTS, expression.groups
        is_literal = not groups and not re.search(r"\\d|\[", pattern)
        if len(named) in (1, 2) or is_literal or (not named and groups not in (0, 1, 3)):
            raise SettingError(
                f"--dct-from {pattern} names no full date. "
                "Give Type:feature, json:KEY, inline, a CSV file or a pattern like %Y%m%d."
            )
        return expression

    def _value(self, match: re.Match[str], document: Document) -> str | None:
        parts = match.groupdict("")
        if "year" not in parts:
            return "-".join(match.groups("")) or match[0]
        month = parts["month"]
        if not month.isdecimal():
            month = _months(known_code(document.lang) or "en").get(month.casefold(), "")
        clock = f"T{parts['hour']}:{parts.get('minute') or '00'}" if parts.get("hour") else ""
        return f"{parts['year']}-{month:0>2}-{parts['day']:0>2}{clock}" if month else None


@lru_cache(maxsize=64)
def _months(code: str) -> dict[str, str]:
    """Map the names of the months in English and in one more language to their numbers."""
    from babel import Locale, localedata

    return {
        name.casefold().rstrip("."): str(number)
        for language in filter(localedata.exists, ("en", code))
        for context in ("format", "stand-alone")
        for width in ("abbreviated", "wide")
        for number, name in Locale(language).months[context][width].items()
    }
