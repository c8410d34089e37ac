"""Draw a training step's windows and masks. They depend only on the seed and the step."""

from bisect import bisect_left
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from heidelneural import cir
from heidelneural.cir import SLOTS
from heidelneural.document import TIMEX_TYPES
from heidelneural.model.cleaning import Ints
from heidelneural.model.encoder.markup import (
    FIRST_TYPE,
    FIRST_VALUE,
    LONGEST_SPAN,
    MASKED_SLOT,
    MASKED_TYPE,
    Marked,
)
from heidelneural.model.encoder.subwords import MASK, number_values
from heidelneural.training.fit.encoder.dataset import IGNORED, Dataset, Example, slot_tokens
from heidelneural.training.fit.recipe import MASKING, Schedule

_WIDTHS, _WIDTH_SHARES = (10, 14, 18, 24, 32, 48), (0.2, 0.25, 0.22, 0.18, 0.1, 0.05)
_NEGATIVE_WINDOWS = 0.2
_STRETCHES, _STRETCH, _BAGS = 40, 96, 512
# Left-to-right decoding shows the model the slots that it has chosen so far.
_SHOWN_PREFIXES = 0.1
# The slot model would otherwise spend most of its time on the years beside other timexes.
_BARE_YEARS = 0.3


@dataclass
class Batch:
    """Windows laid end to end. `words` holds the ids of masked tokens, and is otherwise ignored."""

    windows: list[slice] = field(default_factory=list)
    ids: list[int] = field(default_factory=list)
    shapes: list[int] = field(default_factory=list)
    tags: list[int] = field(default_factory=list)
    words: dict[int, int] = field(default_factory=dict)
    spans: list[Marked] = field(default_factory=list)
    slots: list[list[int]] = field(default_factory=list)
    attributes: list[list[int]] = field(default_factory=list)


