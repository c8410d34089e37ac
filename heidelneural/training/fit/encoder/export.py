"""Write the files of an exported model of format 1. Large matrices are stored in 8 bits."""

import shutil
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch

from heidelneural.model import folder as files
from heidelneural.model.encoder.markup import FIRST_TYPE, Marked, slot_inputs, window_inputs
from heidelneural.model.encoder.tense import save_scores
from heidelneural.model.narrow.lexicon import Bags
from heidelneural.model.weights import Arrays, is_large, save_weights
from heidelneural.training.fit.encoder.start import Model, from_folder
from heidelneural.training.fit.graphs import write_graph
from heidelneural.training.fit.tense import Tensed, fit_scores


def write(
    source: files.ModelFolder, folder: Path, tensed: Sequence[Tensed] | None
) -> dict[str, list[str]]:
    """Write all but the description, and name the weights of each graph."""
    model = from_folder(source)
    model.network.eval()
    if tensed is not None:
        tensed = [each for each in tensed if not each.span]
        bags = [ids[ids >= 0] for ids in (model.splitter.split(each.text).ids for each in tensed)]
        sentences = Bags.of([bag.tolist() for bag in bags])
        each = Bags(np.arange(model.table.size), np.arange(model.table.size + 1))
        model.tense_scores = fit_scores(tensed, sentences, each, None, model.table)[0]
    for name in (files.TOKENIZER, files.EMBEDDINGS):
        shutil.copyfile(source.file(name), folder / name)
    save_weights(model.weights, folder / files.WEIGHTS, quantise=True)
    if model.tense_scores is not None:
        save_scores(model.tense_scores, folder / files.TENSE)
    return {
        name: write_graph(
            getattr(model.network, name),
            inputs,
            dict.fromkeys(inputs, (0, 1)),
            folder / files.GRAPHS[name],
            integers=_large(getattr(model.network, name)),
        )
        for name, inputs in _sample_inputs(model).items()
    }


def _sample_inputs(model: Model) -> dict[str, Arrays]:
    ids = np.arange(5, 12)
    spans = [Marked(2, end, 0, len(ids), FIRST_TYPE) for end in (3, 4, 5)]
    places, slots = slot_inputs(spans, ids, model.config["context"])
    states = np.zeros((*places.shape, model.config["state_width"]), np.float32)
    windows = [(ids[:end], ids[:end]) for end in (4, 5, 7)]
    words = window_inputs(model.lexicon, windows)
    gate = {name: array for name, array in words.items() if name != "mask"}
    return {"gate": gate, "extractor": words, "slots": {"states": states} | slots}


def _large(module: torch.nn.Module) -> list[str]:
    return [name for name, tensor in module.state_dict().items() if is_large(tensor.numpy())]
