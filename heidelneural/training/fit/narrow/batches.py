"""Draw a step's windows. They depend only on the seed, the step and the losses so far.

A bare phrase gets new neighbours each time: it takes a real timex's place, or a gap in plain text.
"""

from collections import defaultdict
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from heidelneural.model.cleaning import Ints
from heidelneural.model.narrow.layout import OUTSIDE
from heidelneural.model.narrow.lexicon import ranges
from heidelneural.model.narrow.words import (
    DIGITS,
    LINE,
    LOWER,
    PARAGRAPH,
    SPACE,
    TITLE,
    TOUCHING,
    is_ideograph,
)
from heidelneural.training.corpus import KINDS
from heidelneural.training.fit.narrow.dataset import SOMEWHERE, Chances, Dataset
from heidelneural.training.fit.narrow.focus import BETWEEN, Focus
from heidelneural.training.fit.narrow.targets import IGNORED
from heidelneural.training.fit.recipe import Schedule

SHARES = {
    "reviewed": 0.6,
    "gold": 0.08,
    "confirmed": 0.2,
    "weak": 0.1,
    "projected": 0.05,
    "spans": 0.1,
}
"""How often each kind of real text is drawn around a timex."""
PLAIN_SHARES = SHARES | {"reviewed": 0.35, "confirmed": 0.5, "plain": 0.3, "spans": 0.03}
"""How often it is drawn elsewhere."""
# Of 2,048 tokens: synthetic documents, and windows around and away from real timexes.
WINDOWS = (62, 44, 58)
_BESIDE_PHRASE, _BESIDE_TIMEX, _PLAIN_WIDTH = 7, 11, 12
BAGS = 300
_ALONE, _IN_PLACE = 0.12, 0.3
_NO_LANGUAGE = 0.05

Range = tuple[int, int]


@dataclass(frozen=True)
class Batch:
    """Windows laid end to end. A span's row is its start, its end, and those of its window."""

    tokens: dict[str, Ints]
    source: Ints
    spans: Ints
    examples: Ints
    bags: Ints


class _Urn:
    """Draws some of many numbers by their weights."""

    def __init__(self, weights: Chances) -> None:
        self.numbers = np.flatnonzero(weights)
        self._totals = np.cumsum(weights[self.numbers])

    def draw(self, count: int, rng: np.random.Generator) -> Ints:
        if not len(self.numbers):
            return self.numbers
        drawn: Ints = self.numbers[self._totals.searchsorted(rng.random(count) * self._totals[-1])]
        return drawn


