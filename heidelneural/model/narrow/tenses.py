"""Weigh the words of a timex's sentence for the past or the future.

The slot model sees a few words, and the verb is often further off. Each word has a score, the sum
of those of its subwords and features, which is positive if it speaks for the future: "will",
"wird", the ending of "ouvrira".
"""

import math
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from heidelneural.document import Timex
from heidelneural.model.narrow.lexicon import describe, known_rows
from heidelneural.model.narrow.words import Words
from heidelneural.model.tense import sentence_around
from heidelneural.model.weights import Arrays

SUBWORDS, FEATURES, SCORES = "tense.subwords", "tense.features", "tense.scores"
UNFITTED = {"head": 0.5, "sentence": 1.0}
_FADING, _KEPT = 10, 100_000


class Tenses:
    """Threads may share it."""

    def __init__(self, config: Mapping[str, Any], subwords: Any, stored: Arrays) -> None:
        self._weights, self._subwords, self._stored = (
            config.get("tense", UNFITTED),
            subwords,
            stored,
        )
        self._scores: dict[str, float] = {}

    def future(self, text: str, words: Words, timex: Timex, prior: float) -> float:
        """Move the slot model's chance by the words around the timex. Near ones count most."""
        prior = min(max(prior, 1e-4), 1 - 1e-4)
        total = self._weights["head"] * math.log(prior / (1 - prior))
        if SCORES in self._stored:
            low, high = words.covering(*sentence_around(text, timex.start, timex.end))
            first, last = words.covering(timex.start, timex.end)
            evidence = sum(
                score * math.exp(-max(first - place, place - last + 1) / _FADING)
                for place, score in enumerate(self._scores_of(words.keys[low:high]), low)
                if not first <= place < last
            )
            total += self._weights["sentence"] * evidence
        return (1 + math.tanh(total / 2)) / 2

    def _scores_of(self, keys: Sequence[str]) -> list[float]:
        scores = self._scores = self._scores if len(self._scores) < _KEPT else {}
        if new := [*set(keys).difference(scores)]:
            pieces, features, _ = describe(new, self._subwords)
            rows = known_rows(features, self._stored[FEATURES])
            sums = sum(
                np.bincount(
                    np.repeat(range(len(new)), bags.sizes), self._stored[name][bags.items], len(new)
                )
                for name, bags in ((SUBWORDS, pieces), (SCORES, rows))
            )
            scores.update(zip(new, np.asarray(sums).tolist(), strict=True))
        return [scores[key] for key in keys]
