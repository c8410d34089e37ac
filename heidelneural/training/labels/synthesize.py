"""Make labelled text: phrases from phrasebooks or CLDR, dropped into real sentences."""

import random
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from heidelneural import cir
from heidelneural.document import Document, Timex
from heidelneural.errors import SettingError
from heidelneural.heideltime.preprocess import tokenize
from heidelneural.training.labels import cldr, english
from heidelneural.training.labels.augment import augment, concatenate
from heidelneural.training.labels.layouts import lay_out, span_alone
from heidelneural.training.labels.parallel import Row
from heidelneural.training.labels.phrasebook import BUNDLED, Line, Phrasebook

_CARRIERS = 2500
_HEADINGS = 0.05
_COMMON = BUNDLED / "mul.txt"
_UNSPACED = ("zh", "ja", "yue")
_SECTIONS = {"phrases": 66, "when": 5, "past": 4, "future": 4, "sentences": 6, "negatives": 18}
_LAYOUTS, _FROM_CLDR = 0.04, 0.15
_NAMES = ("Smith", "Meier", "Rossi", "Berlin", "Lima", "OK", "Total", "login failed", "Anna K.")


@dataclass(frozen=True)
class Carrier:
    """A sentence without a timex, and the tense of its English translation."""

    text: str
    tense: str | None


def find_carriers(
    rows: Iterable[Row], seed: int, *, tenses: bool = True
) -> dict[str, list[Carrier]]:
    """Collect, for each language, sentences whose English translation does not speak of time."""
    clean = [row for row in rows if "en" in row.texts and not english.time_words(row.texts["en"])]
    random.Random(seed).shuffle(clean)
    # Sentences that many languages share come first, since each costs one tagging of its English.
    clean.sort(key=lambda row: len(row.texts) < 10)
    found: dict[str, list[Carrier]] = defaultdict(list)
    for row in clean:
        wanted = [
            (found[language.split("-")[0]], text.strip())
            for language, text in row.texts.items()
            if len(found[language.split("-")[0]]) < (_CARRIERS * 2 if len(row.texts) >= 10 else 500)
        ]
        tense = (
            english.tense_of(tokenize(Document(row.texts["en"]), "en"))
            if wanted and tenses
            else None
        )
        for carriers, text in wanted:
            carriers.append(Carrier(text, tense))
    return found


def bundled_languages() -> list[str]:
    return sorted(path.stem for path in BUNDLED.glob("*.txt") if path != _COMMON)


