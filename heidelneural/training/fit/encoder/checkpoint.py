"""A training run's folder: a model folder that runs with torch, plus the optimizer's state."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import Any

import torch
from safetensors import safe_open
from safetensors.torch import load_file, save_file

from heidelneural.errors import SettingError
from heidelneural.model import folder as files
from heidelneural.model.encoder.tense import save_scores
from heidelneural.model.weights import save_weights
from heidelneural.training.fit.encoder.start import Model, from_folder

STATE = "state.safetensors"
_OPTIMIZER = "optimizer/"


def write_whole(path: Path, write: Callable[[Path], object]) -> None:
    partial = path.with_name(f".{path.name}.part")
    write(partial)
    partial.replace(path)


def write_config(folder: Path, config: dict[str, Any]) -> None:
    text = json.dumps(config, indent=1) + "\n"
    write_whole(folder / files.CONFIG, lambda path: path.write_text(text, encoding="utf-8"))


def save(folder: Path, model: Model, optimizer: torch.optim.Optimizer, step: int) -> None:
    """Write a checkpoint. All that a resumed run needs of it changes in one rename."""
    folder.mkdir(parents=True, exist_ok=True)
    if not (folder / STATE).exists():
        write_whole(folder / files.TOKENIZER, model.splitter.save)
        write_whole(folder / files.EMBEDDINGS, model.table.save)
        if (scores := model.tense_scores) is not None:
            write_whole(folder / files.TENSE, lambda path: save_scores(scores, path))
    write_whole(
        folder / files.WEIGHTS, lambda path: save_weights(model.weights, path, quantise=False)
    )
    write_config(folder, model.config | {"version": f"checkpoint-{step}", "exported": False})
    moments = {
        f"{_OPTIMIZER}{number}/{name}": tensor
        for number, state in optimizer.state_dict()["state"].items()
        for name, tensor in state.items()
    }
    tensors = model.network.state_dict() | moments
    write_whole(folder / STATE, lambda path: save_file(tensors, path, {"step": str(step)}))


def load(
    folder: Path, run: dict[str, Any]
) -> tuple[Model, dict[int, dict[str, torch.Tensor]], int]:
    """Give the model, the optimizer's state and the number of steps done, if it is the same run."""
    stored = files.ModelFolder(folder)
    before = stored.config["runs"][-1]
    if changed := [name for name in run if before.get(name) != run[name]]:
        raise SettingError(
            f"{folder} holds a run with other {', '.join(changed)}. "
            "Resume with the same data and options, or train into a new folder."
        )
    weights, moments = {}, dict[int, dict[str, torch.Tensor]]()
    for name, tensor in load_file(folder / STATE).items():
        if name.startswith(_OPTIMIZER):
            _, number, key = name.split("/")
            moments.setdefault(int(number), {})[key] = tensor
        else:
            weights[name] = tensor.numpy()
    with safe_open(folder / STATE, "pt") as state:
        return from_folder(stored, weights), moments, int(state.metadata()["step"])
