"""Find the spans of many texts, and give each its type, CIR and attributes."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Any

import numpy as np

from heidelneural.cir.grammar import SLOTS
from heidelneural.document import TIMEX_TYPES, Timex
from heidelneural.model.backends import Run
from heidelneural.model.candidates import Candidates, Encoded, Opinion, Range, Request
from heidelneural.model.cleaning import Ints
from heidelneural.model.decoding import softmax
from heidelneural.model.narrow import layout, tenses
from heidelneural.model.narrow.filling import ONCE, Filler, logs
from heidelneural.model.narrow.reading import Reader, Reading, Row, find_spans
from heidelneural.model.narrow.vectors import WordVectors
from heidelneural.model.narrow.words import Splitter, Words
from heidelneural.model.weights import Arrays, Floats, weight
from heidelneural.settings import known_code

_SPANS_A_CALL, _SPANS_AT_ONCE = 64, 192
_SAME_LANGUAGE = {"no": "nb", "fil": "tl"}


def language_of(name: str | None) -> str | None:
    code = known_code(name)
    return _SAME_LANGUAGE.get(code or "", code)


@dataclass(frozen=True)
class _Span:
    """A range of a row's tokens, the number of its text, and the timex if it was given."""

    start: int
    end: int
    text: int
    chance: float = 1.0
    given: Timex | None = None

    @property
    def type(self) -> str | None:
        return self.given.type if self.given and self.given.type in TIMEX_TYPES else None


@dataclass(frozen=True)
class _Batch:
    words: list[Words]
    row: Row
    reading: Reading
    spans: list[_Span]


