"""What the slot model reads and writes: a span among its neighbours, and each slot's tokens."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from heidelneural.cir.grammar import GROUPS, PAD, SLOTS, shapes
from heidelneural.document import TIMEX_TYPES
from heidelneural.model.cleaning import Ints
from heidelneural.model.narrow.words import NO_NUMBER
from heidelneural.model.weights import Arrays

OUTSIDE, BEGIN, INSIDE = TAGS = range(3)
SIZES = (2, 4, 8, 14, 24)
"""A span is padded to the next of these, so that its result never depends on its batch."""
ROLES = 2 * SIZES[-1] + 64
_MIDDLE = ROLES // 2


def slot_tokens() -> dict[str, list[str]]:
    """List the tokens that today's grammar allows in each slot."""
    allowed = {slot: {PAD} for slot in SLOTS}
    for shape in (shape for name in TIMEX_TYPES for shape in shapes(name)):
        for slot, tokens in shape.items():
            allowed[slot] |= tokens
    return {slot: sorted(tokens) for slot, tokens in allowed.items()}


def columns(config: Mapping[str, Any]) -> Ints:
    """Number each slot's tokens from 1, slot after slot. A token that a slot lacks has 0."""
    index = {token: number for number, token in enumerate(config["vocabulary"])}
    table, used = np.zeros((len(SLOTS), len(index)), np.int64), 0
    for place, slot in enumerate(SLOTS):
        tokens = [index[token] for token in config["slots"][slot].split()]
        table[place, tokens] = used + 1 + np.arange(len(tokens))
        used += len(tokens)
    return table


def group_sizes() -> list[int]:
    return [len(group) for group in GROUPS]


def size_class(lengths: Ints) -> Ints:
    found: Ints = np.minimum(np.searchsorted(SIZES, lengths), len(SIZES) - 1)
    return found


def slot_inputs(
    spans: Ints, size: int, context: Sequence[int], high: Ints, low: Ints
) -> tuple[Ints, Arrays]:
    """Lay out spans of one size, each a row of its start, its end and the range of its document.

    The first array tells which token stands in each place. A token's two roles count from the
    span's start and from its end.
    """
    left, right = context
    start, end, first, last = spans.T[:, :, None]
    end = np.minimum(end, start + size)
    places = start + np.arange(-left, size + right)
    mask = (places >= first) & (places < np.minimum(last, end + right))
    inputs = {
        "from_start": np.clip(places - start + _MIDDLE, 0, ROLES - 1),
        "from_end": np.clip(places - end + _MIDDLE, 0, ROLES - 1),
        "mask": mask.astype(np.float32),
    }
    places = np.where(mask, places, 0)
    numbers = np.where(np.tile(mask, 2), np.hstack([high[places], low[places]]), NO_NUMBER)
    return places, inputs | {"numbers": numbers}
