"""Count a run's differences, and keep a fair sample of each kind."""

import random
from collections import Counter
from dataclasses import dataclass, field

from heidelneural.comparison.differences import KINDS, SAME, Place
from heidelneural.comparison.run import Compared

_COMMONEST = 3


@dataclass(frozen=True)
class Example:
    """A place, with its file or line, and the creation time that both taggers had."""

    number: int
    where: str
    dct: str | None
    place: Place


@dataclass
class Kind:
    name: str
    count: int = 0
    words: Counter[str] = field(default_factory=Counter)
    sample: list[Example] = field(default_factory=list)

    @property
    def meaning(self) -> str:
        return KINDS.get(self.name, "the same span, type and value")

    @property
    def examples(self) -> list[Example]:
        return sorted(self.sample, key=lambda each: each.number)

    @property
    def commonest(self) -> list[tuple[str, int]]:
        return [pair for pair in self.words.most_common(_COMMONEST) if pair[1] > 1]


class Summary:
    """Keeps `most` examples of each kind, drawn evenly from all documents, the same on each run."""

    def __init__(self, most: int) -> None:
        self.kinds = {name: Kind(name) for name in (SAME, *KINDS)}
        self.documents = self.heideltime = self.model = self.failed = self.undated = 0
        self.rule_sets: Counter[str] = Counter()
        self.untagged: Counter[str] = Counter()
        self._most, self._random = most, random.Random(0)

    def add(self, compared: Compared) -> None:
        result = compared.result
        if compared.rules:
            self.rule_sets[compared.rules] += 1
            if compared.lacks_tags:
                self.untagged[compared.rules] += 1
        self.documents += 1
        is_dated = result.dct or any(part.dct for part in result.parts)
        self.undated += not is_dated and result.domain != "narrative"
        for place in compared.places:
            self.heideltime += len(place.heideltime)
            self.model += len(place.model)
            kind = self.kinds[place.kind]
            kind.count += 1
            if place.kind != SAME:
                kind.words[" ".join(place.parts[1].lower().split())] += 1
                example = Example(kind.count, compared.where, result.at(place.start).dct, place)
                if len(kind.sample) < self._most:
                    kind.sample.append(example)
                elif (slot := self._random.randrange(kind.count)) < self._most:
                    kind.sample[slot] = example

    def share(self, kind: Kind) -> str:
        return f"{kind.count / (sum(each.count for each in self.kinds.values()) or 1):.1%}"

    @property
    def headline(self) -> str:
        return (
            f"Documents: {self.documents:,}. "
            f"Timexes: {self.heideltime:,} by HeidelTime, {self.model:,} by the model."
        )

    @property
    def notes(self) -> list[str]:
        """What a reader must know to judge the differences fairly."""
        notes = []
        if self.rule_sets:
            notes.append(f"HeidelTime's rules, and their documents: {_counted(self.rule_sets)}.")
        if self.untagged:
            notes.append(
                f"HeidelTime had no part-of-speech tags in {_counted(self.untagged)}, and so knew "
                "no tense. Give XMI with tags, or --spacy-model, or its own results with --stored."
            )
        if self.undated:
            notes.append(
                f"Documents without a creation time: {self.undated:,}. There HeidelTime counts "
                "“yesterday” from the last date, and the model writes X. Give --dct or --dct-from."
            )
        if not (self.rule_sets or self.heideltime):
            notes.append("The files hold no timexes. Leave out --stored, or check --view.")
        if self.failed:
            notes.append(f"Left out, since they failed: {self.failed:,}.")
        return notes


def _counted(counts: Counter[str]) -> str:
    return ", ".join(f"{name} ({count:,})" for name, count in counts.most_common())
