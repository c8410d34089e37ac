"""HeidelTime's services: tagging by its rules, anchoring CIRs, and finding intervals."""

import os
import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

from heidelneural.document import TIMEX_TYPES, Bounds, Document, Interval, Timex
from heidelneural.errors import DocumentError
from heidelneural.heideltime.jvm import Jvm
from heidelneural.heideltime.languages import find_rule_folders, rule_sets, rules_for
from heidelneural.settings import language_code

# "AD" and its like. A CIR does not tell whether the text named the era.
_ERA = re.compile(
    r"\b(A\.? ?D|C\.? ?E|[dD]\.? ?C|d\.? ?Hr|n\.? ?C(hr)?|n\. ?e|н\. ?[эе]|μ\. ?Χ|M\.? ?S)\b"
    r"|\b(nach|na|après|apr?\.|dopo|después de|depois de) (Chr|Cristo|J)|公元|西暦"
)


@dataclass(frozen=True)
class Unanchored:
    """A CIR to anchor. Later ones count from a `reference`; `era_named` keeps it out of BC."""

    cir: str
    type: str = "DATE"
    tense: str | None = None
    reference: bool = True
    era_named: bool = False

    @classmethod
    def of(cls, timex: Timex, *, reference: bool = True) -> Self:
        era_named = "-BCADhint" in timex.rule if timex.rule else bool(_ERA.search(timex.text))
        return cls(timex.cir or timex.value, timex.type, timex.tense, reference, era_named)


@dataclass(frozen=True)
class Anchored:
    """A value, and the date that it was counted from."""

    value: str
    anchor: str | None = None


@dataclass(frozen=True)
class Question:
    """All the CIRs of one document, in text order."""

    items: Sequence[Unanchored]
    domain: str
    dct: str | None


class Gateway:
    """Calls to HeidelTime. Each may take `timeout` seconds, and more for a long document.

    A domain must be one of `settings.DOMAINS`, and a DCT an ISO day or time. `rules` is a
    folder of the user's own resources, which replace HeidelTime's for their languages. A `light`
    JVM starts and anchors at less cost, and tags more slowly.
    """

    def __init__(
        self,
        timeout: float = 60.0,
        *,
        rules: str | os.PathLike[str] | None = None,
        light: bool = False,
    ) -> None:
        self.timeout = timeout
        self.jvm = Jvm(light=light)
        self._own_rules = {} if rules is None else find_rule_folders(Path(rules))

    def start(self) -> None:
        """Let the JVM start in the background, so that the first call need not wait for it."""
        self.jvm.start()

    def rules_for(self, language: str) -> str:
        """Name the rule set for a language, preferring the user's own."""
        return rules_for(language, self._own_rules)

    def code_for(self, language: str) -> str:
        """Give a language's ISO code, or spaCy's `xx` for a rule set whose name has none."""
        try:
            return language_code(language)
        except DocumentError:
            if language.strip().lower() in {*self._own_rules, *rule_sets()}:
                return "xx"
            raise

    def tag(
        self,
        document: Document,
        rules: str,
        domain: str,
        dct: str | None,
        *,
        types: Collection[str] = TIMEX_TYPES,
        convert_durations: bool = True,
    ) -> list[Timex]:
        """Tag a tokenized document as stock HeidelTime does, with the rule set of that name.

        TEMPONYM among the `types` adds the names of events, such as "the Battle of Waterloo".
        """
        request = {
            **self._rule_set(rules),
            "domain": domain,
            "dct": dct,
            "text": document.text,
            "sentences": document.sentences,
            "tokens": [(token.start, token.end) for token in document.tokens],
            "pos": [token.pos for token in document.tokens],
            "types": sorted(types),
            "convertDurations": convert_durations,
        }
        found = self.jvm.call("tag", request, self._seconds_for(document))
        timexes = [
            Timex(text=document.text[fields["start"] : fields["end"]], **_typed(fields))
            for fields in found
        ]
        return sorted(timexes, key=lambda timex: (timex.start, -timex.end))

    def anchor(
        self,
        items: Sequence[Unanchored],
        domain: str,
        dct: str | None,
        *,
        corrected: bool = True,
        convert_durations: bool = False,
    ) -> list[Anchored]:
        """Anchor all the CIRs of one document, given in text order."""
        questions = [Question(items, domain, dct)]
        return self.anchor_all(questions, corrected=corrected, convert_durations=convert_durations)[
            0
        ]

    def anchor_all(
        self, questions: Sequence[Question], *, corrected: bool, convert_durations: bool = False
    ) -> list[list[Anchored]]:
        """Anchor many documents in one call."""
        count = sum(len(question.items) for question in questions)
        if not count:
            return [[] for _ in questions]
        documents = [
            {
                "domain": question.domain,
                "dct": question.dct,
                "items": [
                    {
                        "cir": item.cir,
                        "type": item.type,
                        "tense": item.tense or "",
                        "reference": item.reference,
                        "eraNamed": item.era_named,
                    }
                    for item in question.items
                ],
            }
            for question in questions
        ]
        request = {"corrected": corrected, "convertDurations": convert_durations}
        seconds = self.timeout * (1 + count / 10_000)
        results = self.jvm.call("anchor", request | {"documents": documents}, seconds)
        return [[Anchored(**fields) for fields in its] for its in results]

    def intervals(
        self, document: Document, rules: str, *, corrected: bool = True
    ) -> list[Interval]:
        """Run HeidelTime's interval tagger on a document that has its sentences and timexes."""
        request = {
            **self._rule_set(rules),
            "text": document.text,
            "sentences": document.sentences,
            "spans": [(timex.start, timex.end) for timex in document.timexes],
            # A temponym has its own bounds, and an empty value gets none.
            "values": ["" if timex.bounds else timex.value for timex in document.timexes],
            "corrected": corrected,
        }
        found = self.jvm.call("intervals", request, self._seconds_for(document))
        return [Interval(**_typed(fields)) for fields in found]

    def _rule_set(self, name: str) -> dict[str, str | None]:
        folder = self._own_rules.get(name)
        return {"language": name, "folder": str(folder) if folder else None}

    def _seconds_for(self, document: Document) -> float:
        return self.timeout * (1 + len(document.text) / 20_000)

    def close(self) -> None:
        self.jvm.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def _typed(fields: dict[str, Any]) -> dict[str, Any]:
    """Drop the features that HeidelTime left empty, and name the bounds."""
    given = {name: value for name, value in fields.items() if value != ""}
    if bounds := given.pop("bounds", None):
        given["bounds"] = Bounds(*(bound or "XXXX-XX-XX" for bound in bounds))
    return given
