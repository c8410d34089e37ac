"""Weigh the words of a timex's sentence for the past or the future.

The slot model sees a few tokens, and the verb is often further off. Each subword has a score,
which is positive if it speaks for the future: "will", "wird", the "rá" of "abrirá".
"""

import math
from pathlib import Path

import numpy as np
from safetensors.numpy import load_file, save

from heidelneural.model.encoder.subwords import Subwords
from heidelneural.model.tense import sentence_around
from heidelneural.model.weights import Floats

_FADING = 12
# The slot model's head is too sure of itself, and also hears the sentences beside its own.
_TRUST = 0.5


def load_scores(path: Path) -> Floats | None:
    """Give each subword's score, or None if the model has none."""
    return load_file(path)["scores"].astype(np.float32) if path.exists() else None


def save_scores(scores: Floats, path: Path) -> None:
    path.write_bytes(save({"scores": scores.astype(np.float16)}))


def chance_of_future(
    scores: Floats, text: str, tokens: Subwords, start: int, end: int, prior: float
) -> float:
    """Move the slot model's chance by the words around these characters. Near ones count most."""
    low, high = sentence_around(text, start, end)
    first, last = tokens.covering(start, end)
    places = np.arange(*tokens.covering(low, high))
    distances = np.maximum(first - places, places - last + 1)
    counted = (distances > 0) & (tokens.ids[places] >= 0)
    evidence = scores[tokens.ids[places[counted]]] @ np.exp(-distances[counted] / _FADING)
    prior = min(max(prior, 1e-4), 1 - 1e-4)
    log_odds = _TRUST * math.log(prior / (1 - prior)) + float(evidence)
    return (1 + math.tanh(log_odds / 2)) / 2
