"""Find the CIR and the direction behind each gold value.

A model that learns "yesterday" as 2022-03-14 learns nothing. So list the CIRs that could have led
to the value, anchor them in the gold document, and keep the one among those that fit which the
model finds likeliest.
"""

from dataclasses import replace

from heidelneural import cir, renewal
from heidelneural.anchoring.anchorer import Run, resolve, setting_of
from heidelneural.cir.repair import repair
from heidelneural.document import TIMEX_TYPES, Document, Metadata, Timex
from heidelneural.heideltime.gateway import Gateway, Unanchored
from heidelneural.model.candidates import Model, Opinion, Request
from heidelneural.training.labels.readings import Clues, open_readings, readings

# A CIR that the model finds less likely than this fits by chance, or by knowledge not in the text.
_LEAST_LOG_CHANCE = -14.0
_NEARBY = 40

Option = tuple[str, str | None]


def search(document: Document, model: Model | None, gateway: Gateway) -> Document:
    """Give the document with a CIR on each timex whose value one explains. The others keep none.

    Without a model, the CIR that leans most on the span's own numbers is kept.
    """
    timexes = [
        replace(
            t, text=document.text[t.start : t.end], type=t.type or cir.natural_type(t.value) or ""
        )
        for t in sorted(document.timexes, key=lambda timex: (timex.start, -timex.end))
    ]
    known = renewal.fill_gaps(document, Metadata())
    opinions = model.opinions(Request(document.text, known.lang, timexes)) if model else []
    options: dict[int, list[Option]] = {}
    items = []
    for index, timex in enumerate(timexes):
        if timex.value and timex.type in TIMEX_TYPES:
            options[index] = _options(known, timex, opinions[index] if opinions else None)
            items += [Unanchored(c, timex.type, tense, False) for c, tense in options[index]]
            items.append(Unanchored(timex.value, timex.type))
    anchored = iter(resolve(gateway, [Run(known, items)])[0])
    for index, its in options.items():
        timex = timexes[index]
        values = [repair(next(anchored).value, timex.type) for _ in range(len(its) + 1)]
        fitting = {
            option for option, value in zip(its, values, strict=False) if value == timex.value
        }
        timexes[index] = _explain(
            timex, [candidate for candidate, _ in its], fitting, judged=bool(model)
        )
    return replace(document, timexes=tuple(timexes))


def _options(document: Document, timex: Timex, opinion: Opinion | None) -> list[Option]:
    nearby = document.text[max(0, timex.start - _NEARBY) : timex.end + _NEARBY]
    clues = Clues.of(f"{timex.text} {opinion.cir if opinion else ''}", nearby, setting_of(document))
    found = [*([opinion.cir] if opinion else []), *map(str, readings(timex.value, clues))]
    ranked = [each for each in dict.fromkeys(found) if cir.is_valid(each, timex.type)]
    if opinion:
        chances = {each: opinion.log_chance(each) for each in ranked}
        likely = (each for each in ranked if chances[each] > _LEAST_LOG_CHANCE)
        ranked = sorted(likely, key=lambda each: (-chances[each], each))
    else:
        ranked.sort(key=lambda each: -_fit(each, clues))
    options: list[Option] = []
    for candidate in ranked:
        point = cir.point(candidate)
        tenses = ("PAST", "FUTURE", None) if point and point.needs_direction else (None,)
        options += [(candidate, tense) for tense in tenses]
    return options


def _fit(candidate: str, clues: Clues) -> int:
    """Count the span's numbers that a CIR has, less its other numbers."""
    own = Clues.of(candidate, "", clues.setting).numbers - {"0"}
    return len(own & clues.numbers) - len(own - clues.numbers)


def _explain(timex: Timex, ranked: list[str], fitting: set[Option], *, judged: bool) -> Timex:
    """A model may also vouch for an open CIR that anchoring took to another year or week."""
    agreeing = {candidate for candidate, _ in fitting}
    agreeing.update(map(str, open_readings(timex.value) if judged else ()))
    best = next((candidate for candidate in ranked if candidate in agreeing), None)
    tenses = [tense for tense in ("PAST", "FUTURE") if (best, tense) in fitting]
    return replace(timex, cir=best, tense=tenses[0] if len(tenses) == 1 else None)
