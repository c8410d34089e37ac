"""Turn what a term means, as a value, a CIR or words, into a timex without a place."""

import re
from collections.abc import Sequence
from dataclasses import replace

from heidelneural import cir
from heidelneural.cir.short import expand
from heidelneural.dct.spellings import parse_dct
from heidelneural.document import Timex
from heidelneural.errors import DocumentError, SettingError
from heidelneural.terms.table import Entry
from heidelneural.values import Length, Moment, parse_value

RULE = "terms"
_LIKE_A_VALUE = re.compile(r"PT?[\dX]\w*|[\dX]{4}-[\w:-]+|[A-Z]+[-_]\S+")
_IN_DIGITS = re.compile(r"\d+[./-]\d+[./-]\d+|\d{5,}")
_MOST_WORDS_LEFT = 1


def spelled(entry: Entry) -> Timex | None:
    """Give the timex of a value, a CIR or a date in digits, and None for words."""
    written = expand(entry.meaning)
    value, point = parse_value(written), cir.point(written)
    needs_anchoring = point and (point.is_relative or point.step or point.era or point.zone)
    if value is None and not (needs_anchoring and cir.is_valid(written)):
        if not (_IN_DIGITS.fullmatch(written) or _LIKE_A_VALUE.fullmatch(written)):
            return None
        written = _date(entry)
    if isinstance(value, Length):
        kind = "DURATION"
    else:
        is_timed = isinstance(value, Moment) and value.time
        kind = "TIME" if is_timed else cir.natural_type(written) or "DATE"
    fitting = ("DURATION", "SET") if kind == "DURATION" else ("DATE", "TIME", "SET")
    if entry.type not in ("", *fitting):
        raise _wrong(entry, f"cannot be a {entry.type}. Leave the type out")
    zone = point and point.zone.replace("Z", "UTC")
    return Timex(0, 0, type=entry.type or kind, cir=written, zone=zone or None, rule=RULE)


def understood(entry: Entry, found: Sequence[Timex]) -> Timex:
    """Give the timex of a meaning in words, from what the model finds in them."""
    left = found and entry.meaning[: found[0].start] + " " + entry.meaning[found[0].end :]
    if len(found) != 1 or len(re.findall(r"[^\W\d]+|\d", str(left))) > _MOST_WORDS_LEFT:
        raise _wrong(entry, "is not one timex to the model. Give a value, as in 2022-05-09 or PT6H")
    kind = entry.type or found[0].type
    return replace(found[0], type=kind, confidence=None, future=None, tense=None, rule=RULE)


def _date(entry: Entry) -> str:
    """A spreadsheet saves 2022-05-09 in its own way."""
    try:
        return parse_dct(entry.meaning)
    except DocumentError:
        raise _wrong(
            entry, "is no value, CIR or date with one reading. Write it as 2022-05-09 or PT6H"
        ) from None


def _wrong(entry: Entry, cause: str) -> SettingError:
    return SettingError(f"{entry.where}: {entry.meaning!r}, for {entry.phrase!r}, {cause}.")
