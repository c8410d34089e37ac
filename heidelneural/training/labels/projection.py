"""Carry the timexes of a sentence across an alignment to its translation."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from heidelneural import cir
from heidelneural.document import Document, Timex
from heidelneural.model.candidates import Range
from heidelneural.training.labels import english
from heidelneural.training.labels.alignment import Alignment
from heidelneural.training.labels.arguments import find_arguments

# Words that no link explains may stand between the parts of a span: "5 de mayo".
_LONGEST_GAP = 2


def _overlap(first: Range, second: Range) -> bool:
    return first[0] < second[1] and second[0] < first[1]


def _linked(span: Range, alignment: Alignment) -> list[int]:
    return sorted({j for i, j in alignment.links if _overlap(alignment.source[i], span)})


def project_span(span: Range, alignment: Alignment, text: str) -> Range | None:
    """Give the longest run of target words that translate the span, or the model's span there."""
    linked = [
        j for j in _linked(span, alignment) if re.search(r"\w", text[slice(*alignment.target[j])])
    ]
    runs: list[list[int]] = []
    for word in linked:
        if runs and word - runs[-1][-1] <= _LONGEST_GAP + 1:
            runs[-1].append(word)
        else:
            runs.append([word])
    if not runs:
        return None

    def covered(proposal: Range) -> int:
        return sum(_overlap(alignment.target[word], proposal) for word in linked)

    if (best := max(alignment.proposals, key=covered, default=None)) and covered(best):
        return best
    run = max(runs, key=len)
    start, end = alignment.target[run[0]][0], alignment.target[run[-1]][1]
    while unicodedata.category(text[start])[0] == "P" and start + 1 < end:
        start += 1
    while unicodedata.category(text[end - 1])[0] == "P" and start + 1 < end:
        end -= 1
    return start, end


def _numbers(text: str) -> set[int]:
    return {
        int(digits)
        for digits in re.findall(r"\d{1,9}", re.sub(r"(?<=\d)[,. ](?=\d{3}\b)", "", text))
    }


def _doubt(timex: Timex, span: Range | None, text: str, taken: Sequence[Range]) -> str | None:
    """Name the reason not to trust a projection, if there is one."""
    if not cir.is_valid(timex.cir or "", timex.type):
        return "the rules gave a malformed CIR"
    if span is None:
        return "no word was aligned"
    if any(_overlap(span, other) for other in taken):
        return "two timexes share their words"
    words = text[slice(*span)]
    if len(words) > 4 * len(timex.text) + 12:
        return "the span grew too long"
    written, expected = _numbers(words), _numbers(timex.text)
    # A translation may spell out small numbers, and write a month, an hour or a century in its way.
    in_cir = {n + step for n in _numbers(timex.cir or "") for step in (0, 1, -12)} | {0}
    in_cir |= {number % 100 for number in expected}
    if any(number > 12 for number in expected) and not written:
        return "the numbers differ"
    needed = {number for number in expected if number > 12 and timex.type != "TIME"}
    if not written <= expected | in_cir or not all({n, n % 100} & written for n in needed):
        return "the numbers differ"
    return None


def project(
    source: Document, text: str, language: str, alignment: Alignment, tally: Counter[str]
) -> Document | None:
    """Give the translation with its timexes, or None if one of them is doubtful.

    The tally counts kept timexes, and dropped ones by reason.
    """
    spans: list[Range] = []
    doubts = []
    for timex in source.timexes:
        span = project_span((timex.start, timex.end), alignment, text)
        doubts.append(_doubt(timex, span, text, spans))
        spans.append(span or (0, 0))
    if any(doubts):
        tally.update(doubt or "its sentence has a doubtful timex" for doubt in doubts)
        return None
    tally["kept"] += len(spans)
    timexes = []
    for timex, (start, end) in zip(source.timexes, spans, strict=True):
        arguments = []
        for first, last, kind in find_arguments(source.text, timex, source.lang or ""):
            linked = (alignment.target[j] for j in _linked((first, last), alignment))
            if words := [word for word in linked if _overlap(word, (start, end))]:
                arguments.append(
                    {"kind": kind, "start": max(start, words[0][0]), "end": min(end, words[-1][1])}
                )
        moved = replace(timex, start=start, end=end, text=text[start:end], value="")
        timexes.append(replace(moved, extra={"arguments": arguments}))
    extra = {"labels": "projected", "doubtful": _unexplained(source, spans, alignment)}
    timexes.sort(key=lambda timex: timex.start)
    return Document(text, source.id, language, timexes=tuple(timexes), extra=extra)


def _unexplained(source: Document, spans: Sequence[Range], alignment: Alignment) -> list[Range]:
    """List what may be a timex that the rules missed, so that training does not learn the miss."""
    words = english.time_words(source.text) if source.lang == "en" else []
    tagged = [(timex.start, timex.end) for timex in source.timexes]
    missed = [word.span() for word in words if not any(_overlap(word.span(), t) for t in tagged)]
    found = [alignment.target[j] for span in missed for j in _linked(span, alignment)]
    # Where the English has no time word, what the model finds is taught as its mistake.
    found += [
        p
        for p in alignment.proposals
        if source.lang != "en" or any(_overlap(p, word) for word in found)
    ]
    return sorted(r for r in set(found) if not any(_overlap(r, s) for s in spans))
