"""The losses of one batch."""

from typing import Any

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import cross_entropy, max_pool1d, pad, softplus

from heidelneural.cir.grammar import SLOTS
from heidelneural.model.cleaning import Ints
from heidelneural.model.narrow import layout
from heidelneural.model.narrow.lexicon import ranges
from heidelneural.model.narrow.words import DIGITS, NO_NUMBER
from heidelneural.training.fit.narrow.batches import Batch
from heidelneural.training.fit.narrow.dataset import SOMEWHERE, Dataset
from heidelneural.training.fit.narrow.state import Model
from heidelneural.training.fit.narrow.targets import IGNORED
from heidelneural.training.fit.narrow.words import Vocabulary
from heidelneural.training.fit.recipe import MASKING, Schedule

WEIGHTS = {"tags": 1.0, "slots": 0.6, "attributes": 0.25, "words": 0.3, "bag": 0.4, "gate": 0.05}
# Left-to-right decoding shows the slots chosen so far, and a given span may come with its type.
_SHOWN_PREFIXES, _SHOWN_TYPES = 0.08, 0.2
_SIZES = (3, 7, layout.SIZES[-1])
# A timex that the gate misses is lost, while a word that opens it in vain only costs time.
_GATE_MISS, _GATE_SLACK, _CERTAIN = 4.0, 2, 30.0


