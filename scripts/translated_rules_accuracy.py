"""Print the value F1 of translated rules, and of HeidelTime's own, on gold files."""

import argparse
import warnings
from pathlib import Path
from statistics import mean
from typing import Any

from heidelneural import MissingDctWarning, Tagger
from heidelneural.evaluation import score
from heidelneural.heideltime.languages import find_rule_folders
from heidelneural.settings import language_code
from heidelneural.training.corpus import find_files, read_documents

STOCK: dict[str, Any] = {"spans": "heideltime", "normalizer": "heideltime", "anchoring": "stock"}


def print_row(name: str, figures: list[float]) -> None:
    print(f"| {name} | {' | '.join(f'{figure:.1f}' for figure in figures)} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rules", type=Path, help="the output of `heidelneural translate-rules`")
    parser.add_argument("gold", type=Path, nargs="+", help="JSONL files, or folders of them")
    options = parser.parse_args()
    warnings.simplefilter("ignore", MissingDctWarning)
    translated, rows = find_rule_folders(options.rules), []
    print("| Corpus | HeidelTime's value F1 | Value F1 | Relaxed F1 | Strict F1 |")
    print("|---|---:|---:|---:|---:|")
    with Tagger(**STOCK) as stock, Tagger(rules=options.rules, **STOCK) as ours:
        for path in find_files(options.gold):
            documents = list(read_documents(path))
            if language_code(documents[0].lang or "en") in translated:
                old, new = (
                    score((gold.timexes, tagger.process(gold).timexes) for gold in documents)
                    for tagger in (stock, ours)
                )
                rows.append([old.value.f1, new.value.f1, new.relaxed.f1, new.strict.f1])
                print_row(path.name.split(".")[0], rows[-1])
    if not rows:
        parser.error(f"no gold file is in a language of {options.rules}")
    print_row("**Mean**", [mean(column) for column in zip(*rows, strict=True)])


if __name__ == "__main__":
    main()
