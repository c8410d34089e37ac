"""A model folder: its files, its format version and its description."""

import json
import os
from pathlib import Path
from typing import Any

from heidelneural.errors import SetupError

FORMATS = (1, 2)
BUNDLED = Path(__file__).with_name("bundled")

CONFIG = "model.json"
CARD = "README.md"
TOKENIZER = "tokenizer.json.xz"
EMBEDDINGS = "embeddings.safetensors"
WEIGHTS = "weights.safetensors"
SUBWORDS = "subwords.safetensors"
NUMBERS = "numbers.json"
TENSE = "tense.safetensors"
GRAPHS = {"gate": "gate.onnx", "extractor": "extractor.onnx", "slots": "slots.onnx"}


class ModelFolder:
    """An exported model or a checkpoint; without a path, the bundled model."""

    def __init__(self, path: str | os.PathLike[str] | None = None) -> None:
        self.path = BUNDLED if path is None else Path(path)
        try:
            self.config: dict[str, Any] = json.loads(self.file(CONFIG).read_bytes())
            found, self.version = self.config["format"], str(self.config["version"])
        except (OSError, ValueError, KeyError, TypeError) as error:
            raise self.damaged(CONFIG, error) from None
        if found not in FORMATS:
            raise SetupError(
                f"{self.path}: the model has format {found}, and this release reads 1 and 2. "
                "Upgrade heidelneural."
            )

    @property
    def exported(self) -> bool:
        """Whether it runs without torch."""
        return bool(self.config.get("exported"))

    def file(self, name: str) -> Path:
        if not (self.path / name).is_file():
            raise SetupError(
                f"{self.path}: no model is there, as {name} is missing. "
                "Give a folder that `heidelneural export` wrote, or leave out --model."
            )
        return self.path / name

    def damaged(self, name: str, error: Exception) -> SetupError:
        cause = " ".join(str(error).split())[:200]
        return SetupError(f"{self.path / name}: damaged ({cause}). Copy or export the model again.")
