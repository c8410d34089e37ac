"""Learn from parallel and labelled text which words speak of the past, and which of the future."""

import random
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch.nn.functional import binary_cross_entropy_with_logits
from tqdm import tqdm

from heidelneural import cir
from heidelneural.cir.types import DEICTIC
from heidelneural.document import Document, Timex
from heidelneural.errors import DocumentError
from heidelneural.heideltime.preprocess import tokenize
from heidelneural.model.narrow.lexicon import Bags
from heidelneural.model.tense import sentence_around
from heidelneural.model.weights import Floats, WordTable
from heidelneural.training.labels import english
from heidelneural.training.labels.parallel import Row
from heidelneural.training.labels.phrasebook import BUNDLED, Phrasebook
from heidelneural.training.labels.synthesize import bundled_languages

# Each tense's chance of the future, and its share of the loss. "It opens on Friday" looks ahead.
_TARGETS = {"PAST": (0.0, 0.45), "FUTURE": (1.0, 0.35), "PRESENT": (0.75, 0.2)}
_TARGETS |= {"BEHIND": (0.0, 0.5), "AHEAD": (1.0, 0.5)}
_TARGETS |= {"WRITTEN BEHIND": (0.0, 0.5), "WRITTEN AHEAD": (1.0, 0.5)}
_OTHERS_FOR_A_FUTURE, _DRAWS = 2, 10
_STEPS, _SHRINKAGE = 80, 1e-6


class Tensed(NamedTuple):
    """A sentence and its tense, or the `span` of a timex in it that lies BEHIND or AHEAD."""

    text: str
    tense: str
    span: tuple[int, int] | None = None


def label_tenses(rows: Iterable[Row]) -> Iterator[Tensed]:
    """Yield sentences in all languages with the tense of their English."""
    found = [
        (bool(english.FUTURE.search(text)), text, row) for row in rows if (text := row.text("en"))
    ]
    random.Random(0).shuffle(found)
    # Futures are rare, so all are taken. Of the rest, those with many translations come first.
    found.sort(key=lambda each: (not each[0], -len(each[2].texts)))
    count = sum(future for future, _, _ in found) * (1 + _OTHERS_FOR_A_FUTURE)
    for _, text, row in tqdm(found[:count], "tenses", disable=None):
        sentence = tokenize(Document(text), "en")
        if tense := english.tense_of(sentence) or (english.is_present(sentence) and "PRESENT"):
            yield from (Tensed(each, tense) for each in row.texts.values())


def label_directions(documents: Iterable[Document]) -> Iterator[Tensed]:
    """Yield the sentences of the timexes whose direction is known, outside stories.

    "Is set to open next week" teaches what "is set to open on Friday" means.
    """
    for document in documents:
        for timex in document.timexes if document.domain != "narrative" else ():
            if (ahead := _lies_ahead(timex, document.dct)) is not None:
                low, high = sentence_around(document.text, timex.start, timex.end)
                span = timex.start - low, timex.end - low
                yield Tensed(document.text[low:high], "AHEAD" if ahead else "BEHIND", span)


def label_phrasebooks() -> Iterator[Tensed]:
    """Yield the phrasebooks' sentences of the past and the future, each line a few times."""
    rng = random.Random(0)
    for language in bundled_languages():
        book = Phrasebook(BUNDLED / f"{language}.txt")
        drawn = (
            book.fill(section, line, rng)
            for section in ("past", "future")
            for line in book.lines[section] * _DRAWS
        )
        for each in label_directions(drawn):
            yield each._replace(tense=f"WRITTEN {each.tense}")


def _lies_ahead(timex: Timex, dct: str | None) -> bool | None:
    point = cir.point(timex.cir)
    if point is None or timex.type == "SET":
        return None
    if point.needs_direction:
        return {"PAST": False, "FUTURE": True}.get(timex.tense or "")
    if point.origin in DEICTIC:
        return point.steps > 0 if point.steps else None
    # A bare year is often a law's or a budget's, and says little of its sentence.
    if dct and point.month and point.year.isdigit() and not (point.origin or point.era):
        written = f"{point.year}-{point.part}-{point.day}".rstrip("-")
        return None if dct.startswith(written) else written > dct
    return None


def fit_scores(
    labelled: Sequence[Tensed],
    sentences: Bags,
    pieces: Bags,
    features: Bags | None,
    table: WordTable,
    nearness: Floats | None = None,
) -> tuple[Floats, Floats]:
    """Fit a logistic regression, and give the score of each subword and of each feature.

    A sentence is a bag of words, each weighed by its `nearness`, and a word one of subwords and
    features. A subword's score is partly read off its vector, which carries it to words never seen.
    """
    tenses = np.array([each.tense for each in labelled])
    if not {"PAST", "FUTURE"} <= set(tenses.tolist()):
        raise DocumentError(
            "the parallel text gave no past or no future sentences. "
            "Give more text with an English side, and install spaCy's English pipeline."
        )
    targets, weights = torch.zeros(len(tenses)), torch.zeros(len(tenses))
    for tense, (target, share) in _TARGETS.items():
        chosen = torch.from_numpy(tenses == tense)
        targets[chosen], weights[chosen] = target, share / chosen.sum().clamp_min(1)
    vectors = torch.from_numpy(table.centred(np.arange(table.size)))
    sizes = table.width, table.size, features.items.max(initial=-1) + 1 if features else 0
    shared, own, further = fitted = [torch.zeros(size, requires_grad=True) for size in sizes]
    optimizer = torch.optim.LBFGS(
        fitted, max_iter=_STEPS, history_size=10, line_search_fn="strong_wolfe"
    )
    in_sentences, of_pieces = _adder(sentences, nearness), _adder(pieces)
    of_features = _adder(features) if features else lambda _: 0

    def loss() -> float:
        optimizer.zero_grad()
        sums = in_sentences(of_pieces(vectors @ shared + own) + of_features(further))
        misfit = binary_cross_entropy_with_logits(sums, targets, weights, reduction="sum")
        total = 1000 * (misfit + _SHRINKAGE * (own @ own + shared @ shared + 2 * further @ further))
        total.backward()  # type: ignore[no-untyped-call]
        return total.item()

    optimizer.step(loss)  # type: ignore[no-untyped-call]
    return (vectors @ shared + own).detach().numpy(), further.detach().numpy()


def _adder(bags: Bags, weights: Floats | None = None) -> Callable[[torch.Tensor], torch.Tensor]:
    """Give the function that adds up each bag's scores."""
    count, items = len(bags.sizes), torch.from_numpy(bags.items)
    owners = torch.from_numpy(np.repeat(np.arange(count), bags.sizes))
    factors = 1 if weights is None else torch.from_numpy(weights)
    return lambda scores: torch.zeros(count).index_add(
        0, owners, scores.index_select(0, items) * factors
    )
