"""Make a labelled corpus in each target language from parallel text."""

import random
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from importlib.util import find_spec

from heidelneural.document import Document
from heidelneural.errors import DocumentError
from heidelneural.heideltime.gateway import Gateway
from heidelneural.heideltime.preprocess import tokenize
from heidelneural.model.folder import ModelFolder
from heidelneural.model.loading import load_model
from heidelneural.settings import language_code
from heidelneural.training.labels import english
from heidelneural.training.labels.alignment import Alignment, EmbeddingAligner, align_by_statistics
from heidelneural.training.labels.parallel import Row
from heidelneural.training.labels.projection import project

Pair = tuple[str, str]
Align = Callable[[Sequence[Pair]], Sequence[Alignment]]

# From about this size eflomal measures better. It has too little to learn from in a small corpus.
_STATISTICS_FROM = 3000

# Under a limit, sentences with nothing but years would crowd out the others.
_YEARS_KEPT = 0.3


class Source:
    """Tags sentences of the source language with HeidelTime, each only once."""

    def __init__(self, language: str, gateway: Gateway) -> None:
        self.language, self._code = language, gateway.code_for(language)
        self._gateway, self._rules = gateway, gateway.rules_for(language)
        self._tagged: dict[str, Document | None] = {}

    def tag(self, text: str) -> Document | None:
        """Give the sentence with its timexes, or None if the rules fail on it."""
        if text not in self._tagged:
            self._tagged[text] = self._tag(Document(text, lang=self._code))
        return self._tagged[text]

    def _tag(self, sentence: Document) -> Document | None:
        if self._code == "en" and not english.time_words(sentence.text):
            return sentence
        tokenized = tokenize(sentence, self._code)
        try:
            found = self._gateway.tag(
                tokenized, self._rules, "narrative", None, convert_durations=False
            )
        except DocumentError:
            return None
        # Only English tags tell the tense well enough to teach it.
        tense = english.tense_of(tokenized) if self._code == "en" else None
        return replace(sentence, timexes=tuple(replace(timex, tense=tense) for timex in found))


class Aligner:
    """Gives ready alignments, or makes them by the method named: embeddings, eflomal or auto."""

    def __init__(
        self, method: str, model: ModelFolder, ready: Mapping[Pair, Alignment] | None = None
    ) -> None:
        self._method, self._model, self._ready = method, model, ready

    @cached_property
    def _embeddings(self) -> EmbeddingAligner:
        return EmbeddingAligner(load_model(self._model))

    def align(self, wanted: Sequence[Pair], corpus: Sequence[Pair]) -> list[Alignment]:
        known = self._ready
        large = self._method == "auto" and len(corpus) >= _STATISTICS_FROM
        if known is None and (self._method == "eflomal" or (large and find_spec("eflomal"))):
            model = load_model(self._model)
            known = dict(zip(corpus, align_by_statistics(corpus, model), strict=True))
        return self._embeddings.align(wanted) if known is None else [known[pair] for pair in wanted]


def sentence_pairs(rows: Sequence[Row], source: str, target: str) -> list[tuple[Row, str, str]]:
    pairs = ((row, row.text(source), row.text(target)) for row in rows)
    return [(row, a, b) for row, a, b in pairs if a is not None and b is not None]


def project_language(
    rows: Sequence[Row],
    source: Source,
    target: str,
    aligner: Aligner,
    tally: Counter[str],
    limit: int | None = None,
    progress: Callable[[], object] = lambda: None,
) -> list[Document]:
    """Project all the sentences or, given a limit, a draw of that many with timexes."""
    pairs = sentence_pairs(rows, source.language, target)
    if limit is not None:
        # The order is the same for all targets, so that they share the work on the source side.
        pairs.sort(key=lambda pair: (len(pair[0].texts) < 4, random.Random(pair[1]).random()))
    chosen: list[tuple[Document, str]] = []
    for row, text, translation in pairs:
        if len(chosen) == limit:
            break
        tagged = source.tag(text)
        progress()
        if tagged is None:
            tally["the rules failed on the sentence"] += 1
        elif limit is None or _is_worth_drawing(tagged):
            chosen.append((replace(tagged, id=row.origin), translation))
    wanted = [(tagged.text, translation) for tagged, translation in chosen]
    alignments = aligner.align(wanted, [(text, translation) for _, text, translation in pairs])
    code = language_code(target)
    results = (project(s, t, code, a, tally) for (s, t), a in zip(chosen, alignments, strict=True))
    return [document for document in results if document and document.text.strip()]


def _is_worth_drawing(sentence: Document) -> bool:
    only_years = all(timex.text.isdigit() for timex in sentence.timexes)
    return bool(sentence.timexes) and (
        not only_years or random.Random(sentence.text[::-1]).random() < _YEARS_KEPT
    )
