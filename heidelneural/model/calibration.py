"""Turn the networks' certainty about a CIR into the chance that the anchored value is right."""

import math
import re
from collections.abc import Mapping

from heidelneural.document import Timex

# The first that matches names the kind. Kinds differ in how often anchoring or convention fails.
_KINDS = {
    "vague": r".*_REF|PT?X.*",
    "duration": r"P.*",
    "chained": r"UNDEF-REF.*",
    "open": r"UNDEF-(year|day|century).*",
    "deictic": r"UNDEF.*",
    "year": r"\d{4}",
    "explicit": r".*",
}


def features(timex: Timex, domain: str | None, *, given: bool) -> dict[str, float]:
    """Describe an anchored timex whose confidence is still the networks' own."""
    cir, chance = timex.cir or "", min(max(timex.confidence or 0, 0.01), 0.999)
    kind = (
        "set"
        if timex.type == "SET"
        else next(k for k, form in _KINDS.items() if re.fullmatch(form, cir))
    )
    relative = cir.startswith("UNDEF")
    return {
        "bias": 1.0,
        "certainty": math.log(chance / (1 - chance)),
        kind: 1.0,
        "given": float(given),
        "time": float(timex.type == "TIME"),
        "story": float(relative and domain == "narrative"),
        "unknown": float(relative and "X" in timex.value),
    }


def calibrate(described: Mapping[str, float], weights: Mapping[str, float]) -> float:
    total = sum(weights.get(name, 0.0) * value for name, value in described.items())
    return round(1 / (1 + math.exp(-total)), 4)
