"""Fit a model's confidence to gold documents that it was not trained on."""

import warnings
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from heidelneural.anchoring.confidence import features
from heidelneural.document import Document
from heidelneural.errors import DocumentError, MissingDctWarning
from heidelneural.evaluation import correct_values
from heidelneural.tagger import Tagger

_FEWEST = 50
_SHRINKAGE = 2.0


def fit(model: Path, documents: Sequence[Document]) -> dict[str, float]:
    """Fit a logistic regression on found and on given spans. The model must be uncalibrated."""
    rows, right = [], []
    with (
        Tagger(model=model) as owner,
        warnings.catch_warnings(action="ignore", category=MissingDctWarning),
    ):
        for spans in ("neural", "existing"):
            tagger = Tagger(model=model, spans=spans).borrow(owner)
            for gold in documents:
                result = tagger.process(gold)
                rows += [
                    features(t, result.domain, given=spans == "existing") for t in result.timexes
                ]
                right += correct_values(gold.timexes, result.timexes)
    if len(rows) < 2 * _FEWEST:
        raise DocumentError(f"the calibration data is too small. Give {_FEWEST} timexes or more.")
    names = sorted({name for row in rows for name in row})
    inputs = np.array([[row.get(name, 0.0) for name in names] for row in rows])
    weights = np.zeros(len(names))
    for _ in range(25):  # Newton's method.
        chances = 1 / (1 + np.exp(-inputs @ weights))
        slope = inputs.T @ (np.array(right) - chances) - _SHRINKAGE * weights
        curve = (inputs.T * chances * (1 - chances)) @ inputs + _SHRINKAGE * np.eye(len(names))
        weights += np.linalg.solve(curve, slope)
    return dict(zip(names, weights.round(4).tolist(), strict=True))
