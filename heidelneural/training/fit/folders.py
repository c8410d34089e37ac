"""A training run's folder: a model folder that runs with torch, plus the optimizer's state."""

import hashlib
import json
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import torch
from safetensors import safe_open
from safetensors.torch import load_file, save_file

from heidelneural.document import Document
from heidelneural.errors import SettingError
from heidelneural.model import folder as files
from heidelneural.model.weights import Arrays
from heidelneural.training.corpus import kind_of
from heidelneural.training.fit.recipe import Architecture, Narrow, Schedule

STATE = "state.safetensors"
_OPTIMIZER = "optimizer/"


@dataclass(frozen=True)
class Saved:
    """What an interrupted or finished run left."""

    folder: files.ModelFolder
    weights: Arrays
    moments: dict[int, dict[str, torch.Tensor]]
    step: int


def write_whole(path: Path, write: Callable[[Path], object]) -> None:
    partial = path.with_name(f".{path.name}.part")
    write(partial)
    partial.replace(path)


def write_config(folder: Path, config: dict[str, Any]) -> None:
    text = json.dumps(config, indent=1) + "\n"
    write_whole(folder / files.CONFIG, lambda path: path.write_text(text, encoding="utf-8"))


def check_new(output: Path) -> None:
    if output.exists() and (output.is_file() or any(output.iterdir())):
        raise SettingError(f"{output} is not empty. Give a new folder.")


def check_output(output: Path, *, resume: bool) -> None:
    """Refuse a folder that holds anything but this run's own checkpoint."""
    if output.is_file() or (output.exists() and any(output.iterdir()) and not resume):
        raise SettingError(f"{output} is not empty. Give a new folder, or add --resume.")
    if (output / files.GRAPHS["extractor"]).exists():
        raise SettingError(
            f"{output} holds an exported model. Give it to --from, with a new folder."
        )


def describe_run(
    documents: Sequence[Document],
    start: Architecture | Narrow | files.ModelFolder,
    schedule: Schedule,
) -> dict[str, Any]:
    """Sum a run up for the model card, and so that a resumed one can tell if it changed."""
    digest, timexes = hashlib.sha256(), Counter[str]()
    for document in documents:
        labels = [(t.start, t.end, t.type, t.cir, t.tense, t.mod) for t in document.timexes]
        digest.update(ascii((document.text, labels)).encode())
        timexes[kind_of(document)] += len(labels)
    if isinstance(start, files.ModelFolder):
        origin = start.version
    else:
        origin = repr(asdict(start) | {"base": Path(start.base or "").name})
    return asdict(schedule) | {
        "data": digest.hexdigest()[:16],
        "timexes": {kind: count for kind, count in timexes.items() if count or kind != "plain"},
        "languages": " ".join(sorted({document.lang for document in documents if document.lang})),
        "start": origin,
    }


def save_state(
    folder: Path,
    config: dict[str, Any],
    weights: Arrays,
    optimizer: torch.optim.Optimizer,
    step: int,
) -> None:
    """Finish a checkpoint. All that a resumed run needs of it changes in one rename."""
    write_config(folder, config | {"version": f"checkpoint-{step}", "exported": False})
    tensors = {name: torch.tensor(array) for name, array in weights.items()} | {
        f"{_OPTIMIZER}{number}/{name}": tensor
        for number, state in optimizer.state_dict()["state"].items()
        for name, tensor in state.items()
    }
    write_whole(folder / STATE, lambda path: save_file(tensors, path, {"step": str(step)}))


def resumed(folder: Path, run: dict[str, Any], *, resume: bool) -> Saved | None:
    """Give what the same run left in the folder, if anything. More steps lengthen it."""
    check_output(folder, resume=resume)
    if not (resume and (folder / STATE).exists()):
        return None
    stored = files.ModelFolder(folder)
    before = stored.config["runs"][-1]
    changed = [name for name in run if before.get(name, run[name]) != run[name]]
    if changed and (changed != ["steps"] or run["steps"] < before["steps"]):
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
        return Saved(stored, weights, moments, int(state.metadata()["step"]))
