"""Run a model's networks on arrays: with ONNX Runtime, or with torch for checkpoints and GPUs."""

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from heidelneural.errors import SettingError, SetupError
from heidelneural.model.folder import ModelFolder
from heidelneural.model.weights import Arrays, Floats

Run = Callable[[Arrays], Sequence[Floats]]


@contextmanager
def needs_torch(folder: ModelFolder, device: str) -> Iterator[None]:
    try:
        yield
    except ImportError:
        what = f"--device {device}" if folder.exported else f"the checkpoint {folder.path}"
        raise SetupError(f"{what} needs torch. Install heidelneural[train].") from None


def check_device(device: str) -> str:
    import torch

    try:
        torch.zeros(1, device=device)
    except (RuntimeError, AssertionError, ImportError) as error:
        cause = str(error).splitlines()[0].split(". ")[0][:120]
        raise SettingError(f"the device {device!r} cannot be used: {cause}. Use cpu.") from None
    return device


def in_torch(module: Any, device: str) -> Run:
    import torch

    def run(inputs: Arrays) -> Sequence[Floats]:
        with torch.inference_mode():
            outputs = module(**{name: torch.from_numpy(a).to(device) for name, a in inputs.items()})
        return [output.cpu().numpy() for output in outputs]

    return run


def _threads() -> int:
    """Read HEIDELNEURAL_THREADS. For 0, ONNX Runtime takes a thread for each core."""
    given = os.environ.get("HEIDELNEURAL_THREADS", "").strip().lower() or "1"
    if given == "auto":
        return 0
    if not given.isdecimal() or len(given) > 4:
        raise SettingError(f"HEIDELNEURAL_THREADS is {given!r}. Set it to a number, or to auto.")
    return int(given)


class Graph:
    """An ONNX graph without weights, which it gets from the folder's one copy of them."""

    def __init__(self, path: Path, weights: Arrays) -> None:
        import onnxruntime

        options = onnxruntime.SessionOptions()
        # Workers scale better than threads, and one thread always adds in the same order.
        options.intra_op_num_threads = _threads()
        options.log_severity_level = 3
        options.enable_cpu_mem_arena = False
        values = [onnxruntime.OrtValue.ortvalue_from_numpy(array) for array in weights.values()]
        options.add_external_initializers(list(weights), values)
        self._session = onnxruntime.InferenceSession(
            # On a CPU the fused kernel is several times slower than its two parts.
            path.read_bytes(),
            options,
            ["CPUExecutionProvider"],
            disabled_optimizers={"SkipLayerNormFusion"},
        )
        self._inputs = [entry.name for entry in self._session.get_inputs()]

    def __call__(self, inputs: Arrays) -> Sequence[Floats]:
        outputs: list[Floats] = self._session.run(None, {n: inputs[n] for n in self._inputs})
        return outputs
