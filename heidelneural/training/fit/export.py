"""Turn a checkpoint into a model folder that runs without torch."""

import hashlib
import tempfile
from collections.abc import Sequence
from pathlib import Path

from heidelneural.document import Document
from heidelneural.model import folder as files
from heidelneural.training.fit import calibrate, tense
from heidelneural.training.fit.card import write_card
from heidelneural.training.fit.folders import check_new, write_config
from heidelneural.training.labels.parallel import Row


def export(
    source: files.ModelFolder,
    output: Path,
    held_out: Sequence[Document] = (),
    parallel: Sequence[Row] | None = None,
    directed: Sequence[Document] = (),
) -> None:
    """Write the folder whole or not at all."""
    if source.config["format"] == 1:
        from heidelneural.training.fit.encoder.export import write
    else:
        from heidelneural.training.fit.narrow.export import write

    check_new(output)
    tensed = None if parallel is None else [*tense.label_tenses(parallel)]
    if tensed is not None:
        tensed += tense.label_directions(directed)
        tensed += tense.label_phrasebooks() if directed else ()
    output.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=output.parent, prefix=".export") as scratch:
        folder = Path(scratch, "model")
        folder.mkdir()
        used, digest = write(source, folder, tensed), hashlib.sha256()
        for name in (files.WEIGHTS, files.TENSE):
            digest.update((folder / name).read_bytes() if (folder / name).exists() else b"")
        version = f"slots-{digest.hexdigest()[:12]}"
        config = source.config | {"version": version, "exported": True, "graph_weights": used}
        if held_out:
            config = calibrate.fit(folder, config, held_out)
        write_config(folder, config)
        write_card(folder, config)
        folder.replace(output)
