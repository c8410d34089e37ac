"""The word coder, the extractor and the slot masked language model, in torch."""

from collections.abc import Mapping
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional

from heidelneural.cir.grammar import GROUPS, SLOTS
from heidelneural.document import TIMEX_TYPES
from heidelneural.model.narrow import cues, layout
from heidelneural.model.narrow.words import FORMS, GAPS, NO_NUMBER

_POINTER, _HEADS, _BAG, _GATE, _NEVER = 16, 4, 96, 48, -1e4


def _table(rows: int, width: int, deviation: float) -> nn.Embedding:
    table = nn.Embedding(rows, width)
    nn.init.normal_(table.weight, 0, deviation)
    return table


class WordCoder(nn.Module):
    """Gives a word its vector, from its frozen subword vectors, its codes and its cues.

    The gate scores whether the text around the word is worth reading.
    """

    def __init__(self, config: Mapping[str, Any]) -> None:
        super().__init__()
        self.norm = nn.LayerNorm(config["table_width"], elementwise_affine=False)
        self.frozen = nn.Linear(config["table_width"], config["width"])
        self.codes = nn.Linear(config["code_width"], config["width"], bias=False)
        self.cues = nn.Linear(cues.WIDTH, config["width"], bias=False)
        # A language shifts a word's vector and scales it, so that "hier" can differ by language.
        self.languages = _table(len(config["languages"]) + 1, 2 * config["width"], 0.05)
        self.gate = nn.Sequential(
            nn.LayerNorm(config["width"]),
            nn.Linear(config["width"], _GATE),
            nn.ReLU(),
            nn.Linear(_GATE, 1),
        )

    def in_any_language(self, frozen: Tensor, codes: Tensor) -> Tensor:
        vectors: Tensor = self.frozen(self.norm(frozen)) + self.codes(codes)
        return vectors

    def in_language(self, vectors: Tensor, languages: Tensor) -> Tensor:
        shift, gain = self.languages(languages).chunk(2, 1)
        spoken: Tensor = vectors * (1 + 3 * gain) + shift
        return spoken

    def forward(
        self, frozen: Tensor, codes: Tensor, cues: Tensor, language: Tensor
    ) -> tuple[Tensor, Tensor]:
        vectors = self.in_language(self.in_any_language(frozen, codes) + self.cues(cues), language)
        return vectors, self.gate(vectors)[:, 0]


class Extractor(nn.Module):
    """Residual gated convolutions over texts laid end to end, which `texts` numbers apart.

    It gives each token its state, and its scores for the tags O, B and I. A token hears only a part
    of each neighbour's state, which saves a third of the work.
    """

    def __init__(self, config: Mapping[str, Any]) -> None:
        super().__init__()
        width, self.dilations = config["width"], config["dilations"]
        self.heard = config["neighbour_width"]
        self.gaps, self.forms = _table(len(GAPS), width, 0.2), _table(FORMS, width, 0.2)
        self.high, self.low = (_table(NO_NUMBER + 1, width, 0.2) for _ in range(2))
        self.norms = nn.ModuleList(nn.LayerNorm(width) for _ in range(len(self.dilations) + 1))
        self.layers = nn.ModuleList(
            nn.Linear(width + 2 * self.heard, 2 * width) for _ in self.dilations
        )
        self.tags = nn.Linear(width, len(layout.TAGS))

    def forward(
        self, vectors: Tensor, gaps: Tensor, forms: Tensor, high: Tensor, low: Tensor, texts: Tensor
    ) -> tuple[Tensor, Tensor]:
        states = vectors + self.gaps(gaps) + self.forms(forms) + self.high(high) + self.low(low)
        for step, norm, layer in zip(self.dilations, self.norms, self.layers, strict=False):
            own = norm(states)
            others = functional.pad(texts, (step, step), value=-1)
            before = functional.pad(own[:, : self.heard], (0, 0, step, 0))[:-step]
            after = functional.pad(own[:, -self.heard :], (0, 0, 0, step))[step:]
            before = before * (others[: -2 * step] == texts)[:, None]
            after = after * (others[2 * step :] == texts)[:, None]
            states = states + functional.glu(layer(torch.cat([before, own, after], 1)))
        states = self.norms[-1](states)
        return states, self.tags(states)


class _Layer(nn.Module):
    """A transformer layer that gives only the first `kept` places, or all."""

    def __init__(self, width: int, kept: int | None) -> None:
        super().__init__()
        self.kept, self.scale = kept, (width / _HEADS) ** -0.5
        self.first, self.second = nn.LayerNorm(width), nn.LayerNorm(width)
        self.query, self.memory = nn.Linear(width, width), nn.Linear(width, 2 * width)
        self.merge = nn.Linear(width, width)
        self.up, self.down = nn.Linear(width, 2 * width), nn.Linear(2 * width, width)

    def forward(self, states: Tensor, bias: Tensor) -> Tensor:
        read = self.first(states)
        keys, values = self.memory(read).unflatten(2, (2, _HEADS, -1)).permute(2, 0, 3, 1, 4)
        queries = self.query(read[:, : self.kept]).unflatten(2, (_HEADS, -1)).transpose(1, 2)
        shares = (queries @ keys.transpose(2, 3) * self.scale + bias).softmax(-1)
        states = states[:, : self.kept] + self.merge((shares @ values).transpose(1, 2).flatten(2))
        result: Tensor = states + self.down(self.up(self.second(states)).relu())
        return result


