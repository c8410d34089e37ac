"""Give CIRs their values: choose what each counts from, ask HeidelTime, and take the steps."""

from bisect import bisect_right
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date
from itertools import groupby
from typing import Any

from heidelneural import cir, settings
from heidelneural.anchoring import confidence, direction, steps
from heidelneural.anchoring.story import Votes, story_years
from heidelneural.cir.repair import repair
from heidelneural.cir.types import VAGUE
from heidelneural.document import Document, Timex
from heidelneural.heideltime.gateway import Anchored, Gateway, Question, Unanchored

# A step's result is a reference for the dates after it, which may have steps of their own.
_ROUNDS = 4


def setting_of(document: Document) -> steps.Setting:
    """Say what a document with checked metadata counts its open dates from."""
    dated = document.dct and document.domain != "narrative"
    today = date.fromisoformat(document.dct[:10]) if document.dct and dated else None
    return steps.Setting(today, settings.country_of(document.lang), document.domain == "colloquial")


@dataclass(frozen=True)
class Run:
    """CIRs in text order that may count from each other."""

    document: Document
    items: Sequence[Unanchored]


def resolve(
    gateway: Gateway, runs: Sequence[Run], *, corrected: bool = True, convert: bool = False
) -> list[list[Anchored]]:
    """Anchor the CIRs of many documents with one call to the JVM, or none if none needs it."""
    plans = [_Plan(run) for run in runs]
    waiting = plans
    for _ in range(_ROUNDS):
        asked = [plan for plan in waiting if convert or plan.needs_heideltime()]
        questions = [plan.question() for plan in asked]
        answers = gateway.anchor_all(questions, corrected=corrected, convert_durations=convert)
        known = dict(zip(map(id, asked), answers, strict=True))
        waiting = [plan for plan in waiting if plan.take(known.get(id(plan)))]
    return [plan.results for plan in plans]


class _Plan:
    """The questions to HeidelTime for one run, and the steps from its answers."""

    def __init__(self, run: Run) -> None:
        self.document, self.setting = run.document, setting_of(run.document)
        self.items, self.results = list(run.items), list[Anchored]()
        self._stepped: dict[int, cir.Point] = {}
        for index, item in enumerate(run.items):
            if item.type in ("DATE", "TIME") and (point := cir.point(item.cir)):
                simple = steps.simplify(point, item.tense)
                if base := steps.base_of(simple, self.setting):
                    self._stepped[index] = simple
                    self.items[index] = replace(item, cir=str(base))
                elif simple is not point:
                    self.items[index] = replace(item, cir=str(simple))

    def needs_heideltime(self) -> bool:
        return not all(map(_is_its_value, self.items))

    def question(self) -> Question:
        items = []
        for index, item in enumerate(self.items):
            if index in self._stepped and self.results:
                items.append(replace(item, reference=False))
                item = replace(item, cir=self.results[index].value)
            items.append(item)
        return Question(items, self.document.domain or settings.DEFAULT_DOMAIN, self.document.dct)

    def take(self, answers: Sequence[Anchored] | None) -> bool:
        """Keep the results, and tell whether a later one may change with the steps' results."""
        before, self.results = self.results, []
        answered = iter(answers or [Anchored(item.cir) for item in self.items])
        for index, item in enumerate(self.items):
            answer = next(answered)
            if point := self._stepped.get(index):
                value = steps.finish(point, repair(answer.value, "DATE"), item.tense, self.setting)
                answer = replace(answer, value=value)
                if before:
                    next(answered)
            self.results.append(answer)
        if not self._stepped or all(before and before[n] == self.results[n] for n in self._stepped):
            return False
        return any(map(self._looks_back, self.items[min(self._stepped) + 1 :]))

    def _looks_back(self, item: Unanchored) -> bool:
        point = cir.point(item.cir)
        chained = point and (point.origin.startswith("REF") or not self.setting.today)
        return bool(point and chained and point.is_relative)


def _is_its_value(item: Unanchored) -> bool:
    if item.type not in ("DATE", "TIME"):
        return True
    point = cir.point(item.cir)
    if point is None or point.is_relative or point.step or point.era:
        return False
    return not (point.origin in VAGUE and point.time)


