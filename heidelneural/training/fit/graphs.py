"""Write a network as an ONNX graph without its weights."""

import logging
import warnings
from collections.abc import Collection, Mapping, Sequence
from pathlib import Path
from typing import Any

import onnx
import torch

from heidelneural.model import folder as files
from heidelneural.model.weights import LEVELS, SCALE, Arrays
from heidelneural.training.fit.integers import multiply_in_integers


def write_graph(
    module: torch.nn.Module,
    inputs: Arrays,
    free: Mapping[str, Sequence[int]],
    path: Path,
    *,
    integers: Collection[str],
) -> list[str]:
    """Write the graph, and name the weights that it needs.

    `free` lists each input's free axes, and `integers` the matrices to multiply by in 8 bits.
    """
    logging.getLogger("torch.onnx").setLevel(logging.ERROR)
    with warnings.catch_warnings(action="ignore"):
        program = torch.onnx.export(
            module,
            kwargs={name: torch.from_numpy(array) for name, array in inputs.items()},
            dynamic_shapes={n: dict.fromkeys(free[n], torch.export.Dim.DYNAMIC) for n in inputs},
            opset_version=20,
            optimize=False,  # It would merge and rename weights. ONNX Runtime optimizes on loading.
            verbose=False,
        )
    assert program
    proto, stored, used = program.model_proto, module.state_dict(), []
    if integers:
        multiply_in_integers(proto, integers)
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
