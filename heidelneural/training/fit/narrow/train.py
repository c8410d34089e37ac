"""The training loop."""

import time
from collections import Counter
from collections.abc import Callable, Sequence
from pathlib import Path

import torch
from tqdm import tqdm

from heidelneural.document import Document
from heidelneural.model.folder import ModelFolder
from heidelneural.model.narrow.predictor import language_of
from heidelneural.model.weights import Arrays
from heidelneural.training.fit import folders
from heidelneural.training.fit.narrow import crf
from heidelneural.training.fit.narrow.batches import Batches
from heidelneural.training.fit.narrow.dataset import Dataset
from heidelneural.training.fit.narrow.losses import WEIGHTS, Losses
from heidelneural.training.fit.narrow.state import Model, from_folder, from_scratch
from heidelneural.training.fit.narrow.words import Vocabulary
from heidelneural.training.fit.recipe import Narrow, Schedule
from heidelneural.training.fit.scoring import progress_report

_CHECKPOINT_SECONDS, _REPORTS, _LEAST_BETWEEN_REPORTS = 120, 10, 100
_MOST_FEATURES = 160_000
_CODE_RATE, _OWN_CODE_RATE = 40, 0.15
_MOMENTS, _FOCUS = "code-moments", "focus"


def train(
    documents: Sequence[Document],
    output: Path,
    start: Narrow | ModelFolder,
    schedule: Schedule,
    *,
    held_out: Sequence[Document] = (),
    device: str = "cpu",
    resume: bool = False,
    report: Callable[[str], object] = tqdm.write,
) -> None:
    """Train a new model, or go on from an old one, and leave a checkpoint in `output`."""
    run = folders.describe_run(documents, start, schedule)
    torch.manual_seed(schedule.seed)
    if saved := folders.resumed(output, run, resume=resume):
        model = from_folder(saved.folder, saved.weights)
        model.config["runs"][-1] = run
    else:
        model = from_folder(start) if isinstance(start, ModelFolder) else from_scratch(start)
        model.config["runs"] = [*model.config.get("runs", []), run]
        model.speak(sorted({code for d in documents if (code := language_of(d.lang))}))
    data = Dataset(documents, model.splitter, model.config)
    fit(model, data, schedule, output, saved, held_out, device, report)


def fit(
    model: Model,
    data: Dataset,
    schedule: Schedule,
    output: Path,
    saved: folders.Saved | None,
    held_out: Sequence[Document],
    device: str,
    report: Callable[[str], object],
) -> None:
    model.codes = model.codes.to(device)
    words, batches = Vocabulary(model, data, _MOST_FEATURES), Batches(data, schedule)
    losses, optimizer = Losses(model, data, words, schedule), _optimizer(model, device)
    if schedule.own_weight > 1:
        words.hasten(data)
    if saved:
        optimizer.load_state_dict(optimizer.state_dict() | {"state": saved.moments})
        words.moments = torch.tensor(saved.weights[_MOMENTS], device=device)
        batches.focus.losses = saved.weights[_FOCUS]
    torch.set_flush_denormal(True)
    done, written, sums = saved.step if saved else 0, time.monotonic(), Counter[str]()
    between = max(schedule.steps // _REPORTS, _LEAST_BETWEEN_REPORTS)
    for step in tqdm(range(done, schedule.steps), initial=done, total=schedule.steps, disable=None):
        rate = schedule.learning_rate * schedule.share_at(step)
        for group in optimizer.param_groups:
            group["lr"] = rate
        batch = batches.draw(step)
        parts = losses(batch, step)
        batches.focus.note(batch.source, losses.of_tokens)
        optimizer.zero_grad()
        torch.stack([WEIGHTS[name] * loss for name, loss in parts.items()]).sum().backward()  # type: ignore[no-untyped-call]
        torch.nn.utils.clip_grad_norm_(model.network.parameters(), 1.0, foreach=True)
        optimizer.step()
        words.step(_CODE_RATE * rate, _OWN_CODE_RATE * schedule.share_at(step))
        sums.update({name: loss.item() for name, loss in parts.items()} | {"steps": 1})
        last = step + 1 == schedule.steps
        if last or (step + 1) % between == 0:
            report(progress_report(step + 1, schedule.steps, sums, model.predictor(), held_out))
            sums.clear()
        if last and schedule.crf:
            crf.fit(model, batches, words)
        if last or time.monotonic() - written > _CHECKPOINT_SECONDS:
            _save(
                output,
                model,
                optimizer,
                {_MOMENTS: words.moments.cpu().numpy(), _FOCUS: batches.focus.losses},
                step + 1,
            )
            written = time.monotonic()
    torch.set_flush_denormal(False)


def _optimizer(model: Model, device: str) -> torch.optim.Optimizer:
    parameters = list(model.network.to(device).named_parameters())
    matrices = [p for name, p in parameters if p.ndim > 1 and ".layers." in name]
    rest = [p for name, p in parameters if p.ndim < 2 or ".layers." not in name]
    groups = [{"params": matrices, "weight_decay": 0.05}, {"params": rest, "weight_decay": 0.005}]
    return torch.optim.AdamW(groups, betas=(0.9, 0.98), fused=True)


def _save(
    output: Path, model: Model, optimizer: torch.optim.Optimizer, more: Arrays, step: int
) -> None:
    output.mkdir(parents=True, exist_ok=True)
    if not (output / folders.STATE).exists():
        model.write_fixed(output)
    model.write_weights(output)
    folders.save_state(output, model.config, model.weights | more, optimizer, step)
