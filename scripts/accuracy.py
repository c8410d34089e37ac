"""Print the value F1 of a model and of stock HeidelTime on each gold file in a folder."""

import argparse
import re
import warnings
from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import Path
from statistics import mean
from typing import Any

from heidelneural import MissingDctWarning, Tagger, Timex, cir
from heidelneural.cir.values import is_value
from heidelneural.evaluation import align, correct_values, score, without_values
from heidelneural.heideltime.languages import rules_for
from heidelneural.settings import DECODINGS
from heidelneural.training.corpus import find_files, read_documents

COLUMNS: dict[str, dict[str, Any]] = {
    "HeidelTime": {"spans": "heideltime", "normalizer": "heideltime", "anchoring": "stock"},
    "End to end": {"spans": "neural"},
    "On gold spans": {"spans": "existing"},
    "On HeidelTime's spans": {"spans": "heideltime"},
    "Both": {"spans": "both"},
    **{name: {"spans": "existing", "decoding": name} for name in DECODINGS},
}
Pairs = Sequence[tuple[Sequence[Timex], Sequence[Timex]]]


def print_row(name: str, figures: Sequence[float]) -> None:
    print(f"| {name} | {' | '.join(f'{figure:.1f}' for figure in figures)} |", flush=True)


def kind_of_error(gold: Timex | None, found: Timex | None) -> str:
    """Sort roughly: a relative value that differs only in its digits was anchored wrongly."""
    if gold is None or found is None:
        return "missed" if gold else "false"
    if gold.value == found.value:
        return "right"
    if not is_value(gold.value):
        return "gold value is empty or no TIMEX3"
    same_form = re.sub(r"[\dX]", "0", gold.value) == re.sub(r"[\dX]", "0", found.value)
    return (
        "wrong anchor"
        if same_form and (point := cir.point(found.cir)) and point.is_relative
        else "other value"
    )


def print_details(ours: Pairs, theirs: Pairs) -> None:
    kinds = Counter(kind_of_error(*pair) for gold, found in ours for pair in align(gold, found))
    print("\n" + ", ".join(f"{kind}: {count}" for kind, count in kinds.most_common()))
    whole = score(ours)
    print(
        f"F1 over all files: strict {whole.strict.f1:.1f}, "
        f"relaxed {whole.relaxed.f1:.1f}, type {whole.type.f1:.1f}"
    )
    judged = [
        (timex.confidence or 0.0, right)
        for gold, found in ours
        for timex, right in zip(found, correct_values(gold, found), strict=True)
    ]
    gaps = defaultdict[int, float](float)
    for confidence, right in judged:
        gaps[min(9, int(confidence * 10))] += confidence - right
    judged.sort(key=lambda pair: -pair[0])
    print(
        f"Calibration error (ten bins): {100 * sum(map(abs, gaps.values())) / len(judged):.1f}. "
        f"Value precision: {100 * mean(right for _, right in judged):.1f}, and of the most "
        f"confident half {100 * mean(right for _, right in judged[: len(judged) // 2]):.1f}."
    )
    print("\n| Attribute | Against | Set there | Set here | The same |\n|---|---|---:|---:|---:|")
    by_rules = [(rules, found) for (_, found), (_, rules) in zip(ours, theirs, strict=True)]
    for name in ("mod", "quant", "freq"):
        for against, pairs in (("gold", ours), ("HeidelTime", by_rules)):
            # A document in which nothing has the attribute may not mark it at all.
            marked = [pair for pair in pairs if any(getattr(timex, name) for timex in pair[0])]
            values = [
                ((getattr(a, name) or "").upper(), getattr(b, name) or "")
                for pair in marked
                for a, b in align(*pair)
                if a and b
            ]
            counts = [sum(bool(a) for a, _ in values), sum(bool(b) for _, b in values)]
            same = sum(a == b != "" for a, b in values)
            print(f"| {name} | {against} | {counts[0]} | {counts[1]} | {same} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("gold", type=Path, nargs="+", help="JSONL files, or folders of them")
    parser.add_argument("--model", help="a model folder; the bundled model by default")
    parser.add_argument("--columns", nargs="+", choices=COLUMNS, default=[*COLUMNS][:3])
    parser.add_argument("--details", action="store_true", help="errors, confidence and attributes")
    options = parser.parse_args()
    if options.details and not {"HeidelTime", "End to end"} <= set(options.columns):
        parser.error("--details needs the columns HeidelTime and End to end")
    warnings.simplefilter("ignore", MissingDctWarning)
    owner = Tagger(spans="heideltime", model=options.model)
    taggers = {
        name: Tagger(model=options.model, **COLUMNS[name]).borrow(owner) for name in options.columns
    }
    groups: dict[str, list[Path]] = {"Hand-ruled": [], "Other": []}
    for path in find_files(options.gold):
        automatic = rules_for(next(read_documents(path)).lang or "en").startswith("auto-")
        groups["Other" if automatic else "Hand-ruled"].append(path)
    results: dict[str, list[tuple[Sequence[Timex], Sequence[Timex]]]] = defaultdict(list)
    print(f"| Corpus | {' | '.join(taggers)} |\n|---|{'---:|' * len(taggers)}")
    for group, paths in groups.items():
        rows: list[list[float]] = []
        for path in paths:
            rows.append([])
            for name, tagger in taggers.items():
                golds = list(read_documents(path))
                found = tagger.pipe([*map(without_values, golds)])
                pairs = [(a.timexes, b.timexes) for a, b in zip(golds, found, strict=True)]
                rows[-1].append(score(pairs).value.f1)
                results[name] += pairs
            print_row(path.name.split(".")[0], rows[-1])
        if rows:
            print_row(
                f"**{group} languages**", [mean(column) for column in zip(*rows, strict=True)]
            )
    if options.details:
        print_details(results["End to end"], results["HeidelTime"])


if __name__ == "__main__":
    main()
