"""Find the CIR and the direction behind each gold value.

A model that learns "yesterday" as 2022-03-14 learns nothing. So list the CIRs that could have led
to the value, let HeidelTime anchor them in the gold document, and keep the one among those that fit
which the model finds likeliest.
"""

import re
from collections.abc import Iterator
from dataclasses import replace
from datetime import date
from itertools import product

import numpy as np

from heidelneural import cir, settings
from heidelneural.cir.names import MONTHS, WEEKDAYS
from heidelneural.cir.values import repair
from heidelneural.document import TIMEX_TYPES, Document, Timex
from heidelneural.heideltime.gateway import Gateway, Unanchored
from heidelneural.model.decoding import shapes_of
from heidelneural.model.predictor import Predictor
from heidelneural.model.weights import Floats

_POINT = re.compile(r"(?P<year>\d{4})(?P<rest>-[^T]+)?(?P<time>T.+)?")
_OPEN = re.compile(r"UNDEF-(year|day)-")
_STEPS = ("this", "last", "next")
# A CIR that the model finds less likely than this fits by chance, or by knowledge not in the text.
_LEAST_LOG_CHANCE = -14.0
_NEARBY = 40


def _units(value: str) -> tuple[str, ...]:
    """Name the units whose steps give a value as fine as this one."""
    fineness = {
        r"\d\d": ("century",),
        r"\d{3}": ("decade",),
        r"\d{4}": ("year",),
        r"\d{4}-Q\d": ("quarter",),
        r"\d{4}-\d\d": ("month", "year"),
        r"\d{4}-W\d\d": ("week",),
        r"\d{4}-W\d\d-WE": ("week-WE",),
        r"\d{4}-\d\d-\d\d": ("day", "week", "year"),
    }
    return next((units for form, units in fineness.items() if re.fullmatch(form, value)), ())


def _unanchored_readings(value: str) -> Iterator[str]:
    """Yield the CIRs that agree with the value in all that they say, wherever they are anchored."""
    if (point := _POINT.fullmatch(value)) and point["rest"]:
        yield f"UNDEF-year{value[4:]}"
        try:
            weekday = date.fromisoformat(point["year"] + point["rest"]).weekday()
        except ValueError:
            return
        if "W" not in point["rest"]:
            yield f"UNDEF-day-{WEEKDAYS[weekday]}{point['time'] or ''}"


def _relative_readings(value: str, counts: set[int]) -> Iterator[str]:
    day, mark, clock = value.partition("T")
    time = mark + clock
    signed = [
        f"{sign}-{n}" for n in sorted(counts) for sign in ("PLUS", "MINUS") if n or sign == "PLUS"
    ]
    for unit in _units(day):
        yield from (f"UNDEF-{step}-{unit}{time}" for step in _STEPS)
        references = ("this", "REF", "REFUNIT") if unit == "year" else ("this", "REF")
        yield from (f"UNDEF-{start}-{unit}-{n}{time}" for start, n in product(references, signed))
    if time:
        yield f"UNDEF-REF-day-PLUS-0{time}"
    if re.match(r"\d{3}", value):
        yield f"UNDEF-century{value[2:]}"
    if (point := _POINT.fullmatch(value)) and point["rest"]:
        rest, part, day_of_month = value[4:], value[5:7], value[7:]
        name = MONTHS[int(part) - 1] if part.isdigit() and 1 <= int(part) <= 12 else part
        for step in _STEPS:
            yield from (f"UNDEF-{step}-year{rest}", f"UNDEF-{step}-{name}{day_of_month}")
            yield f"UNDEF-{step}-month{day_of_month}"
            yield from (
                open_.replace("-day-", f"-{step}-")
                for open_ in _unanchored_readings(value)
                if "-day-" in open_
            )
        for offset in ("PLUS-0", "PLUS-1", "MINUS-1"):
            yield from (f"UNDEF-REF-year-{offset}{rest}", f"UNDEF-REF-month-{offset}{day_of_month}")


def _candidates(timex: Timex, nearby: str, guess: str) -> list[str]:
    counts = {0, 1, 2, *map(int, re.findall(r"\b\d{1,3}\b", f"{timex.text} {guess}"))}
    found = [guess, *_unanchored_readings(timex.value), *_relative_readings(timex.value, counts)]
    # A year that the text does not name would be learned by heart.
    if not (point := _POINT.fullmatch(timex.value)) or point["year"].lstrip("0") in nearby:
        found.append(timex.value)
    return [candidate for candidate in dict.fromkeys(found) if cir.is_valid(candidate, timex.type)]


def search(document: Document, predictor: Predictor, gateway: Gateway) -> Document:
    """Give the document with a CIR on each timex whose value one explains. The others keep none."""
    timexes = sorted(document.timexes, key=lambda timex: (timex.start, -timex.end))
    timexes = [
        replace(
            t, text=document.text[t.start : t.end], type=t.type or cir.natural_type(t.value) or ""
        )
        for t in timexes
    ]
    parts = predictor.locate(predictor.splitter.split(document.text), timexes)
    scores = [guess.scores for reading, spans in parts for guess in predictor.guess(reading, spans)]
    index = {token: number for number, token in enumerate(predictor.vocabulary)}

    def likelihood(candidate: str, its_scores: Floats) -> float:
        tokens = [index[token] for token in cir.split(candidate)]
        return float(its_scores[np.arange(len(tokens)), tokens].sum())

    options: list[list[tuple[str, str | None]]] = []
    items = []
    for timex, its_scores in zip(timexes, scores, strict=True):
        options.append([])
        if timex.value and timex.type in TIMEX_TYPES:
            best = shapes_of(timex.type, predictor.vocabulary).simultaneous(its_scores)
            guess = cir.join([predictor.vocabulary[token] for token in best])
            nearby = document.text[max(0, timex.start - _NEARBY) : timex.end + _NEARBY]
            ranked = sorted(
                (-likelihood(c, its_scores), c) for c in _candidates(timex, nearby, guess)
            )
            for candidate in (c for cost, c in ranked if -cost > _LEAST_LOG_CHANCE):
                tenses = ("PAST", "FUTURE", None) if _OPEN.match(candidate) else (None,)
                options[-1] += [(candidate, tense) for tense in tenses]
            items += [Unanchored(c, timex.type, tense, reference=False) for c, tense in options[-1]]
            items.append(Unanchored(timex.value, timex.type))
    domain = (
        "news" if settings.is_gap(document.domain) else settings.parse_domain(document.domain or "")
    )
    dct = None if settings.is_gap(document.dct) else settings.parse_dct(document.dct or "")
    anchored = iter(gateway.anchor(items, domain, dct))
    results = []
    for timex, its_options in zip(timexes, options, strict=True):
        if timex.value and timex.type in TIMEX_TYPES:
            values = [repair(next(anchored).value, timex.type) for _ in range(len(its_options) + 1)]
            fitting = {
                option
                for option, value in zip(its_options, values, strict=False)
                if value == timex.value
            }
            timex = _explain(timex, [candidate for candidate, _ in its_options], fitting)
        results.append(timex)
    return replace(document, timexes=tuple(results))


def _explain(timex: Timex, ranked: list[str], fitting: set[tuple[str, str | None]]) -> Timex:
    agreeing = {candidate for candidate, _ in fitting} | set(_unanchored_readings(timex.value))
    best = next((candidate for candidate in ranked if candidate in agreeing), None)
    tenses = [tense for tense in ("PAST", "FUTURE") if (best, tense) in fitting]
    return replace(timex, cir=best, tense=tenses[0] if len(tenses) == 1 else None)
