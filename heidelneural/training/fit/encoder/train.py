"""The training loop."""

import time
from collections import Counter
from collections.abc import Callable, Sequence
from pathlib import Path

import torch
from tqdm import tqdm

from heidelneural.document import Document
from heidelneural.model.encoder.network import Network
from heidelneural.model.folder import ModelFolder
from heidelneural.model.weights import Lexicon
from heidelneural.training.fit import folders
from heidelneural.training.fit.encoder import checkpoint
from heidelneural.training.fit.encoder.batches import Batches
from heidelneural.training.fit.encoder.dataset import Dataset
from heidelneural.training.fit.encoder.losses import WEIGHTS, bag_loss, gate_loss, losses
from heidelneural.training.fit.encoder.start import Model, from_encoder, from_folder
from heidelneural.training.fit.recipe import Architecture, Schedule
from heidelneural.training.fit.scoring import progress_report

_CHECKPOINT_SECONDS = 120
_REPORT_STEPS = 100
_HEAD_START, _OWN_HEAD_START = 3000, 60


def train(
    documents: Sequence[Document],
    output: Path,
    start: Architecture | ModelFolder,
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
    if resumed := folders.resumed(output, run, resume=resume):
        model, moments, done = (
            from_folder(resumed.folder, resumed.weights),
            resumed.moments,
            resumed.step,
        )
        model.config["runs"][-1] = run
    else:
        model = from_folder(start) if isinstance(start, ModelFolder) else from_encoder(start)
        model.config["runs"], moments, done = [*model.config.get("runs", []), run], {}, 0
    data = Dataset(documents, model.splitter, schedule.own_weight)
    model.tune(data.ids_in_timexes())
    optimizer = _optimizer(model.network.to(device), schedule.learning_rate)
    optimizer.load_state_dict(optimizer.state_dict() | {"state": moments})
    batches = Batches(data, model.config, schedule)
    if not resumed and isinstance(start, Architecture):
        _learn_words(model, batches, report)
    elif not resumed and schedule.own_weight > 1:
        _learn_own_words(model, batches)
    _loop(model, optimizer, batches, done, output, held_out, report)


def _optimizer(network: Network, rate: float) -> torch.optim.Optimizer:
    """New parameters learn faster than pretrained ones, and seldom used ones faster still."""
    groups: dict[float, list[torch.nn.Parameter]] = {}
    for name, parameter in network.named_parameters():
        factor = 1 if ".encoder." in name else 20 if ".tuned." in name else 4
        groups.setdefault(factor * rate, []).append(parameter)
    settings = [{"params": members, "lr": peak, "peak": peak} for peak, members in groups.items()]
    return torch.optim.AdamW(settings, betas=(0.9, 0.98), weight_decay=0.01, fused=True)


def _cheap_losses(
    network: Network, lexicon: Lexicon, batches: Batches, step: int
) -> dict[str, torch.Tensor]:
    parts = {"gate": gate_loss(network, lexicon, *batches.stretches(step))}
    if network.slots.bag:
        parts["bag"] = bag_loss(network, lexicon, *batches.bags(step))
    return parts


def _learn_words(model: Model, batches: Batches, report: Callable[[str], object]) -> None:
    """Give the gate and the word bag a head start, so that the encoder learns from good codes."""
    network, lexicon, steps = model.network, model.lexicon, batches.schedule.steps
    optimizer, count = _optimizer(network, 1e-3), min(steps, _HEAD_START)
    for step in tqdm(range(steps, steps + count), desc="words", unit="step", disable=None):
        parts = _cheap_losses(network, lexicon, batches, step)
        optimizer.zero_grad()
        torch.stack([*parts.values()]).sum().backward()  # type: ignore[no-untyped-call]
        optimizer.step()
    report(f"words: loss {', '.join(f'{name} {loss.item():.3f}' for name, loss in parts.items())}")


def _learn_own_words(model: Model, batches: Batches) -> None:
    """Move only the codes of a user's words, faster than would be safe for the whole network."""
    network, lexicon, steps = model.network, model.lexicon, batches.schedule.steps
    tables = [network.gate.tuned.weight, network.extractor.tuned.weight]
    moving = torch.zeros(len(tables[0]), 1, device=tables[0].device)
    moving[torch.from_numpy(lexicon.rows(batches.data.own_ids()))] = 1
    # A large epsilon keeps the words that the model already reads rightly from drifting.
    optimizer = torch.optim.Adam(tables, 0.02, eps=1e-3)
    for step in range(steps, steps + _OWN_HEAD_START):
        network.zero_grad()
        torch.stack([*_cheap_losses(network, lexicon, batches, step).values()]).sum().backward()  # type: ignore[no-untyped-call]
        for table in tables:
            if table.grad is not None:
                table.grad *= moving
        optimizer.step()


def _loop(
    model: Model,
    optimizer: torch.optim.Optimizer,
    batches: Batches,
    done: int,
    output: Path,
    held_out: Sequence[Document],
    report: Callable[[str], object],
) -> None:
    schedule, network, lexicon = batches.schedule, model.network, model.lexicon
    network.train(schedule.dropout)
    torch.set_flush_denormal(True)
    saved, sums = time.monotonic(), Counter[str]()
    steps = range(done, schedule.steps)
    for step in tqdm(steps, initial=done, total=schedule.steps, unit="step", disable=None):
        torch.manual_seed(schedule.seed * 1_000_003 + step)
        for group in optimizer.param_groups:
            group["lr"] = group["peak"] * schedule.share_at(step)
        parts = losses(
            network, lexicon, model.config, batches.draw(step), schedule.bfloat16, schedule.crf
        )
        parts |= _cheap_losses(network, lexicon, batches, step)
        optimizer.zero_grad()
        torch.stack([WEIGHTS[name] * loss for name, loss in parts.items()]).sum().backward()  # type: ignore[no-untyped-call]
        torch.nn.utils.clip_grad_norm_(network.parameters(), 2.0)
        optimizer.step()
        sums.update({name: loss.item() for name, loss in parts.items()} | {"steps": 1})
        last = step + 1 == schedule.steps
        if last or (step + 1) % _REPORT_STEPS == 0:
            network.eval()
            report(progress_report(step + 1, schedule.steps, sums, model.predictor(), held_out))
            network.train(schedule.dropout)
            sums.clear()
        if last or time.monotonic() - saved > _CHECKPOINT_SECONDS:
            checkpoint.save(output, model, optimizer, step + 1)
            saved = time.monotonic()
    torch.set_flush_denormal(False)
