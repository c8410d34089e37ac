"""Score timexes against gold ones as TempEval-3 does."""

from collections import Counter, deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from heidelneural.document import Document, Timex

MEASURES = ("strict", "relaxed", "type", "value")


@dataclass(frozen=True)
class Measure:
    """The hits among gold and system timexes. Precision, recall and F1 are in percent."""

    hits: int
    gold: int
    system: int

    @property
    def precision(self) -> float:
        return 100 * self.hits / self.system if self.system else 0.0

    @property
    def recall(self) -> float:
        return 100 * self.hits / self.gold if self.gold else 0.0

    @property
    def f1(self) -> float:
        return 200 * self.hits / (self.gold + self.system) if self.hits else 0.0


@dataclass(frozen=True)
class Scores:
    """`relaxed` counts overlapping pairs; the others, pairs with the same span, type or value."""

    gold: int
    system: int
    strict: Measure
    relaxed: Measure
    type: Measure
    value: Measure


@dataclass(frozen=True)
class Mistake:
    """`kind` is `missed` or `false` for a timex with no partner, else `span`, `type` or `value`."""

    kind: str
    gold: Timex | None
    system: Timex | None


def align(
    gold: Sequence[Timex], system: Sequence[Timex]
) -> Iterator[tuple[Timex | None, Timex | None]]:
    """Pair overlapping timexes one to one, left to right. None stands for a missing partner."""
    waiting = deque(sorted(system, key=_span))
    for expected in sorted(gold, key=_span):
        while waiting and waiting[0].end <= expected.start:
            yield None, waiting.popleft()
        overlaps = waiting and waiting[0].start < expected.end
        yield expected, waiting.popleft() if overlaps else None
    for found in waiting:
        yield None, found


def correct_values(gold: Sequence[Timex], system: Sequence[Timex]) -> list[bool]:
    """Tell for each system timex, in the order given, whether it has its gold partner's value."""
    hits = {
        id(found)
        for expected, found in align(gold, system)
        if expected and found and expected.value == found.value
    }
    return [id(timex) in hits for timex in system]


def errors(gold: Sequence[Timex], system: Sequence[Timex]) -> list[Mistake]:
    """List one document's mistakes in text order. A pair has one for each thing that differs."""
    mistakes = []
    for expected, found in align(gold, system):
        if expected and found:
            differs = {
                "span": _span(expected) != _span(found),
                "type": expected.type != found.type,
                "value": expected.value != found.value,
            }
            mistakes += [Mistake(kind, expected, found) for kind in differs if differs[kind]]
        else:
            mistakes.append(Mistake("missed" if expected else "false", expected, found))
    return mistakes


def score(pairs: Iterable[tuple[Sequence[Timex], Sequence[Timex]]]) -> Scores:
    """Score documents, each given as its gold timexes and its system timexes."""
    in_gold = in_system = 0
    wrong: Counter[str] = Counter()
    for gold, system in pairs:
        in_gold += len(gold)
        in_system += len(system)
        wrong.update(mistake.kind for mistake in errors(gold, system))
    paired = in_gold - wrong["missed"]
    return Scores(
        in_gold,
        in_system,
        strict=Measure(paired - wrong["span"], in_gold, in_system),
        relaxed=Measure(paired, in_gold, in_system),
        type=Measure(paired - wrong["type"], in_gold, in_system),
        value=Measure(paired - wrong["value"], in_gold, in_system),
    )


def without_values(gold: Document) -> Document:
    """Give a gold document to tag. A tagger would keep the values that know more than its own."""
    return replace(gold, timexes=tuple(Timex(t.start, t.end, type=t.type) for t in gold.timexes))


def _span(timex: Timex) -> tuple[int, int]:
    return timex.start, timex.end