class SlotModel(nn.Module):
    """Reads a mask for each group of slots beside the span, and fills in the slots.

    One softmax covers a slot's tokens and the numbers in the text, so a number can be copied.
    `shown` holds the columns of the slots that are not masked, and `types` a type that is given.
    """

    columns: Tensor

    def __init__(self, config: Mapping[str, Any]) -> None:
        super().__init__()
        width, depth, table = config["width"], config["slot_layers"], layout.columns(config)
        self.register_buffer("columns", torch.from_numpy(table))
        self.masks = nn.Parameter(torch.randn(len(GROUPS), width) * 0.5)
        self.types = _table(len(TIMEX_TYPES) + 1, width, 0.1)
        self.shown = _table(int(table.max()) + 1, width, 0.1)
        self.from_start, self.from_end = (_table(layout.ROLES, width, 0.3) for _ in range(2))
        self.layers = nn.ModuleList(
            _Layer(width, len(GROUPS) if n == depth - 1 else None) for n in range(depth)
        )
        self.norm, self.key_norm = nn.LayerNorm(width), nn.LayerNorm(width)
        self.sizes = layout.group_sizes()
        counts = [int((part > 0).sum()) for part in torch.split(self.columns, self.sizes)]
        self.tokens = nn.ModuleList(nn.Linear(width, count) for count in counts)
        self.queries = nn.ModuleList(nn.Linear(width, n * _POINTER) for n in self.sizes)
        self.keys = nn.Linear(width, 2 * _POINTER)
        self.attributes = nn.Linear(width, sum(map(len, config["attributes"].values())))

    def encode(
        self,
        states: Tensor,
        from_start: Tensor,
        from_end: Tensor,
        mask: Tensor,
        types: Tensor,
        shown: Tensor | None,
    ) -> tuple[Tensor, Tensor]:
        """Give the states of the masks, and those of the text before the last layer."""
        masks = self.masks + self.types(types)[:, None]
        if shown is not None:
            filled = self.shown(shown) * (shown > 0)[..., None]
            masks = masks + torch.stack([part.sum(1) for part in filled.split(self.sizes, 1)], 1)
        text = states + self.from_start(from_start) + self.from_end(from_end)
        hidden = torch.cat([masks, text], 1)
        bias = functional.pad((1 - mask) * _NEVER, (len(GROUPS), 0))[:, None, None]
        for layer in self.layers:
            text, hidden = hidden[:, len(GROUPS) :], layer(hidden, bias)
        return self.norm(hidden), self.key_norm(text)

    def scores(self, masks: Tensor, keys: Tensor, numbers: Tensor) -> tuple[Tensor, Tensor]:
        """Score all columns, and each slot's copy of each number in the text."""
        groups = masks.unbind(1)
        tokens = torch.cat([head(its) for head, its in zip(self.tokens, groups, strict=True)], 1)
        queries = torch.cat([head(its) for head, its in zip(self.queries, groups, strict=True)], 1)
        keys = torch.cat(torch.split(keys, _POINTER, 2), 1).transpose(1, 2)
        pointers = torch.unflatten(queries, 1, (len(SLOTS), _POINTER)) @ keys / _POINTER**0.5
        pointers = pointers + ((numbers == NO_NUMBER) * _NEVER)[:, None]
        return functional.pad(tokens, (1, 0), value=_NEVER), pointers

    def forward(
        self,
        states: Tensor,
        from_start: Tensor,
        from_end: Tensor,
        mask: Tensor,
        numbers: Tensor,
        types: Tensor,
        shown: Tensor,
    ) -> tuple[Tensor, Tensor]:
        """Give the chance of each token in each slot, and the scores of the other heads."""
        masks, text = self.encode(states, from_start, from_end, mask, types, shown)
        tokens, pointers = self.scores(masks, self.keys(text), numbers)
        size = self.columns.shape[1]
        shares = torch.cat([tokens[:, self.columns], pointers], 2).softmax(2)
        # A number below 100 is its own index in the vocabulary.
        copied = numbers[..., None] == torch.arange(NO_NUMBER, device=numbers.device)
        copies = functional.pad(shares[..., size:] @ copied.float(), (0, size - NO_NUMBER))
        return shares[..., :size] + copies, self.attributes(masks[:, 0])


class Network(nn.Module):
    """All that training changes, but for the features' codes and the CRF's transitions."""

    def __init__(self, config: Mapping[str, Any]) -> None:
        super().__init__()
        self.words, self.extractor = WordCoder(config), Extractor(config)
        self.slots = SlotModel(config)
        # Only training uses it, to guess the slots from the sum of a span's words.
        width, columns = config["width"], self.slots.shown.num_embeddings
        self.bag = nn.Sequential(
            nn.LayerNorm(width), nn.Linear(width, _BAG), nn.ReLU(), nn.Linear(_BAG, columns)
        )
