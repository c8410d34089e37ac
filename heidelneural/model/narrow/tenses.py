"""Weigh the words of a timex's sentence for the past or the future.

The slot model sees a few words, and the verb is often further off. Each word has a score, the sum
of those of its subwords and features, which is positive if it speaks for the future: "will",
"wird", the ending of "ouvrira".
"""

import math
from collections.abc import Mapping

import numpy as np

from heidelneural.document import Timex
from heidelneural.model.narrow.lexicon import Description, known_rows
from heidelneural.model.narrow.words import Words
from heidelneural.model.tense import sentence_around
from heidelneural.model.weights import Arrays, Floats

SUBWORDS, FEATURES, SCORES = "tense.subwords", "tense.features", "tense.scores"
UNFITTED = {"head": 0.5, "sentence": 1.0}
_FADING = np.exp(-np.arange(1, 301, dtype=np.float32) / 10)


def word_scores(words: Description, stored: Arrays) -> Floats:
    scores = np.zeros(len(words.stems), np.float32)
    if SCORES in stored:
        known = known_rows(words.features, stored[FEATURES])
        for name, bags in ((SUBWORDS, words.pieces), (SCORES, known)):
            owners = np.repeat(np.arange(len(scores)), bags.sizes)
            scores += np.bincount(owners, stored[name][bags.items], len(scores))
    return scores


def nearness(low: int, first: int, last: int, high: int) -> Floats:
    """Weigh the words of a sentence around those of a timex, which count for nothing."""
    weights = np.zeros(high - low, np.float32)
    for side in (weights[: max(0, first - low)][::-1], weights[last - low :]):
        side[: len(_FADING)] = _FADING[: len(side)]
    return weights


def future(
    weights: Mapping[str, float],
    text: str,
    words: Words,
    scores: Floats,
    timex: Timex,
    prior: float,
) -> float:
    """Move the slot model's chance by the `scores` of the words around. Near ones count most."""
    prior = min(max(prior, 1e-4), 1 - 1e-4)
    low, high = words.covering(*sentence_around(text, timex.start, timex.end))
    weighed = scores[low:high] * nearness(low, *words.covering(timex.start, timex.end), high)
    evidence = sum(weighed.tolist())
    total = weights["head"] * math.log(prior / (1 - prior)) + weights["sentence"] * evidence
    return (1 + math.tanh(total / 2)) / 2
