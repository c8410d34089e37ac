"""Tag and align the corpus, and keep the results, so that an interrupted run goes on."""

import hashlib
import json
from collections.abc import Callable, Collection, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from tqdm import tqdm

from heidelneural.document import Document, Timex
from heidelneural.errors import SettingError
from heidelneural.training.corpus import as_row
from heidelneural.training.labels.alignment import Alignment
from heidelneural.training.labels.project import Align, Source
from heidelneural.training.rules.examples import Pair
from heidelneural.training.rules.text import Index, lower

_HEADING = '"heidelneural translate-rules"'
_BATCH = 50
_SENTENCES_FOR_A_WORD = 10


class Journal:
    """Results by what they depend on, in a file that only grows."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._results: dict[str, Any] = {}
        lines = path.read_bytes().splitlines() if path.exists() else []
        if lines and lines[0] != _HEADING.encode():
            raise SettingError(f"{path}: this is no cache of translate-rules. Name a new file.")
        for line in lines[1:]:
            with suppress(ValueError):  # An interruption may have cut the line.
                self._results.update(json.loads(line))
        if not lines:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(_HEADING)

    def results(
        self, step: str, version: str, items: Sequence[Any], work: Callable[[Any], Iterable[Any]]
    ) -> list[Any]:
        """Give a result for each item. `work` gets batches of those that have none yet."""
        keys = [hashlib.sha256(ascii((version, item)).encode()).hexdigest()[:24] for item in items]
        new = {key: item for key, item in zip(keys, items, strict=True) if key not in self._results}
        waiting = list(new)
        with tqdm(desc=step, total=len(new), unit=" sentences", disable=not new or None) as bar:
            for start in range(0, len(waiting), _BATCH):
                batch = waiting[start : start + _BATCH]
                done = dict(zip(batch, work([new[key] for key in batch]), strict=True))
                self._results |= done
                with self.path.open("a", encoding="ascii") as file:
                    file.write(f"\n{json.dumps(done)}")
                bar.update(len(batch))
        return [self._results[key] for key in keys]


def tag_sources(
    texts: Sequence[tuple[str, str]], source: Source, version: str, journal: Journal
) -> list[Pair]:
    """Tag the source side. A sentence on which the rules fail has no timexes."""

    def tag(batch: Sequence[str]) -> list[Any]:
        return [as_row(source.tag(text) or Document(text))["timexes"] for text in batch]

    found = journal.results("Tagging", version, [text for text, _ in texts], tag)
    return [
        Pair(Document(text, timexes=tuple(Timex(**timex) for timex in timexes)), translation)
        for (text, translation), timexes in zip(texts, found, strict=True)
    ]


def align_pairs(
    pairs: Sequence[Pair], wanted: Collection[str], align: Align, version: str, journal: Journal
) -> list[Pair]:
    """Align the sentences with a timex, and a few short ones for each of the `wanted` words."""
    chosen = {number for number, pair in enumerate(pairs) if pair.source.timexes}
    index = Index(lower(pair.source.text) for pair in pairs)
    for word in wanted:
        shortest = sorted(index[word], key=lambda number: (len(pairs[number].target), number))
        chosen.update(shortest[:_SENTENCES_FOR_A_WORD])

    def link(batch: Sequence[tuple[str, str]]) -> list[Any]:
        return [(a.source, a.target, sorted(a.links), a.proposals) for a in align(batch)]

    numbers = sorted(chosen)
    texts = [(pairs[number].source.text, pairs[number].target) for number in numbers]
    aligned = list(pairs)
    for number, row in zip(numbers, journal.results("Aligning", version, texts, link), strict=True):
        source, target, links, proposals = ([(a, b) for a, b in part] for part in row)
        alignment = Alignment(source, target, frozenset(links), proposals)
        aligned[number] = replace(pairs[number], alignment=alignment)
    return aligned
