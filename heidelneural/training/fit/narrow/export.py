"""Write the files of an exported model of format 2."""

from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path

import numpy as np
from safetensors.numpy import save

from heidelneural.cir.grammar import SLOTS
from heidelneural.model import folder as files
from heidelneural.model.narrow import cues, layout, tenses
from heidelneural.model.narrow.lexicon import Bags, describe, known_rows
from heidelneural.model.narrow.vectors import CODES
from heidelneural.model.weights import Arrays
from heidelneural.training.fit.graphs import write_graph
from heidelneural.training.fit.narrow.state import Model, from_folder
from heidelneural.training.fit.tense import Tensed, fit_scores

_GROUP, _LEAST_COUNT, _MOST_FEATURES = 500, 3, 150_000


def write(
    source: files.ModelFolder, folder: Path, tensed: Sequence[Tensed] | None
) -> dict[str, list[str]]:
    """Write all but the description, and name the weights of each graph."""
    model = from_folder(source)
    model.network.eval()
    if tensed is not None:
        model.tenses = save(_tense_scores(model, tensed))
    model.write_fixed(folder)
    # The extractor's layers read every token, and 8 bits make them a third faster.
    layers = [f"layers.{number}.weight" for number in range(len(model.config["dilations"]))]
    model.write_weights(folder, quantised=[CODES, *(f"extractor.{name}" for name in layers)])
    used = {}
    for name, inputs in _sample_inputs(model).items():
        free = {
            n: (0, 1) if name == "slots" and n not in ("types", "shown") else (0,) for n in inputs
        } | {"language": ()}
        path, integers = folder / f"{name}.onnx", layers if name == "extractor" else ()
        used[name] = write_graph(
            getattr(model.network, name), inputs, free, path, integers=integers
        )
    return used


def _sample_inputs(model: Model) -> dict[str, Arrays]:
    config, size = model.config, 23
    numbers = {n: np.zeros(size, np.int64) for n in ("gaps", "forms", "high", "low", "texts")}
    spans = np.array([(2, end, 0, size) for end in (3, 4, 5)])
    places, slots = layout.slot_inputs(spans, 5, config["context"], numbers["high"], numbers["low"])
    slots |= {"types": np.zeros(3, np.int64), "shown": np.zeros((3, len(SLOTS)), np.int64)}
    widths = {"frozen": config["table_width"], "codes": config["code_width"], "cues": cues.WIDTH}
    words = {name: np.zeros((size, width), np.float32) for name, width in widths.items()}
    return {
        "words": words | {"language": np.zeros(1, np.int64)},
        "extractor": {"vectors": np.zeros((size, config["width"]), np.float32)} | numbers,
        "slots": {"states": np.zeros((*places.shape, config["width"]), np.float32)} | slots,
    }


def _tense_scores(model: Model, tensed: Sequence[Tensed]) -> Arrays:
    ids: dict[str, int] = {}
    sentences, nearness = [], []
    for start in range(0, len(tensed), _GROUP):
        group = tensed[start : start + _GROUP]
        words = model.splitter.split("\n\n".join(each.text for each in group), "en")
        own = [ids.setdefault(key, len(ids)) for key in words.keys]
        offsets = np.cumsum([0, *(len(each.text) + 2 for each in group)])
        ranges = pairwise(words.starts.searchsorted(offsets))
        for (_, _, span), offset, (low, high) in zip(group, offsets, ranges, strict=False):
            sentences.append(own[low:high])
            inside = span and words.covering(offset + span[0], offset + span[1])
            nearness.append(tenses.nearness(low, *inside, high) if inside else np.ones(high - low))
    bags = Bags.of(sentences)
    pieces, features, _ = describe(list(ids), model.splitter.subwords)
    hashes, where = np.unique(features.items, return_inverse=True)
    counts = np.bincount(
        where, np.repeat(np.bincount(bags.items, minlength=len(ids)), features.sizes)
    )
    known = hashes[(counts >= _LEAST_COUNT) & (hashes >= 0)]
    weights = np.concatenate(nearness, dtype=np.float32)
    subwords, scores = fit_scores(
        tensed, bags, pieces, known_rows(features, known), model.table, weights
    )
    kept = np.sort(np.argsort(-np.abs(scores))[:_MOST_FEATURES])
    return {
        tenses.SUBWORDS: subwords.astype(np.float16),
        tenses.FEATURES: known[kept],
        tenses.SCORES: scores[kept].astype(np.float16),
    }
