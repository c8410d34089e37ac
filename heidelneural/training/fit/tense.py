"""Learn from parallel text which subwords speak of the past, and which of the future."""

import random
from collections.abc import Iterable, Iterator, Sequence

import numpy as np
import torch
from torch.nn.functional import binary_cross_entropy_with_logits
from tqdm import tqdm

from heidelneural.document import Document
from heidelneural.errors import DocumentError
from heidelneural.heideltime.preprocess import tokenize
from heidelneural.model.encoder.subwords import Splitter
from heidelneural.model.weights import Floats, WordTable
from heidelneural.training.labels import english
from heidelneural.training.labels.parallel import Row

# Each tense's chance of the future, and its share of the loss. "It opens on Friday" looks ahead.
_TARGETS = {"PAST": (0.0, 0.45), "FUTURE": (1.0, 0.35), "PRESENT": (0.75, 0.2)}
_OTHERS_FOR_A_FUTURE = 2
_STEPS, _SHRINKAGE = 150, 1e-6


def label_tenses(rows: Iterable[Row]) -> Iterator[tuple[str, str]]:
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
            yield from ((each, tense) for each in row.texts.values())


def fit(labelled: Sequence[tuple[str, str]], splitter: Splitter, table: WordTable) -> Floats:
    """Fit a logistic regression on a sentence's subwords, and give each subword's score.

    A score is partly read off the subword's vector, which carries it to words never seen.
    """
    tenses = np.array([tense for _, tense in labelled])
    if not {"PAST", "FUTURE"} <= set(tenses.tolist()):
        raise DocumentError(
            "the parallel text gave no past or no future sentences. "
            "Give more text with an English side, and install spaCy's English pipeline."
        )
    targets, weights = torch.zeros(len(tenses)), torch.zeros(len(tenses))
    for tense, (target, share) in _TARGETS.items():
        chosen = torch.from_numpy(tenses == tense)
        targets[chosen], weights[chosen] = target, share / chosen.sum()
    bags = [ids[ids >= 0] for ids in (splitter.split(text).ids for text, _ in labelled)]
    ids = torch.from_numpy(np.concatenate(bags))
    owners = torch.from_numpy(np.repeat(np.arange(len(bags)), [len(bag) for bag in bags]))
    vectors = torch.from_numpy(table[np.arange(table.size)])
    vectors -= vectors.mean(0)
    shared, own = (torch.zeros(size, requires_grad=True) for size in (table.width, table.size))
    optimizer = torch.optim.LBFGS([shared, own], max_iter=_STEPS, line_search_fn="strong_wolfe")

    def loss() -> float:
        optimizer.zero_grad()
        sums = torch.zeros(len(bags)).index_add(0, owners, (vectors @ shared + own)[ids])
        misfit = binary_cross_entropy_with_logits(sums, targets, weights, reduction="sum")
        total = 1000 * (misfit + _SHRINKAGE * (own @ own + shared @ shared))
        total.backward()  # type: ignore[no-untyped-call]
        return total.item()

    optimizer.step(loss)  # type: ignore[no-untyped-call]
    return (vectors @ shared + own).detach().numpy()
