"""The losses of one batch."""

from typing import Any

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import cross_entropy, nll_loss, softplus

from heidelneural.document import TIMEX_TYPES
from heidelneural.model.cleaning import Ints
from heidelneural.model.encoder.markup import by_length, slot_inputs, window_inputs
from heidelneural.model.encoder.network import Network
from heidelneural.model.weights import Arrays, Lexicon
from heidelneural.training.fit.crf import crf_loss
from heidelneural.training.fit.encoder.batches import Batch
from heidelneural.training.fit.encoder.dataset import IGNORED

WEIGHTS = {
    "gate": 0.05,
    "bag": 1.0,
    "tags": 3.0,
    "slots": 0.4,
    "attributes": 0.3,
    "crf": 0.1,
    "words": 0.4,
}
# Some tokens lose their correction, so that the encoder keeps reading words that training lacks.
_UNTUNED = 0.06
_SLACK = 48


def losses(
    network: Network,
    lexicon: Lexicon,
    config: dict[str, Any],
    batch: Batch,
    bfloat16: bool = False,
    crf: bool = False,
) -> dict[str, Tensor]:
    """With `bfloat16` the two encoders multiply in 16 bits. Weights and losses stay in 32."""
    device = network.transitions.device
    precision = torch.autocast(device.type, torch.bfloat16, enabled=bfloat16)
    ids, shapes = np.array(batch.ids), np.array(batch.shapes)

    def tensors(arrays: Arrays) -> dict[str, Tensor]:
        return {name: torch.from_numpy(array).to(device) for name, array in arrays.items()}

    states, scores = {}, {}
    for group in by_length([w.stop - w.start for w in batch.windows], 10**6, _SLACK):
        windows = [batch.windows[index] for index in group]
        inputs = tensors(window_inputs(lexicon, [(ids[w], shapes[w]) for w in windows]))
        inputs["tuned"] = inputs["tuned"] * (torch.rand(inputs["tuned"].shape) > _UNTUNED).to(
            device
        )
        with precision:
            encoded, tagged = network.extractor(**inputs)
        for index, window, its_states, its_scores in zip(
            group, windows, encoded.float(), tagged.float(), strict=True
        ):
            text = slice(1, 1 + window.stop - window.start)
            states[index], scores[index] = its_states[text], its_scores[text]
    flat_states, flat_scores = (torch.cat([d[i] for i in sorted(d)]) for d in (states, scores))
    tags = torch.tensor(batch.tags, device=device)
    found = {"tags": cross_entropy(flat_scores, tags, reduction="sum") / len(tags)}
    if not batch.spans:
        return found

    order, outputs, guesses, masked = [], [], [], []
    for group in by_length([span.end - span.start for span in batch.spans], 10**6, _SLACK):
        places, arrays = slot_inputs(
            [batch.spans[index] for index in group], ids, config["context"]
        )
        inputs = tensors(arrays)
        read = flat_states[torch.from_numpy(places)] * torch.from_numpy(places >= 0)[..., None].to(
            device
        )
        with precision:
            hidden = network.slots.encode(read, inputs["markup"], inputs["roles"], inputs["mask"])
        hidden = hidden.float()
        outputs.append(
            network.slots.read(hidden, read, inputs["markup"], inputs["roles"], inputs["numbers"])
        )
        hits = np.isin(places, list(batch.words))
        guesses.append(hidden[torch.from_numpy(hits)])
        masked += [batch.words[place] for place in places[hits].tolist()]
        order += group
    chances, attributes = (torch.cat(parts) for parts in zip(*outputs, strict=True))
    slots, labels = (
        torch.tensor(rows, device=device)[order] for rows in (batch.slots, batch.attributes)
    )
    heads = torch.split(attributes, [len(known) for known in config["attributes"].values()], 1)
    whole = (slots != IGNORED).all(1)
    totals = {
        "slots": nll_loss(chances.flatten(0, 1), slots.flatten(), reduction="sum"),
        "attributes": torch.stack(
            [cross_entropy(h, its, reduction="sum") for h, its in zip(heads, labels.T, strict=True)]
        ).sum(),
    }
    if crf:
        totals["crf"] = crf_loss(chances[whole].detach(), slots[whole], network.transitions)
    if masked:
        # The batch's own tokens stand in for the whole vocabulary, which would cost too much.
        candidates = np.union1d(ids, masked)
        words = tensors(lexicon.inputs(candidates, candidates))
        vectors = network.extractor.embed(words["vectors"], words["tuned"], words["own"])
        right = torch.from_numpy(np.searchsorted(candidates, masked)).to(device)
        totals["words"] = cross_entropy(
            network.slots.words(torch.cat(guesses)) @ vectors.T, right, reduction="sum"
        )
    return found | {name: total / len(order) for name, total in totals.items()}


def gate_loss(network: Network, lexicon: Lexicon, ids: Ints, shapes: Ints, tags: Ints) -> Tensor:
    """One token of each timex must pass the gate, and none elsewhere."""
    device = network.transitions.device
    inputs = {
        name: torch.from_numpy(a).to(device) for name, a in lexicon.inputs(ids, shapes).items()
    }
    inputs["tuned"] = inputs["tuned"] * (torch.rand(ids.shape) > 4 * _UNTUNED).to(device)
    (scores,) = network.gate(**inputs)
    spans = np.cumsum((tags > 0) & (tags <= len(TIMEX_TYPES))).reshape(tags.shape)
    cut = spans[:, [0, -1]][tags[:, [0, -1]] > 0]
    inside = (tags > 0) & ~np.isin(spans, cut)
    numbers = torch.from_numpy(np.unique(spans[inside], return_inverse=True)[1]).to(device)
    best = scores.new_full((len(numbers),), 1e4).scatter_reduce(
        0, numbers, scores[torch.from_numpy(inside)], "amax", include_self=False
    )
    return (softplus(-best).sum() + softplus(scores[torch.from_numpy(tags == 0)]).sum()) / len(ids)


def bag_loss(
    network: Network, lexicon: Lexicon, ids: Ints, shapes: Ints, openings: Ints, slots: Ints
) -> Tensor:
    assert network.slots.bag
    device = network.transitions.device
    rows, forms, types, right = (
        torch.from_numpy(a).to(device) for a in (lexicon.rows(ids), shapes, openings, slots)
    )
    codes = network.extractor.codes(rows * (torch.rand(ids.shape) > _UNTUNED / 2).to(device), forms)
    chances = network.slots.bag(codes.sum(1), types)
    return nll_loss(chances.flatten(0, 1), right.flatten(), reduction="sum") / len(ids)
