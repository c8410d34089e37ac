"""Learn how the target lays out a rule's elements: their order, and what is added or dropped."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import combinations, pairwise, product

from heidelneural.model.candidates import Range
from heidelneural.training.rules.elements import Element, Grammar
from heidelneural.training.rules.examples import Example, Filled, overlap
from heidelneural.training.rules.lexicon import Lexicon
from heidelneural.training.rules.resources import Rule
from heidelneural.training.rules.text import LETTER, UNSPACED, WORD, find, fold

Order = tuple[int, ...]
"""The positions of a rule's elements, in the order that the target puts them in."""

_NUMBER, _ANY_WORD = "#", "*"
_ENDING = re.compile(
    rf"[-'’]?(?:(?!{UNSPACED.pattern}){LETTER.pattern}){{1,6}}(?!{LETTER.pattern})"
)
_MARKER = re.compile(rf"\.? ?(?:{UNSPACED.pattern}|{WORD.pattern})")
_GLUE = re.compile(rf"[ ,.:/–-]{{0,3}}(?:{WORD.pattern}[ ,.-]{{0,3}})?")
_FARTHEST = 25
_DROPPED_SHARE = 0.4
# Words must recur to be believed. A trusted example counts this many times.
_RECURRING = 2

Located = list[tuple[Filled, Range]]


