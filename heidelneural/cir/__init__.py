"""Context-independent values (CIRs): what a timex means before it is anchored.

`SLOTS`, `split`, `join` and `vocabulary` are the eleven slots of format 1. `cir.grammar` and
`cir.slots` have those of today's models.
"""

from heidelneural.cir.format1 import slots as _format1
from heidelneural.cir.format1.grammar import SLOTS
from heidelneural.cir.format1.slots import PAD, join, split, vocabulary
from heidelneural.cir.parsing import parse, point
from heidelneural.cir.slots import fillings
from heidelneural.cir.types import VAGUE, Cir, Duration, Point

__all__ = [
    "PAD",
    "SLOTS",
    "Cir",
    "Duration",
    "Point",
    "is_valid",
    "join",
    "natural_type",
    "parse",
    "point",
    "split",
    "vocabulary",
]


def is_valid(cir: str, timex_type: str | None = None) -> bool:
    """Tell whether `cir` is well formed or, given a type, is one that a model may predict."""
    typed = parse(cir)
    types = [timex_type] if timex_type else ["DATE", "TIME", "DURATION"]
    if typed and any(fillings(typed, each) for each in types):
        return True
    return _format1.is_valid(cir, timex_type)


def natural_type(cir: str) -> str | None:
    """Give the TIMEX3 type that `cir` has unless it recurs; None if no model can predict it."""
    typed = parse(cir)
    if isinstance(typed, Point):
        timed = typed.time or typed.unit in ("hour", "minute", "second")
        name = "TIME" if timed and typed.origin not in VAGUE else "DATE"
    else:
        name = "DURATION"
    return name if typed and is_valid(cir, name) else None
