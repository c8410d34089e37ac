"""Choose a token for each slot, so that together they form a CIR of the given type.

The grammar is a list of shapes, and a shape allows a set of tokens in each slot in any combination.
So the best filling of one shape is found slot by slot, and the best CIR is the best of those.
"""

import math
import re
from collections.abc import Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

from heidelneural.cir.grammar import PAD, Shape
from heidelneural.model.cleaning import Ints
from heidelneural.model.weights import Floats


class Shapes:
    """The shapes of one TIMEX3 type, as far as a model's vocabulary can fill them."""

    def __init__(
        self, slots: Sequence[str], shapes: Sequence[Shape], vocabulary: Sequence[str]
    ) -> None:
        index = {token: number for number, token in enumerate(vocabulary)}
        sets: dict[tuple[int, frozenset[str]], int] = {}
        rows = {
            tuple(
                sets.setdefault((place, shape.get(slot, frozenset([PAD]))), len(sets))
                for place, slot in enumerate(slots)
            ): None
            for shape in shapes
        }
        self._places = np.array([place for place, _ in sets])
        self._tokens = [np.array(sorted(index[t] for t in ts & index.keys())) for _, ts in sets]
        self._allowed = np.zeros((len(sets), len(vocabulary)), bool)
        for number, tokens in enumerate(self._tokens):
            self._allowed[number, tokens.astype(int)] = True
        self._sets = np.array(list(rows))
        self._sets = self._sets[(self._allowed.sum(1)[self._sets] > 0).all(1)]
        self._bounds: tuple[Floats, Floats] | None = None

    def _masked(self, scores: Floats) -> Floats:
        return np.where(self._allowed, scores[self._places], np.float32(-np.inf))

    def simultaneous(self, scores: Floats) -> Ints:
        """Give the filling with the highest sum of log probabilities."""
        masked = self._masked(scores)
        best = self._sets[masked.max(1)[self._sets].sum(1).argmax()]
        tokens: Ints = masked[best].argmax(1)
        return tokens

    def next_token(self, scores: Floats, chosen: Sequence[int]) -> int:
        """Give the best token for the first open slot that some shape can still complete."""
        live: NDArray[np.bool_] = np.ones(len(self._sets), bool)
        for place, token in enumerate(chosen):
            live &= self._allowed[self._sets[:, place], token]
        allowed = self._allowed[np.unique(self._sets[live, len(chosen)])].any(0)
        return int(np.where(allowed, scores[len(chosen)], -np.inf).argmax())

    def viterbi(self, scores: Floats, transitions: Floats) -> Ints:
        """Give the best filling under a linear-chain CRF. Shapes that cannot win are skipped."""
        bounds = self._masked(scores).max(1)[self._sets].sum(1) + self._best_steps(transitions)
        best, winner = -np.inf, np.zeros(len(scores), np.int64)
        for shape in np.argsort(-bounds):
            if bounds[shape] <= best:
                break
            score, tokens = _viterbi(
                [self._tokens[s] for s in self._sets[shape]], scores, transitions
            )
            if score > best:
                best, winner = score, tokens
        return winner

    def _best_steps(self, transitions: Floats) -> Floats:
        if self._bounds is None or self._bounds[0] is not transitions:

            @cache
            def step(place: int, first: int, second: int) -> float:
                pairs = np.ix_(self._tokens[first], self._tokens[second])
                return float(transitions[place][pairs].max())

            places = range(len(transitions))
            sums = [sum(step(p, row[p], row[p + 1]) for p in places) for row in self._sets.tolist()]
            self._bounds = transitions, np.array(sums, np.float32)
        return self._bounds[1]


def _viterbi(allowed: Sequence[Ints], scores: Floats, transitions: Floats) -> tuple[float, Ints]:
    totals, pointers = scores[0, allowed[0]], []
    for place in range(1, len(allowed)):
        steps = totals[:, None] + transitions[place - 1][np.ix_(allowed[place - 1], allowed[place])]
        pointers.append(steps.argmax(0))
        totals = steps.max(0) + scores[place, allowed[place]]
    path = [totals.argmax()]
    for back in reversed(pointers):
        path.append(back[path[-1]])
    tokens = [choices[i] for choices, i in zip(allowed, reversed(path), strict=True)]
    return float(totals.max()), np.array(tokens)


def softmax(scores: Floats) -> Floats:
    powers = np.exp(scores - scores.max(-1, keepdims=True))
    shares: Floats = powers / powers.sum(-1, keepdims=True)
    return shares


def best_runs(scores: list[list[float]]) -> list[tuple[int, int]]:
    """Give the spans of the likeliest tags O, B and I for these words, where no I follows an O."""
    totals, paths = [0.0, -math.inf], ["", ""]
    for outside, opening, inner in scores:
        best = int(totals[1] > totals[0])
        closed = totals[best] + outside, paths[best] + "O"
        opened = max(
            (totals[best] + opening, paths[best] + "B"), (totals[1] + inner, paths[1] + "I")
        )
        totals, paths = [closed[0], opened[0]], [closed[1], opened[1]]
    return [run.span() for run in re.finditer("BI*", paths[totals[1] > totals[0]])]
