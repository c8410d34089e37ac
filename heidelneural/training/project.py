"""Make a labelled corpus in each target language from parallel text."""

import random
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace

from heidelneural.document import Document
from heidelneural.errors import DocumentError
from heidelneural.heideltime.gateway import Gateway
from heidelneural.heideltime.preprocess import tokenize
from heidelneural.settings import language_code
from heidelneural.training import english
from heidelneural.training.alignment import Alignment
from heidelneural.training.parallel import Row
from heidelneural.training.projection import project

Align = Callable[[Sequence[tuple[str, str]]], Sequence[Alignment]]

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


def sentence_pairs(rows: Sequence[Row], source: str, target: str) -> list[tuple[Row, str, str]]:
    pairs = ((row, row.text(source), row.text(target)) for row in rows)
    return [(row, a, b) for row, a, b in pairs if a is not None and b is not None]


def project_language(
    rows: Sequence[Row],
    source: Source,
    target: str,
    align: Align,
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
    alignments = align([(tagged.text, translation) for tagged, translation in chosen])
    code = language_code(target)
    results = (project(s, t, code, a, tally) for (s, t), a in zip(chosen, alignments, strict=True))
    return [document for document in results if document and document.text.strip()]


def _is_worth_drawing(sentence: Document) -> bool:
    only_years = all(timex.text.isdigit() for timex in sentence.timexes)
    return bool(sentence.timexes) and (
        not only_years or random.Random(sentence.text[::-1]).random() < _YEARS_KEPT
    )
