"""Validate a CIR, split it into slots and join it again."""

from collections.abc import Sequence
from functools import cache, lru_cache

from heidelneural.cir.format1.grammar import BY_TYPE, CIR, SLOTS
from heidelneural.cir.format1.patterns import Pattern, parse, shapes, spell

PAD = "-"
"""The token of an empty slot."""


@lru_cache(maxsize=65536)
def _read(cir: str, timex_type: str | None) -> tuple[str, ...] | None:
    pattern: Pattern = CIR if timex_type is None else BY_TYPE[timex_type]
    for rest, filled in parse(pattern, cir, {}):
        if not rest:
            return tuple(filled.get(slot, PAD) for slot in SLOTS)
    return None


def is_valid(cir: str, timex_type: str | None = None) -> bool:
    """Tell whether `cir` is well formed or, given a type, is one that the model may predict."""
    return _read(cir, timex_type) is not None


def split(cir: str) -> tuple[str, ...]:
    """Give a token for each slot: `UNDEF-year-03-15` has SD1=year, SD3=3 and SD4=15."""
    tokens = _read(cir, None)
    if tokens is None:
        raise ValueError(f"{cir!r} is not a well-formed CIR")
    return tokens


@lru_cache(maxsize=65536)
def _write(tokens: tuple[str, ...]) -> str:
    filled = {slot: token for slot, token in zip(SLOTS, tokens, strict=True) if token != PAD}
    for cir, unused in spell(CIR, filled):
        if not unused:
            return cir
    raise ValueError(f"the slots {filled} form no CIR")


def join(tokens: Sequence[str]) -> str:
    """Undo `split`."""
    return _write(tuple(tokens))


@cache
def vocabulary() -> tuple[str, ...]:
    """List the tokens that the model may predict. A number below 100 is its own index."""
    numbers = [str(n) for n in range(100)]
    used = {
        token
        for pattern in BY_TYPE.values()
        for shape in shapes(pattern)
        for tokens in shape.values()
        for token in tokens
    }
    return (*numbers, PAD, *sorted(used.difference(numbers)))


def natural_type(cir: str) -> str | None:
    """Give the TIMEX3 type that `cir` has unless it recurs; None if the model cannot predict it."""
    if cir.endswith("_REF") and is_valid(cir):
        return "DATE"
    return next((name for name in ("DURATION", "TIME", "DATE") if is_valid(cir, name)), None)
