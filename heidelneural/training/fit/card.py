"""The model card that an exported folder starts with."""

from pathlib import Path
from typing import Any

from heidelneural.model import folder as files


def write_card(folder: Path, config: dict[str, Any]) -> None:
    """Write what the model's own records say. Its maker adds sources, licences and scores."""
    lines = [
        f"# heidelneural model {config['version']}",
        "",
        f"Format {config['format']}. Use it with `heidelneural tag --model FOLDER`.",
        "",
        f"- Pretrained: `{config['base']}`, whose licence applies to these weights too",
        f"- Extractor: {config.get('extractor_layers') or len(config['dilations'])} layers",
        f"- Slot model: {config['slot_layers']} layers",
        "",
        "## Training",
        "",
        "Weak labels are HeidelTime's. All but those, gold and spans are model-labelled.",
        "",
        "| Run | Steps | Seed | Timexes | Languages |",
        "|---|---:|---:|---|---:|",
    ]
    for number, run in enumerate(config["runs"], 1):
        timexes = ", ".join(f"{count:,} {kind}" for kind, count in run["timexes"].items())
        languages = len(run["languages"].split())
        lines.append(f"| {number} | {run['steps']:,} | {run['seed']} | {timexes} | {languages} |")
    (folder / files.CARD).write_text("\n".join(lines) + "\n", encoding="utf-8")
