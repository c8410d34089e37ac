"""Generated texts whose values are certain, to measure a model on."""

import random
import re
from collections.abc import Iterator
from dataclasses import replace
from datetime import datetime, timedelta

from heidelneural import cir
from heidelneural.cir.short import expand
from heidelneural.document import Document, Timex
from heidelneural.training.labels import cldr
from heidelneural.training.labels.augment import concatenate

DCT = "2022-03-15T12:00:00"
_LOGS = (
    *("%Y-%m-%d %H:%M:%S", "%Y-%m-%dT%H:%M:%S", "%Y/%m/%d %H:%M:%S", "%a %b %d %H:%M:%S %Y"),
    *("%d/%b/%Y:%H:%M:%S", "%Y-%m-%d %H:%M:%S,{ms}", "%Y-%m-%dT%H:%M:%S.{ms}", "%d.%m.%Y %H:%M:%S"),
)
_LOG_LINES = ("@ DEBUG pool-3 retrying", "[@] kernel: eth0 up", "job 4711 done at @", "@|node7|200")
_LAYOUTS = (
    *(
        "Novak\t@\t@\tGraz",
        "17;@;Jones;@",
        "| @ | Oslo | 12 |",
        "<div>@</div>",
        "<dd>@</dd><dd>@</dd>",
    ),
    *("*@*", "Ward\t@\nHill\t@", '"due": "@"'),
)


def _form(language: str, phrase: cldr.Phrase) -> Document:
    text, full = phrase[0], expand(phrase[1])
    timex = Timex(0, len(text), text, cir.natural_type(full) or "", cir=full)
    return Document(text, lang=language, dct=DCT, timexes=(timex,))


def _is_certain(phrase: cldr.Phrase) -> bool:
    """A year of two digits, a date with none, and a bare number leave room for doubt."""
    point = cir.point(expand(phrase[1]))
    return bool(point and point.origin != "open" and not phrase[0].strip(".").isdigit())


def spellings(language: str, count: int, seed: int) -> Iterator[Document]:
    """Yield CLDR's dates, clock times, quarters and offsets such as "3 days ago"."""
    rng, locale = random.Random(f"forms {seed} {language}"), cldr.find_locale(language)
    kinds = (cldr.day, cldr.day, cldr.period, cldr.clock, cldr.day_and_clock, cldr.offset)
    while locale and count:
        if _is_certain(phrase := rng.choice(kinds)(locale, rng)):
            count -= 1
            yield _form(language, phrase)


def layouts(language: str, count: int, seed: int) -> Iterator[Document]:
    """Yield dates in wrapped lines, columns and markup, and timestamps in logs."""
    rng, locale = random.Random(f"layouts {seed} {language}"), cldr.find_locale(language)
    assert locale

    def day() -> Document:
        while not _is_certain(phrase := cldr.day(locale, rng)):
            pass
        return _form(language, phrase)

    def stamp() -> Document:
        time = datetime(1995, 1, 1) + timedelta(seconds=rng.randrange(10**9))
        text = time.strftime(rng.choice(_LOGS).format(ms=f"{rng.randrange(1000):03}"))
        return _form(language, (text, time.isoformat()))

    for number in range(count):
        if number % 3:
            draw, templates = (day, _LAYOUTS) if number % 3 == 1 else (stamp, _LOG_LINES)
            parts = re.split("(@)", rng.choice(templates))
            document = concatenate(draw() if part == "@" else Document(part) for part in parts)
        else:
            document = day()
            if spaces := [match.start() for match in re.finditer(" ", document.text)]:
                at = rng.choice(spaces)
                document = replace(
                    document, text=f"{document.text[:at]}\n{document.text[at + 1 :]}"
                )
        yield replace(document, lang=language, dct=DCT)
