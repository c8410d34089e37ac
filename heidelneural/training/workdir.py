"""An output folder that long work fills file by file, so that it can be resumed."""

import json
from collections.abc import Iterable
from pathlib import Path

from heidelneural.errors import SettingError
from heidelneural.training.corpus import write_lines

_SETTINGS = ".settings"


class Workdir:
    """Files appear whole, so one that exists is done. A resumed run must have the same settings."""

    def __init__(
        self, path: Path, inputs: Iterable[Path | None], settings: object, *, resume: bool
    ) -> None:
        self.path = path
        sizes = [(file.name, file.stat().st_size) for file in inputs if file]
        record = json.dumps([sizes, settings], default=str)
        stored = path / _SETTINGS
        if path.is_file() or (path.exists() and any(path.iterdir())):
            if not resume or not stored.is_file():
                raise SettingError(f"{path} is not empty. Give a new folder, or add --resume.")
            if stored.read_text(encoding="utf-8").strip() != record:
                raise SettingError(
                    f"{path} was begun with other inputs or options. Use those, or a new folder."
                )
        write_lines(stored, [record])

    def missing(self, name: str) -> Path | None:
        """Give the file's path if it is still to be written."""
        return None if (self.path / name).exists() else self.path / name
