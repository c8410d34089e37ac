"""Draw more often the synthetic phrases whose words the model still gets wrong."""

import numpy as np

from heidelneural.model.cleaning import Ints
from heidelneural.model.weights import Floats
from heidelneural.training.fit.narrow.dataset import Chances, Dataset

BETWEEN = 100
"""How many steps the weights stay as they are."""
_BUCKETS, _MEMORY = 1 << 20, 0.6
# Some phrases have two readings, so their loss never falls. They must not take over.
_UNSEEN, _LEAST, _MOST = 1.0, 0.2, 1.5


class Focus:
    """`losses` has the recent loss of each word in each language, now and when last weighed."""

    def __init__(self, data: Dataset) -> None:
        self.losses: Floats = np.full((2, _BUCKETS), _UNSEEN, np.float32)
        self._data = data
        filled = data.documents[:, 1] > data.documents[:, 0]
        self._phrases = data.of_kind("synthetic") & filled
        self._own = self._phrases[data.owners]
        self._buckets = self._bucket(np.flatnonzero(self._own))
        sizes = np.diff(data.documents[self._phrases, :2])[:, 0]
        self._starts = np.cumsum(sizes) - sizes

    def _bucket(self, tokens: Ints) -> Ints:
        languages = np.abs(self._data.documents[self._data.owners[tokens], 3])
        buckets: Ints = (self._data.tokens["words"][tokens] + 7919 * 131 * languages) % _BUCKETS
        return buckets

    def note(self, tokens: Ints, losses: Floats) -> None:
        own = self._own[tokens]
        buckets = self._bucket(tokens[own])
        recent = self.losses[0, buckets]
        self.losses[0, buckets] = _MEMORY * recent + (1 - _MEMORY) * np.minimum(
            losses[own], 2 * _MOST
        )

    def weights(self, step: int) -> Chances:
        """Weigh each document by its hardest word."""
        if step % BETWEEN == 0:
            self.losses[1] = self.losses[0]
        weights = np.zeros(len(self._phrases))
        if len(self._starts):
            hardest = np.maximum.reduceat(self.losses[1, self._buckets], self._starts)
            weights[self._phrases] = _LEAST + np.minimum(hardest, _MOST)
        return weights
