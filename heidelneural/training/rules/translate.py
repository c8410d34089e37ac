"""Translate a language's HeidelTime resources, as Puchol-Blasco et al. (2007) did TERSEO's."""

import hashlib
import re
import shutil
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path

from heidelneural.errors import DocumentError
from heidelneural.heideltime.gateway import Gateway
from heidelneural.settings import language_code
from heidelneural.training.labels.cldr import find_locale
from heidelneural.training.labels.project import Align, Source
from heidelneural.training.rules import calendar
from heidelneural.training.rules.compose import Composer, Draft, UntranslatableError
from heidelneural.training.rules.elements import Grammar
from heidelneural.training.rules.evidence import Journal, align_pairs, tag_sources
from heidelneural.training.rules.examples import Example, Pair, find_examples
from heidelneural.training.rules.layout import Layout
from heidelneural.training.rules.lexicon import Lexicon, number_words
from heidelneural.training.rules.pos import TagMap
from heidelneural.training.rules.resources import Resources, read_resources, write_resources
from heidelneural.training.rules.text import LETTER, UNSPACED, WORD, fold
from heidelneural.training.rules.trial import Trial, named
from heidelneural.training.rules.wordlists import WordLists


@dataclass(frozen=True)
class Corpus:
    """Pairs of a source and a target sentence, and what aligns them.

    `aligner` names that, so that the journal gives no links of another. `origin` is for messages.
    """

    origin: str
    texts: Sequence[tuple[str, str]]
    align: Align
    aligner: str
    dictionary: calendar.Glossary = field(default_factory=dict)


class Translator:
    """Translates the rules of `source`: HeidelTime's, or those that `gateway` has from `own`."""

    def __init__(self, source: str, gateway: Gateway, own: Path | None = None) -> None:
        self._code, self._gateway = language_code(source), gateway
        self.name = gateway.rules_for(source)
        self._source = Source(source, gateway)
        self._grammar = Grammar(resources := read_resources(self.name, own))
        self._version = hashlib.sha256(ascii(resources).encode()).hexdigest()

    def translate(self, corpus: Corpus, target: str, journal: Journal) -> Resources:
        grammar, code = self._grammar, language_code(target)
        names, phrases = self._from_cldr(target, journal)
        pairs = tag_sources(corpus.texts, self._source, self._version, journal)
        if not any(pair.source.timexes for pair in pairs):
            raise DocumentError(
                f"{corpus.origin}: the {self.name} rules find no timex here. "
                "Check --source, or give more text."
            )
        pairs = align_pairs(
            pairs, number_words(grammar, names), corpus.align, corpus.aligner, journal
        )
        pairs += phrases
        examples = list(find_examples(pairs, grammar))
        lexicon = Lexicon(grammar, pairs, examples, names, corpus.dictionary)
        lists, tags = WordLists(grammar, lexicon), TagMap(self._code, code)
        layout = Layout(grammar, examples, lexicon)
        composer = Composer(grammar, lexicon, layout, lists, tags, _is_spaced(pairs))
        drafts, reasons = self._draft(composer, examples)
        complete = partial(lists.resources, tags=tags)
        kept = Trial(_promising(pairs, composer), code, self._gateway, complete).survivors(drafts)
        translated = {draft.source for draft in kept}
        left_out = {
            rule: reasons.get(rule.name, "the corpus does not bear its translation out")
            for rule in grammar.resources.rules
            if rule not in translated
        }
        return replace(complete(named(kept)), left_out=left_out)

    def _from_cldr(self, target: str, journal: Journal) -> tuple[calendar.Glossary, list[Pair]]:
        first = find_locale(self._source.language) or find_locale(self._code)
        second = find_locale(target) or find_locale(language_code(target))
        if not first or not second:
            return {}, []
        names, texts = calendar.glossary(first, second), calendar.phrase_pairs(first, second)
        tagged = tag_sources(texts, self._source, self._version, journal)
        return names, [linked for pair in tagged if (linked := calendar.link(pair, names))]

    def _draft(
        self, composer: Composer, examples: Sequence[Example]
    ) -> tuple[list[Draft], dict[str, str]]:
        drafts, reasons = [], {}
        fused = list(composer.fused(examples))
        for rule in self._grammar.resources.rules:
            try:
                drafts += composer.drafts(rule)
            except UntranslatableError as error:
                reasons[rule.name] = str(error)
            drafts += [draft for draft in fused if draft.source == rule]
        return list(dict.fromkeys(drafts)), reasons

    @property
    def size(self) -> int:
        """Count the source's rules."""
        return len(self._grammar.resources.rules)


def _is_spaced(pairs: Sequence[Pair]) -> bool:
    sample = "".join(pair.target for pair in pairs[:200])
    return 2 * len(UNSPACED.findall(sample)) < len(LETTER.findall(sample))


def _promising(pairs: Sequence[Pair], composer: Composer) -> list[Pair]:
    """Give the pairs in which a rule may find something: a timex, a number or a listed word."""
    listed = composer.lexicon.of(e for table in composer.grammar.meanings.values() for e in table)
    return [
        pair
        for pair in pairs
        if pair.source.timexes
        or not composer.spaced
        or re.search(r"\d", pair.target)
        or listed.intersection(WORD.findall(fold(pair.target)))
    ]


def save(folder: Path, resources: Resources, source: str) -> None:
    """Write a folder that appears whole or not at all."""
    partial = folder.with_name(f".{folder.name}.part")
    shutil.rmtree(partial, ignore_errors=True)
    try:
        heading = f"Translated from the {source} resources by heidelneural translate-rules."
        write_resources(partial, resources, heading)
        partial.rename(folder)
    finally:
        shutil.rmtree(partial, ignore_errors=True)
