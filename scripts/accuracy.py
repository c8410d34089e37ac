"""Print the value F1 of a model and of stock HeidelTime on each gold file in a folder."""

import argparse
import warnings
from collections.abc import Sequence
from pathlib import Path
from statistics import mean
from typing import Any

from heidelneural import Document, MissingDctWarning, Tagger
from heidelneural.evaluation import score
from heidelneural.heideltime.languages import rules_for
from heidelneural.settings import DECODINGS
from heidelneural.training.corpus import find_files, read_documents

COLUMNS: dict[str, dict[str, Any]] = {
    "HeidelTime": {"spans": "heideltime", "normalizer": "heideltime", "anchoring": "stock"},
    "End to end": {"spans": "neural"},
    "On gold spans": {"spans": "existing"},
    "On HeidelTime's spans": {"spans": "heideltime"},
}


def value_f1(tagger: Tagger, documents: Sequence[Document]) -> float:
    return score((gold.timexes, tagger.process(gold).timexes) for gold in documents).value.f1


def print_row(name: str, figures: Sequence[float]) -> None:
    print(f"| {name} | {' | '.join(f'{figure:.1f}' for figure in figures)} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("gold", type=Path, nargs="+", help="JSONL files, or folders of them")
    parser.add_argument("--model", help="a model folder; the bundled model by default")
    parser.add_argument("--decoding", choices=DECODINGS)
    parser.add_argument("--columns", nargs="+", choices=COLUMNS, default=[*COLUMNS][:3])
    options = parser.parse_args()
    warnings.simplefilter("ignore", MissingDctWarning)
    taggers = [
        Tagger(model=options.model, decoding=options.decoding, **COLUMNS[column])
        for column in options.columns
    ]
    groups: dict[str, dict[str, list[Document]]] = {"Hand-ruled": {}, "Other": {}}
    for path in find_files(options.gold):
        documents = list(read_documents(path))
        automatic = rules_for(documents[0].lang or "en").startswith("auto-")
        groups["Other" if automatic else "Hand-ruled"][path.name.split(".")[0]] = documents
    print(f"| Corpus | {' | '.join(options.columns)} |\n|---|{'---:|' * len(taggers)}")
    for group, corpora in groups.items():
        rows = []
        for name, documents in corpora.items():
            rows.append([value_f1(tagger, documents) for tagger in taggers])
            print_row(name, rows[-1])
        if rows:
            print_row(
                f"**{group} languages**", [mean(column) for column in zip(*rows, strict=True)]
            )


if __name__ == "__main__":
    main()
