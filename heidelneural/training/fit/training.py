"""Train a model of either format."""

from collections.abc import Callable, Sequence
from pathlib import Path

from heidelneural import cir
from heidelneural.document import Document
from heidelneural.errors import DocumentError
from heidelneural.model.backends import check_device
from heidelneural.model.folder import ModelFolder
from heidelneural.training.fit.recipe import Architecture, Narrow, Schedule


def train(
    documents: Sequence[Document],
    output: Path,
    start: Narrow | Architecture | ModelFolder,
    schedule: Schedule,
    *,
    held_out: Sequence[Document] = (),
    device: str = "cpu",
    resume: bool = False,
    report: Callable[[str], object] = print,
) -> None:
    """Train a new model, or go on from an old one, and leave a checkpoint in `output`."""
    check_device(device)
    timexes = (timex for document in documents for timex in document.timexes)
    if not any(timex.type and cir.is_valid(timex.cir or "", timex.type) for timex in timexes):
        raise DocumentError("the data has no timex with a usable type and CIR. Label some first.")
    if isinstance(start, Architecture) or (
        isinstance(start, ModelFolder) and start.config["format"] == 1
    ):
        from heidelneural.training.fit.encoder import train as encoder

        encoder.train(
            documents,
            output,
            start,
            schedule,
            held_out=held_out,
            device=device,
            resume=resume,
            report=report,
        )
    else:
        from heidelneural.training.fit.narrow import train as narrow

        narrow.train(
            documents,
            output,
            start,
            schedule,
            held_out=held_out,
            device=device,
            resume=resume,
            report=report,
        )
