"""Load a model folder of format 2."""

from collections.abc import Sequence
from typing import Any

from heidelneural.errors import HeidelNeuralError
from heidelneural.model import folder as files
from heidelneural.model.backends import Graph, Run, check_device, in_torch, needs_torch
from heidelneural.model.narrow.numbers import Numbers
from heidelneural.model.narrow.predictor import Predictor
from heidelneural.model.narrow.subwords import Subwords
from heidelneural.model.narrow.vectors import WordVectors
from heidelneural.model.narrow.words import Splitter
from heidelneural.model.weights import Arrays, WordTable, map_file, weight

NETWORKS = ("words", "extractor", "slots")


def load(folder: files.ModelFolder, device: str) -> Predictor:
    name = files.NUMBERS
    try:
        numbers = Numbers.load(folder.file(name))
        splitter = Splitter(Subwords.load(folder.file(name := files.SUBWORDS)), numbers)
        table = WordTable.load(folder.file(name := files.EMBEDDINGS))
        stored = map_file(folder.file(name := files.WEIGHTS))
        if (folder.path / (name := files.TENSE)).exists():
            stored |= map_file(folder.path / name)
        name = ""
        return assemble(folder.config, splitter, table, stored, _networks(folder, stored, device))
    except HeidelNeuralError:
        raise
    except Exception as error:  # The libraries that parse these files raise bare Exceptions.
        raise folder.damaged(name, error) from None


def assemble(
    config: dict[str, Any],
    splitter: Splitter,
    table: WordTable,
    stored: Arrays,
    networks: Sequence[Run],
) -> Predictor:
    words, extractor, slots = networks
    vectors = WordVectors(splitter.subwords, table, stored, words, config["width"])
    return Predictor(config, splitter, vectors, (extractor, slots), stored)


def _networks(folder: files.ModelFolder, stored: Arrays, device: str) -> list[Run]:
    if folder.exported and device == "cpu":
        used = folder.config["graph_weights"]
        return [
            Graph(
                folder.file(f"{name}.onnx"), {w: weight(stored, f"{name}.{w}") for w in used[name]}
            )
            for name in NETWORKS
        ]
    with needs_torch(folder, device):
        import torch

        from heidelneural.model.narrow.network import Network
    network = Network(folder.config)
    network.load_state_dict({n: torch.tensor(weight(stored, n)) for n in network.state_dict()})
    network.to(check_device(device)).eval()
    return [in_torch(getattr(network, name), device) for name in NETWORKS]
