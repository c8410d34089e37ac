"""Project the English date and time spans of MASSIVE, and score them against the marked ones."""

import argparse
import re
from dataclasses import replace
from pathlib import Path

from heidelneural import Timex
from heidelneural.evaluation import score
from heidelneural.model.candidates import Request
from heidelneural.model.folder import ModelFolder
from heidelneural.model.loading import load_model
from heidelneural.training.corpus import read_rows
from heidelneural.training.labels.alignment import EmbeddingAligner, align_by_statistics
from heidelneural.training.labels.projection import project_span

SLOT = re.compile(r"\[(\w+) : ([^\]]*)\]")
TEMPORAL = ("date", "time", "timeofday", "general_frequency")


def unmark(marked: str) -> tuple[str, list[Timex]]:
    """Give the text and its temporal spans. Neighbouring slots are one span."""
    text, spans, done = "", list[Timex](), 0
    for slot in SLOT.finditer(marked):
        text += marked[done : slot.start()]
        if slot[1] in TEMPORAL:
            touches = spans and not text[spans[-1].end :].strip()
            spans.append(
                Timex(spans.pop().start if touches else len(text), len(text) + len(slot[2]))
            )
        text, done = text + slot[2], slot.end()
    return text + marked[done:], spans


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("massive", type=Path, help="JSONL whose rows have `annot`")
    parser.add_argument("--model")
    parser.add_argument(
        "--languages",
        nargs="+",
        default=["cy", "de", "hi", "ja", "pl", "ta"],
    )
    parser.add_argument(
        "--sentences", type=int, default=200, help="how many to score in each language"
    )
    parser.add_argument("--eflomal", action="store_true", help="compare with eflomal, if installed")
    parser.add_argument("--tag", action="store_true", help="score the model's own finds instead")
    options = parser.parse_args()
    rows = [row["annot"] for _, row in read_rows(options.massive)]
    predictor = load_model(ModelFolder(options.model))
    aligner, scored = (
        EmbeddingAligner(predictor),
        slice(None, None, max(1, len(rows) // options.sentences)),
    )
    results: dict[str, list[tuple[list[Timex], list[Timex]]]] = {}
    for language in options.languages:
        marked = [(unmark(row["en"]), unmark(row[language])) for row in rows if language in row]
        if options.tag:
            found = [
                (gold, predictor.predict([Request(text, language)])[0].timexes)
                for _, (text, gold) in marked[scored]
            ]
            results.setdefault("the model alone", []).extend(found)
            continue
        pairs = [(source[0], target[0]) for source, target in marked]
        full = aligner.align(pairs[scored])
        methods = {"embeddings": [replace(alignment, proposals=()) for alignment in full]}
        methods["embeddings, model's edges"] = full
        if options.eflomal:
            # It learns from the corpus, so it gets all of it.
            methods["eflomal"] = align_by_statistics(pairs, predictor)[scored]
            both = zip(methods["eflomal"], full, strict=True)
            methods["eflomal, model's edges"] = [replace(a, proposals=b.proposals) for a, b in both]
        for method, alignments in methods.items():
            for (source, (text, gold)), alignment in zip(marked[scored], alignments, strict=True):
                spans = {project_span((t.start, t.end), alignment, text) for t in source[1]}
                results.setdefault(method, []).append(
                    (gold, [Timex(*s) for s in sorted(filter(None, spans))])
                )
    print("| Spans by | Strict F1 | Relaxed F1 |\n|---|---:|---:|")
    for method, found in results.items():
        print(f"| {method} | {score(found).strict.f1:.1f} | {score(found).relaxed.f1:.1f} |")


if __name__ == "__main__":
    main()
