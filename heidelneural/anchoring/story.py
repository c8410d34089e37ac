"""Choose the year of a story's date that names none, before HeidelTime anchors it.

HeidelTime takes the year that was mentioned last. In a story that is often an aside ("as in 1870"),
and January seldom follows December in the same year. Here the dates around it vote instead.
"""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from heidelneural import cir
from heidelneural.cir.types import OPEN, Function
from heidelneural.document import Timex

_SEASONS = {"SP": 4, "SU": 7, "FA": 10}
_EARLIER, _LATER = 8, 2
_BLANK_LINE = re.compile(r"\n\s*\n")


@dataclass(frozen=True)
class Votes:
    """How much a mention counts. The defaults were fitted to the WikiWars training documents.

    A story moves on by half a year (`forward`) more readily than it goes back by three months.
    """

    fading: float = 0.5
    guessed: float = 0.7
    other_paragraph: float = 0.7
    yet_to_come: float = 0.4
    bare_year: float = 0.5
    forward: float = 0.5
    backward: float = 0.25
    same_year: float = 1.5
    year_before: float = 0.3


@dataclass(frozen=True)
class _Mention:
    """A year, how much of it had passed if that is known, and where the text says so."""

    year: int | None
    share: float | None
    start: int
    weight: float = 1.0

    @classmethod
    def of(cls, timex: Timex) -> Self | None:
        point = cir.point(timex.cir)
        if point is None or timex.type not in ("DATE", "TIME") or isinstance(point.step, Function):
            return None
        named = not point.origin and not point.era and len(point.year) == 4 and point.year.isdigit()
        if not named and (point.origin, point.unit) != (OPEN, "year"):
            return None
        month = _SEASONS.get(point.part) or point.month
        day = int(point.day) if point.day.isdigit() else 15
        share = (month - 1 + day / 31) / 12 if month else None
        return cls(int(point.year) if named else None, share, timex.start)

    def support(self, year: int, share: float, direction: int, votes: Votes) -> float:
        """Tell how well a date fits after this one or, with the direction -1, before it."""
        assert self.year is not None
        same = year == self.year
        if self.share is None:
            return votes.bare_year * same
        step = direction * (year + share - self.year - self.share)
        if step > 0:
            return math.exp(-step / votes.forward) * (votes.same_year if same else 1)
        return math.exp(step / votes.backward) * (votes.same_year if same else votes.year_before)


def story_years(
    text: str, timexes: Sequence[Timex], trusted: Sequence[bool], votes: Votes
) -> dict[int, int]:
    """Map the index of each open date in a narrative to its year.

    After "20 December 1941", "5 January" is in 1942. Only trusted timexes vote.
    """
    points = [cir.point(timex.cir) or cir.Point() for timex in timexes]
    if any(point.era == "BC" for point in points):
        return {}
    mentions = [_Mention.of(timex) for timex in timexes]
    earlier: list[_Mention] = []
    years = {}
    for index, (point, mention) in enumerate(zip(points, mentions, strict=True)):
        if mention and mention.year is None and mention.share is not None and earlier:
            ahead = slice(index + 1, index + _EARLIER)
            pairs = zip(mentions[ahead], trusted[ahead], strict=True)
            later = [each for each, counts in pairs if counts and each and each.year][:_LATER]
            years[index] = _vote(text, mention, earlier[: -_EARLIER - 1 : -1], later, votes)
            mention = _Mention(years[index], mention.share, mention.start, votes.guessed)
        if not trusted[index]:
            continue
        if mention and mention.year:
            earlier.append(mention)
        elif earlier and point.unit == "year" and point.origin != OPEN:
            # "The next year" moves the story on, and "the year before" is mostly an aside.
            moved = _Mention((earlier[-1].year or 0) + int(point.steps), None, timexes[index].start)
            earlier = [moved] if point.steps > 0 else [*earlier[-_EARLIER:], moved]
        elif (point.origin, point.unit) == (OPEN, "century") and (point.part or point.step):
            earlier = []
    return {index: year for index, year in years.items() if 0 < year < 10000}


def _vote(
    text: str, date: _Mention, earlier: list[_Mention], later: list[_Mention], votes: Votes
) -> int:
    cast = []
    for direction, voters, weight in ((1, earlier, 1.0), (-1, later, votes.yet_to_come)):
        for rank, voter in enumerate(voters):
            low, high = sorted((voter.start, date.start))
            apart = high - low > 2000 or _BLANK_LINE.search(text, low, high)
            strength = weight * voter.weight * votes.fading**rank
            cast.append((voter, direction, strength * (votes.other_paragraph if apart else 1)))
    candidates = sorted({(voter.year or 0) + step for voter, _, _ in cast for step in (-1, 0, 1)})
    share = date.share or 0
    return max(
        candidates,
        key=lambda year: sum(w * voter.support(year, share, d, votes) for voter, d, w in cast),
    )
