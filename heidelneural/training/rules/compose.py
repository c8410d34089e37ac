"""Write each source rule in the target's words and order."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import combinations

from heidelneural.training.rules import regex
from heidelneural.training.rules.elements import COPY, GROUP, Element, Grammar
from heidelneural.training.rules.examples import Example
from heidelneural.training.rules.layout import Layout, Order
from heidelneural.training.rules.lexicon import Lexicon
from heidelneural.training.rules.pos import UNTAGGED, TagMap
from heidelneural.training.rules.resources import Rule
from heidelneural.training.rules.text import WORD, lower
from heidelneural.training.rules.wordlists import WordLists

_IN_WORD = r"[\p{L}\p{M}]"
_CONSTRAINT = re.compile(r"group\((\d+)\):(.*?):")


@dataclass(frozen=True)
class Draft:
    """One way to say a source rule. A `doubtful` one stays only if the corpus bears it out."""

    source: Rule
    rule: Rule
    doubtful: bool = False


class UntranslatableError(Exception):
    """Says why a rule is left out."""


@dataclass(frozen=True)
class Composer:
    """`spaced` tells whether the target puts spaces between its words."""

    grammar: Grammar
    lexicon: Lexicon
    layout: Layout
    lists: WordLists
    tags: TagMap
    spaced: bool

    def drafts(self, rule: Rule) -> list[Draft]:
        """Give a draft for each order of the elements, with and without those often dropped."""
        if not self.grammar.has_words(regex.parse(rule.extraction)) and (
            rule.is_negative or not self.layout.has_examples(rule)
        ):
            return [Draft(rule, replace(rule, fields=self._with_tags(rule, rule.fields)))]
        if not (elements := self.grammar.elements.get(rule)):
            raise UntranslatableError("it reads groups that lie in one another or in branches")
        if rule.is_negative and any(map(self.lists.is_homonym, elements)):
            raise UntranslatableError("it tells apart two senses of a source word")
        lacking = {i for i, element in enumerate(elements) if not self.lists.pattern(element)}
        needed = {i for i, element in enumerate(elements) if not element.optional}
        droppable = {
            i for i in needed if self.layout.may_drop(elements[i]) and not rule.is_negative
        }
        if missing := (lacking & needed) - droppable:
            name = min(elements[min(missing)].roles, key=len, default="an open pattern")
            raise UntranslatableError(f"nothing translates {name!r}")
        literals = {i for i in needed if elements[i].is_literal}
        is_numeric = not any(elements[i].entries for i in needed)
        orders = self.layout.orders(rule)
        if is_numeric and not self.layout.has_examples(rule):
            orders = [tuple(range(len(elements)))]
        drafts = [
            Draft(rule, written, doubtful=bool(literals) and literals <= lacking | dropped)
            for order in orders
            for dropped in _subsets(droppable - lacking)
            if needed - lacking - dropped
            and (
                written := self._write(rule, tuple(i for i in order if i not in lacking | dropped))
            )
        ]
        if not drafts:
            raise UntranslatableError("nothing translates its words")
        return list(dict.fromkeys(drafts))

    def fused(self, examples: Iterable[Example]) -> Iterator[Draft]:
        """Draft the single words that say what takes several elements, as "last year" may be."""
        alike: dict[tuple[Rule, str], list[Example]] = defaultdict(list)
        for example in examples:
            text = lower(example.timex.text)
            if len(example.filled) > 1 and not example.pair.trusted and not re.search(r"\d", text):
                alike[example.rule, text].append(example)
        for (rule, text), same in alike.items():
            places = [(each.pair, (each.timex.start, each.timex.end)) for each in same]
            alone = Counter(each.pair.words(each.projected) for each in same if each.projected)
            words = [
                form
                for form in self.lexicon.translate(text, places)
                if alone[form] > 1 and WORD.fullmatch(form)
            ]
            timex = same[0].timex
            values = {
                "VALUE": timex.cir,
                "MOD": timex.mod,
                "QUANT": timex.quant,
                "FREQ": timex.freq,
            }
            fields = {f"NORM_{key}": value for key, value in values.items() if value}
            if words:
                extraction = self._bounded(regex.spell(words))
                yield Draft(rule, replace(rule, extraction=extraction, fields=fields), True)

    def _write(self, rule: Rule, order: Order) -> Rule | None:
        elements = self.grammar.elements[rule]
        needed = [i for i in order if not elements[i].optional]
        marked = self._marked(rule, needed)
        if not marked:
            return None
        is_cut = marked[0] != needed[0], marked[-1] != needed[-1]
        extraction, numbers, edges = "", {}, {}
        for place, position in enumerate(order):
            element = elements[position]
            is_early = place < order.index(needed[0])
            extraction += "(?:" * element.optional
            if not is_early and position != needed[0]:
                extraction += self._glue(
                    elements, _reach(order[:place][::-1], elements), [position]
                )
            is_edge = any(is_cut) and position in (marked[0], marked[-1])
            extraction += "(" * is_edge
            edges[position] = regex.count_groups(extraction)
            numbers[element.group] = edges[position] + 1
            extraction += self.lists.pattern(element)
            if element.has_digits:
                extraction += self._after_number(element, position == needed[-1], rule)
            extraction += ")" * is_edge
            if is_early:
                extraction += self._glue(elements, [position], _reach(order[place + 1 :], elements))
            extraction += ")?" * element.optional
        fields = self._with_tags(rule, _renumbered(rule, elements, numbers))
        if any(is_cut):
            first, last = edges[marked[0]] * is_cut[0], edges[marked[-1]] * is_cut[1]
            fields["OFFSET"] = f"group({first})-group({last})"
        extraction = self.lists.without_clashes(self._bounded(extraction))
        return replace(rule, extraction=extraction, fields=fields)

    def _marked(self, rule: Rule, needed: list[int]) -> list[int]:
        """Give the elements that the rule's OFFSET leaves in the timex."""
        offset = re.search(r"group\((\d+)\)-group\((\d+)\)", rule.fields.get("OFFSET", ""))
        elements = self.grammar.elements[rule]
        first, last = (
            [i for i, element in enumerate(elements) if offset and int(offset[n]) in element.within]
            for n in (1, 2)
        )
        return [i for i in needed if min(first, default=0) <= i <= max(last, default=len(elements))]

    def _glue(self, elements: Sequence[Element], firsts: list[int], seconds: list[int]) -> str:
        signs: set[str] = set()
        for i in firsts:
            for j in seconds:
                first, second = elements[i], elements[j]
                signs |= self.layout.glue(first, second)
                if j == i + 1 or not (first.entries or second.entries):
                    signs |= elements[max(i, j)].before
                if first.entries or second.entries or not signs:
                    signs |= {" "} if self.spaced else {" ", ""}
                if first.has_digits and second.has_digits and (j != i + 1 or second.before - {""}):
                    signs.discard("")
        return regex.spell(signs, capitals=False)

    def _after_number(self, element: Element, is_last: bool, rule: Rule) -> str:
        if rule.is_negative:
            return ""
        markers = self.layout.markers(element if is_last else None)
        return "".join(
            regex.spell({"", *words}, capitals=False) for words in (self.layout.endings, markers)
        )

    def _bounded(self, extraction: str) -> str:
        """HeidelTime sees only ASCII letters as parts of a word."""
        return f"(?<!{_IN_WORD}){extraction}(?!{_IN_WORD})" if self.spaced else extraction

    def _with_tags(self, rule: Rule, fields: dict[str, str]) -> dict[str, str]:
        """A negative rule must remove no more than it did. Others also take untagged words."""

        def mapped(constraint: re.Match[str]) -> str:
            if not (tags := self.tags.translate(constraint[2], exact=rule.is_negative)):
                raise UntranslatableError(f"the target has no tag like {constraint[2]}")
            allowed = tags if rule.is_negative else [*tags, UNTAGGED]
            return f"group({constraint[1]}):{'|'.join(tag.replace(':', '.') for tag in allowed)}:"

        return {
            key: _CONSTRAINT.sub(mapped, value) if key == "POS_CONSTRAINT" else value
            for key, value in fields.items()
            if key != "FAST_CHECK"
        }


def _subsets(positions: set[int]) -> Iterator[set[int]]:
    for size in range(len(positions) + 1):
        yield from map(set, combinations(sorted(positions), size))


def _reach(order: Order, elements: Sequence[Element]) -> list[int]:
    """Give the elements that can come first: the optional ones, up to one that is needed."""
    needed = next(place for place, i in enumerate(order) if not elements[i].optional)
    return list(order[: needed + 1])


def _renumbered(
    rule: Rule, elements: Iterable[Element], numbers: dict[int | None, int]
) -> dict[str, str]:
    """Point the templates at the groups' new numbers. What reads a dropped group is empty."""
    copied = {element.group for element in elements if COPY in element.tables}

    def moved(call: re.Match[str], is_value: bool) -> str:
        old = int(call[2] or call[3])
        table = call[1] or (COPY if old in copied and is_value else "")
        if old not in numbers:
            return ""
        return f"%{table}(group({numbers[old]}))" if table else f"group({numbers[old]})"

    fields = {
        key: GROUP.sub(partial(moved, is_value=key != "POS_CONSTRAINT"), template)
        for key, template in rule.fields.items()
        if key != "OFFSET"
    }
    return {key: value for key, value in fields.items() if value or key == "NORM_VALUE"}
