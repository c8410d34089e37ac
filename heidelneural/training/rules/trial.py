"""Try the drafts in HeidelTime on the corpus, and drop those that the source side contradicts."""

import re
import tempfile
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from tqdm import tqdm

from heidelneural.document import Document, Timex
from heidelneural.errors import DocumentError
from heidelneural.heideltime.gateway import Gateway
from heidelneural.heideltime.preprocess import tokenize
from heidelneural.training.labels.projection import project_span
from heidelneural.training.rules.compose import Draft
from heidelneural.training.rules.examples import Pair, overlap, rule_name
from heidelneural.training.rules.resources import Resources, Rule, write_resources

_MOST_SENTENCES = 1500
_ROUNDS = 4
_LEAST_AGREEMENT = 0.3
# What a negative rule removes cannot be seen, so on trial it has a value.
_REMOVED = "X"


def named(drafts: Iterable[Draft]) -> list[Rule]:
    """Give the first draft of a rule the rule's name, and number the others: `date_r1a_2`."""
    seen: Counter[str] = Counter()
    rules = []
    for draft in drafts:
        name = draft.rule.name
        seen[name] += 1
        if seen[name] > 1:
            name = re.sub(r"(-BCADhint)?$", rf"_{seen[name]}\1", name, count=1)
        rules.append(replace(draft.rule, name=name))
    return rules


class Trial:
    """A timex agrees if the source sentence has one with the same CIR."""

    def __init__(
        self,
        pairs: Sequence[Pair],
        language: str,
        gateway: Gateway,
        complete: Callable[[list[Rule]], Resources],
    ) -> None:
        seen = [pair for pair in pairs if not pair.trusted]
        size = min(len(seen), _MOST_SENTENCES)
        drawn = [seen[number * len(seen) // size] for number in range(size)]
        self._pairs = [*drawn, *(pair for pair in pairs if pair.trusted)]
        self._sentences = [tokenize(Document(pair.target), language) for pair in self._pairs]
        self._gateway, self._complete = gateway, complete
        self._found: dict[int, list[tuple[Draft, bool]]] = {}

    def survivors(self, drafts: list[Draft]) -> list[Draft]:
        """Dropping a rule uncovers the shorter matches within its own, so this takes rounds."""
        waiting = list(range(len(self._pairs)))
        for _ in range(_ROUNDS):
            self._tag(drafts, waiting)
            tally = Counter(outcome for found in self._found.values() for outcome in found)
            wrong = {d for d in drafts if _is_refuted(d, tally[d, True], tally[d, False])}
            drafts = [draft for draft in drafts if draft not in wrong]
            waiting = [n for n, found in self._found.items() if any(d in wrong for d, _ in found)]
            if not waiting:
                break
        return [draft for draft in drafts if not draft.doubtful or tally[draft, True]]

    def _tag(self, drafts: list[Draft], numbers: list[int]) -> None:
        rules = [
            replace(rule, fields=rule.fields | {"NORM_VALUE": _REMOVED})
            if rule.is_negative
            else rule
            for rule in named(drafts)
        ]
        by_name = {rule.name: draft for rule, draft in zip(rules, drafts, strict=True)}
        with tempfile.TemporaryDirectory(prefix="draft") as folder:
            # The JVM loads a rule set once for each name, and this folder's name is new.
            write_resources(Path(folder), self._complete(rules), "A draft.")
            gateway = Gateway(rules=folder)
            gateway.jvm, name = self._gateway.jvm, Path(folder).name.lower()
            for number in tqdm(numbers, "Trying the rules", unit=" sentences", disable=None):
                self._found[number] = []
                with suppress(DocumentError):
                    sentence = self._sentences[number]
                    for timex in gateway.tag(
                        sentence, name, "narrative", None, convert_durations=False
                    ):
                        draft = by_name[rule_name(timex)]
                        agrees = _agrees(timex, draft, self._pairs[number])
                        self._found[number].append((draft, agrees))


def _agrees(timex: Timex, draft: Draft, pair: Pair) -> bool:
    expected = pair.source.timexes
    if not draft.rule.is_negative:
        return any((other.type, other.cir) == (timex.type, timex.cir) for other in expected)
    links = pair.alignment
    spans = (links and project_span((t.start, t.end), links, pair.target) for t in expected)
    return not any(span and overlap(span, (timex.start, timex.end)) for span in spans)


def _is_refuted(draft: Draft, right: int, wrong: int) -> bool:
    """The source's rules miss timexes too, so one disagreement refutes only a negative rule."""
    if draft.rule.is_negative:
        return wrong > right
    # A rule that is often right may also find what the source's negative rules remove, as ages.
    least = _LEAST_AGREEMENT / (2 if right >= 5 and not draft.doubtful else 1)
    return (right + 1) / (right + wrong + 2) < least