class Batches:
    def __init__(self, data: Dataset, config: dict[str, Any], schedule: Schedule) -> None:
        self.data, self.schedule, self.config = data, schedule, config
        index = {token: number for number, token in enumerate(config["vocabulary"])}
        slots = (slot_tokens(example.timex) or [""] * len(SLOTS) for example in data.examples)
        self._slots = np.array([[index.get(token, IGNORED) for token in row] for row in slots])
        self._taught = (self._slots != IGNORED).all(1)
        self._bags = np.cumsum(data.weights * self._taught)
        self._spans = np.array(
            [(e.start, e.end, FIRST_TYPE + TIMEX_TYPES.index(e.timex.type)) for e in data.examples]
        )
        self._starts = [example.start for example in data.examples]
        self._positives, self._negatives = np.cumsum(data.weights), np.cumsum(data.negatives)

    def draw(self, step: int) -> Batch:
        rng, batch = np.random.default_rng([self.schedule.seed, step]), Batch()
        width = int(rng.choice(_WIDTHS, p=_WIDTH_SHARES)) + max(0, sum(self.config["context"]) - 16)
        while len(batch.ids) < self.schedule.batch_tokens:
            if rng.random() < _NEGATIVE_WINDOWS and self._negatives[-1]:
                start = _pick(self._negatives, rng)
                document = int(np.searchsorted(self.data.edges, start, "right"))
                end, (first, last) = (
                    start + 1,
                    self.data.edges[document - 1 : document + 1].tolist(),
                )
            else:
                example = self.data.examples[_pick(self._positives, rng)]
                start, end, first, last = example.start, example.end, example.first, example.last
            spare = max(4, width - (end - start))
            low = max(
                first, min(start - int(rng.binomial(spare, rng.uniform(0.2, 0.8))), last - width)
            )
            self._add_window(batch, low, min(last, low + end - start + spare), start, step, rng)
        return batch

    def stretches(self, step: int) -> tuple[Ints, Ints, Ints]:
        """Draw the ids, shapes and tags of plain stretches of text, for the gate."""
        rng, tokens = np.random.default_rng([self.schedule.seed, step, 1]), self.data.tokens
        width = min(_STRETCH, len(tokens))
        starts = rng.integers(len(tokens) - width + 1, size=_STRETCHES)
        if self.schedule.own_weight > 1:
            # A few documents of a user's own would hardly ever be drawn by their length.
            centres = [self._starts[_pick(self._positives, rng)] for _ in starts[::2]]
            starts[::2] = np.clip(np.array(centres) - width // 2, 0, len(tokens) - width)
        places = starts[:, None] + np.arange(width)
        return tokens.ids[places], tokens.shapes[places], self.data.tags[places]

    def bags(self, step: int) -> tuple[Ints, Ints, Ints, Ints]:
        """Draw the ids, shapes, opening tags and slots of spans, for the word bag."""
        rng, tokens = np.random.default_rng([self.schedule.seed, step, 2]), self.data.tokens
        drawn = np.searchsorted(self._bags, rng.random(_BAGS) * self._bags[-1], "right")
        starts, ends, openings = self._spans[drawn].T
        places = starts[:, None] + np.arange(min(LONGEST_SPAN, (ends - starts).max()))
        inside, places = places < ends[:, None], np.minimum(places, len(tokens) - 1)
        ids, slots = np.where(inside, tokens.ids[places], MASK), self._slots[drawn]
        copied = (slots[:, :, None] == number_values(ids)[:, None]).any(2) & self.config[
            "copy_numbers"
        ]
        return (
            ids,
            tokens.shapes[places] * inside,
            openings,
            np.where(copied, len(self.config["vocabulary"]), slots),
        )

    def _add_window(
        self, batch: Batch, low: int, high: int, centre: int, step: int, rng: np.random.Generator
    ) -> None:
        data, first = self.data, len(batch.ids)
        tags = data.tags[low:high].copy()
        batch.windows.append(slice(first, first + high - low))
        batch.ids += data.tokens.ids[low:high].tolist()
        batch.shapes += data.tokens.shapes[low:high].tolist()
        nearby = slice(max(0, bisect_left(self._starts, low) - 1), bisect_left(self._starts, high))
        for number, example in enumerate(data.examples[nearby], nearby.start):
            if example.start < low or example.end > high:
                tags[max(0, example.start - low) : max(0, example.end - low)] = IGNORED
            elif self._taught[number]:
                year = example.timex.text.isdigit() and example.timex.text == example.timex.cir
                if example.start == centre or not year or rng.random() < _BARE_YEARS:
                    start, end = (first + place - low for place in (example.start, example.end))
                    self._add_span(
                        batch, example, self._slots[number].tolist(), start, end, step, rng
                    )
        batch.tags += tags.tolist()

    def _add_span(
        self,
        batch: Batch,
        example: Example,
        values: list[int],
        start: int,
        end: int,
        step: int,
        rng: np.random.Generator,
    ) -> None:
        window = batch.windows[-1]
        part = rng.choice([*MASKING], p=[*MASKING.values()]) if self.schedule.masking else "value"
        hidden = self._hidden_slots(step, rng) if part == "value" else set()
        left, right = self.config["context"]
        around = [
            *range(max(window.start, start - left), start),
            *range(end, min(window.stop, end + right)),
        ]
        choices = {"span": list(range(start, end)), "context": around}.get(part)
        if choices:
            place = int(rng.choice(choices))
            batch.words.setdefault(place, batch.ids[place])
            batch.ids[place] = MASK
        opening = (
            MASKED_TYPE if part == "type" else FIRST_TYPE + TIMEX_TYPES.index(example.timex.type)
        )
        shown = [
            MASKED_SLOT if n in hidden else FIRST_VALUE + value for n, value in enumerate(values)
        ]
        batch.spans.append(Marked(start, end, window.start, window.stop, opening, shown))
        batch.slots.append([value if n in hidden else IGNORED for n, value in enumerate(values)])
        labels = _labels(example) | {"type": example.timex.type if part == "type" else None}
        heads = self.config["attributes"].items()
        batch.attributes.append(
            [known.index(labels[h]) if labels[h] in known else IGNORED for h, known in heads]
        )

    def _hidden_slots(self, step: int, rng: np.random.Generator) -> set[int]:
        """With the curriculum, the masks grow from one to all in the first half of training."""
        size = len(SLOTS)
        if self.schedule.curriculum:
            count = min(size, 1 + 2 * size * step // self.schedule.steps)
            return set(rng.choice(size, count, replace=False).tolist())
        return set(range(rng.integers(size) if rng.random() < _SHOWN_PREFIXES else 0, size))


def _pick(totals: NDArray[np.float64], rng: np.random.Generator) -> int:
    return int(np.searchsorted(totals, rng.random() * totals[-1], "right"))


def _labels(example: Example) -> dict[str, str | None]:
    """Give the label of each head, or None where the source is silent or not to be trusted."""
    timex, from_rules = example.timex, example.kind == "weak"
    # The rules see a tense only with English tags.
    open_ended = (point := cir.point(timex.cir)) and point.needs_direction
    tense = timex.tense if open_ended and (not from_rules or example.language == "en") else None
    # Most gold corpora have no attributes, and most rule sets know few.
    plain = (
        ""
        if example.kind != "gold" and (not from_rules or example.language in ("en", "de"))
        else None
    )
    recurs = timex.type == "SET"
    freq = f"{timex.freq}X" if (timex.freq or "").isdigit() else timex.freq
    return {
        "tense": tense,
        "mod": timex.mod or plain,
        "quant": (timex.quant or plain) if recurs else None,
        "freq": (freq or plain) if recurs else None,
    }
