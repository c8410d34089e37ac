"""Cut a rule into the elements that are translated and reordered one by one."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from heidelneural.training.rules import regex
from heidelneural.training.rules.regex import Branch, Node
from heidelneural.training.rules.resources import Resources, Rule
from heidelneural.training.rules.text import LETTER

COPY = "normSourceWord"
"""The table that stands in where a rule copies a word into its value, as English does `monday`."""

GROUP = re.compile(r"%(\w+)\(group\((\d+)\)\)|group\((\d+)\)")
ORDINAL = re.compile(r"(\d+)[^\d ]+")
_PADDING = " ,-–‐"


@dataclass(frozen=True)
class Element:
    """A choice among words of the rule's own, `%re` lists and regular expressions.

    `entries` are all its words, those of the lists too. A literal has only words of its own, and
    gives nothing to the value. `group` is its number, if the rule reads it through the `tables`
    or tests it. `within` are the groups that it is a part of, `before` the signs that precede it.
    """

    words: frozenset[str] = frozenset()
    lists: tuple[str, ...] = ()
    regexes: tuple[str, ...] = ()
    entries: frozenset[str] = frozenset()
    has_digits: bool = False
    is_literal: bool = False
    optional: bool = False
    group: int | None = None
    tables: tuple[str, ...] = ()
    within: frozenset[int] = frozenset()
    before: frozenset[str] = frozenset()

    @property
    def roles(self) -> tuple[str, ...]:
        """Name what it has in common with the elements of other rules."""
        if self.is_literal:
            return tuple(sorted(self.words))
        return (*self.lists, *self.regexes) or self.tables or tuple(sorted(self.words))


@dataclass(frozen=True)
class WordList:
    """A `%re` list: its words in lower case, and its lines that hold none."""

    entries: frozenset[str]
    regexes: tuple[str, ...]


@dataclass(frozen=True)
class _Text:
    """What may stand between two other elements: words, spaces and signs."""

    strings: frozenset[str]
    within: frozenset[int] = frozenset()


class _TangledError(Exception):
    pass


def _phrases(strings: Iterable[str]) -> frozenset[str]:
    return frozenset(" ".join(s.split()).strip(_PADDING) for s in strings if LETTER.search(s))


def read_list(lines: Iterable[str]) -> WordList:
    nodes = {line: regex.parse(line) for line in lines if line.strip()}
    worded = [node for node in nodes.values() if regex.has_letters(node)]
    return WordList(
        _phrases(text for node in worded for text in regex.strings([node], {})),
        tuple(line for line, node in nodes.items() if not regex.has_letters(node)),
    )


class Grammar:
    """The source's rules as elements. `meanings` has, for each table, the value of each entry.

    A rule is missing from `elements` if it reads groups that lie in one another, or in branches.
    """

    def __init__(self, resources: Resources) -> None:
        self.resources = resources
        self.lists = {name: read_list(lines) for name, lines in resources.lists.items()}
        self.elements: dict[Rule, tuple[Element, ...]] = {}
        self.meanings: dict[str, dict[str, str]] = {}
        for rule in resources.rules:
            try:
                self.elements[rule] = _Cutter(self, rule).elements()
            except _TangledError:
                continue
        asked: dict[str, set[str]] = {}
        for element in self.all_elements():
            for table in element.tables:
                asked.setdefault(table, set()).update(element.entries)
        for table, entries in asked.items():
            self.meanings[table] = self._look_up(table, sorted(entries))

    def all_elements(self) -> Iterator[Element]:
        return (element for elements in self.elements.values() for element in elements)

    def has_words(self, node: Node) -> bool:
        named = (self.lists[inner.reference] for inner in node.walk() if inner.reference)
        return regex.has_letters(node) or any(words.entries for words in named)

    def _look_up(self, table: str, entries: list[str]) -> dict[str, str]:
        if table == COPY:
            return {entry: entry for entry in entries}
        values: dict[str, str] = {}
        for key, value in self.resources.tables.get(table, {}).items():
            if entries and LETTER.search(key):
                for entry in _phrases(regex.strings([regex.parse(key)], {})):
                    values.setdefault(entry, value)
        return {entry: values[entry] for entry in entries if entry in values}


class _Cutter:
    def __init__(self, grammar: Grammar, rule: Rule) -> None:
        self._grammar, self._rule = grammar, rule
        self._read: dict[int, set[str]] = {}
        for key, template in rule.fields.items():
            if key not in ("OFFSET", "FAST_CHECK"):
                for table, looked_up, copied in GROUP.findall(template):
                    tables = self._read.setdefault(int(looked_up or copied), set())
                    if key != "POS_CONSTRAINT":
                        tables.add(table or COPY)

    def elements(self) -> tuple[Element, ...]:
        parts = self._parts([regex.parse(self._rule.extraction)], frozenset())
        elements: list[Element] = []
        before: frozenset[str] = frozenset()
        for position, part in enumerate(parts):
            if isinstance(part, Element):
                elements.append(replace(part, before=before))
                before = frozenset([""])
                continue
            signs = frozenset(text for text in part.strings if not LETTER.search(text))
            words = _phrases(part.strings)
            literal = Element(words, entries=words, is_literal=bool(words), within=part.within)
            if 0 < position < len(parts) - 1:
                before = signs
                literal = replace(literal, optional=bool(signs))
            else:
                # At an edge a sign parts nothing, so it is a thing to match: "2000 %".
                marks = {text.strip() for text in signs}
                regexes = (regex.spell(marks - {""}),) if marks - {""} else ()
                literal = replace(literal, optional="" in marks, regexes=regexes)
                before = frozenset() if words else frozenset(["", " "])
            if words:
                leading = frozenset(re.split(r"[^ ,–-]", text)[0] for text in part.strings - signs)
                elements.append(replace(literal, before=leading))
            elif literal.regexes:
                elements.append(replace(literal, before=before))
        if self._read.keys() - {element.group for element in elements} or not elements:
            raise _TangledError
        return tuple(elements)

    def _parts(self, branch: Iterable[Node], within: frozenset[int]) -> list[Element | _Text]:
        parts: list[Element | _Text] = []
        for node in branch:
            for part in self._cut(node, within | {n for n in [node.number] if n}):
                last = parts[-1] if parts else None
                if isinstance(part, _Text) and isinstance(last, _Text):
                    both = regex.joined(last.strings, part.strings)
                    parts[-1] = _Text(both, last.within | part.within)
                elif isinstance(part, Element) and isinstance(last, Element):
                    parts[-1:] = _merged(last, part)
                else:
                    parts.append(part)
        return parts

    def _cut(self, node: Node, within: frozenset[int]) -> list[Element | _Text]:
        inside = list(node.walk())
        numbers = frozenset(inner.number for inner in inside if inner.number)
        if not inside:
            return []
        if node.number in self._read:
            return [self._choice(node, within | numbers)]
        if not numbers & self._read.keys() and all(map(_is_text, inside)):
            return [_Text(regex.strings([node], {}), within | numbers)]
        is_sequence = len(node.branches) == 1 and node.most == 1
        if not is_sequence and not numbers & self._read.keys():
            return [self._choice(node, within | numbers)]
        if not is_sequence and node.least:
            raise _TangledError
        parts: list[Element | _Text] = []
        for branch in node.branches:
            for part in self._parts(branch, within):
                if node.least:
                    parts.append(part)
                elif isinstance(part, _Text):
                    parts.append(replace(part, strings=part.strings | {""}))
                else:
                    parts.append(replace(part, optional=True))
        return parts

    def _choice(self, node: Node, within: frozenset[int]) -> Element:
        words: set[str] = set()
        lists, regexes = [], []
        is_once = node.most == 1
        for branch in _branches(replace(node, times="", least=1) if is_once else node):
            named = [inner.reference for inner in branch if inner.text.strip()]
            if len(named) == 1 and named[0] and not any(inner.times for inner in branch):
                lists.append(named[0])
            elif any(map(self._grammar.has_words, branch)):
                words |= _phrases(regex.strings(branch, self._grammar.resources.lists))
            else:
                regexes.append(regex.written(branch))
        listed = [self._grammar.lists[name] for name in lists]
        entries = frozenset(words).union(*(each.entries for each in listed))
        patterns = [*regexes, *(line for each in listed for line in each.regexes)]
        tables = self._read.get(node.number or -1, set())
        if COPY in tables and (patterns or not entries):
            # No table can list every number, so these are copied, and words are not translated.
            tables, words, entries = tables - {COPY}, set(), frozenset()
            lists, regexes = ([], [regex.inline(patterns)]) if len(lists) > 1 else (lists, regexes)
        return Element(
            frozenset(words),
            tuple(lists),
            tuple(regexes),
            entries,
            has_digits=any(re.search(r"\\d|\d|%re", pattern) for pattern in patterns)
            or any(map(ORDINAL.fullmatch, entries)),
            optional=is_once and not node.least,
            group=node.number if node.number in self._read else None,
            tables=tuple(sorted(tables)),
            within=within,
        )


def _is_text(node: Node) -> bool:
    if node.branches:
        return node.most == 1
    chars = node.chars or {"0"}
    return not any(map(str.isdigit, chars)) and (node.most == 1 or chars == {" "})


def _branches(node: Node) -> Iterator[Branch]:
    if not node.branches or node.times:
        yield (node,)
        return
    for branch in node.branches:
        if len(branch) == 1:
            yield from _branches(branch[0])
        else:
            yield branch


def _merged(first: Element, second: Element) -> list[Element | _Text]:
    r"""Keep the pieces of one regular expression, such as `\d\d`, together."""
    both = (first, second)
    if any(each.group or each.entries or each.lists for each in both):
        return [*both]
    pattern = "".join(f"(?:{'|'.join(e.regexes)})" + "?" * e.optional for e in both)
    merged = Element(
        regexes=(pattern,),
        has_digits=second.has_digits,
        optional=first.optional and second.optional,
        within=first.within | second.within,
    )
    return [merged]
