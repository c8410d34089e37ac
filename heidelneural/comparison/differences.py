"""Pair two taggers' timexes in one text, and name what differs."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import astuple, dataclass, replace

from heidelneural.document import Timex
from heidelneural.model.tense import sentence_around
from heidelneural.values import Length, Moment, parse_value

_LONGEST_SENTENCE = 600
SAME = "same"
KINDS = {
    "value": "the values mean different things",
    "precision": "one value is finer, or knows more",
    "spelling": "one meaning, written in two ways",
    "type": "the same value, another type",
    "span": "the same value, more or fewer words",
    "split": "one timex against several",
    "only-heideltime": "only HeidelTime finds it",
    "only-model": "only the model finds it",
}
"""A place has the first kind that holds for it. Several timexes on a side always make a split."""


@dataclass(frozen=True)
class Place:
    """Timexes that overlap, and the sentence around them, which begins at `offset` in the text."""

    kind: str
    heideltime: tuple[Timex, ...]
    model: tuple[Timex, ...]
    start: int
    end: int
    sentence: str
    offset: int

    @property
    def parts(self) -> tuple[str, str, str]:
        """The sentence before the timexes, their words, and the rest."""
        start, end = self.start - self.offset, self.end - self.offset
        return self.sentence[:start], self.sentence[start:end], self.sentence[end:]


def places(
    text: str,
    heideltime: Sequence[Timex],
    model: Sequence[Timex],
    sentences: Iterable[tuple[int, int]] = (),
) -> Iterator[Place]:
    """Give each place where either has a timex, in text order."""
    ordered = sorted(sentences)
    for old, new in _overlapping(heideltime, model):
        start, end = min(t.start for t in old + new), max(t.end for t in old + new)
        low, high = _sentence(text, ordered, start, end)
        yield Place(_kind(old, new), old, new, start, end, text[low:high], low)


def _sentence(text: str, sentences: list[tuple[int, int]], start: int, end: int) -> tuple[int, int]:
    """Take the document's own sentences where they cover a span and are of a readable length."""
    first, last = (bisect_right(sentences, (at, len(text))) - 1 for at in (start, end - 1))
    if first >= 0:
        low, high = sentences[first][0], sentences[last][1]
        if end <= high <= low + _LONGEST_SENTENCE:
            return low, high
    low, high = sentence_around(text, start, end)
    return low, high + 1


def _overlapping(*sides: Sequence[Timex]) -> Iterator[tuple[tuple[Timex, ...], ...]]:
    found = [(timex, side) for side, its in enumerate(sides) for timex in its]
    groups: list[tuple[list[Timex], list[Timex]]] = []
    reach = 0
    for timex, side in sorted(found, key=lambda pair: pair[0].start):
        if timex.start >= reach:
            groups.append(([], []))
        groups[-1][side].append(timex)
        reach = max(reach, timex.end)
    return (tuple(map(tuple, group)) for group in groups)


def _kind(heideltime: tuple[Timex, ...], model: tuple[Timex, ...]) -> str:
    if not heideltime or not model:
        return "only-model" if model else "only-heideltime"
    if len(heideltime) + len(model) > 2:
        return SAME if _facts(heideltime) == _facts(model) else "split"
    (old,), (new,) = heideltime, model
    if old.value != new.value:
        return _value_kind(old.value, new.value)
    if old.type != new.type:
        return "type"
    return SAME if (old.start, old.end) == (new.start, new.end) else "span"


def _facts(timexes: tuple[Timex, ...]) -> list[tuple[int, int, str, str]]:
    return sorted((each.start, each.end, each.type, each.value) for each in timexes)


def _value_kind(one: str, other: str) -> str:
    """PT48H and P2D differ in spelling, and 2022-03 and 2022-03-15 in precision."""
    old, new = parse_value(one), parse_value(other)
    if isinstance(old, Length) and isinstance(new, Length):
        if old.months is not None and (old.months, old.seconds) == (new.months, new.seconds):
            return "spelling"
        units = [[unit for _, unit in each.amounts] for each in (old, new)]
        is_vague = (old.months is None) != (new.months is None)
        return "precision" if is_vague and units[0] == units[1] else "value"
    if not (isinstance(old, Moment) and isinstance(new, Moment)):
        return "value"
    if old.is_known and new.is_known and (first := old.bounds()) and (second := new.bounds()):
        if first == second and old.zone == new.zone and "FY" not in (old.part, new.part):
            return "spelling"
        within = first[0] <= second[0] < second[1] <= first[1]
        if within or second[0] <= first[0] < first[1] <= second[1]:
            return "precision"
    return "precision" if _fills(old, new) or _fills(new, old) else "value"


def _fills(known: Moment, partial: Moment) -> bool:
    """Tell whether one has all that the other says: 2022-05-03 has all of XXXX-05-03."""
    if partial.in_week and not known.in_week and (days := known.days()) and days[0] == days[1]:
        known = replace(Moment.week_of(days[0]), day=str(days[0].isoweekday()), time=known.time)
    return all(
        set(said) <= set("X:")
        or (len(said) <= len(full) and all(a in ("X", b) for a, b in zip(said, full, strict=False)))
        for said, full in zip(astuple(partial), astuple(known), strict=True)
    )
