"""Choose the year of a date that names none, before HeidelTime anchors it.

HeidelTime takes the year that was mentioned last. In a story that is often an aside ("as in 1870"),
and January seldom follows December in the same year. Here the dates around it vote instead. The
weights were fitted to the WikiWars documents of the training data.
"""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

from heidelneural.direction import choose_tense
from heidelneural.document import Document, Timex

_SEASONS = {"SP": 4, "SU": 7, "FA": 10}
_DATE = re.compile(r"(\d{4}|UNDEF-year)(?:-(0[1-9]|1[0-2]|SP|SU|FA)(?:-(\d\d))?(?:T.*)?|-[QHW].*)?")
_YEAR_STEP = re.compile(r"UNDEF-(\w+)-year(?:-(PLUS|MINUS)-(\d+))?")

_EARLIER, _LATER = 8, 2
_FADING, _GUESSED, _OTHER_PARAGRAPH, _YET_TO_COME, _BARE_YEAR = 0.5, 0.7, 0.7, 0.4, 0.5
# A story moves on by half a year more readily than it goes back by three months.
_FORWARD, _BACKWARD = 0.5, 0.25
_SAME_YEAR, _YEAR_BEFORE = 1.5, 0.3


@dataclass(frozen=True)
class _Mention:
    """A year, how much of it had passed if that is known, and where the text says so."""

    year: int | None
    share: float | None
    start: int
    weight: float = 1.0

    @classmethod
    def of(cls, timex: Timex) -> Self | None:
        date = _DATE.fullmatch(timex.cir or "")
        if date is None or timex.type not in ("DATE", "TIME"):
            return None
        month = _SEASONS.get(date[2]) or int(date[2] or 0)
        share = (month - 1 + int(date[3] or 15) / 31) / 12 if month else None
        return cls(int(date[1]) if date[1].isdigit() else None, share, timex.start)

    def support(self, year: int, share: float, direction: int) -> float:
        """Tell how well a date fits after this one or, with the direction -1, before it."""
        assert self.year is not None
        if self.share is None:
            return _BARE_YEAR * (year == self.year)
        step = direction * (year + share - self.year - self.share)
        if step > 0:
            return math.exp(-step / _FORWARD) * (_SAME_YEAR if year == self.year else 1)
        return math.exp(step / _BACKWARD) * (_SAME_YEAR if year == self.year else _YEAR_BEFORE)


def place_in_time(
    document: Document, timexes: Sequence[Timex], trusted: Sequence[bool]
) -> list[Timex]:
    """Give the timexes as they are to be anchored: with a story's years, or a tense in news."""
    if document.dct and document.domain != "narrative":
        return [replace(timex, tense=choose_tense(timex, document.dct)) for timex in timexes]
    placed = list(timexes)
    for index, year in _story_years(document.text, timexes, trusted).items():
        cir = (placed[index].cir or "").replace("UNDEF-year", f"{year:04}")
        placed[index] = replace(placed[index], cir=cir, anchor=f"{year:04}")
    return placed


def _story_years(text: str, timexes: Sequence[Timex], trusted: Sequence[bool]) -> dict[int, int]:
    """Map the index of each open date in a narrative to its year.

    After "20 December 1941", "5 January" is in 1942. Only trusted timexes vote.
    """
    if any((timex.cir or "").startswith("BC") for timex in timexes):
        return {}
    mentions = [_Mention.of(timex) for timex in timexes]
    earlier: list[_Mention] = []
    years = {}
    for index, (timex, mention) in enumerate(zip(timexes, mentions, strict=True)):
        if mention and mention.year is None and mention.share is not None and earlier:
            ahead = zip(
                mentions[index + 1 : index + _EARLIER],
                trusted[index + 1 : index + _EARLIER],
                strict=True,
            )
            later = [each for each, counts in ahead if counts and each and each.year][:_LATER]
            years[index] = _vote(text, mention, earlier[: -_EARLIER - 1 : -1], later)
            mention = _Mention(years[index], mention.share, mention.start, _GUESSED)
        if not trusted[index]:
            continue
        if mention and mention.year:
            earlier.append(mention)
        elif earlier and (step := _YEAR_STEP.match(timex.cir or "")):
            count = {"last": -1, "next": 1}.get(step[1], int(step[3] or 0))
            moved = (earlier[-1].year or 0) + (-count if step[2] == "MINUS" else count)
            # "The next year" moves the story on, and "the year before" is mostly an aside.
            earlier = [
                *(earlier if moved <= (earlier[-1].year or 0) else ()),
                _Mention(moved, None, timex.start),
            ]
        elif (timex.cir or "").startswith("UNDEF-century") and "-" in (timex.cir or "")[13:]:
            earlier = []
    return {index: year for index, year in years.items() if 0 < year < 10000}


def _vote(text: str, date: _Mention, earlier: list[_Mention], later: list[_Mention]) -> int:
    votes = []
    for direction, voters, weight in ((1, earlier, 1.0), (-1, later, _YET_TO_COME)):
        for rank, voter in enumerate(voters):
            low, high = sorted((voter.start, date.start))
            apart = high - low > 2000 or re.search(r"\n\s*\n", text[low:high])
            strength = weight * voter.weight * _FADING**rank * (_OTHER_PARAGRAPH if apart else 1)
            votes.append((voter, direction, strength))
    candidates = sorted({(voter.year or 0) + step for voter, _, _ in votes for step in (-1, 0, 1)})
    return max(
        candidates,
        key=lambda year: sum(w * voter.support(year, date.share or 0, d) for voter, d, w in votes),
    )
