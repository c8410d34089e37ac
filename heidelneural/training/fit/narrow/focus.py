"""Draw more often the words that the model still gets wrong, or has not met."""

import numpy as np

from heidelneural.model.cleaning import Ints
from heidelneural.model.weights import Floats
from heidelneural.training.fit.narrow.dataset import Chances, Dataset

BETWEEN = 200
"""How many steps the weights stay as they are."""
_BUCKETS, _MEMORY = 1 << 21, 0.6
# Some phrases have two readings, so their loss never falls. They must not take over.
_UNSEEN, _LEAST, _MOST = 1.0, 0.3, 1.5
_UNSEEN_PLAIN, _LEAST_PLAIN, _MEMORY_PLAIN = 0.1, 0.004, 0.4


class Focus:
    """`losses` has the recent loss of each word in each language, now and when last weighed.

    The first half of its buckets is for synthetic phrases, and the second for real text.
    """

    def __init__(self, data: Dataset, plain: Ints) -> None:
        unseen = np.repeat(np.array([_UNSEEN, _UNSEEN_PLAIN], np.float32), _BUCKETS)
        self.losses: Floats = np.stack([unseen, unseen])
        filled = data.documents[:, 1] > data.documents[:, 0]
        self._phrases = data.of_kind("synthetic") & filled
        synthetic, languages = self._phrases[data.owners], np.abs(data.documents[:, 3])
        buckets = (data.tokens["words"] + 1_037_389 * languages[data.owners]) % _BUCKETS
        self._buckets = (buckets + _BUCKETS * ~synthetic).astype(np.int32)
        self._in_phrases, self._in_plain = self._buckets[synthetic], self._buckets[plain]
        sizes = np.diff(data.documents[self._phrases, :2])[:, 0]
        self._starts = np.cumsum(sizes) - sizes
        self._rarity = np.bincount(self._in_plain)[self._in_plain].astype(np.float32) ** -0.5

    def note(self, tokens: Ints, losses: Floats) -> None:
        buckets = self._buckets[tokens]
        memory = np.where(buckets < _BUCKETS, _MEMORY, _MEMORY_PLAIN)
        recent = self.losses[0, buckets]
        self.losses[0, buckets] = memory * recent + (1 - memory) * np.minimum(losses, 2 * _MOST)

    def weights(self, step: int) -> tuple[Chances, Chances]:
        """Weigh each synthetic document by its hardest word, and each of the `plain` tokens."""
        if step % BETWEEN == 0:
            self.losses[1] = self.losses[0]
        phrases = np.zeros(len(self._phrases))
        if len(self._starts):
            hardest = np.maximum.reduceat(self.losses[1, self._in_phrases], self._starts)
            phrases[self._phrases] = _LEAST + np.minimum(hardest, _MOST)
        plain = (_LEAST_PLAIN + np.minimum(self.losses[1, self._in_plain], 1)) * self._rarity
        return phrases, plain.astype(np.float64)
