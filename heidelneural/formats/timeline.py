"""Put a document's values in the order of time."""

from collections import defaultdict
from dataclasses import dataclass

from heidelneural.document import Document, Timex
from heidelneural.values import DAY, moment
from heidelneural.wording import in_words

# A wide screen shows this many stops. An overview has at most so many labels and bars.
_STOPS_IN_SIGHT, _LABELS, _BARS = 12, 8, 240


@dataclass(frozen=True)
class Stop:
    """A value, the indices of the timexes that have it, and the days since the stop before."""

    value: str
    timexes: list[int]
    days_after: float
    is_dct: bool


@dataclass(frozen=True)
class Overview:
    """The values at even steps along a timeline, and the share of mentions along it, up to 1."""

    labels: list[str]
    bars: list[float]


def overview(stops: list[Stop]) -> Overview | None:
    """Sum up a timeline that is too long to be seen at once."""
    if len(stops) <= _STOPS_IN_SIGHT:
        return None
    mentions = [0] * min(_BARS, len(stops))
    for index, stop in enumerate(stops):
        mentions[index * len(mentions) // len(stops)] += len(stop.timexes)
    steps = (stops[step * (len(stops) - 1) // (_LABELS - 1)] for step in range(_LABELS))
    most = max(mentions)
    return Overview([_label(stop.value) for stop in steps], [each / most for each in mentions])


def _label(value: str) -> str:
    """A decade or a century would be misread as a year."""
    found = moment(value)
    is_long = found and found.grain in ("decade", "century", "millennium")
    return in_words(Timex(0, 0, value=value)) if is_long else value


def stops(document: Document) -> list[Stop]:
    """Give a stop to the creation time, and to each value that has a place in the calendar."""
    found: dict[tuple[float, str], list[int]] = defaultdict(list)
    for index, timex in enumerate(document.timexes):
        day = beginning(timex.bounds.earliest_begin if timex.bounds else timex.value)
        if day is not None and timex.type not in ("DURATION", "SET"):
            found[day, timex.value].append(index)
    if document.dct and (day := beginning(document.dct)) is not None:
        found.setdefault((day, document.dct), [])
    # Of two that begin together, the shorter value is the longer time: 2022, then 2022-01.
    order = sorted(found, key=lambda key: (key[0], len(key[1]), key[1]))
    return [
        Stop(value, found[day, value], day - before, value == document.dct)
        for (before, _), (day, value) in zip(order[:1] + order, order, strict=False)
    ]


def beginning(value: str) -> float | None:
    """Count the days from the year 1 until a value begins: 2022-Q2 begins with 2022-04-01."""
    bounds = (found := moment(value)) and found.bounds()
    return bounds[0] / DAY if bounds else None
