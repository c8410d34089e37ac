"""Make the target's `%re` lists and `%norm` tables."""

import re
from collections import defaultdict
from collections.abc import Iterable

from heidelneural.training.rules import regex
from heidelneural.training.rules.elements import Element, Grammar
from heidelneural.training.rules.lexicon import Lexicon
from heidelneural.training.rules.pos import TagMap
from heidelneural.training.rules.resources import Resources, Rule
from heidelneural.training.rules.text import LETTER

_TENSE_LISTS = ("tensePos4Past", "tensePos4PresentFuture")


class WordLists:
    """Every word that a rule can match has a row in its table: HeidelTime may hang without one."""

    def __init__(self, grammar: Grammar, lexicon: Lexicon) -> None:
        self._grammar, self._lexicon = grammar, lexicon
        self._values = {table: self._translate(table) for table in grammar.meanings}
        self._lines = {name: self._translate_list(name) for name in grammar.lists}
        self._patterns: dict[Element, str] = {}

    def _translate(self, table: str) -> dict[str, str]:
        """Give each form the value of the entry that it translates most surely."""
        claims = sorted(
            (weight, form, value.strip())
            for entry, value in self._grammar.meanings[table].items()
            for form, weight in self._lexicon.forms[entry].items()
        )
        return {form: value for _, form, value in claims}

    def _translate_list(self, name: str) -> list[str]:
        source = self._grammar.lists[name]
        alike = defaultdict(list)
        for form in sorted(self._lexicon.of(source.entries)):
            alike[form[:2]].append(form)
        return [*source.regexes, *map(regex.spell, alike.values())]

    def is_homonym(self, element: Element) -> bool:
        """Tell whether a literal has a word that is elsewhere a month, a season or the like."""
        words = {word for phrase in element.words for word in phrase.split()}
        tables = self._grammar.meanings.values()
        is_needed = element.is_literal and not element.optional
        return is_needed and any(words & entries.keys() for entries in tables)

    def pattern(self, element: Element) -> str:
        """Write an element, or nothing if it has no translation. One that is read is a group."""
        if element not in self._patterns:
            self._patterns[element] = self._pattern(element)
        return self._patterns[element]

    def _pattern(self, element: Element) -> str:
        def usable(entries: Iterable[str]) -> set[str]:
            forms = self._lexicon.of(element.entries.intersection(entries))
            return forms.intersection(*(self._values[table] for table in element.tables))

        choices, forms = [], usable(element.words)
        for name in element.lists:
            source = self._grammar.lists[name]
            if usable(source.entries) != self._lexicon.of(source.entries):
                choices += [regex.inline(source.regexes)] if source.regexes else []
                forms |= usable(source.entries)
            elif self._lines[name]:
                choices.append(f"%{name}")
        choices += [*element.regexes, *filter(None, [regex.spell(forms)])]
        body = "|".join(choices)
        if not body or regex.REFERENCE.fullmatch(body):
            return body
        return f"({body})" if element.group else f"(?:{body})"

    def without_clashes(self, extraction: str) -> str:
        """HeidelTime replaces an early `%reDay` in a later `%reDayWord` too, so spell it out."""
        names = list(dict.fromkeys(regex.REFERENCE.findall(extraction)))
        clashing = {a for i, a in enumerate(names) for b in names[i + 1 :] if b.startswith(a)}
        return regex.REFERENCE.sub(
            lambda ref: f"({regex.inline(self._lines[ref[1]])})" if ref[1] in clashing else ref[0],
            extraction,
        )

    def resources(self, rules: list[Rule], tags: TagMap) -> Resources:
        """Give the rules with the lists and tables that they use."""
        text = "\n".join(map(str, rules))
        lists = {name: self._lines[name] for name in regex.REFERENCE.findall(text)}
        for name in _TENSE_LISTS:
            pattern = "|".join(self._grammar.resources.lists.get(name, ()))
            if mapped := tags.translate(pattern, exact=True):
                lists[name] = mapped
        nested = set(re.findall(r"%(\w+)\((?!group\(\d+\)\))", text))
        tables = set(re.findall(r"%(\w+)\(", text))
        return Resources(rules, lists, {name: self._table(name, name in nested) for name in tables})

    def _table(self, name: str, is_nested: bool) -> dict[str, str]:
        """Rows for numbers stay. So do all of a table that looks up what another one gave."""
        rows = {
            key: value
            for key, value in self._grammar.resources.tables.get(name, {}).items()
            if not LETTER.search(key) or re.search(r"\\d|\d", key) or is_nested
        }
        alike = defaultdict(list)
        for form, value in self._values.get(name, {}).items():
            if form not in rows:
                alike[value].append(form)
        return rows | {regex.spell(alike[value]): value for value in sorted(alike)}
