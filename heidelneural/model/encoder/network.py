"""The gate, the extractor and the slot masked language model, in torch.

The last two are cut from one encoder. With `slot_input` "states", the slot model is its next few
layers and reads the extractor's states. With "words" it is a second copy that reads the words, as
in the paper.
"""

from typing import Any

import torch
from torch import Tensor, nn
from transformers import AutoConfig, AutoModel

from heidelneural.cir import SLOTS
from heidelneural.model.encoder.markup import FIRST_VALUE, ROLES, SPAN, TAGS, TEXT
from heidelneural.model.encoder.subwords import OWN_TOKENS, SHAPES

_POINTER, _GATE, _BAG = 64, 48, 256


def _encoder(config: dict[str, Any], layers: int) -> Any:
    """Build an encoder without its word table, which `WordTable` holds."""
    settings = config["encoder"] | {"num_hidden_layers": layers}
    settings["vocab_size"] = (settings.get("pad_token_id") or 0) + 1
    settings |= {name: None for name in ("bos_token_id", "eos_token_id") if name in settings}
    encoder = AutoModel.from_config(AutoConfig.for_model(**settings), attn_implementation="eager")  # type: ignore[no-untyped-call]
    if hasattr(encoder, "pooler"):
        encoder.pooler = None
    return encoder


def _table(rows: int, width: int, deviation: float = 0.02) -> nn.Embedding:
    """Make an embedding whose row 0 stays zero."""
    table = nn.Embedding(rows, width, padding_idx=0)
    with torch.no_grad():
        table.weight.normal_(0, deviation)[0] = 0
    return table


class Gate(nn.Module):
    """Scores each token from its neighbours, so that the extractor can skip most of a text."""

    def __init__(self, config: dict[str, Any], tuned: int) -> None:
        super().__init__()
        self.narrow = nn.Linear(config["word_width"], _GATE)
        self.own, self.shapes = _table(OWN_TOKENS + 1, _GATE), _table(SHAPES, _GATE)
        self.tuned = _table(tuned + 1, _GATE, 0.0)
        self.mix, self.score = nn.Conv1d(_GATE, 2 * _GATE, 5, padding=2), nn.Linear(2 * _GATE, 1)

    def forward(self, vectors: Tensor, tuned: Tensor, own: Tensor, shapes: Tensor) -> tuple[Tensor]:
        words = self.narrow(vectors * 10) + self.tuned(tuned) + self.own(own) + self.shapes(shapes)
        mixed = self.mix(nn.functional.gelu(words).transpose(1, 2)).transpose(1, 2)
        return (self.score(mixed.relu()).squeeze(-1),)


class Extractor(nn.Module):
    """Gives each token the states that the slot model reads, and its scores for the BIO tags.

    A token's short learned code corrects its frozen vector, and ends its states.
    """

    def __init__(self, config: dict[str, Any], tuned: int) -> None:
        super().__init__()
        width = config["word_width"]
        self.passes_words = config["slot_input"] == "words"
        self.own = _table(OWN_TOKENS + 1, width)
        self.shapes = _table(SHAPES, width, 0.0)
        self.tuned = _table(tuned + 1, config["tuning_rank"], 0.0)
        self.forms = _table(SHAPES, config["tuning_rank"], 0.0)
        self.widen = nn.Linear(config["tuning_rank"], width, bias=False)
        self.encoder = _encoder(config, config["extractor_layers"])
        self.tags = nn.Linear(self.encoder.config.hidden_size, TAGS)

    def embed(self, vectors: Tensor, tuned: Tensor, own: Tensor) -> Tensor:
        words: Tensor = vectors + 0.1 * self.widen(self.tuned(tuned)) + self.own(own)
        return words

    def codes(self, tuned: Tensor, shapes: Tensor) -> Tensor:
        codes: Tensor = self.tuned(tuned) + self.forms(shapes)
        return codes

    def forward(
        self, vectors: Tensor, tuned: Tensor, own: Tensor, shapes: Tensor, mask: Tensor
    ) -> tuple[Tensor, Tensor]:
        words = self.embed(vectors, tuned, own) + self.shapes(shapes)
        states = self.encoder(inputs_embeds=words, attention_mask=mask).last_hidden_state
        passed = [words if self.passes_words else states, self.codes(tuned, shapes)]
        return torch.cat(passed, -1), self.tags(states)


