"""Translate the rules' words and list entries, by the alignment, CLDR and a dictionary."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import product
from math import inf

from heidelneural.model.candidates import Range
from heidelneural.training.labels.phrasebook import roman
from heidelneural.training.rules.calendar import Glossary
from heidelneural.training.rules.elements import ORDINAL, Grammar
from heidelneural.training.rules.examples import Example, Pair
from heidelneural.training.rules.inflection import inflect, shared_changes
from heidelneural.training.rules.text import WORD, Index, find, fold, is_writable, lower, resembles

_LEAST_PRECISION = 0.25
_LEAST_SHARE = 0.04
_LEAST_DICE = 0.45
_LONGEST = 3
_FEW = 10
# A form that is guessed gives way to any that was seen.
_GUESSED = 0.1

Places = dict[str, list[tuple[Pair, Range]]]


def number_words(grammar: Grammar, known: Collection[str]) -> set[str]:
    """Name the entries that mean the same outside a timex, so that any sentence can teach them."""
    return {
        entry
        for values in grammar.meanings.values()
        for entry, value in values.items()
        if value.strip().isdigit() and entry not in known and not ORDINAL.fullmatch(entry)
    }


class Lexicon:
    """`forms` has each source phrase's translations, weighted by how well they are attested.

    A translation must be linked to the phrase, or look like one that is. It must also be precise:
    the sentences that hold it mostly translate ones with the phrase, or with a synonym.
    """

    def __init__(
        self,
        grammar: Grammar,
        pairs: Sequence[Pair],
        examples: Sequence[Example],
        names: Glossary,
        dictionary: Glossary,
    ) -> None:
        self.forms: dict[str, dict[str, float]] = defaultdict(dict)
        self._pairs = [pair for pair in pairs if not pair.trusted]
        self._source = Index(lower(pair.source.text) for pair in self._pairs)
        self._target = Index(fold(pair.target) for pair in self._pairs)
        self._words = [set(WORD.findall(sentence)) for sentence in self._target.sentences]
        self._frequency = Counter(word for words in self._words for word in words)
        self._synonyms: dict[str, set[str]] = defaultdict(set)
        self._meant: dict[str, frozenset[int]] = {}
        self._unlinked: set[str] = set()
        self._names = names
        lists = [_by_value(values) for values in grammar.meanings.values()]
        for synonyms in (entries for meanings in lists for entries in meanings):
            for entry in synonyms:
                self._synonyms[entry].update(synonyms)
        phrases = sorted({entry for element in grammar.all_elements() for entry in element.entries})
        for phrase in phrases:
            self.forms[phrase] = dict.fromkeys(sorted(names.get(phrase, ())), inf)
        self._follow_links(self._places(grammar, examples, phrases))
        for phrase in phrases:
            if not self.forms[phrase]:
                self.forms[phrase] = dict.fromkeys(sorted(dictionary.get(phrase, ())), 1)
            if not self._is_function_word(phrase):
                self._add_lookalikes(phrase)
        for meanings in lists:
            self._add_inflections(meanings)
        self._add_ordinals(phrases, examples)
        for phrase in phrases:
            self.forms[phrase] = self.forms[phrase] or self._composed(phrase, dictionary)
        self.calendar_words = self.of(names)

    def of(self, phrases: Iterable[str]) -> set[str]:
        return {form for phrase in phrases for form in self.forms.get(phrase, ())}

    def with_synonyms(self, phrase: str) -> set[str]:
        return self.of({phrase, *self._synonyms[phrase]})

    def translate(self, phrase: str, places: Sequence[tuple[Pair, Range]]) -> dict[str, float]:
        """Give the translations that the links from these instances of a phrase bear out."""
        votes = Counter(form for pair, span in places for form in _candidates(pair, span))
        found: dict[str, float] = {}
        for form, count in sorted(votes.items()):
            least = _LEAST_PRECISION if count > 1 else 0.5
            is_common = count >= max(2, _LEAST_SHARE * len(places)) or len(places) <= 3
            is_precise = is_common and self._precision(form, phrase) >= least
            is_inflected = any(resembles(form, name) for name in self._names.get(phrase, ()))
            if is_precise or (is_inflected and " " not in form):
                found[form] = count
        # Of "Boże Narodzenie" and "Boże", keep the longer unless the word also comes alone.
        for long, short in product(list(found), repeat=2):
            if long != short and any(find(short, long)):
                found.pop(short if votes[long] >= 0.7 * votes[short] else long, None)
        return found

    def _places(self, grammar: Grammar, examples: Iterable[Example], phrases: list[str]) -> Places:
        """A word counts where it is in a timex, since "fall" is mostly no season.

        Numbers count anywhere, and so do literals that few timexes show.
        """
        places: Places = defaultdict(list)
        for example in examples:
            for filled in example.filled:
                if filled.text in filled.element.entries and not ORDINAL.fullmatch(filled.text):
                    pair = example.within_timex() if filled.element.is_literal else example.pair
                    places[filled.text].append((pair, filled.span))
        listed = {entry for e in grammar.all_elements() if e.tables for entry in e.entries}
        words = {word for phrase in phrases for word in WORD.findall(phrase)}
        literals = {
            word
            for rule, elements in grammar.elements.items()
            for element in elements
            for word in element.words
            if element.is_literal and not rule.is_negative
        }
        rare = {p for p in ({*phrases, *words} - listed) | literals if len(places[p]) < _FEW}
        for phrase in sorted((rare - self._names.keys()) | number_words(grammar, self._names)):
            places[phrase] = [
                (self._pairs[number], span)
                for number in sorted(self._source[phrase])
                if self._pairs[number].alignment
                for span in find(phrase, self._source.sentences[number])
            ]
        return places

    def _follow_links(self, places: Places) -> None:
        found = {}
        for phrase, all_places in places.items():
            seen = [place for place in all_places if not place[0].trusted]
            found[phrase] = self.translate(phrase, seen) | self._companion(phrase, len(seen))
            if self._is_function_word(phrase) and sum(found[phrase].values()) < 0.5 * len(seen):
                self._unlinked.add(phrase)
            for pair, span in all_places:
                if pair.trusted and (forms := _candidates(pair, span)):
                    found[phrase][max(forms, key=len)] = inf
        owners: dict[str, list[tuple[str, float]]] = defaultdict(list)
        for phrase, weights in (*found.items(), *self.forms.items()):
            for form, weight in weights.items():
                owners[form].append((phrase, weight))
        for phrase, weights in found.items():
            for form, weight in weights.items():
                # Links stray to a neighbour: "last" to the word for "week".
                rivals = [
                    claim
                    for word in {form, *form.split()}
                    for other, claim in owners[word]
                    if other not in self._synonyms[phrase] and not any(find(other, phrase))
                ]
                # A month that is left as it was is a name, as in "Theresa May".
                is_name = form == phrase and phrase in self._names
                if 3 * weight >= max(rivals, default=0) and not is_name:
                    self.forms[phrase].setdefault(form, weight)

    def _is_function_word(self, phrase: str) -> bool:
        return len(self._source[phrase]) >= _FEW + 0.1 * len(self._pairs)

    def _precision(self, form: str, phrase: str) -> float:
        """Give the share of the form's sentences that the phrase explains, above chance."""
        if phrase not in self._meant:
            synonyms = {phrase, *self._synonyms[phrase]}
            self._meant[phrase] = frozenset().union(*(self._source[each] for each in synonyms))
        meant, holding = self._meant[phrase], self._target[form]
        chance = len(meant) / (len(self._pairs) + 20)
        return (len(meant & holding) / max(len(holding), 1) - chance) / (1 - chance)

    def _neighbours(self, phrase: str) -> Counter[str]:
        return Counter(word for number in self._source[phrase] for word in self._words[number])

    def _companion(self, phrase: str, instances: int) -> dict[str, float]:
        """Give the word that comes just when the phrase does, for languages that align badly."""
        sentences = len(self._source[phrase])
        if " " in phrase or 2 * instances < min(sentences, 20):
            return {}
        scores = [
            (2 * both / (sentences + self._frequency[word]), word, both)
            for word, both in self._neighbours(phrase).items()
        ]
        dice, word, both = max(scores, default=(0, "", 0))
        if dice < _LEAST_DICE or both < 3 or self._precision(word, phrase) < 0.5:
            return {}
        return {word: min(both, instances)}

    def _add_lookalikes(self, phrase: str) -> None:
        known = [form for form in sorted(self.with_synonyms(phrase)) if WORD.fullmatch(form)]
        for word, count in sorted(self._neighbours(phrase).items()) if known else ():
            stem = 3 if count > 1 else 4
            is_alike = word != phrase and any(resembles(word, form, stem) for form in known)
            if is_alike and self._precision(word, phrase) >= _LEAST_PRECISION:
                self.forms[phrase].setdefault(word, count)

    def _add_inflections(self, meanings: Sequence[Sequence[str]]) -> None:
        changes = shared_changes(self.of(synonyms) for synonyms in meanings)
        for phrase in (entry for synonyms in meanings for entry in synonyms):
            forms = self.forms[phrase]
            seen = [form for form, weight in forms.items() if weight > _GUESSED]
            for form in sorted({new for old in seen for new in inflect(old, changes)}):
                if self._frequency[form] < 2 or self._precision(form, phrase) >= _LEAST_PRECISION:
                    forms.setdefault(form, _GUESSED)

    def _add_ordinals(self, phrases: Iterable[str], examples: Iterable[Example]) -> None:
        """Make "19th" a plain 19, whose endings the layout adds, and XIX if the corpus has that."""
        in_roman = any(
            any(find(numeral, example.pair.target))
            for example in examples
            for filled in example.filled
            if len(numeral := _roman(filled.text)) > 1
        )
        for phrase in phrases:
            if ordinal := ORDINAL.fullmatch(phrase):
                self.forms[phrase][ordinal[1]] = 1
                if in_roman and _roman(phrase):
                    self.forms[phrase][_roman(phrase)] = 1

    def _composed(self, phrase: str, dictionary: Glossary) -> dict[str, float]:
        """Translate a phrase word by word."""
        choices = []
        for word in re.split("[ -]", phrase):
            forms = self.forms.get(word, {})
            best = sorted(forms, key=lambda form: -forms[form])[:3]
            best = best or sorted(dictionary.get(word, ()))[:3]
            choices.append([*best, ""] if word in self._unlinked else best)
        if not 1 < len(choices) <= _LONGEST or all("" in choice for choice in choices):
            return {}
        return {" ".join(filter(None, words)): _GUESSED for words in product(*choices)}


def _roman(phrase: str) -> str:
    ordinal = ORDINAL.fullmatch(phrase)
    return roman(int(ordinal[1])) if ordinal and 0 < int(ordinal[1]) < 40 else ""


def _by_value(values: dict[str, str]) -> list[list[str]]:
    entries = defaultdict(list)
    for entry, value in values.items():
        entries[value.strip()].append(entry)
    return list(entries.values())


def _candidates(pair: Pair, span: Range) -> list[str]:
    """Give each word that is linked to the span, and each short run of them."""
    words = [word for link in pair.linked(span) for word in WORD.finditer(pair.target, *link)]

    def runs() -> Iterator[str]:
        for first, word in enumerate(words):
            is_ending = pair.target[word.start() - 1 : word.start()].isdigit()
            for last in range(first, min(first + (1 if is_ending else _LONGEST), len(words))):
                gap = pair.target[words[last - 1].end() : words[last].start()]
                if last > first and gap not in ("", " ", "-", ".", ". "):
                    break
                yield pair.words((word.start(), words[last].end()))

    return sorted(set(filter(is_writable, runs())))
