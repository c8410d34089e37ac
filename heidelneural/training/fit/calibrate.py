"""Fit the weights of the direction and of the confidence to documents that training did not see."""

import math
import warnings
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from heidelneural import renewal
from heidelneural.anchoring import direction
from heidelneural.anchoring.anchorer import Anchorer, setting_of
from heidelneural.document import Document, Metadata
from heidelneural.errors import DocumentError, MissingDctWarning
from heidelneural.evaluation import correct_values, without_values
from heidelneural.model.candidates import Request
from heidelneural.model.folder import ModelFolder
from heidelneural.model.loading import load_model
from heidelneural.model.narrow import tenses
from heidelneural.tagger import Tagger
from heidelneural.training.corpus import kind_of
from heidelneural.training.fit.folders import write_config
from heidelneural.training.labels.anchored import with_values

_FEWEST = 50
_SHRINKAGE = 2.0
_MIN_CONFIDENCE = 0.3
_GOLD_WEIGHT = 2.0

Features = Mapping[str, float]


def fit(folder: Path, config: dict[str, Any], documents: Sequence[Document]) -> dict[str, Any]:
    """Give the model's description with the fitted weights."""
    config = config | {"calibration": None, "min_confidence": 0.0}
    write_config(folder, config)
    documents = [renewal.fill_gaps(document, Metadata()) for document in documents]
    if config["format"] > 1:
        config |= _fit_direction(folder, documents)
        write_config(folder, config)
    rows, right, sources = _judge(folder, config, documents)
    if len(rows) < 2 * _FEWEST:
        raise DocumentError(f"the calibration data is too small. Give {_FEWEST} timexes or more.")
    least = _MIN_CONFIDENCE if config["format"] > 1 else 0.0
    return config | {
        "calibration": regress(rows, right, None, _shares(sources)),
        "min_confidence": least,
    }


def _shares(kinds: Sequence[str]) -> list[float]:
    """Give each kind of labels its share of the weight, however many it has.

    Reviewed labels follow the model's own conventions, so alone they make it too sure.
    """
    counts = Counter(kinds)
    shares = {kind: _GOLD_WEIGHT if kind == "gold" else 1.0 for kind in counts}
    scale = len(kinds) / sum(shares.values())
    return [scale * shares[kind] / counts[kind] for kind in kinds]


def regress(
    rows: Sequence[Features],
    right: Sequence[bool],
    prior: Features | None = None,
    shares: Sequence[float] | None = None,
) -> dict[str, float]:
    """Fit a logistic regression, whose weights are drawn a little towards the `prior` ones."""
    names = sorted({*(name for row in rows for name in row), *(prior or ())})
    inputs = np.array([[row.get(name, 0.0) for name in names] for row in rows])
    start = np.array([(prior or {}).get(name, 0.0) for name in names])
    weights, weighed = np.zeros(len(names)), inputs.T * np.array(shares or 1.0)
    for _ in range(25):  # Newton's method.
        chances = 1 / (1 + np.exp(-inputs @ weights))
        slope = weighed @ (np.array(right) - chances) - _SHRINKAGE * (weights - start)
        curve = (weighed * chances * (1 - chances)) @ inputs + _SHRINKAGE * np.eye(len(names))
        weights += np.linalg.solve(curve, slope)
    return dict(zip(names, weights.round(4).tolist(), strict=True))


def _fit_direction(folder: Path, documents: Sequence[Document]) -> dict[str, Any]:
    """Weigh the slot model against the sentence's words, and then both against the calendar."""
    model = load_model(ModelFolder(folder))
    model.config["tense"] = {"head": 0.0, "sentence": 1.0}
    cases = []
    for document in documents:
        directed = [timex for timex in document.timexes if timex.tense in ("PAST", "FUTURE")]
        [found] = model.predict([Request(document.text, document.lang, directed)])
        for gold, timex in zip(directed, found.timexes, strict=True):
            words = {
                "head": _odds(timex.future or 0.5),
                "sentence": _odds(found.future(timex, 0.5)),
            }
            cases.append((document, gold, words))
    if len(cases) < _FEWEST:
        return {}
    tense = regress(
        [words for *_, words in cases],
        [gold.tense == "FUTURE" for _, gold, _ in cases],
        tenses.UNFITTED,
    )
    rows, right = [], []
    for document, gold, words in cases:
        future = 1 / (1 + math.exp(-sum(tense[name] * words[name] for name in words)))
        if row := direction.features(replace(gold, future=future), setting_of(document)):
            rows.append(row)
            right.append(gold.tense == "FUTURE")
    weights = (
        regress(rows, right, direction.UNFITTED) if len(rows) >= _FEWEST else direction.UNFITTED
    )
    return {"tense": tense, "direction": weights}


def _odds(chance: float) -> float:
    chance = min(max(chance, 1e-4), 1 - 1e-4)
    return math.log(chance / (1 - chance))


def _judge(
    folder: Path, config: Mapping[str, Any], documents: Sequence[Document]
) -> tuple[list[Features], list[bool], list[str]]:
    """Describe each timex, on found and on given spans. Tell if it is right, by which labels."""
    rows, right, sources = list[Features](), list[bool](), list[str]()
    anchorer = Anchorer(config, corrected=True, convert_durations=False)
    with (
        Tagger(model=folder) as owner,
        warnings.catch_warnings(action="ignore", category=MissingDctWarning),
    ):
        golds = list(with_values(documents, owner.gateway))
        blank = [*map(without_values, golds)]
        for spans in ("neural", "existing"):
            results = Tagger(model=folder, spans=spans).borrow(owner).pipe(blank)
            for gold, result in zip(golds, results, strict=True):
                doubtful = gold.extra.get("doubtful", ())
                found = [
                    t
                    for t in result.timexes
                    if not any(a < t.end and t.start < b for a, b in doubtful)
                ]
                rows += [anchorer.describe(result, t, given=spans == "existing") for t in found]
                right += correct_values(gold.timexes, found)
                sources += [kind_of(gold)] * len(found)
    return rows, right, sources
