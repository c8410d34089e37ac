"""Turn a checkpoint into a model folder that runs without torch."""

import hashlib
import logging
import shutil
import tempfile
import warnings
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import onnx
import torch

from heidelneural.document import Document
from heidelneural.errors import SettingError
from heidelneural.model import folder as files
from heidelneural.model.encoder.markup import FIRST_TYPE, Marked, slot_inputs, window_inputs
from heidelneural.model.encoder.tense import save_scores
from heidelneural.model.weights import LEVELS, SCALE, Arrays, is_large, save_weights
from heidelneural.training.fit import calibrate, tense
from heidelneural.training.fit.card import write_card
from heidelneural.training.fit.encoder.checkpoint import write_config
from heidelneural.training.fit.encoder.integers import multiply_in_integers
from heidelneural.training.fit.encoder.start import Model, from_folder
from heidelneural.training.labels.parallel import Row


def check_new(output: Path) -> None:
    if output.exists() and (output.is_file() or any(output.iterdir())):
        raise SettingError(f"{output} is not empty. Give a new folder.")


def export(
    source: files.ModelFolder,
    output: Path,
    held_out: Sequence[Document] = (),
    parallel: Sequence[Row] | None = None,
) -> None:
    """Write the folder whole or not at all. Matrices are stored in 8 bits, and only once."""
    check_new(output)
    model = from_folder(source)
    model.network.eval()
    if parallel is not None:
        model.tense_scores = tense.fit([*tense.label_tenses(parallel)], model.splitter, model.table)
    output.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=output.parent, prefix=".export") as scratch:
        folder = Path(scratch, "model")
        folder.mkdir()
        for name in (files.TOKENIZER, files.EMBEDDINGS):
            shutil.copyfile(source.file(name), folder / name)
        save_weights(model.weights, folder / files.WEIGHTS, quantise=True)
        used = {
            name: _write_graph(getattr(model.network, name), inputs, folder / files.GRAPHS[name])
            for name, inputs in _sample_inputs(model).items()
        }
        digest = hashlib.sha256((folder / files.WEIGHTS).read_bytes())
        if model.tense_scores is not None:
            save_scores(model.tense_scores, folder / files.TENSE)
            digest.update((folder / files.TENSE).read_bytes())
        config = model.config | {
            "version": f"slots-{digest.hexdigest()[:12]}",
            "exported": True,
            "graph_weights": used,
        }
        if held_out:
            write_config(folder, config | {"calibration": None})
            config["calibration"] = calibrate.fit(folder, held_out)
        write_config(folder, config)
        write_card(folder, config)
        folder.replace(output)


def _sample_inputs(model: Model) -> dict[str, Arrays]:
    ids = np.arange(5, 12)
    spans = [Marked(2, end, 0, len(ids), FIRST_TYPE) for end in (3, 4, 5)]
    places, slots = slot_inputs(spans, ids, model.config["context"])
    states = np.zeros((*places.shape, model.config["state_width"]), np.float32)
    windows = [(ids[:end], ids[:end]) for end in (4, 5, 7)]
    words = window_inputs(model.lexicon, windows)
    gate = {name: array for name, array in words.items() if name != "mask"}
    return {"gate": gate, "extractor": words, "slots": {"states": states} | slots}


def _write_graph(module: torch.nn.Module, inputs: Arrays, path: Path) -> list[str]:
    """Write a graph whose weights are left out, and name them."""
    logging.getLogger("torch.onnx").setLevel(logging.ERROR)
    free = {0: torch.export.Dim.DYNAMIC, 1: torch.export.Dim.DYNAMIC}
    with warnings.catch_warnings(action="ignore"):
        program = torch.onnx.export(
            module,
            kwargs={name: torch.from_numpy(array) for name, array in inputs.items()},
            dynamic_shapes=dict.fromkeys(inputs, free),
            opset_version=20,
            optimize=False,  # It would merge and rename weights. ONNX Runtime optimizes on loading.
            verbose=False,
        )
    assert program
    proto, stored, used = program.model_proto, module.state_dict(), []
    multiply_in_integers(proto, {name for name in stored if is_large(stored[name].numpy())})
    for tensor in proto.graph.initializer:
        if tensor.name.removesuffix(LEVELS).removesuffix(SCALE) in stored:
            onnx.external_data_helper.set_external_data(tensor, files.WEIGHTS)
            tensor.ClearField("raw_data")
            used.append(tensor.name)
    _drop_notes(proto)
    path.write_bytes(proto.SerializeToString())
    return used


def _drop_notes(message: Any) -> None:
    """Remove the exporter's stack traces, which hold the paths of the machine that it ran on."""
    for field, value in message.ListFields():
        if field.name in ("metadata_props", "doc_string"):
            message.ClearField(field.name)
        elif field.message_type:
            for inner in [value] if hasattr(value, "ListFields") else value:
                _drop_notes(inner)