class Layout:
    """What the examples show is kept by the elements' roles, so it serves rules that have none.

    `endings` are those of numbers, as in "2019ko". A marker is a word that follows a number and
    belongs to it, as in "2019 roku". Glue is what stands between two elements.
    """

    def __init__(self, grammar: Grammar, examples: Iterable[Example], lexicon: Lexicon) -> None:
        self._grammar, self._lexicon = grammar, lexicon
        self._orders: dict[Rule, Counter[Order]] = defaultdict(Counter)
        self._kept_order: dict[tuple[str, str], int] = {}
        self._glue: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
        self._markers: dict[str, Counter[str]] = defaultdict(Counter)
        self._endings: Counter[str] = Counter()
        self._dropped: dict[str, list[bool]] = defaultdict(list)
        self._surely_dropped: set[str] = set()
        for example in examples:
            if located := self._locate(example):
                self._learn(example, located)
        self.endings = _recurring(self._endings, 0.005)

    def has_examples(self, rule: Rule) -> bool:
        return rule in self._orders

    def may_drop(self, element: Element) -> bool:
        """Tell whether the target often has nothing for a literal."""
        seen = (self._dropped[word] for word in element.words if word in self._dropped)
        return element.is_literal and (
            bool(element.words & self._surely_dropped)
            or any(sum(dropped) >= _DROPPED_SHARE * len(dropped) for dropped in seen)
        )

    def glue(self, first: Element, second: Element) -> set[str]:
        """Give the glue seen between the two or, failing that, between any word and the second."""
        for firsts in (first.roles, [_ANY_WORD] if first.entries and not first.has_digits else []):
            seen = sum(
                (self._glue[roles] for roles in product(firsts, second.roles)), Counter[str]()
            )
            if seen:
                return _recurring(seen, 0.03)
        return set()

    def markers(self, element: Element | None = None) -> set[str]:
        """Give the markers of this element, or of all."""
        roles = element.roles if element else list(self._markers)
        return {marker for role in roles for marker in _recurring(self._markers[role], 0.03)}

    def orders(self, rule: Rule) -> list[Order]:
        """Give the orders that the rule's own examples show, or else that those of others do."""
        elements = self._grammar.elements[rule]
        seen = self._orders.get(rule, Counter())
        own = [order for order, n in seen.most_common(3) if n >= max(2, 0.15 * seen.total())]
        return list(dict.fromkeys(self._complete(order, elements) for order in own or [()]))

    def _complete(self, order: Order, elements: Sequence[Element]) -> Order:
        """Put in each missing element where it agrees best with the examples, then the source."""

        def fit(candidate: Order) -> float:
            kept = sum(
                (1 if a < b else -1) * self._keeps_order(elements[min(a, b)], elements[max(a, b)])
                for a, b in combinations(candidate, 2)
            )
            neighbours = set(pairwise(sorted(candidate))) & set(pairwise(candidate))
            return kept + 0.3 * len(neighbours)

        for new in sorted(set(range(len(elements))) - {*order}, key=lambda i: elements[i].optional):
            order = max(((*order[:i], new, *order[i:]) for i in range(len(order) + 1)), key=fit)
        return order

    def _keeps_order(self, first: Element, second: Element) -> float:
        """Give 1 if the target keeps these two in order, -1 if it swaps them, else a little."""
        if set(first.roles) & set(second.roles):
            return 1
        exact = list(product(first.roles, second.roles))
        for pairs in (exact, _with_any_number(first, first.roles, second, second.roles)):
            if votes := sum(self._kept_order.get(pair, 0) for pair in pairs):
                return 1 if votes > 0 else -1
            if votes := sum(self._kept_order.get((b, a), 0) for a, b in pairs):
                return -1 if votes > 0 else 1
        return 0.05

    def _locate(self, example: Example) -> Located:
        """Find each element in the translation, near the words that the timex is linked to."""
        pair, span = example.pair, example.projected
        text = fold(pair.target)
        located: Located = []
        for filled in sorted(example.filled, key=lambda filled: filled.element.is_literal):
            taken = [place for _, place in located]
            near = taken or [span or (0, len(text))]
            places = [
                (min(_distance(place, other) for other in near), place[0] - place[1], place)
                for place in self._places(filled, text, pair.target)
                if not any(overlap(place, other) for other in taken)
            ]
            farthest = 8 if filled.element.is_literal else _FARTHEST
            if places := [place for place in places if place[0] <= farthest]:
                located.append((filled, min(places)[2]))
            elif not filled.element.is_literal and not filled.element.optional:
                return []
        located.sort(key=lambda found: found[1])
        gaps = (text[a[1] : b[0]] for (_, a), (_, b) in pairwise(located))
        return located if all(len(gap.split()) <= 3 for gap in gaps) else []

    def _places(self, filled: Filled, text: str, original: str) -> list[Range]:
        forms = self._lexicon.with_synonyms(filled.text)
        if filled.element.is_literal:
            forms |= self._lexicon.of(filled.element.words)
        elif filled.text.isdecimal():
            forms = {filled.text, str(int(filled.text)), filled.text.zfill(2)}
        elif not LETTER.search(filled.text):
            forms = {filled.text.strip() or filled.text}
        return [
            place for form in forms for place in find(form, original if form.isupper() else text)
        ]

    def _learn(self, example: Example, located: Located) -> None:
        weight = _RECURRING if example.pair.trusted else 1
        found = [filled for filled, _ in located]
        order = tuple(filled.position for filled in found if not filled.element.optional)
        self._orders[example.rule][order] += weight
        for filled in example.filled:
            if filled.element.is_literal:
                self._dropped[filled.text].append(filled not in found)
                if example.pair.trusted and filled not in found:
                    self._surely_dropped.add(filled.text)
        for both in combinations(found, 2):
            a, b = sorted(both, key=lambda filled: filled.position)
            pairs = _with_any_number(a.element, _roles(a), b.element, _roles(b))
            for pair in (*product(_roles(a), _roles(b)), *pairs):
                vote = weight if a is both[0] else -weight
                self._kept_order[pair] = self._kept_order.get(pair, 0) + vote
        text = fold(example.pair.target)
        for number, (filled, (start, end)) in enumerate(located):
            following = located[number + 1] if number + 1 < len(located) else None
            limit = following[1][0] if following else len(text)
            is_number = text[start:end].isdecimal()
            if is_number and (ending := _ENDING.match(text, end, limit)):
                self._endings[ending[0]] += weight
                end = ending.end()
            if following and _GLUE.fullmatch(text, end, limit):
                firsts = _roles(filled) if is_number else (*_roles(filled), _ANY_WORD)
                for roles in product(firsts, _roles(following[0])):
                    self._glue[roles][text[end:limit]] += weight
            elif is_number and not following:
                for role in _roles(filled):
                    self._markers[role][self._marker(example, text, end)] += weight

    def _marker(self, example: Example, text: str, offset: int) -> str:
        """Give the word after a number if it is a part of the timex: in its span, or a unit."""
        if not (word := _MARKER.match(text, offset)):
            return ""
        is_inside = overlap(word.span(), example.projected or (0, 0)) >= min(len(word[0]), 2)
        is_unit = word[0].lstrip(". ") in self._lexicon.calendar_words
        return word[0] if is_inside or is_unit else ""


def _roles(filled: Filled) -> tuple[str, ...]:
    element = filled.element
    return (filled.text,) if element.is_literal else tuple({*element.roles, *element.tables})


def _with_any_number(
    first: Element, firsts: Iterable[str], second: Element, seconds: Iterable[str]
) -> list[tuple[str, str]]:
    """A literal stands on the same side of a number, whichever pattern matches the number."""
    if first.is_literal and second.has_digits:
        return [(role, _NUMBER) for role in firsts]
    return [(_NUMBER, role) for role in seconds if second.is_literal and first.has_digits]


def _distance(first: Range, second: Range) -> int:
    return max(0, first[0] - second[1], second[0] - first[1])


def _recurring(seen: Counter[str], share: float) -> set[str]:
    return {
        text
        for text, count in seen.items()
        if count >= max(share * seen.total(), _RECURRING if LETTER.search(text) else 1)
    }
