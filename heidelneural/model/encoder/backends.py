"""Load the three networks of a model of format 1."""

from heidelneural.model.backends import Graph, Run, check_device, in_torch, needs_torch
from heidelneural.model.folder import GRAPHS, ModelFolder
from heidelneural.model.weights import Arrays, weight, widen


def load_networks(folder: ModelFolder, stored: Arrays, device: str) -> list[Run]:
    """Give the gate, the extractor and the slot model."""
    if folder.exported and device == "cpu":
        used = folder.config["graph_weights"]
        return [
            Graph(
                folder.file(file), {each: weight(stored, f"{name}.{each}") for each in used[name]}
            )
            for name, file in GRAPHS.items()
        ]
    with needs_torch(folder, device):
        import torch

        from heidelneural.model.encoder.network import Network
    weights = widen(stored)
    network = Network(folder.config, torch.from_numpy(weights["tuned_ids"]))
    network.load_state_dict({name: torch.from_numpy(array) for name, array in weights.items()})
    network.to(check_device(device)).eval()
    return [in_torch(getattr(network, name), device) for name in GRAPHS]