class Anchorer:
    """The tagger's third step. `weights` are a model folder's, and None for HeidelTime's CIRs."""

    def __init__(
        self, weights: Mapping[str, Any] | None, *, corrected: bool, convert_durations: bool
    ) -> None:
        self._corrected, self._neural = corrected, weights is not None
        self._convert = convert_durations and self._neural
        weights = weights or {}
        self._direction = weights.get("direction") or direction.UNFITTED
        self._votes = Votes(**weights.get("story", {}))
        self._calibration = weights.get("calibration")
        # A wrong reference spreads to the dates after it, so a doubtful one is none.
        self._least_reference = weights.get("least_reference", 0.3)

    def anchor(
        self, gateway: Gateway, documents: Sequence[Document], found: Sequence[Sequence[Timex]]
    ) -> list[list[Timex]]:
        """Give each document's timexes, in text order, with their values."""
        parts = [
            (number, part)
            for number, (document, timexes) in enumerate(zip(documents, found, strict=True))
            if self._anchors(document)
            for part in _segments(document, timexes)
        ]
        placed = [self._place(documents[number], part) for number, part in parts]
        runs = [
            Run(documents[number], [Unanchored.of(t, reference=self._trusts(t)) for t in its])
            for (number, _), its in zip(parts, placed, strict=True)
        ]
        answers = resolve(gateway, runs, corrected=self._corrected, convert=self._convert)
        results = [
            [] if self._anchors(d) else [*ts] for d, ts in zip(documents, found, strict=True)
        ]
        for (number, part), its, anchored in zip(parts, placed, answers, strict=True):
            results[number] += map(self._with_value, part, its, anchored)
        return results

    def describe(self, document: Document, timex: Timex, *, given: bool) -> dict[str, float]:
        """Give what the confidence of an anchored timex is computed from."""
        future = direction.chance_of_future(timex, setting_of(document), self._direction)
        return confidence.features(timex, document.domain, given=given, future=future)

    def calibrate(self, document: Document, timexes: list[Timex], *, given: bool) -> list[Timex]:
        if not (weights := self._calibration):
            return timexes
        return [
            replace(
                t, confidence=confidence.calibrate(self.describe(document, t, given=given), weights)
            )
            if t.confidence is not None
            else t
            for t in timexes
        ]

    def _anchors(self, document: Document) -> bool:
        """Stock HeidelTime's own timexes come with their values."""
        return self._neural or self._corrected or bool(document.segments)

    def _trusts(self, timex: Timex) -> bool:
        return timex.confidence is None or timex.confidence >= self._least_reference

    def _place(self, document: Document, timexes: list[Timex]) -> list[Timex]:
        """Give the timexes as they are to be anchored: with a story's years, or a tense in news."""
        if not (self._corrected and self._neural):
            return timexes
        setting, placed = setting_of(document), list(timexes)
        if setting.today:
            return [direction.face(timex, setting, self._direction) for timex in timexes]
        trusted = [*map(self._trusts, timexes)]
        for index, timex in enumerate(timexes):
            if (point := cir.point(timex.cir)) and point.era:
                placed[index] = replace(timex, cir=str(steps.simplify(point, None)), anchor=None)
        for index, year in story_years(document.text, placed, trusted, self._votes).items():
            point = replace(
                cir.point(timexes[index].cir) or cir.Point(), origin="", unit="", year=f"{year:04}"
            )
            placed[index] = replace(timexes[index], cir=str(point), anchor=point.year)
        return placed

    def _with_value(self, timex: Timex, asked: Timex, result: Anchored) -> Timex:
        value = repair(result.value, timex.type) if self._corrected else result.value
        anchor = result.anchor or (asked.anchor if asked.cir != timex.cir else None)
        return replace(timex, value=value, anchor=anchor, tense=asked.tense)


def _segments(document: Document, timexes: Sequence[Timex]) -> Iterator[list[Timex]]:
    edges = sorted(edge for segment in document.segments for edge in segment)
    for _, group in groupby(timexes, lambda timex: bisect_right(edges, timex.start)):
        yield list(group)
