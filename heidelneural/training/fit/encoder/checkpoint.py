"""Write a checkpoint of format 1."""

from pathlib import Path

import torch

from heidelneural.model import folder as files
from heidelneural.model.encoder.tense import save_scores
from heidelneural.model.weights import save_weights
from heidelneural.training.fit.encoder.start import Model
from heidelneural.training.fit.folders import STATE, save_state, write_whole


def save(folder: Path, model: Model, optimizer: torch.optim.Optimizer, step: int) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    if not (folder / STATE).exists():
        write_whole(folder / files.TOKENIZER, model.splitter.save)
        write_whole(folder / files.EMBEDDINGS, model.table.save)
        if (scores := model.tense_scores) is not None:
            write_whole(folder / files.TENSE, lambda path: save_scores(scores, path))
    write_whole(
        folder / files.WEIGHTS, lambda path: save_weights(model.weights, path, quantise=False)
    )
    save_state(folder, model.config, model.weights, optimizer, step)