class Synthesizer:
    """Draws documents in one language.

    Without carriers, or if `bare`, phrases stay as they are, and training finds them neighbours.
    """

    def __init__(
        self,
        language: str,
        carriers: Sequence[Carrier] = (),
        phrasebooks: Path = BUNDLED,
        *,
        bare: bool = False,
    ) -> None:
        paths = [folder / f"{language}.txt" for folder in (phrasebooks, BUNDLED)]
        self._book = next((Phrasebook(path) for path in paths if path.is_file()), None)
        self._locale = cldr.find_locale(language)
        if self._book is None and self._locale is None:
            raise SettingError(
                f"neither a phrasebook nor CLDR has the language {language!r}. "
                f"Give an ISO code, or write {language}.txt and give --phrasebooks."
            )
        self.language, self._common = language, Phrasebook(_COMMON)
        self._space = "" if language in _UNSPACED else " "
        self._carriers, self._bare = carriers, bare or not carriers
        self._by_tense = {t: [c for c in carriers if c.tense == t] for t in ("PAST", "FUTURE")}

    def documents(self, count: int, seed: int) -> Iterator[Document]:
        rng = random.Random(f"{seed} {self.language}")
        for _ in range(count):
            document = self._sentence(rng)
            extra = document.extra | {"labels": "synthetic"}
            yield replace(augment(document, rng), lang=self.language, extra=extra)
        for carrier in self._carriers[:count] if self._bare else ():
            yield Document(carrier.text, lang=self.language, extra={"labels": "plain"})

    def _sentence(self, rng: random.Random) -> Document:
        if rng.random() < _LAYOUTS:
            return lay_out(lambda: self._date(rng), lambda: self._word(rng), rng)
        section = rng.choices([*_SECTIONS], [*_SECTIONS.values()])[0]
        phrase = self._phrase(section, rng)
        whole = self._book and (section in ("past", "future", "sentences") or not phrase.timexes)
        if whole and (phrase.timexes or phrase.text[-1:] in ".!?。"):
            return _capitalized(phrase)
        if self._bare and not (self._carriers and rng.random() < _HEADINGS / 3):
            return replace(phrase, extra={"bare": True})
        if self._bare:
            return self._headed(phrase, rng.choice(self._carriers), rng)
        if rng.random() < 0.08:
            return _capitalized(phrase) if rng.random() < 0.5 else phrase
        carrier = rng.choice(self._carriers)
        if any(map(_needs_direction, phrase.timexes)):
            carrier = rng.choice(
                self._by_tense[rng.choice(("PAST", "PAST", "FUTURE"))] or [carrier]
            )
        if rng.random() < _HEADINGS:
            return self._headed(phrase, carrier, rng)
        phrases = [phrase]
        if len(carrier.text) > 50:
            phrases.append(self._phrase("phrases", rng))
        return self._insert(phrases, carrier, rng)

    def _phrase(self, section: str, rng: random.Random) -> Document:
        book, share = self._book, {"phrases": 0.04, "negatives": 0.25}.get(section, 0)
        if rng.random() < share:
            return self._common.draw(section, rng)
        if self._locale and (book is None or (section == "phrases" and rng.random() < _FROM_CLDR)):
            return cldr.draw(self._locale, rng)
        assert book
        if section == "when" and book.has_list("when"):
            return book.fill("phrases", Line(0, 1, "{when}"), rng)
        return book.draw(section if book.lines.get(section) else "phrases", rng)

    def _date(self, rng: random.Random) -> Document:
        while True:
            common = rng.random() < 0.4
            phrase = self._common.draw("phrases", rng) if common else self._phrase("phrases", rng)
            if span := span_alone(phrase):
                return span

    def _word(self, rng: random.Random) -> str:
        words = rng.choice(self._carriers).text.split()[:2] if self._carriers else []
        return " ".join(words)[:16] if words and rng.random() < 0.6 else rng.choice(_NAMES)

    def _headed(self, phrase: Document, carrier: Carrier, rng: random.Random) -> Document:
        """Write a headline that ends in the phrase, a dateline, and a text after another."""
        headline = " ".join(rng.choice(self._carriers).text.split()[:6])[:50].rstrip(".。")
        dated = (self._phrase("phrases", rng) for _ in range(20))
        dates = (
            t for d in dated for t in d.timexes if re.fullmatch(r"\d{4}-\d\d-\d\d", t.cir or "")
        )
        parts = [Document(headline + self._space), phrase, Document("\n")]
        if date := next(dates, None):
            parts += [
                Document(date.text, timexes=(replace(date, start=0, end=len(date.text)),)),
                Document("\n"),
            ]
        opening = _capitalized(self._phrase("phrases", rng))
        return concatenate([*parts, opening, Document(self._space + carrier.text)])

    def _insert(self, phrases: list[Document], carrier: Carrier, rng: random.Random) -> Document:
        text = carrier.text
        end = len(text.rstrip('.!?。！？।۔"”»“ '))
        pauses = [match.end() for match in re.finditer(r"[,;:،](?= )|[，、；]", text[:end])]
        gaps = [match.start() for match in re.finditer(" ", text[:end])] or pauses
        places = sorted(
            {
                rng.choice(rng.choice([[0], [0], [end], pauses, gaps, gaps, gaps]) or [0])
                for _ in phrases
            }
        )
        parts, done = [], 0
        for place, phrase in zip(places, phrases, strict=False):
            timexes = [
                replace(timex, tense=carrier.tense) if _needs_direction(timex) else timex
                for timex in phrase.timexes
            ]
            phrase = replace(phrase, timexes=tuple(timexes))
            if place == 0:
                pause = rng.choice(("", "," if self._space else "，")) + self._space
                parts += [_capitalized(phrase), Document(pause)]
                if len(text[:1].lower()) == 1 and rng.random() < 0.8:
                    text = text[:1].lower() + text[1:]
            else:
                parts += [Document(text[done:place] + self._space), phrase]
            done = place + (phrase.text.endswith(".") and text[place : place + 1] == ".")
        return concatenate([*parts, Document(text[done:])])


def _needs_direction(timex: Timex) -> bool:
    point = cir.point(timex.cir)
    return point is not None and point.needs_direction


def _capitalized(document: Document) -> Document:
    first = document.text[:1].title()
    if len(first) != 1 or not first.isupper():
        return document
    text = first + document.text[1:]
    timexes = tuple(
        replace(timex, text=text[timex.start : timex.end]) for timex in document.timexes
    )
    return replace(document, text=text, timexes=timexes)