class Batches:
    def __init__(self, data: Dataset, schedule: Schedule) -> None:
        self.data, self.schedule = data, schedule
        tags, kinds = data.tokens["tags"], data.documents[:, 2]
        self._example_at = np.full(len(tags), -1, np.int32)
        self._example_at[data.examples[:, 0]] = np.arange(len(data.examples))
        self._unspaced = np.array([is_ideograph(key) for key in data.keys])
        synthetic = data.of_kind("synthetic")
        self._timexes = _Urn(_by_kind(self._rarity(), kinds[data.examples[:, 2]], SHARES))
        clear = (np.convolve(tags != OUTSIDE, np.ones(5))[2:-2] == 0) & ~synthetic[data.owners]
        self._plain = np.flatnonzero((tags == OUTSIDE) & ~synthetic[data.owners])
        self._kinds = kinds[data.owners[self._plain]]
        self._cues = (0.1 + np.minimum(data.cues, 0.7))[data.tokens["words"][self._plain]]
        self.focus = Focus(data, self._plain)
        self._urns: tuple[_Urn, _Urn] | None = None
        self._gaps, self._places = self._find_gaps(clear), self._find_places()

    def _rarity(self) -> Chances:
        """Keep years and other common shapes of a language from swamping the rare ones."""
        data = self.data
        shapes = np.where(data.slots < 100, -1, data.slots)
        keys = np.c_[shapes, np.abs(data.documents[data.examples[:, 2], 2:4])]
        hashes = keys @ np.random.default_rng(0).integers(1 << 40, size=keys.shape[1])
        _, where, counts = np.unique(hashes, return_inverse=True, return_counts=True)
        rarity: Chances = counts[where].astype(np.float64) ** -0.3
        return rarity

    def _find_gaps(self, clear: NDArray[np.bool_]) -> dict[int, Ints]:
        """List, for each language, the tokens of plain text before which a phrase can stand."""
        data = self.data
        marks = np.array([not key[:1].isalnum() for key in data.keys]) | self._unspaced
        open_ = (data.tokens["gaps"] != TOUCHING) | marks[data.tokens["words"]]
        numbers = np.convolve(data.tokens["forms"] >= DIGITS, np.ones(2))[:-1] > 0
        tokens = np.flatnonzero(clear & open_ & ~numbers)
        languages = np.abs(data.documents[data.owners[tokens], 3])
        return {n: tokens[languages == n] for n in np.unique(languages).tolist()}

    def _find_places(self) -> dict[tuple[int, int], list[int]]:
        """List, for each language and class, the real timexes that stand apart from others."""
        data, places = self.data, defaultdict(list)
        starts, ends, owners, _, roles = data.examples.T
        apart = np.r_[True, starts[1:] - ends[:-1] > 3, True]
        real = data.of_kind("reviewed", "confirmed", "gold")[owners]
        languages = np.abs(data.documents[owners, 3])
        for number in np.flatnonzero(real & apart[:-1] & apart[1:] & (roles > 0)).tolist():
            places[int(languages[number]), int(roles[number])].append(number)
        return dict(places)

    def draw(self, step: int) -> Batch:
        rng, data = np.random.default_rng([self.schedule.seed, step]), self.data
        size, own = self.schedule.batch_tokens / 2048, self.schedule.own_weight
        counts = [
            max(1, round(n * size * w))
            for n, w in zip(WINDOWS, (own**-0.5, own**0.5, 1), strict=True)
        ]
        if self._urns is None or step % BETWEEN == 0:
            of_phrases, of_plain = self.focus.weights(step)
            self._urns = (
                _Urn(of_phrases),
                _Urn(_by_kind(of_plain * self._cues, self._kinds, PLAIN_SHARES)),
            )
        phrases = self._urns[0].draw(counts[0], rng).tolist()
        windows = [*map(self._around_phrase, phrases, rng.random((len(phrases), 4)).tolist())]
        timexes = data.examples[self._timexes.draw(counts[1], rng)]
        plain = self._plain[self._urns[1].draw(counts[2], rng)]
        sides = rng.integers(_BESIDE_TIMEX // 3, _BESIDE_TIMEX + 1, (2, len(timexes)))
        starts = np.r_[timexes[:, 0] - sides[0], plain - _PLAIN_WIDTH // 2]
        ends = np.r_[timexes[:, 1] + sides[1], plain + _PLAIN_WIDTH // 2]
        owners = np.r_[phrases, timexes[:, 2], data.owners[plain]].astype(np.int64)
        edges = data.documents[owners[len(phrases) :]]
        real = zip(
            np.maximum(starts, edges[:, 0]).tolist(),
            np.minimum(ends, edges[:, 1]).tolist(),
            strict=True,
        )
        windows += [((0, 0), core, (0, 0)) for core in real]
        return self._assemble(np.array(windows, np.int64), data.documents[owners, 3], rng)

    def _around_phrase(self, number: int, dice: list[float]) -> tuple[Range, Range, Range]:
        data = self.data
        start, end, _, language, bare = data.documents[number].tolist()
        if not bare or dice[0] < _ALONE:
            return (0, 0), (start, end), (0, 0)
        own = self._example_at[start:end]
        own = own[own >= 0]
        places = len(own) == 1 and self._places.get((abs(language), data.examples[own[0], 4]))
        if places and dice[0] < _ALONE + _IN_PLACE * min(1, len(places) / 100):
            before, after = data.examples[places[int(dice[1] * len(places))], :2].tolist()
            start, end = data.examples[own[0], :2].tolist()
        elif (gaps := self._gaps.get(abs(language))) is not None:
            before = after = int(gaps[int(dice[1] * len(gaps))])
        else:
            return (0, 0), (start, end), (0, 0)
        first, last = data.documents[data.owners[before], :2].tolist()
        left, right = (int(_BESIDE_PHRASE * throw**0.7 + 0.7) for throw in dice[2:])
        return (max(first, before - left), before), (start, end), (after, min(last, after + right))

    def _assemble(self, windows: Ints, languages: Ints, rng: np.random.Generator) -> Batch:
        data, parts = self.data, windows.reshape(-1, 2)
        source, sizes = ranges(parts[:, 0], parts[:, 1]), parts[:, 1] - parts[:, 0]
        tokens = {name: array[source].astype(np.int64) for name, array in data.tokens.items()}
        pieces = np.repeat(np.arange(len(parts)), sizes)
        texts = tokens["texts"] = pieces // 3
        known = (languages > 0) & (rng.random(len(languages)) > _NO_LANGUAGE)
        tokens["languages"] = (languages * known)[texts]
        self._mend_seams(tokens, pieces, rng)
        _vary(tokens, len(windows), rng)
        starts = np.flatnonzero(self._example_at[source] >= 0)
        examples = self._example_at[source[starts]].astype(np.int64)
        ends = starts + data.examples[examples, 1] - data.examples[examples, 0]
        whole = ends <= np.cumsum(sizes)[pieces[starts]]
        # A timex that a window's edge cuts teaches nothing.
        inside = np.zeros(len(source), bool)
        inside[ranges(starts[whole], ends[whole])] = True
        tags = tokens["tags"]
        tags[(tags > OUTSIDE) & (tags != SOMEWHERE) & ~inside] = IGNORED
        whole &= data.examples[examples, 3] >= 0
        edges = np.append(0, np.cumsum(sizes.reshape(-1, 3).sum(1)))
        spans = np.c_[starts, ends, edges[texts[starts]], edges[texts[starts] + 1]]
        return Batch(tokens, source, spans[whole], examples[whole], self._draw_bags(rng))

    def _draw_bags(self, rng: np.random.Generator) -> Ints:
        """Draw many more synthetic timexes, whose words alone are learned."""
        assert self._urns
        drawn = self.data.documents[
            self._urns[0].draw(BAGS * self.schedule.batch_tokens // 2048, rng)
        ]
        examples = self._example_at[ranges(drawn[:, 0], drawn[:, 1])]
        examples = examples[examples >= 0]
        taught: Ints = examples[self.data.slots[examples, 0] >= 0].astype(np.int64)
        return taught

    def _mend_seams(self, tokens: dict[str, Ints], pieces: Ints, rng: np.random.Generator) -> None:
        """Give a phrase, and the text after it, the spacing and the capital of its new place."""
        gaps, forms, texts = tokens["gaps"], tokens["forms"], tokens["texts"]
        seams = np.flatnonzero((np.diff(pieces) > 0) & (np.diff(texts) == 0)) + 1
        touch = self._unspaced[tokens["words"][seams]] | self._unspaced[tokens["words"][seams - 1]]
        opens = pieces[seams] % 3 == 1
        kept = np.where(opens, SPACE, np.minimum(gaps[seams], SPACE))
        gaps[seams] = np.where(touch, TOUCHING, kept)
        firsts = np.flatnonzero((np.diff(pieces, prepend=-1) > 0) & (pieces % 3 == 1))
        cased = np.array(
            [self.data.keys[n][:1].islower() for n in tokens["words"][firsts].tolist()], bool
        )
        chance = np.where(gaps[firsts] == PARAGRAPH, 0.4, 0.06)
        forms[firsts[cased & (forms[firsts] == LOWER) & (rng.random(len(firsts)) < chance)]] = TITLE


def _vary(tokens: dict[str, Ints], count: int, rng: np.random.Generator) -> None:
    """Wrap some windows, put spaces between all tokens of some, and change the case of others."""
    gaps, forms = tokens["gaps"], tokens["forms"]
    way, throws = rng.random(count)[tokens["texts"]], rng.random(len(gaps))
    gaps[(way < 0.1) & (gaps == SPACE) & (throws < 0.2)] = LINE
    gaps[(way < 0.01) & (gaps == TOUCHING) & (throws < 0.1)] = LINE
    forms[(way > 0.94) & (forms < DIGITS)] = LOWER


def _by_kind(weights: Chances, kinds: Ints, shares: dict[str, float]) -> Chances:
    """Scale the weights so that each kind has its share."""
    wanted = np.array([shares.get(kind, 0.0) for kind in KINDS])
    scaled: Chances = (
        weights * (wanted / np.maximum(np.bincount(kinds, weights, len(KINDS)), 1e-12))[kinds]
    )
    return scaled