class Losses:
    """Each loss is a sum over the batch, divided by the number of its spans.

    `of_tokens` has each token's part in the last batch: its tag's loss, and its span's.
    """

    def __init__(self, model: Model, data: Dataset, words: Vocabulary, schedule: Schedule) -> None:
        self._model, self._data, self._words, self._schedule = model, data, words, schedule
        self._columns, self._device = layout.columns(model.config), model.codes.device
        members = np.zeros((self._columns.max() + 1, len(SLOTS)), np.float32)
        members[self._columns, np.arange(len(SLOTS))[:, None]] = self._columns > 0
        self._members, self._owners = self._tensor(members), self._tensor(members.argmax(1))
        self.of_tokens = np.zeros(0, np.float32)

    def _tensor(self, array: Any) -> Tensor:
        return torch.from_numpy(np.ascontiguousarray(array)).to(self._device)

    def __call__(self, batch: Batch, step: int) -> dict[str, Tensor]:
        rng = np.random.default_rng([self._schedule.seed, step, 1])
        in_bags = ranges(*self._data.examples[batch.bags, :2].T)
        shown_words, cues = self._words.with_cues(batch, rng)
        words = np.r_[shown_words, self._data.tokens["words"][in_bags]]
        distinct, everywhere = np.unique(words, return_inverse=True)
        where, bagged = np.split(everywhere, [len(batch.source)])
        parts = (
            rng.choice([*MASKING], len(batch.spans), p=[*MASKING.values()])
            if self._schedule.masking
            else None
        )
        with torch.autocast(self._device.type, torch.bfloat16, enabled=self._schedule.bfloat16):
            vectors = self._words.vectors(distinct, rng)
            read = vectors.index_select(0, self._tensor(where)) + cues
            hidden = _hidden_words(batch, parts, rng)
            if len(hidden):
                read = read.index_fill(0, self._tensor(hidden), 0)
            inputs = {
                n: self._tensor(a) for n, a in batch.tokens.items() if n not in ("words", "tags")
            }
            read = self._model.network.words.in_language(read, inputs.pop("languages"))
            states, scores = self._model.network.extractor(read, **inputs)
            of_tags = _tag_losses(scores.float(), self._tensor(batch.tokens["tags"]))
            totals, self.of_tokens = {"tags": of_tags.sum()}, of_tags.detach().cpu().numpy().copy()
            totals["gate"] = self._gate_loss(batch, read)
            if len(hidden):
                # The batch's own words stand in for all, which would cost too much.
                likeness = states[self._tensor(hidden)] @ vectors.T / vectors.shape[1] ** 0.5
                totals["words"] = cross_entropy(
                    likeness.float(), self._tensor(where[hidden]), reduction="sum"
                )
            if len(batch.spans):
                totals |= self._span_losses(
                    batch, states, self._shown(len(batch.spans), parts, step, rng), rng
                )
        means = {name: total / max(len(batch.spans), 16) for name, total in totals.items()}
        if len(batch.bags):
            means["bag"] = self._bag_loss(
                batch.bags, in_bags, vectors.float().index_select(0, self._tensor(bagged))
            )
        return means

    def _gate_loss(self, batch: Batch, vectors: Tensor) -> Tensor:
        """Each token of a timex needs one close by, in that timex, to open the gate. Digits do."""
        tags, digits = batch.tokens["tags"], self._tensor(batch.tokens["forms"] >= DIGITS)
        inside = self._tensor((tags == layout.BEGIN) | (tags == layout.INSIDE))
        scores = self._model.network.words.gate(vectors)[:, 0].float()
        offered = scores.masked_fill(digits, _CERTAIN).masked_fill(~inside, -_CERTAIN)
        best = max_pool1d(offered[None], 2 * _GATE_SLACK + 1, 1, _GATE_SLACK)[0]
        in_vain = scores[self._tensor(tags == layout.OUTSIDE) & ~digits]
        return _GATE_MISS * softplus(-best[inside]).sum() + softplus(in_vain).sum()

    def _bag_loss(self, examples: Ints, tokens: Ints, vectors: Tensor) -> Tensor:
        """Guess the slots that are not copied from the sum of a span's words.

        This is so cheap that it sees many more spans than the networks do. So it gives the time
        words of all languages their meaning early, and like vectors to those that mean alike.
        """
        data, values = self._data, self._data.slots[examples]
        owners = np.repeat(np.arange(len(examples)), np.diff(data.examples[examples, :2])[:, 0])
        sums = vectors.new_zeros(len(examples), vectors.shape[1]).index_add(
            0, self._tensor(owners), vectors
        )
        written = np.zeros((len(examples), self._columns.shape[1]), bool)
        for name in ("high", "low"):
            written[owners, data.tokens[name][tokens]] = True
        written[:, NO_NUMBER] = False
        scores = self._model.network.bag(sums)
        own = self._powers(scores, self._tops(scores))
        right = own.gather(1, self._tensor(self._columns[np.arange(len(SLOTS)), values]))
        taught = self._tensor(~np.take_along_axis(written, values, 1))
        loss: Tensor = (((own @ self._members).log() - right.log()) * taught).sum() / len(examples)
        return loss

    def _tops(self, scores: Tensor) -> Tensor:
        """Give each slot's highest score. The slots' scores drift apart, so each needs its own."""
        tops = scores.new_full((len(scores), len(SLOTS)), -torch.inf)
        owners = self._owners[1:].expand(len(scores), -1)
        return tops.scatter_reduce(1, owners, scores.detach()[:, 1:], "amax")

    def _powers(self, scores: Tensor, tops: Tensor) -> Tensor:
        return (scores - tops.index_select(1, self._owners)).clamp(-70, 1).exp()

    def _shown(self, count: int, parts: Any, step: int, rng: np.random.Generator) -> Any:
        """Mark the slots that are not masked. The curriculum grows from one mask to all."""
        size = len(SLOTS)
        if self._schedule.curriculum:
            masks = min(size, 1 + 2 * size * step // self._schedule.steps)
            shown = rng.random((count, size)).argsort(1) >= masks
        else:
            prefixes = rng.integers(size, size=count) * (rng.random(count) < _SHOWN_PREFIXES)
            shown = np.arange(size) < prefixes[:, None]
        return shown if parts is None else shown | (parts != "value")[:, None]

    def _span_losses(
        self, batch: Batch, states: Tensor, shown: Any, rng: np.random.Generator
    ) -> dict[str, Tensor]:
        slots, config = self._model.network.slots, self._model.config
        values, labels = self._data.slots[batch.examples], self._data.attributes[batch.examples]
        columns = self._columns[np.arange(len(SLOTS)), np.maximum(values, 0)] * (values >= 0)
        types = (self._data.examples[batch.examples, 3] + 1) * (
            rng.random(len(values)) < _SHOWN_TYPES
        )
        lengths = batch.spans[:, 1] - batch.spans[:, 0]
        classes = np.minimum(np.searchsorted(_SIZES, lengths), len(_SIZES) - 1)
        masks, texts, numbers = [], [], []
        longest = min(int(lengths.max()), _SIZES[-1]) + sum(config["context"])
        for size in np.unique(classes).tolist():
            part = np.flatnonzero(classes == size)
            places, arrays = layout.slot_inputs(
                batch.spans[part],
                min(lengths[part].max(), _SIZES[-1]),
                config["context"],
                batch.tokens["high"],
                batch.tokens["low"],
            )
            spare = longest - places.shape[1]
            own = arrays.pop("numbers").reshape(len(part), 2, -1)
            numbers.append(np.pad(own, ((0, 0), (0, 0), (0, spare)), constant_values=NO_NUMBER))
            arrays |= {"types": types[part], "shown": (columns * shown)[part]}
            read = states.index_select(0, self._tensor(places.ravel())).view(*places.shape, -1)
            its_masks, text = slots.encode(read, **{n: self._tensor(a) for n, a in arrays.items()})
            masks.append(its_masks)
            texts.append(pad(slots.keys(text), (0, 0, 0, spare)))
        order, written = (
            np.argsort(classes, kind="stable"),
            np.concatenate(numbers).reshape(len(values), -1),
        )
        joined = torch.cat(masks)
        tokens, pointers = slots.scores(joined, torch.cat(texts), self._tensor(written))
        copied = (written[:, None] == values[order, :, None]) & (written[:, None] < NO_NUMBER)
        taught = ((values >= 0) & ~shown)[order]
        heads = (
            slots.attributes(joined[:, 0])
            .float()
            .split([*map(len, config["attributes"].values())], 1)
        )
        wanted = self._tensor(labels[order].T)
        of_slots = self._slot_losses(
            tokens.float(), pointers.float(), columns[order], copied, taught
        )
        inside = ranges(*batch.spans[order, :2].T)
        self.of_tokens[inside] += np.repeat(of_slots.detach().cpu().numpy(), lengths[order])
        return {
            "slots": of_slots.sum(),
            "attributes": torch.stack(
                [
                    cross_entropy(h, its, reduction="sum")
                    for h, its in zip(heads, wanted, strict=True)
                ]
            ).sum(),
        }

    def _slot_losses(
        self, tokens: Tensor, pointers: Tensor, columns: Ints, copied: Any, taught: Any
    ) -> Tensor:
        """Take the softmax of the network's `forward` without spelling out every token."""
        tops = torch.maximum(self._tops(tokens), pointers.detach().amax(2))
        own, copies = self._powers(tokens, tops), (pointers - tops[..., None]).clamp_min(-70).exp()
        right = own.gather(1, self._tensor(columns)) + (copies * self._tensor(copied)).sum(2)
        every = own @ self._members + copies.sum(2)
        return ((every.log() - right.log()) * self._tensor(taught)).sum(1)


def _tag_losses(scores: Tensor, tags: Tensor) -> Tensor:
    somewhere = tags == SOMEWHERE
    exact = cross_entropy(scores, tags.masked_fill(somewhere, IGNORED), reduction="none")
    return exact + somewhere * (scores.logsumexp(1) - scores[:, layout.BEGIN :].logsumexp(1))


def _hidden_words(batch: Batch, parts: Any, rng: np.random.Generator) -> Ints:
    """Choose a token in or beside each span whose words the masking objective asks for."""
    if parts is None:
        return np.zeros(0, np.int64)
    start, end, first, last = batch.spans.T
    inside = start + (rng.random(len(start)) * (end - start)).astype(np.int64)
    beside = np.clip(np.where(rng.random(len(start)) < 0.5, start - 1, end), first, last - 1)
    return np.unique(np.r_[inside[parts == "span"], beside[parts == "context"]])
