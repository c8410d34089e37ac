"""CLDR as a bilingual dictionary, and as a small parallel corpus of dates and durations."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import replace
from datetime import datetime

from babel import Locale, dates, units

from heidelneural.training.labels.alignment import Alignment
from heidelneural.training.rules.examples import Pair
from heidelneural.training.rules.text import WORD, fold, is_writable, lower, resembles

Glossary = Mapping[str, set[str]]

_DAY = 86400
_SECONDS = {"year": 365 * _DAY, "month": 30 * _DAY, "week": 7 * _DAY, "day": _DAY, "hour": 3600}
_UNITS = (*_SECONDS, "century", "decade", "quarter", "minute", "second")
_COUNTS = (1, 2, 3, 5, 11, 21, 100)
_CONTEXTS = ("format", "stand-alone")
# No two of a moment's numbers are the same, so that each shows where it went.
_MOMENTS = [datetime(1987, month, 13 + month, 9, 45) for month in (3, 4, 10)]
_SKELETONS = ("yMMMM", "MMMMd", "yMMMd", "yMd", "MMMMEEEEd")


def _names(locale: Locale) -> dict[object, set[str]]:
    names: dict[object, set[str]] = defaultdict(set)
    for context in _CONTEXTS:
        for kind, table, width in (
            ("month", locale.months, "wide"),
            ("short month", locale.months, "abbreviated"),
            ("weekday", locale.days, "wide"),
            ("quarter", locale.quarters, "wide"),
            ("period", locale.day_periods, "wide"),
        ):
            for key, name in table[context][width].items():
                names[kind, key].add(name)
    for width in ("wide", "abbreviated"):
        for key, name in locale.eras[width].items():
            names["era", key] |= {name, name.replace(". ", ".")}
    for unit in _UNITS:
        for count in _COUNTS:
            text = units.format_unit(count, f"duration-{unit}", locale=locale, format="0")
            names[unit].add(re.sub(r"\d", "", text).strip())
    # Where a locale has no name, CLDR gives a stand-in such as "M03" or "d".
    return {
        key: {fold(name) for name in found if not re.fullmatch(r"[MQ]\d+|[a-z]", name)}
        for key, found in names.items()
    }


def glossary(source: Locale, target: Locale) -> Glossary:
    """Translate the names of months, weekdays, quarters, eras, units and parts of the day."""
    translations = _names(target)
    found: dict[str, set[str]] = defaultdict(set)
    for key, names in _names(source).items():
        for name in names:
            found[lower(name)] |= set(filter(is_writable, translations.get(key, ())))
    return {name: forms for name, forms in found.items() if forms}


def _phrases(locale: Locale) -> Iterator[str]:
    for moment in _MOMENTS:
        patterns = [locale.date_formats[width].pattern for width in ("long", "full")]
        for skeleton in _SKELETONS:
            nearest = dates.match_skeleton(skeleton, locale.datetime_skeletons)
            patterns.append(locale.datetime_skeletons[nearest].pattern if nearest else "")
        short = locale.date_formats["short"].pattern
        patterns += [re.sub("y+", year, short) for year in ("y", "yy")]
        for pattern in (*patterns, locale.time_formats["short"].pattern):
            yield dates.format_datetime(moment, pattern, locale=locale) if pattern else ""
    for unit, seconds in _SECONDS.items():
        for count in (2, 5):
            yield units.format_unit(count, f"duration-{unit}", locale=locale)
            for ago in (-count * seconds, count * seconds):
                yield dates.format_timedelta(ago, unit, 10**6, add_direction=True, locale=locale)  # type: ignore[arg-type]


def phrase_pairs(source: Locale, target: Locale) -> list[tuple[str, str]]:
    """Give the same dates and durations in both languages. An ending in brackets is optional."""
    pairs = (
        (" ".join(text.split()), " ".join(re.sub(r"\((\w+)\)", kept, translation).split()))
        for text, translation in zip(_phrases(source), _phrases(target), strict=True)
        for kept in ("", r"\1")
    )
    return list(dict.fromkeys(pair for pair in pairs if all(pair)))


def link(pair: Pair, names: Glossary) -> Pair | None:
    """Align equal numbers, then known names, then all that is left with all that is left.

    Gives None unless the rules take the whole phrase for a timex: "in 3 days" is not "3 days".
    """
    texts = lower(pair.source.text), fold(pair.target)
    source, target = (list(re.finditer(rf"\d+|{WORD.pattern}", text)) for text in texts)
    starts, ends = source[0].start(), source[-1].end()
    if not any(t.start <= starts and t.end >= ends for t in pair.source.timexes):
        return None

    def agree(word: str, translation: str) -> bool:
        if word.isdigit():
            return translation.isdigit() and int(word) == int(translation)
        return any(resembles(translation, name.rstrip(".")) for name in names.get(word, ()))

    links = {
        (i, j) for i, a in enumerate(source) for j, b in enumerate(target) if agree(a[0], b[0])
    }
    left = [
        [
            n
            for n, word in enumerate(words)
            if word[0].isalpha() and n not in {x[side] for x in links}
        ]
        for side, words in enumerate((source, target))
    ]
    links |= {(i, j) for i in left[0] for j in left[1]}
    spans = [[word.span() for word in words] for words in (source, target)]
    alignment = Alignment(spans[0], spans[1], frozenset(links), [(0, len(pair.target))])
    return replace(pair, alignment=alignment, trusted=True)
