"""Choose a span's type and CIR from the slot model's chances."""

from collections.abc import Callable, Sequence
from functools import cache, lru_cache

import numpy as np

from heidelneural import cir
from heidelneural.cir import slots
from heidelneural.cir.grammar import SLOTS, shapes
from heidelneural.model.decoding import Shapes
from heidelneural.model.weights import Floats

ONCE = ("DATE", "TIME", "DURATION")
"""The types that follow from a CIR. Only a set must be told."""


class Filler:
    """Decodes the slots of one vocabulary."""

    def __init__(self, vocabulary: Sequence[str]) -> None:
        self._vocabulary = vocabulary
        self._index = {token: number for number, token in enumerate(vocabulary)}
        self.shapes: Callable[[tuple[str, ...]], Shapes] = cache(self._shapes)
        self.read = lru_cache(maxsize=20_000)(self._read)

    def _shapes(self, types: tuple[str, ...]) -> Shapes:
        return Shapes(SLOTS, [shape for name in types for shape in shapes(name)], self._vocabulary)

    def _read(self, tokens: tuple[int, ...], types: tuple[str, ...]) -> tuple[str, str] | None:
        """Give the type and the CIR, if the tokens form one of these types."""
        filling = dict(zip(SLOTS, map(self._vocabulary.__getitem__, tokens), strict=True))
        fitting = next((name for name in types if slots.allows(filling, name)), None)
        if fitting is None:
            return None
        typed = slots.assemble(filling)
        clock = isinstance(typed, cir.Point) and typed.unit in ("hour", "minute", "second")
        return "TIME" if clock and "TIME" in types else fitting, str(typed)

    def simultaneous(
        self, chances: Floats, best: tuple[int, ...], types: tuple[str, ...]
    ) -> tuple[int, ...]:
        """Give the likeliest tokens. Mostly each slot's `best` form a CIR already."""
        if self.read(best, types):
            return best
        return tuple(self.shapes(types).simultaneous(logs(chances)).tolist())

    def log_chance(self, chances: Floats, timex_type: str, text: str) -> float:
        """Add up the chances of all the ways to write a CIR."""
        typed, total = cir.parse(text), 0.0
        for filling in slots.fillings(typed, timex_type) if typed else ():
            tokens = [self._index.get(filling.get(slot, cir.PAD)) for slot in SLOTS]
            if None not in tokens:
                total += float(chances[range(len(SLOTS)), tokens].astype(np.float64).prod())  # type: ignore[index]
        return float(np.log(total)) if total else -np.inf


def logs(chances: Floats) -> Floats:
    scores: Floats = np.log(np.maximum(chances, np.float32(1e-20)))
    return scores