class Predictor:
    """A loaded model. Threads may share it."""

    def __init__(
        self,
        config: dict[str, Any],
        splitter: Splitter,
        vectors: WordVectors,
        networks: tuple[Run, Run],
        stored: Arrays,
    ) -> None:
        self.config, self.splitter, self.vectors = config, splitter, vectors
        self._reader = Reader(networks[0], vectors, config)
        self._fill, self._stored = networks[1], stored
        self._filler, self._columns = Filler(config["vocabulary"]), layout.columns(config)
        self._languages = {code: number for number, code in enumerate(config["languages"], 1)}

    def predict(self, requests: Sequence[Request], decoding: str | None = None) -> list[Candidates]:
        batch = self._read(requests)
        weights, scores = self.config.get("tense", tenses.UNFITTED), batch.reading.tenses
        found = [
            Candidates(r, [], [], partial(tenses.future, weights, r.text, words, scores[start:]))
            for r, words, start in zip(requests, batch.words, batch.row.edges, strict=False)
        ]
        for start in range(0, len(batch.spans), _SPANS_AT_ONCE):
            spans = batch.spans[start : start + _SPANS_AT_ONCE]
            results = self._normalize(batch, spans, decoding or self.config["decoding"])
            for span, fields in zip(spans, results, strict=True):
                its = found[span.text]
                its.timexes.append(_timex(its.request.text, batch, span, fields))
                its.chances.append(span.chance)
        return found

    def opinions(self, request: Request) -> list[Opinion]:
        batch = self._read([request])
        results = self._normalize(batch, batch.spans, "simultaneous")
        chances = self._guess(batch, batch.spans)[0]
        return [
            Opinion(fields["cir"], partial(self._filler.log_chance, its, fields["type"]))
            for fields, its in zip(results, chances, strict=True)
        ]

    def encode(self, texts: Sequence[str]) -> list[Encoded]:
        encoded = []
        for text in texts:
            words = self.splitter.split(text)
            row = Row([words], [0])
            every = np.ones(len(row.keys), bool)
            reading = self._reader.read(row, every, every)
            spans = find_spans(row, reading.chances, self.config["threshold"])
            found = [(int(words.starts[a]), int(words.ends[b - 1])) for a, b, _ in spans]
            ranges = _ranges(words)
            alone = self.vectors.frozen([text[start:end].lower() for start, end in ranges])
            encoded.append(Encoded(ranges, reading.states[: len(words)], alone, found))
        return encoded

    def words(self, text: str) -> list[Range]:
        return _ranges(self.splitter.split(text))

    def _read(self, requests: Sequence[Request]) -> _Batch:
        codes = [language_of(request.language) for request in requests]
        words = [self.splitter.split(r.text, code) for r, code in zip(requests, codes, strict=True)]
        row = Row(words, [self._languages.get(code or "", 0) for code in codes])
        focus, spans, edges = np.zeros(len(row.keys), bool), [], row.edges.tolist()
        for number, request in enumerate(requests):
            for timex in request.given or ():
                first, last = words[number].covering(timex.start, timex.end)
                spans.append(_Span(edges[number] + first, edges[number] + last, number, 1.0, timex))
                own = focus[edges[number] : edges[number + 1]]
                own[max(0, first - 1) : min(last, first + layout.SIZES[-1]) + 1] = True
        searched = np.array([*(request.given is None for request in requests), False])[row.texts]
        reading = self._reader.read(row, focus, searched)
        if searched.any():
            found = find_spans(row, reading.chances, self.config["threshold"])
            spans += [_Span(a, b, int(row.texts[a]), sure) for a, b, sure in found if searched[a]]
        return _Batch(words, row, reading, spans)

    def _guess(
        self, batch: _Batch, spans: Sequence[_Span], shown: Ints | None = None
    ) -> tuple[Floats, Floats]:
        """Run the slot model. `shown` has the columns of the slots that are filled in already."""
        edges, numbers = batch.row.edges, batch.row.arrays
        table = np.array(
            [(s.start, s.end, edges[s.text], edges[s.text + 1]) for s in spans], np.int64
        ).reshape(-1, 4)
        types = np.array([TIMEX_TYPES.index(s.type) + 1 if s.type else 0 for s in spans], np.int64)
        shown = np.zeros((len(spans), len(SLOTS)), np.int64) if shown is None else shown
        chances = np.empty((len(spans), *self._columns.shape), np.float32)
        heads = np.empty(
            (len(spans), sum(map(len, self.config["attributes"].values()))), np.float32
        )
        classes = layout.size_class(table[:, 1] - table[:, 0])
        for size in set(classes.tolist()):
            alike = np.flatnonzero(classes == size)
            for start in range(0, len(alike), _SPANS_A_CALL):
                part = alike[start : start + _SPANS_A_CALL]
                # A lone row would be multiplied by other code, which rounds otherwise.
                part = part if len(part) > 1 else part[[0, 0]]
                places, inputs = layout.slot_inputs(
                    table[part],
                    layout.SIZES[size],
                    self.config["context"],
                    numbers["high"],
                    numbers["low"],
                )
                inputs["states"] = batch.reading.states[batch.reading.rows[places]]
                inputs |= {"types": types[part], "shown": shown[part]}
                chances[part], heads[part] = self._fill(inputs)
        return chances, heads

    def _normalize(
        self, batch: _Batch, spans: Sequence[_Span], decoding: str
    ) -> Iterator[dict[str, Any]]:
        chances, scores = self._guess(batch, spans)
        heads, start = {}, 0
        for name, labels in self.config["attributes"].items():
            heads[name], start = (
                softmax(scores[:, start : start + len(labels)]),
                start + len(labels),
            )
        recurs = (heads["type"][:, TIMEX_TYPES.index("SET")] > 0.5).tolist()
        types = [
            (span.type,) if span.type else ("SET",) if its else ONCE
            for span, its in zip(spans, recurs, strict=True)
        ]
        chosen = self._decode(batch, spans, chances, types, decoding)
        picked = np.array(chosen, np.int64).reshape(-1, len(SLOTS), 1)
        sure = np.take_along_axis(chances, picked, 2).prod((1, 2)).tolist()
        best = {
            name: [
                self.config["attributes"][name][n] or None for n in heads[name].argmax(1).tolist()
            ]
            for name in ("mod", "quant", "freq")
        }
        for index, (span, future) in enumerate(
            zip(spans, heads["tense"][:, 1].tolist(), strict=True)
        ):
            read = self._filler.read(chosen[index], types[index])
            assert read
            yield {
                "type": read[0],
                "cir": read[1],
                "confidence": round(min(1.0, sure[index] * span.chance), 4),
                "future": future,
                "mod": best["mod"][index],
                "quant": best["quant"][index] if read[0] == "SET" else None,
                "freq": best["freq"][index] if read[0] == "SET" else None,
            }

    def _decode(
        self,
        batch: _Batch,
        spans: Sequence[_Span],
        chances: Floats,
        types: Sequence[tuple[str, ...]],
        decoding: str,
    ) -> list[tuple[int, ...]]:
        if decoding == "simultaneous":
            best = map(tuple, chances.argmax(2).tolist())
            return [*map(self._filler.simultaneous, chances, best, types)]
        grammars = [*map(self._filler.shapes, types)]
        if decoding == "crf":
            steps = self._transitions
            pairs = zip(grammars, logs(chances), strict=True)
            return [tuple(shapes.viterbi(its, steps).tolist()) for shapes, its in pairs]
        chosen: list[list[int]] = [[] for _ in spans]
        shown = np.zeros((len(spans), len(SLOTS)), np.int64)
        for place in range(len(SLOTS)):
            chances = self._guess(batch, spans, shown)[0] if place else chances
            for shapes, its, tokens in zip(grammars, logs(chances), chosen, strict=True):
                tokens.append(shapes.next_token(its, tokens))
            shown[:, place] = self._columns[place, [tokens[-1] for tokens in chosen]]
        return [*map(tuple, chosen)]

    @cached_property
    def _transitions(self) -> Floats:
        """The folder keeps them as a product of two thin matrices over the columns."""
        ahead, back = (
            weight(self._stored, name)[self._columns] for name in ("crf.ahead", "crf.back")
        )
        steps: Floats = ahead[:-1] @ back[1:].transpose(0, 2, 1)
        return steps


def _ranges(words: Words) -> list[Range]:
    return list(zip(words.starts.tolist(), words.ends.tolist(), strict=True))


def _timex(text: str, batch: _Batch, span: _Span, fields: dict[str, Any]) -> Timex:
    if old := span.given:
        own: dict[str, Any] = {
            "type": old.type or fields["type"],
            "mod": old.mod,
            "quant": old.quant,
            "freq": old.freq,
        }
        return replace(old, **fields | own)
    words, offset = batch.words[span.text], batch.row.edges[span.text]
    start, end = int(words.starts[span.start - offset]), int(words.ends[span.end - 1 - offset])
    return Timex(start, end, text[start:end], **fields)
