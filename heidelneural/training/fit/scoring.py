"""Score a model while it trains, on labelled documents that it does not see."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from heidelneural import cir
from heidelneural.document import Document, Timex
from heidelneural.evaluation import Scores, score
from heidelneural.model.candidates import Model, Request
from heidelneural.training.corpus import kind_of

_ONE_IN, _MOST, _BATCH = 50, 600, 100
_FEWEST_DOCUMENTS = 5000


def hold_out(documents: Sequence[Document]) -> tuple[list[Document], list[Document]]:
    """Set a few documents of a large corpus aside, and give the rest and those."""
    labelled = [
        number
        for number, document in enumerate(documents)
        if any(timex.cir for timex in document.timexes) and len(document.text) < 3000
    ]
    step = max(_ONE_IN, len(labelled) // _MOST)
    held = set(labelled[::step]) if len(labelled) >= _FEWEST_DOCUMENTS else set()
    return [d for n, d in enumerate(documents) if n not in held], [
        documents[n] for n in sorted(held)
    ]


def score_cirs(model: Model, documents: Sequence[Document]) -> Scores:
    """Score the spans and, in place of the values, the CIRs. Doubtful stretches do not count."""
    pairs = []
    for start in range(0, len(documents), _BATCH):
        part = documents[start : start + _BATCH]
        found = model.predict([Request(document.text, document.lang) for document in part])
        for document, candidates in zip(part, found, strict=True):
            doubtful = document.extra.get("doubtful", ())
            sure = [
                t
                for t in candidates.timexes
                if not any(a < t.end and t.start < b for a, b in doubtful)
            ]
            pairs.append(([*map(_by_cir, document.timexes)], [*map(_by_cir, sure)]))
    return score(pairs)


def _by_cir(timex: Timex) -> Timex:
    point = cir.point(timex.cir)
    return replace(timex, value=str(replace(point, zone="")) if point else timex.cir or "")


def progress_report(
    step: int, steps: int, sums: Counter[str], model: Model, held_out: Sequence[Document]
) -> str:
    means = (
        f"{name} {total / sums['steps']:.3f}" for name, total in sums.items() if name != "steps"
    )
    line = f"step {step} of {steps}: loss {', '.join(means)}"
    for kind in sorted({kind_of(document) for document in held_out}):
        scores = score_cirs(model, [d for d in held_out if kind_of(d) == kind])
        line += f"; held-out {kind}: span F1 {scores.relaxed.f1:.1f}, CIR F1 {scores.value.f1:.1f}"
    return line
