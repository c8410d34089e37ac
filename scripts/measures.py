"""Print a model's figures on cases, other projects' checks, marked spans and generated forms.

python scripts/measures.py --cases CASES --checks CHECKS --spans SPANS --forms 100
"""

import argparse
import warnings
from collections.abc import Callable, Sequence
from pathlib import Path
from statistics import mean

from heidelneural import Document, MissingDctWarning, Tagger
from heidelneural.evaluation import align, correct_values, score
from heidelneural.training.corpus import find_files, read_documents
from heidelneural.training.labels import forms
from heidelneural.training.labels.anchored import with_values
from heidelneural.training.labels.synthesize import bundled_languages

Pair = tuple[Document, Document]


def wholly_right(gold: Document, found: Document) -> bool:
    return len(gold.timexes) == len(found.timexes) and all(
        correct_values(gold.timexes, found.timexes)
    )


def accepted(gold: Document, found: Document) -> bool:
    return any(timex.value in gold.extra["accept"] for timex in found.timexes)


class Measures:
    def __init__(self, tagger: Tagger, show_errors: bool) -> None:
        self._tagger, self._show_errors = tagger, show_errors

    def tag(self, golds: Sequence[Document]) -> list[Pair]:
        return list(zip(golds, self._tagger.pipe(golds), strict=True))

    def share(self, pairs: Sequence[Pair], is_right: Callable[[Document, Document], bool]) -> float:
        wrong = [(gold, found) for gold, found in pairs if not is_right(gold, found)]
        for gold, found in wrong if self._show_errors else ():
            wanted = gold.extra.get("accept") or [timex.value for timex in gold.timexes]
            got = [(t.text, t.cir, t.value, t.confidence) for t in found.timexes]
            print(f"  {gold.lang} {gold.text!r} {wanted} {got}")
        return 100 - 100 * len(wrong) / len(pairs)

    def cases(self, path: Path) -> None:
        pairs = self.tag(list(read_documents(path)))
        sure = [
            right
            for gold, found in pairs
            for timex, right in zip(
                found.timexes, correct_values(gold.timexes, found.timexes), strict=True
            )
            if (timex.confidence or 0) >= 0.9
        ]
        row(path, "wholly right", self.share(pairs, wholly_right))
        row(path, "value F1", score((a.timexes, b.timexes) for a, b in pairs).value.f1)
        row(path, f"right of the {len(sure)} with a confidence of 0.9", 100 * mean(sure or [0]))

    def checks(self, path: Path) -> None:
        pairs = self.tag(list(read_documents(path)))
        if "accept" in pairs[0][0].extra:
            row(path, "share right", self.share(pairs, accepted))
        elif "letters" in path.name:
            days = [
                bool(found and found.value.startswith(day.value))
                for gold, result in pairs
                for day, found in align(gold.timexes, result.timexes)
                if day
            ]
            row(path, "share of marked days", 100 * mean(days))
        else:
            self.share(pairs, wholly_right)
            row(path, "value F1", score((a.timexes, b.timexes) for a, b in pairs).value.f1)

    def spans(self, paths: Sequence[Path]) -> None:
        figures = []
        for path in paths:
            pairs = self.tag(list(read_documents(path)))
            figures.append(score((a.timexes, b.timexes) for a, b in pairs).relaxed.f1)
            row(path, "relaxed F1", figures[-1])
        row("spans", "mean relaxed F1", mean(figures))

    def forms(self, count: int) -> None:
        for make in (forms.spellings, forms.layouts):
            made = [each for code in bundled_languages() for each in make(code, count, 0)]
            pairs = self.tag(list(with_values(made, self._tagger.gateway)))
            row(make.__name__, f"wholly right of {len(pairs)}", self.share(pairs, wholly_right))


def row(name: Path | str, measure: str, figure: float) -> None:
    print(f"| {Path(name).name.split('.')[0]} | {measure} | {figure:.1f} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("cases", "checks", "spans"):
        parser.add_argument(f"--{name}", type=Path, nargs="+", default=[], help="JSONL or folders")
    parser.add_argument("--forms", type=int, default=0, help="texts to generate for each language")
    parser.add_argument("--model", help="a model folder; the bundled model by default")
    parser.add_argument("--errors", action="store_true", help="list the inputs that fail")
    options = parser.parse_args()
    warnings.simplefilter("ignore", MissingDctWarning)
    with Tagger(spans="neural", model=options.model) as tagger:
        measures = Measures(tagger, options.errors)
        for path in find_files(options.cases):
            measures.cases(path)
        for path in find_files(options.checks):
            measures.checks(path)
        if options.spans:
            measures.spans(find_files(options.spans))
        if options.forms:
            measures.forms(options.forms)


if __name__ == "__main__":
    main()
