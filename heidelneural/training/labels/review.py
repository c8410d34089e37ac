"""Choose passages worth a reader's time, show them with proposals, and apply the corrections."""

import random
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from string import ascii_lowercase

from heidelneural import cir
from heidelneural.cir.names import MODS
from heidelneural.cir.short import shorten
from heidelneural.document import Document, Timex
from heidelneural.evaluation import align
from heidelneural.training.labels.phrasebook import read_label

_SENTENCE_END = re.compile(r"(?<=[^\W\dA-Z]{4})[.!?](?=\s+[^a-z\d])|[。！？।۔։]|\n")
_NEXT_WORD = re.compile(r" ?\w{1,5}")
_REACH, _WHOLE = 110, range(300, 3000)
_SURE, _DISPUTED, _LEAST = 0.9, 0.8, 0.05
_CORRECTION = re.compile(r"(\d+)(?:([a-z]{1,2})\b)?\s*(?:(.*?)\s*(?<!quant)(?<!freq)=\s*)?(.*)")
_LETTERS = [*ascii_lowercase, *(a + b for a in ascii_lowercase for b in ascii_lowercase)]
_TENSES = {"past": "PAST", "future": "FUTURE"}


@dataclass(frozen=True)
class Passage:
    """A stretch of a document, with every timex in it. Offsets are the document's."""

    document: Document
    start: int
    end: int
    timexes: tuple[Timex, ...]


def _overlapping(timex: Timex, others: Iterable[Timex]) -> list[Timex]:
    return [other for other in others if other.start < timex.end and timex.start < other.end]


def propose(model: Sequence[Timex], rules: Sequence[Timex] | None) -> list[Timex]:
    """Merge two taggers' finds. The confidence is lowered where they disagree."""
    merged, others = [], [t for t in rules or () if cir.is_valid(t.cir or "", t.type)]
    for timex in model:
        chance = timex.confidence or 0
        rivals = _overlapping(timex, others)
        if chance >= (0.5 if rivals else _LEAST):
            agreed = rules is None or [t.cir for t in rivals] == [timex.cir]
            merged.append(replace(timex, confidence=chance if agreed else min(chance, 0.3)))
    for timex in others:
        if not _overlapping(timex, merged):
            merged.append(replace(timex, confidence=0.3))
    return sorted(merged, key=lambda timex: timex.start)


def dispute(labels: Sequence[Timex], found: Sequence[Timex]) -> tuple[Timex, ...]:
    """Give the labels and a model's sure finds beside them, or nothing if it disputes none."""
    pairs = list(align(labels, [t for t in found if (t.confidence or 0) > _LEAST]))
    sure = [(label, t) for label, t in pairs if t and (t.confidence or 0) > _DISPUTED]
    if all(t for _, t in pairs) and all(label and label.cir == t.cir for label, t in sure):
        return ()
    added = [t for _, t in sure if not _overlapping(t, labels)]
    return tuple(sorted([*labels, *added], key=lambda timex: timex.start))


def choose(documents: Sequence[Document], count: int, whole: float, seed: int) -> list[Passage]:
    """Draw passages with about `count` proposals, a share of them in `whole` documents.

    Doubtful proposals come first, and each wording only a few times, so that the commonest phrases
    and false finds are all seen and do not crowd out the rest.
    """
    pool = list(documents)
    random.Random(seed).shuffle(pool)
    pool.sort(key=lambda d: (len(d.text) not in _WHOLE, d.domain != "news", d.dct is None))
    chosen: list[Passage] = []
    taken = 0
    while pool and taken < whole * count:
        document = pool.pop(0)
        chosen.append(Passage(document, 0, len(document.text), document.timexes))
        taken += len(document.timexes) + len(document.text) // 1000
    left = [passage for document in pool for passage in _sentences(document)]
    random.Random(seed).shuffle(left)
    seen = Counter(_wording(passage, timex) for passage in chosen for timex in passage.timexes)
    for doubtful, sure in ((1, 0), (3, 0), (5, 1), (8, 3), (16, 8), (40, 20)):
        rest = []
        for passage in left:
            wanted = sum(
                seen[_wording(passage, t)] < (sure if (t.confidence or 0) > _SURE else doubtful)
                for t in passage.timexes
            )
            if taken < count and 3 * wanted >= len(passage.timexes):
                chosen.append(passage)
                seen.update(_wording(passage, timex) for timex in passage.timexes)
                taken += len(passage.timexes)
            else:
                rest.append(passage)
        left = rest
    return chosen


def _wording(passage: Passage, timex: Timex) -> str:
    """Whether a doubtful number is a timex shows in the word after it, so that counts too."""
    open_ = timex.text.isdigit() and (timex.confidence or 0) <= _SURE
    after = _NEXT_WORD.match(passage.document.text, timex.end) if open_ else None
    return re.sub(r"\d", "9", timex.text.lower() + (after[0] if after else ""))


