"""Write a comparison: as a table to read, as a page, or as CSV with a row for each difference."""

import codecs
import re
from collections.abc import Sequence

from heidelneural import wording
from heidelneural.comparison.differences import SAME
from heidelneural.comparison.run import Compared
from heidelneural.comparison.summary import Example, Summary
from heidelneural.document import Timex
from heidelneural.formats import pages, table

_SIDES = ("heideltime", "model")
_OF_TIMEX = ("text", "type", "value")
# The characters on each side of a timex that a terminal shows.
_CONTEXT = 70
_CONTROL = re.compile(r"[\0-\x1f\x7f-\x9f]")


def text(summary: Summary, *, examples: bool = True) -> bytes:
    """The counts come last, where a terminal leaves them in sight."""
    lines = []
    for kind in summary.kinds.values():
        if examples and kind.sample:
            lines += [f"{kind.name}: {kind.meaning} ({len(kind.sample):,} of {kind.count:,})", ""]
            lines += [line for example in kind.examples for line in _example(example)]
    lines += [summary.headline, "", f"{'kind':16}{'places':>9}{'share':>8}  commonest"]
    for kind in summary.kinds.values():
        words = ", ".join(f"{words} ({count:,})" for words, count in kind.commonest)
        lines.append(f"{kind.name:16}{kind.count:9,}{summary.share(kind):>8}  {words}")
    lines += ["", *summary.notes] if summary.notes else []
    shown = "".join(f"{_CONTROL.sub(' ', line).rstrip()}\n" for line in lines)
    return shown.encode(errors="backslashreplace")


def page(summary: Summary, version: str) -> bytes:
    return pages.render(
        "comparison.html",
        styles=("page.css", "comparison.css"),
        title="HeidelTime and the model",
        version=version,
        summary=summary,
        in_words=wording.in_words,
    )


def csv_header() -> bytes:
    """The byte order mark makes Excel read UTF-8."""
    sides = (f"{side}_{name}" for side in _SIDES for name in _OF_TIMEX)
    columns = ("file", "id", "lang", "dct", "kind", "start", "end", *sides, "sentence")
    return codecs.BOM_UTF8 + table.lines([columns])


def csv_rows(compared: Compared) -> bytes:
    where, result = compared.where, compared.result
    return table.lines(
        (
            *(where, result.id, (there := result.at(place.start)).lang, there.dct),
            *(place.kind, place.start, place.end),
            *(
                " | ".join(getattr(timex, name) for timex in getattr(place, side))
                for side in _SIDES
                for name in _OF_TIMEX
            ),
            _one_line(place.sentence).strip(),
        )
        for place in compared.places
        if place.kind != SAME
    )


def _example(example: Example) -> list[str]:
    before, words, after = map(_one_line, example.place.parts)
    before = f"…{before[-_CONTEXT:]}" if len(before) > _CONTEXT else before.lstrip()
    after = f"{after[:_CONTEXT]}…" if len(after) > _CONTEXT else after
    return [
        f"  {example.where}{f', written on {example.dct}' if example.dct else ''}",
        f"  {before}[{words}]{after}",
        f"    HeidelTime  {_said(example.place.heideltime)}",
        f"    model       {_said(example.place.model)}",
        "",
    ]


def _said(timexes: Sequence[Timex]) -> str:
    return "; ".join(f"{t.type} {t.value} “{_one_line(t.text)}”" for t in timexes) or "nothing"


def _one_line(words: str) -> str:
    return re.sub(r"\s+", " ", words)