class WordBag(nn.Module):
    """A first guess at the slots from the sum of a span's codes. Its last class is "copy".

    It is so cheap that it trains on many more spans than the encoder. So it learns the time words
    of all languages, gives those of one meaning like codes, and leaves the encoder the rest.
    """

    def __init__(self, config: dict[str, Any]) -> None:
        super().__init__()
        self.types = _table(FIRST_VALUE, _BAG)
        self.mix = nn.Linear(config["tuning_rank"], _BAG)
        self.scores = nn.Linear(_BAG, len(SLOTS) * (len(config["vocabulary"]) + 1))

    def forward(self, summed: Tensor, opening: Tensor) -> Tensor:
        scores: Tensor = self.scores((self.mix(summed) + self.types(opening)).relu())
        return torch.unflatten(scores, -1, (len(SLOTS), -1)).log_softmax(-1)


class SlotModel(nn.Module):
    """Gives the log probabilities of each slot's tokens, and the scores of the other heads.

    One softmax covers the slot vocabulary and the numbers in the text, so a number can be copied.
    """

    def __init__(self, config: dict[str, Any]) -> None:
        super().__init__()
        width, self.size = config["word_width"], len(config["vocabulary"])
        self.opening, self.copies = config["context"][0], config["copy_numbers"]
        self.encoder = _encoder(config, config["slot_layers"])
        hidden = self.encoder.config.hidden_size
        self.narrow: nn.Module = nn.Identity()
        if config["slot_input"] == "states" and hidden != width:
            self.narrow = nn.Linear(hidden, width)
        # New tokens start at the size of what stands beside them.
        deviation = 0.3 if config["slot_input"] == "states" else 0.03
        self.markup = _table(FIRST_VALUE + self.size, width, deviation)
        self.roles = _table(ROLES, width, deviation)
        self.transform = nn.Sequential(nn.Linear(hidden, hidden), nn.GELU(), nn.LayerNorm(hidden))
        self.tokens = nn.Linear(hidden, self.size)
        self.query, self.key = nn.Linear(hidden, _POINTER), nn.Linear(hidden, _POINTER)
        self.attributes = nn.Linear(hidden, sum(map(len, config["attributes"].values())))
        self.words = nn.Linear(hidden, width)
        self.rank = config["tuning_rank"]
        self.widen = nn.Linear(self.rank, width, bias=False)
        self.bag = WordBag(config) if config["word_bag"] else None
        self.trust = nn.Parameter(torch.full((len(SLOTS), 1), 0.6))

    def encode(self, states: Tensor, markup: Tensor, roles: Tensor, mask: Tensor) -> Tensor:
        text = self.narrow(states[..., : -self.rank]) + self.widen(states[..., -self.rank :])
        text = text * (markup == TEXT).unsqueeze(-1)
        inputs = text + self.markup(markup) + self.roles(roles)
        hidden: Tensor = self.encoder(inputs_embeds=inputs, attention_mask=mask).last_hidden_state
        return hidden

    def read(
        self, hidden: Tensor, states: Tensor, markup: Tensor, roles: Tensor, numbers: Tensor
    ) -> tuple[Tensor, Tensor]:
        marks = self.transform(hidden[:, self.opening : self.opening + 1 + len(SLOTS)])
        slots, attributes = marks[:, 1:], self.attributes(marks[:, 0])
        scores, copying = self.tokens(slots), slots.new_zeros(1)
        if self.bag:
            summed = (states[..., -self.rank :] * (roles == SPAN).unsqueeze(-1)).sum(1)
            first = self.trust * self.bag(summed, markup[:, self.opening])
            scores, copying = scores + first[..., :-1], first[..., -1:]
        if not self.copies:
            return scores.log_softmax(-1), attributes
        pointers = self.query(slots) @ self.key(hidden).transpose(1, 2) / _POINTER**0.5
        pointers = (pointers + copying).masked_fill(numbers.unsqueeze(1) < 0, -1e4)
        shares = torch.cat([scores, pointers], -1).softmax(-1)
        # A number below 100 is its own index in the vocabulary.
        copied = numbers.unsqueeze(-1) == torch.arange(self.size, device=numbers.device)
        chances = shares[..., : self.size] + shares[..., self.size :] @ copied.to(shares.dtype)
        return chances.clamp_min(1e-20).log(), attributes

    def forward(
        self, states: Tensor, markup: Tensor, roles: Tensor, numbers: Tensor, mask: Tensor
    ) -> tuple[Tensor, Tensor]:
        return self.read(self.encode(states, markup, roles, mask), states, markup, roles, numbers)


class Network(nn.Module):
    """All that training changes. `tuned_ids` lists the tokens whose vectors are corrected."""

    tuned_ids: Tensor

    def __init__(self, config: dict[str, Any], tuned_ids: Tensor) -> None:
        super().__init__()
        size = len(config["vocabulary"])
        self.register_buffer("tuned_ids", tuned_ids)
        self.gate = Gate(config, len(tuned_ids))
        self.extractor = Extractor(config, len(tuned_ids))
        self.slots = SlotModel(config)
        self.transitions = nn.Parameter(torch.zeros(len(SLOTS) - 1, size, size))