def _sentences(document: Document) -> Iterator[Passage]:
    """Yield the sentences that hold proposals, less the words far from any."""
    text, start, waiting = document.text, 0, list(document.timexes)
    for end in [*(match.end() for match in _SENTENCE_END.finditer(text)), len(text)]:
        inside = [timex for timex in waiting if timex.start < end]
        if inside and inside[-1].end > end:
            continue
        if inside:
            reach = _REACH if " " in text[start:end].strip()[10:] else _REACH // 3
            low, high = inside[0].start - reach, inside[-1].end + reach
            low = start if low <= start else max(low, text.find(" ", low, low + 20))
            high = end if high >= end else max(high, text.find(" ", high, min(end, high + 20)))
            yield Passage(document, low, high, tuple(inside))
        start, waiting = end, waiting[len(inside) :]


def show(number: int, passage: Passage) -> str:
    """Write a passage on one line, with its proposals lettered."""
    document, done = passage.document, passage.start
    story = document.domain == "narrative"
    parts = [f"{number} ({'story' if story else (document.dct or 'news')[:10]}) "]
    for letter, timex in zip(_LETTERS, passage.timexes, strict=False):
        parts += [document.text[done : timex.start], f"⟦{letter}:{timex.text}={written(timex)}⟧"]
        done = timex.end
    return re.sub(r"\s*\n\s*", " ¶ ", "".join(parts) + document.text[done : passage.end].rstrip())


def written(timex: Timex) -> str:
    """Give a timex's CIR and flags as a reader writes them."""
    flags = [
        *(["SET"] if timex.type == "SET" else []),
        *([timex.mod] if timex.mod in MODS else []),
        *(word for word, tense in _TENSES.items() if timex.tense == tense),
        *(f"{name}={its}" for name in ("quant", "freq") if (its := getattr(timex, name))),
    ]
    return " ".join([shorten(timex.cir or ""), *flags])


def read_written(start: int, text: str, label: str, old: Timex | None = None) -> Timex:
    """Undo `written`. Flags alone change the direction or the attributes of the `old` timex."""
    words, flags = label.split(), []
    while words and (words[-1] in ("SET", *MODS, *_TENSES) or "=" in words[-1]):
        flags.append(words.pop())
    tense = next((_TENSES[flag] for flag in flags if flag in _TENSES), None)
    flags = [flag for flag in flags if flag not in _TENSES]
    if old and not words:
        flags += written(replace(old, cir="", tense=None)).split()
        words, tense = [old.cir or ""], tense or old.tense
    return read_label(start, text, " ".join(words), flags, tense)


def correct(passages: dict[int, Passage], lines: Iterable[str]) -> list[str]:
    """Apply a reader's lines to the passages, in place, and name those that cannot be applied.

    `12a x` drops a proposal, `12a = ago 3 day` mends one, and `12 skip` drops the passage.
    `12 last May = last-may` adds a timex in place of those it overlaps, and `12 on [3] or = ...`
    tells which occurrence is meant.
    """
    faults, proposed = [], dict(passages)
    for line in lines:
        match = _CORRECTION.fullmatch(line.strip())
        try:
            if match is None or int(match[1]) not in proposed:
                raise ValueError("no such passage")
            number = int(match[1])
            if match[4] == "skip":
                passages.pop(number, None)
            elif number in passages:
                passages[number] = _corrected(passages[number], proposed[number], match)
        except (ValueError, IndexError) as error:
            faults.append(f"{line.strip()}: {error}")
    return faults


def _corrected(passage: Passage, proposed: Passage, line: re.Match[str]) -> Passage:
    _, letter, words, label = line.groups()
    old = proposed.timexes[_LETTERS.index(letter)] if letter else None
    if words:
        start, end = _find(passage, words, old)
    elif old:
        start, end = old.start, old.end
    else:
        raise ValueError("give a letter, or the words and an equals sign")
    kept = [t for t in passage.timexes if t != old and (t.end <= start or end <= t.start)]
    if label != "x":
        kept.append(read_written(start, passage.document.text[start:end], label, old))
    return replace(passage, timexes=tuple(sorted(kept, key=lambda timex: timex.start)))


def _find(passage: Passage, words: str, old: Timex | None) -> tuple[int, int]:
    marked = re.fullmatch(r"(.*)\[(.+)\](.*)", words)
    before, span, after = (
        re.sub(r"(\\\s|¶)+", r"\\s+", re.escape(part))
        for part in (marked.groups() if marked else ("", words, ""))
    )
    pattern = re.compile(f"{before}({span}){after}")
    text = passage.document.text
    found = [match.span(1) for match in pattern.finditer(text, passage.start, passage.end)]
    if old:
        found = [(a, b) for a, b in found if a < old.end and old.start < b] or found
    if len(found) > 1:
        whole = [
            (a, b) for a, b in found if not re.search(r"\w", text[a - 1 : a] + text[b : b + 1])
        ]
        found = whole or found
    if len(found) > 1:
        marks = {(timex.start, timex.end) for timex in passage.timexes}
        found = [(a, b) for a, b in found if not any(c <= a and b <= d for c, d in marks)] or found
    if len(found) != 1:
        raise ValueError(f"these words stand {len(found)} times in the passage")
    return found[0]
