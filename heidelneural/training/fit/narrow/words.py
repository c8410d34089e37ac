"""The words of a dataset as the network's input, and the updates of their features' codes."""

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import embedding_bag

from heidelneural.model.cleaning import Ints
from heidelneural.model.narrow.cues import ABSENT, SILENT, one_hot
from heidelneural.model.narrow.layout import OUTSIDE
from heidelneural.model.narrow.lexicon import NO_STEM, Bags, describe, known_rows, ranges
from heidelneural.training.fit.narrow.batches import Batch
from heidelneural.training.fit.narrow.cues import Counted
from heidelneural.training.fit.narrow.dataset import Dataset
from heidelneural.training.fit.narrow.state import Model

_IN_TIMEX, _LEAST = 12, 20
# Codes go missing at times, so that the network keeps reading words that training lacks.
_WITHOUT_CODES, _WITHOUT_FEATURE = 0.04, 0.1
_DECOYS, _DECOYS_BESIDE_CUE, _TIME_WORD = 0.008, 0.1, 0.6
_MEMORY, _FLOOR = 0.98, 1e-10


class Vocabulary:
    """A code's step is scaled by its own recent gradients, which `moments` holds."""

    def __init__(self, model: Model, data: Dataset, most_features: int) -> None:
        pieces, features, stems = describe(data.keys, model.splitter.subwords)
        self._counted = Counted(data, stems, model.cues)
        model.cues = self._counted.cues
        inside = data.tokens["words"][data.tokens["tags"] > OUTSIDE]
        # Each is drawn as often as it stands in timexes, but no more than thirty times.
        counts = np.minimum(np.bincount(inside, minlength=len(stems)), 30)
        chosen = (data.cues > _TIME_WORD) & (stems[:, 1] != NO_STEM)
        self._time_words = np.repeat(np.arange(len(stems)), counts * chosen)
        model.learn(_worth_a_code(features, data, model.features, most_features))
        used, rows = np.unique(pieces.items, return_inverse=True)
        self._model, self._pieces = model, Bags(rows, pieces.edges)
        self._features = known_rows(features, model.features)
        self._table = torch.from_numpy(model.table.centred(used)).to(model.codes.device)
        self.moments = model.codes.new_zeros(len(model.codes))
        self._own = torch.zeros_like(self.moments, dtype=torch.bool)
        self._drawn: tuple[Tensor, Tensor] | None = None

    def hasten(self, data: Dataset) -> None:
        """Let the words of a user's timexes learn faster than would be safe for all."""
        own = data.examples[~data.of_kind("synthetic")[data.examples[:, 2]]]
        words = np.unique(data.tokens["words"][ranges(own[:, 0], own[:, 1])])
        self._own[torch.from_numpy(self._features.take(words).items)] = True

    def vectors(self, words: Ints, rng: np.random.Generator) -> Tensor:
        """Give the vectors of distinct words."""
        features = self._features.take(words)
        whole = np.repeat(rng.random(len(words)) > _WITHOUT_CODES, features.sizes)
        features = features.keep(
            whole & (rng.random(len(whole)) > _WITHOUT_FEATURE), features.items
        )
        used, where = np.unique(features.items, return_inverse=True)
        rows = torch.from_numpy(used).to(self._table.device)
        self._drawn = rows, self._model.codes[rows].requires_grad_()
        frozen = _sums(self._pieces.take(words), self._table)
        codes = _sums(Bags(where, features.edges), self._drawn[1])
        return self._model.network.words.in_any_language(frozen, codes)

    def with_cues(self, batch: Batch, rng: np.random.Generator) -> tuple[Ints, Tensor]:
        """Give the word to show for each token, and what the token's cues add to its vector.

        A few plain words with no cues are shown as a time word of any language. Real look-alikes,
        such as English "estate", are too rare to teach that the cues outweigh the codes.
        """
        tokens = batch.tokens
        levels = self._counted.of(batch.source, tokens["languages"], rng)
        plain = (tokens["tags"] == OUTSIDE) & (levels[:, 1] > SILENT) & (levels[:, 0] == ABSENT)
        beside_cue = np.convolve(levels[:, 0] > ABSENT + 1, [1, 0, 1])[1:-1] > 0
        chances = np.where(beside_cue, _DECOYS_BESIDE_CUE, _DECOYS)
        plain &= (levels.max(1) <= ABSENT + 1) & (rng.random(len(plain)) < chances)
        words = tokens["words"].copy()
        if len(self._time_words):
            words[plain] = rng.choice(self._time_words, plain.sum())
        marks = torch.from_numpy(one_hot(levels)).to(self._table.device)
        return words, self._model.network.words.cues(marks)

    def step(self, rate: float, own_rate: float) -> None:
        assert self._drawn
        rows, codes = self._drawn
        if codes.grad is not None:
            moments = self.moments[rows] = _MEMORY * self.moments[rows] + codes.grad.square().mean(
                1
            )
            rates = torch.where(self._own[rows], own_rate, rate) * (moments + _FLOOR).rsqrt()
            self._model.codes.index_add_(0, rows, codes.grad * rates[:, None], alpha=-1)


def _sums(bags: Bags, table: Tensor) -> Tensor:
    items, edges = (torch.from_numpy(a).to(table.device) for a in (bags.items, bags.edges))
    return embedding_bag(items, table, edges, mode="sum", include_last_offset=True)


def _worth_a_code(features: Bags, data: Dataset, known: Ints, most: int) -> Ints:
    """Choose the commonest features. Those that timexes have count many times."""
    inside = data.tokens["tags"] > OUTSIDE
    counts = np.bincount(data.tokens["words"], 1 + _IN_TIMEX * inside, len(data.keys))
    hashes, where = np.unique(features.items, return_inverse=True)
    totals = np.bincount(where, np.repeat(counts, features.sizes))
    least = _LEAST if len(hashes) > most else 0
    best = np.argsort(-totals, kind="stable")[:most]
    return np.union1d(hashes[best[totals[best] >= least]], known[:1])
