"""The short forms in which people and models write CIRs. docs/phrasebooks.md lists them."""

import re

from heidelneural.cir.names import DATE_UNITS, TIME_UNITS
from heidelneural.cir.types import Duration

_OFFSETS = {
    **{"ago": ("this", "MINUS"), "in": ("this", "PLUS"), "either": ("this", "EITHER")},
    **{"earlier": ("REF", "MINUS"), "later": ("REF", "PLUS")},
}
_WORDS = {offset: word for word, offset in _OFFSETS.items()}
_EASTERS = {"easter": "EasterSunday", "orthodox-easter": "EasterSundayOrthodox"}
_EASTER = re.compile(r" holiday\((easter|orthodox-easter)(?:, (-?\d+))?\)")
_SHORT_OFFSET = re.compile(rf"({'|'.join(_OFFSETS)}) ([\d.]+) ([a-z]+)(.*)")
_LONG_OFFSET = re.compile(r"UNDEF-(this|REF)-([a-z]+)(-WE)?-(PLUS|MINUS|EITHER)-([\d.]+)(.*)")
_RELATIVE = re.compile(r"(this|last|next|day|REF|REFUNIT)-|(year|month|century)")
_SAME_DAY = "UNDEF-REF-day-PLUS-0"


def expand(short: str) -> str:
    """Write a short form out: `ago 3 day` is `UNDEF-this-day-MINUS-3`. A CIR stays as it is."""
    short = _EASTER.sub(
        lambda easter: f"-00-00 funcDateCalc({_EASTERS[easter[1]]}(YEAR, {easter[2] or 0}))", short
    )
    if re.match(r"T[\dA-Z]{2}(?![A-Z])", short):
        return _SAME_DAY + short
    if offset := _SHORT_OFFSET.fullmatch(short):
        origin, sign = _OFFSETS[offset[1]]
        unit = offset[3].replace("weekend", "week-WE")
        return f"UNDEF-{origin}-{unit}-{sign}-{offset[2]}{offset[4]}"
    word, *parts = short.split() or [""]
    known = {*DATE_UNITS.values(), *TIME_UNITS.values()}
    if word == "for" and len(parts) % 2 == 0 and set(parts[1::2]) <= known:
        return str(Duration(tuple(zip(parts[::2], parts[1::2], strict=True))))
    return f"UNDEF-{short}" if _RELATIVE.match(short) else short


def shorten(cir: str) -> str:
    """Undo `expand`."""
    for name, function in _EASTERS.items():
        cir = re.sub(
            rf"-00-00 funcDateCalc\({function}\(YEAR, (-?\d+)\)\)", rf" holiday({name}, \1)", cir
        )
    if cir.startswith(f"{_SAME_DAY}T"):
        return cir.removeprefix(_SAME_DAY)
    if (offset := _LONG_OFFSET.fullmatch(cir)) and (word := _WORDS.get((offset[1], offset[4]))):
        return f"{word} {offset[5]} {'weekend' if offset[3] else offset[2]}{offset[6]}"
    return cir.removeprefix("UNDEF-")
