"""What one labelled timex teaches: its slots, as its own words say them, and the other heads."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache

from heidelneural import cir
from heidelneural.cir import slots
from heidelneural.cir.grammar import SLOTS
from heidelneural.cir.types import OPEN, Function
from heidelneural.document import Timex

IGNORED = -100


@lru_cache(maxsize=200_000)
def slot_tokens(
    text: str | None, timex_type: str, high: frozenset[int], low: frozenset[int]
) -> tuple[str, ...] | None:
    """Give the filling of a CIR that the span's numbers fit, if the grammar has one."""
    typed = cir.parse(text)
    if isinstance(typed, cir.Point):
        typed = _as_written(typed, high, low)
    filling = typed and slots.fitting(typed, timex_type, high | low)
    return tuple(filling.get(slot, cir.PAD) for slot in SLOTS) if filling else None


def _as_written(point: cir.Point, high: Collection[int], low: Collection[int]) -> cir.Point:
    """Give one spelling to what sources spell in several, and leave out what the words lack."""
    point = replace(point, zone="", time=point.time.replace("MD", "MI"))
    if isinstance(point.step, Function):
        point = replace(point, step=replace(point.step, hint="00"))
    # "The sixties" and "'95" name no century.
    decade, year = len(point.year) == 3, len(point.year) == 4
    if point.year[:2] in ("19", "20") and not (point.origin or point.era or high):
        short = year and not point.part and list(low) == [int(point.year[2:])]
        if short or (decade and len(low) < 2):
            return replace(point, origin=OPEN, unit="century", year=point.year[2:])
    return point


def within_sight(text: str | None, numbers: Collection[int]) -> str | None:
    """Open the year of a month or day if the `numbers` that the slot model sees lack it.

    The first date of "from 9 March to 8 May 1781" would teach it to make a year up.
    """
    point = cir.point(text)
    dated = point and point.part and len(point.year) == 4 and point.year.isdigit()
    if not (point and dated) or point.origin or point.era or int(point.year[2:]) in numbers:
        return text
    return str(replace(point, origin=OPEN, unit="year", year=""))


def attribute_labels(timex: Timex, kind: str, heads: Mapping[str, Sequence[str]]) -> list[int]:
    """Give each head's label, or `IGNORED` where the source is silent or not to be trusted."""
    point = cir.point(timex.cir)
    # Most gold corpora have no attributes, and most rule sets know few.
    plain = "" if kind in ("synthetic", "reviewed") else None
    own = "" if kind == "synthetic" else None
    recurs = timex.type == "SET"
    freq = f"{timex.freq}X" if (timex.freq or "").isdigit() else timex.freq
    labels = {
        "tense": timex.tense if point and point.needs_direction and kind != "weak" else None,
        "mod": timex.mod or plain,
        "quant": (timex.quant or own) if recurs else None,
        "freq": (freq or own) if recurs else None,
        "type": timex.type,
    }
    return [its.index(labels[h] or "") if labels[h] in its else IGNORED for h, its in heads.items()]
