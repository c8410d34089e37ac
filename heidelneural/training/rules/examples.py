"""Find where each element of a rule stands in the timexes that the rule found."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from heidelneural.document import Document, Timex
from heidelneural.model.candidates import Range
from heidelneural.training.labels.alignment import Alignment
from heidelneural.training.labels.projection import project_span
from heidelneural.training.rules import regex
from heidelneural.training.rules.elements import Element, Grammar
from heidelneural.training.rules.resources import Rule
from heidelneural.training.rules.text import LETTER, fold, lower


def overlap(first: Range, second: Range) -> int:
    return max(0, min(first[1], second[1]) - max(first[0], second[0]))


@dataclass(frozen=True)
class Pair:
    """A tagged sentence and its translation. One instance in a `trusted` pair is proof enough."""

    source: Document
    target: str
    alignment: Alignment | None = None
    trusted: bool = False

    def linked(self, span: Range) -> list[Range]:
        """Give the target words that translate this part of the source."""
        if not (found := self.alignment):
            return []
        return sorted({found.target[j] for i, j in found.links if overlap(found.source[i], span)})

    def words(self, span: Range) -> str:
        return fold(self.target[slice(*span)])


@dataclass(frozen=True)
class Filled:
    """What the element at that position of its rule matched."""

    position: int
    element: Element
    span: Range
    text: str


@dataclass(frozen=True)
class Example:
    pair: Pair
    timex: Timex
    rule: Rule
    filled: tuple[Filled, ...]

    @property
    def projected(self) -> Range | None:
        """The timex's likely span in the translation."""
        if not (links := self.pair.alignment):
            return None
        return project_span((self.timex.start, self.timex.end), links, self.pair.target)

    def within_timex(self) -> Pair:
        """Give the pair without the links that leave the timex, as "the" may to a preposition."""
        if not (found := self.pair.alignment) or not (span := self.projected):
            return self.pair
        links = frozenset((i, j) for i, j in found.links if overlap(found.target[j], span))
        return replace(self.pair, alignment=replace(found, links=links))


def rule_name(timex: Timex) -> str:
    return (timex.rule or "").removesuffix("-relative").removesuffix("-explicit")


def find_examples(pairs: Iterable[Pair], grammar: Grammar) -> Iterator[Example]:
    """HeidelTime names a timex's rule but not its groups, so match that rule once more."""
    rules = {(rule.type.upper(), rule.name): rule for rule in grammar.elements}
    patterns: dict[Rule, re.Pattern[str] | None] = {}
    for pair in pairs:
        for timex in pair.source.timexes:
            if not (rule := rules.get((timex.type, rule_name(timex)))):
                continue
            elements = grammar.elements[rule]
            if rule not in patterns:
                patterns[rule] = _pattern(elements, grammar)
            if match := _match(patterns[rule], pair.source.text, (timex.start, timex.end)):
                filled = [
                    Filled(i, element, match.span(f"e{i}"), _entry(match[f"e{i}"], element))
                    for i, element in enumerate(elements)
                    if match[f"e{i}"]
                ]
                yield Example(pair, timex, rule, tuple(filled))


def _pattern(elements: Iterable[Element], grammar: Grammar) -> re.Pattern[str] | None:
    lists = grammar.resources.lists
    parts = []
    for position, element in enumerate(elements):
        entries = sorted(element.entries, key=len, reverse=True)
        choices = [rf"(?:{'|'.join(map(re.escape, entries))})[^\W\d]*?"] if entries else []
        choices += [line for name in element.lists for line in grammar.lists[name].regexes]
        choices += [
            regex.REFERENCE.sub(lambda name: f"(?:{'|'.join(lists[name[1]])})", pattern)
            for pattern in element.regexes
        ]
        parts.append(f"(?P<e{position}>{'|'.join(choices)}){'?' * element.optional}")
    try:
        return re.compile(r"\W*?".join(parts) + r"(?![^\W\u3000-\u9fff])", re.IGNORECASE)
    except re.error:  # Java knows classes that Python does not.
        return None


def _match(pattern: re.Pattern[str] | None, text: str, span: Range) -> re.Match[str] | None:
    """Give the first match that covers the span. With an OFFSET, it may start before it."""
    text = lower(text)
    for start in range(span[0], max(span[0] - 40, -1), -1):
        if pattern and (match := pattern.match(text, start)) and match.end() >= span[1] - 1:
            return match
    return pattern.search(text, *span) if pattern else None


def _entry(text: str, element: Element) -> str:
    """Give the entry behind a word with an open ending."""
    if not LETTER.search(text):
        return text
    return max(filter(text.startswith, element.entries), key=len, default=text)
