"""Load a model folder of any format, once for all the taggers that share it."""

import threading
from pathlib import Path
from typing import TYPE_CHECKING

from heidelneural.model.folder import ModelFolder

if TYPE_CHECKING:
    from heidelneural.model.candidates import Model


def load_model(folder: ModelFolder, device: str = "cpu") -> "Model":
    if folder.config["format"] == 1:
        from heidelneural.model.encoder.predictor import Predictor

        return Predictor.load(folder, device)
    from heidelneural.model.narrow.loading import load

    return load(folder, device)


class Models:
    """The models loaded so far. Threads may share them."""

    def __init__(self) -> None:
        self._loaded: dict[Path, Model] = {}
        self._loading = threading.Lock()

    def get(self, folder: ModelFolder, device: str) -> "Model":
        with self._loading:
            if folder.path not in self._loaded:
                self._loaded[folder.path] = load_model(folder, device)
            return self._loaded[folder.path]
