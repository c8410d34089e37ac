"""What the two networks read: windows of a text, and a timex in inline markup."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from heidelneural.cir import SLOTS
from heidelneural.document import TIMEX_TYPES
from heidelneural.model.cleaning import Ints
from heidelneural.model.encoder.subwords import START, number_values
from heidelneural.model.weights import Arrays, Lexicon

TAGS = 1 + 2 * len(TIMEX_TYPES)
"""The extractor's tags: O, then B for each type, then I for each type."""

TEXT, CLOSE, MASKED_SLOT, MASKED_TYPE, FIRST_TYPE = range(5)
FIRST_VALUE = FIRST_TYPE + len(TIMEX_TYPES)
"""The markup's tokens. Those of the slot vocabulary follow from here."""

_CONTEXT, SPAN, _TAG, _FIRST_SLOT = range(4)
ROLES = _FIRST_SLOT + len(SLOTS)
LONGEST_SPAN = 32
"""The slot model reads no more than this many tokens of a span."""


@dataclass(frozen=True)
class Marked:
    """A span of tokens, the range that its context may come from, and its markup's tokens."""

    start: int
    end: int
    first: int
    last: int
    opening: int
    slots: Sequence[int] = (MASKED_SLOT,) * len(SLOTS)


def window_inputs(lexicon: Lexicon, windows: Sequence[tuple[Ints, Ints]]) -> Arrays:
    """Batch windows of ids and shapes, each behind a start token."""
    size = (len(windows), 1 + max(len(ids) for ids, _ in windows))
    ids, shapes, mask = np.full(size, START), np.zeros(size, np.int64), np.zeros(size, np.int64)
    for row, (its_ids, its_shapes) in enumerate(windows):
        end = 1 + len(its_ids)
        ids[row, 1:end], shapes[row, 1:end], mask[row, :end] = its_ids, its_shapes, 1
    return lexicon.inputs(ids, shapes) | {"mask": mask}


def slot_inputs(spans: Sequence[Marked], ids: Ints, context: Sequence[int]) -> tuple[Ints, Arrays]:
    """Lay out `left context <TYPE> slots span </> right context` for each span.

    The first array tells which token of the text stands in each place. The left context is padded,
    so that the opening tag is always at `context[0]`.
    """
    left, right = context
    text = left + 1 + len(SLOTS)
    ends = [min(span.end, span.start + LONGEST_SPAN) for span in spans]
    width = text + max(e - s.start for e, s in zip(ends, spans, strict=True)) + 1 + right
    places = np.full((len(spans), width), -1)
    markup, roles = np.full_like(places, TEXT), np.full_like(places, _CONTEXT)
    roles[:, left:text] = [_TAG, *range(_FIRST_SLOT, ROLES)]
    for row, (span, end) in enumerate(zip(spans, ends, strict=True)):
        before = range(max(span.first, span.start - left), span.start)
        after = range(end, min(span.last, end + right))
        close = text + end - span.start
        places[row, left - len(before) : left] = before
        places[row, text:close], roles[row, text:close] = range(span.start, end), SPAN
        places[row, close + 1 : close + 1 + len(after)] = after
        markup[row, left:text] = [span.opening, *span.slots]
        markup[row, close], roles[row, close] = CLOSE, _TAG
    numbers = np.where(places < 0, -1, number_values(ids[places]))
    mask = ((places >= 0) | (markup != TEXT)).astype(np.int64)
    return places, {"markup": markup, "roles": roles, "numbers": numbers, "mask": mask}


def by_length(lengths: Sequence[int], tokens: int, slack: int) -> Iterator[list[int]]:
    """Group indices into batches of at most so many tokens, and `slack` of padding."""
    batch: list[int] = []
    total = 0
    for index in sorted(range(len(lengths)), key=lengths.__getitem__):
        padded = lengths[index] * (len(batch) + 1)
        if batch and (padded > tokens or padded - total - lengths[index] > slack):
            yield batch
            batch, total = [], 0
        batch.append(index)
        total += lengths[index]
    if batch:
        yield batch
