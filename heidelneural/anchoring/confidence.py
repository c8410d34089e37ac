"""Turn the networks' certainty about a CIR into the chance that the anchored value is right."""

import math
from collections.abc import Mapping

from heidelneural import cir
from heidelneural.cir.types import CHAINED, OPEN, VAGUE
from heidelneural.document import Timex


def _kind(timex: Timex) -> str:
    """Kinds differ in how often anchoring or convention fails."""
    typed = cir.parse(timex.cir)
    if timex.type == "SET":
        return "set"
    if not isinstance(typed, cir.Point):
        return "vague" if typed and typed.parts[0][0] == "X" else "duration"
    if typed.origin:
        kinds = dict.fromkeys(VAGUE, "vague") | dict.fromkeys(CHAINED, "chained") | {OPEN: "open"}
        return kinds.get(typed.origin, "deictic")
    return (
        "year"
        if timex.cir == typed.year and len(typed.year) == 4 and typed.year.isdigit()
        else "explicit"
    )


def features(
    timex: Timex, domain: str | None, *, given: bool, future: float | None = None
) -> dict[str, float]:
    """Describe an anchored timex whose confidence is still the networks' own.

    `future` is the chance that anchoring gave to the later of two readings.
    """
    chance, point = min(max(timex.confidence or 0, 0.01), 0.999), cir.point(timex.cir)
    relative, kind = bool(point and point.is_relative), _kind(timex)
    story = relative and domain == "narrative"
    directed = chance * (1 if future is None else max(future, 1 - future))
    return {
        "bias": 1.0,
        "certainty": math.log(chance / (1 - chance)),
        kind: 1.0,
        "given": float(given),
        "time": float(timex.type == "TIME"),
        "story": float(story),
        "unknown": float(relative and "X" in timex.value),
        f"{kind} in a story": float(story),
        # In a story, "soon" mostly orders the events.
        "soon in a story": float(domain == "narrative" and timex.cir == "FUTURE_REF"),
        "with direction": math.log(directed / (1 - directed)),
    }


def calibrate(described: Mapping[str, float], weights: Mapping[str, float]) -> float:
    total = sum(weights.get(name, 0.0) * value for name, value in described.items())
    return round(1 / (1 + math.exp(-total)), 4)
