"""Find the spans of a text and give each its CIR and attributes."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from safetensors.numpy import load_file

from heidelneural import cancellation
from heidelneural.cir.format1 import slots as grammar
from heidelneural.cir.format1.grammar import BY_TYPE, SLOTS
from heidelneural.cir.format1.patterns import shapes
from heidelneural.document import TIMEX_TYPES, Timex
from heidelneural.errors import HeidelNeuralError
from heidelneural.model import folder as files
from heidelneural.model.backends import Run
from heidelneural.model.candidates import Candidates, Encoded, Opinion, Range, Request
from heidelneural.model.decoding import Shapes, softmax
from heidelneural.model.encoder import markup
from heidelneural.model.encoder.backends import load_networks
from heidelneural.model.encoder.markup import LONGEST_SPAN, Marked, by_length
from heidelneural.model.encoder.patches import join_years
from heidelneural.model.encoder.spans import Span, find_spans, likely_type, windows
from heidelneural.model.encoder.subwords import PARAGRAPH, Splitter, Subwords
from heidelneural.model.encoder.tense import chance_of_future, load_scores
from heidelneural.model.weights import Floats, Lexicon, WordTable, weight

# A long text is read in overlapping blocks, so that its states are never all in memory.
_BLOCK, _EDGE = 4096, 64
# A given span needs fewer tokens beside it than one whose edges are still to be found.
_GIVEN_MARGIN = 4
_SENTENCES = 100


@cache
def shapes_of(timex_type: str, vocabulary: tuple[str, ...]) -> Shapes:
    return Shapes(SLOTS, shapes(BY_TYPE[timex_type]), vocabulary)


@dataclass(frozen=True)
class Reading:
    """What the extractor made of some tokens. Those outside its windows have zero states."""

    tokens: Subwords
    states: Floats
    chances: Floats


@dataclass(frozen=True)
class Guess:
    """The slot model's view of a span: log probabilities for each slot, and the other heads."""

    scores: Floats
    attributes: dict[str, dict[str, float]]


class Predictor:
    """A loaded model. Threads may share it."""

    def __init__(
        self,
        config: dict[str, Any],
        splitter: Splitter,
        lexicon: Lexicon,
        networks: Sequence[Run],
        transitions: Floats,
        tense_scores: Floats | None = None,
    ) -> None:
        self.config, self.splitter, self.lexicon = config, splitter, lexicon
        self.vocabulary = tuple(config["vocabulary"])
        self.batch_tokens = 512
        self._gate, self._extract, self._fill = networks
        self._transitions, self._tense_scores = transitions, tense_scores

    @classmethod
    def load(cls, folder: files.ModelFolder, device: str = "cpu") -> Self:
        name = files.TOKENIZER
        try:
            splitter = Splitter.load(folder.file(name))
            table = WordTable.load(folder.file(name := files.EMBEDDINGS))
            stored = load_file(folder.file(name := files.WEIGHTS))
            lexicon = Lexicon(table, stored["tuned_ids"])
            tense_scores = load_scores(folder.path / (name := files.TENSE))
            name = ""
            networks = load_networks(folder, stored, device)
            transitions = weight(stored, "transitions")
            predictor = cls(folder.config, splitter, lexicon, networks, transitions, tense_scores)
        except HeidelNeuralError:
            raise
        except Exception as error:  # The libraries that parse these files raise bare Exceptions.
            raise folder.damaged(name, error) from None
        if device != "cpu":
            predictor.batch_tokens = 16384
        return predictor

    def predict(self, requests: Sequence[Request], decoding: str | None = None) -> list[Candidates]:
        return [self._predict(request, decoding) for request in requests]

    def _predict(self, request: Request, decoding: str | None) -> Candidates:
        text, _, given = request
        tokens, timexes, chances = self.splitter.split(text), list[Timex](), list[float]()
        for reading, spans in self.find(tokens) if given is None else self.locate(tokens, given):
            cancellation.check()
            for span, fields in zip(spans, self._normalize(reading, spans, decoding), strict=True):
                if given is None:
                    start = int(reading.tokens.starts[span.start])
                    end = int(reading.tokens.ends[span.end - 1])
                    timexes.append(Timex(start, end, text[start:end], span.type, **fields))
                else:
                    old = given[len(timexes)]
                    kept: dict[str, Any] = {"mod": old.mod, "quant": old.quant, "freq": old.freq}
                    timexes.append(replace(old, type=old.type or span.type, **fields | kept))
                chances.append(span.chance)
        return Candidates(request, timexes, chances, partial(self._future, text, tokens))

    def _future(self, text: str, tokens: Subwords, timex: Timex, prior: float) -> float:
        if self._tense_scores is None:
            return prior
        return chance_of_future(self._tense_scores, text, tokens, timex.start, timex.end, prior)

    def opinions(self, request: Request) -> list[Opinion]:
        index = {token: number for number, token in enumerate(self.vocabulary)}

        def log_chance(timex_type: str, scores: Floats, cir: str) -> float:
            if not grammar.is_valid(cir, timex_type):
                return -np.inf
            return float(scores[range(len(SLOTS)), [index[t] for t in grammar.split(cir)]].sum())

        opinions = []
        for reading, spans in self.locate(self.splitter.split(request.text), request.given or ()):
            for span, guess in zip(spans, self.guess(reading, spans), strict=True):
                best = shapes_of(span.type, self.vocabulary).simultaneous(guess.scores)
                cir = grammar.join([self.vocabulary[token] for token in best])
                opinions.append(Opinion(cir, partial(log_chance, span.type, guess.scores)))
        return opinions

    def encode(self, texts: Sequence[str]) -> list[Encoded]:
        encoded = []
        for start in range(0, len(texts), _SENTENCES):
            group = texts[start : start + _SENTENCES]
            tokens = self.splitter.split("\n\n".join(group))
            reading = self.read(tokens, np.ones(len(tokens), bool))
            plain = self.lexicon.table[tokens.ids]
            offset = 0
            for text in group:
                part = slice(*tokens.covering(offset, offset + len(text)))
                own = tokens[part]
                firsts = np.flatnonzero(~own.joined)
                starts, ends = (own.starts - offset).tolist(), (own.ends - offset).tolist()
                words = [(first - offset, last - offset) for first, last in _words(own)]
                states, alone = (np.add.reduceat(v[part], firsts) for v in (reading.states, plain))
                spans = find_spans(own, reading.chances[part], self.config["threshold"])
                found = [(starts[span.start], ends[span.end - 1]) for span in spans]
                encoded.append(Encoded(words, states, alone, found))
                offset += len(text) + 2
        return encoded

    def words(self, text: str) -> list[Range]:
        return _words(self.splitter.split(text))

    def find(self, tokens: Subwords) -> Iterator[tuple[Reading, list[Span]]]:
        """Yield each block of the text with the spans that it answers for."""
        done = 0
        for start in range(0, max(1, len(tokens) - 3 * _EDGE), _BLOCK):
            block = tokens[start : start + _BLOCK + 3 * _EDGE]
            promising = self._promising(block)
            reading = self.read(block, promising)
            last = len(block) if start + len(block) == len(tokens) else _BLOCK + 2 * _EDGE
            found = find_spans(block, reading.chances, self.config["threshold"])
            spans = [
                span
                for span in join_years(block, found)
                if promising[span.start : span.end].any()
                and start + span.start >= done
                and (_EDGE if start else 0) < span.end <= last
            ]
            done = start + spans[-1].end if spans else done
            yield reading, spans

    def _promising(self, tokens: Subwords) -> NDArray[np.bool_]:
        """Mark the tokens near which the gate expects a timex."""
        if not len(tokens):
            return np.zeros(0, bool)
        (scores,) = self._gate(self.lexicon.inputs(tokens.ids[None], tokens.shapes[None]))
        passed: NDArray[np.bool_] = scores[0] > self.config["gate_threshold"]
        return passed

    def locate(
        self, tokens: Subwords, timexes: Sequence[Timex]
    ) -> Iterator[tuple[Reading, list[Span]]]:
        """Yield the timexes as spans of tokens, in their order, with the blocks that hold them."""
        ranges = [tokens.covering(timex.start, timex.end) for timex in timexes]
        taken, (left, right) = 0, self.config["context"]
        while taken < len(ranges):
            start = max(0, ranges[taken][0] - _EDGE)
            block = tokens[start : start + _BLOCK + _EDGE]
            focus, here = np.zeros(len(block), bool), []
            while taken < len(ranges) and ranges[taken][0] < start + _BLOCK:
                first, last = (index - start for index in ranges[taken])
                here.append(Span(first, min(last, first + LONGEST_SPAN), timexes[taken].type))
                focus[first : here[-1].end] = True
                taken += 1
            reading = self.read(block, focus, (max(_GIVEN_MARGIN, left), max(_GIVEN_MARGIN, right)))
            typed = [
                span
                if span.type in TIMEX_TYPES
                else replace(span, type=likely_type(reading.chances[span.start : span.end]))
                for span in here
            ]
            yield reading, typed

    def read(
        self, tokens: Subwords, focus: NDArray[np.bool_], margin: tuple[int, int] | None = None
    ) -> Reading:
        """Run the extractor on windows around the tokens in focus."""
        # The last row stands for the places of the slot model's input that hold no text.
        states = np.zeros((len(tokens) + 1, self.config["state_width"]), np.float32)
        chances = np.zeros((len(tokens), markup.TAGS), np.float32)
        chances[:, 0] = 1e-9
        found = list(windows(tokens, focus, margin or self.config["margin"]))
        for batch in by_length([w.end - w.start for w in found], self.batch_tokens, self._slack):
            parts = [slice(found[index].start, found[index].end) for index in batch]
            pairs = [(tokens.ids[part], tokens.shapes[part]) for part in parts]
            encoded, scores = self._extract(markup.window_inputs(self.lexicon, pairs))
            shares = softmax(scores)
            for row, index in enumerate(batch):
                core, shift = found[index].core, 1 - found[index].start
                inner = slice(core.start + shift, core.stop + shift)
                states[core] = encoded[row, inner]
                # Where windows overlap, each counts by how far the token is from its edge.
                depth = np.arange(1, 1 + parts[row].stop - parts[row].start)
                chances[parts[row]] += np.minimum(depth, depth[::-1])[:, None] * shares[row, depth]
        return Reading(tokens, states, chances / chances.sum(1, keepdims=True))

    def guess(
        self, reading: Reading, spans: Sequence[Span], chosen: Sequence[Sequence[int]] = ()
    ) -> list[Guess]:
        """Run the slot model, with the first slots of each span filled in if some are `chosen`."""
        breaks = np.flatnonzero(reading.tokens.gaps == PARAGRAPH)
        edges = np.concatenate([[0], breaks, [len(reading.tokens)]]).tolist()
        marked = []
        for index, span in enumerate(spans):
            paragraph = int(np.searchsorted(breaks, span.start, "right"))
            opening = markup.FIRST_TYPE + TIMEX_TYPES.index(span.type)
            slots = [markup.FIRST_VALUE + token for token in (chosen[index] if chosen else ())]
            slots += [markup.MASKED_SLOT] * (len(SLOTS) - len(slots))
            first, last = edges[paragraph : paragraph + 2]
            marked.append(Marked(span.start, span.end, first, last, opening, slots))
        guesses: dict[int, Guess] = {}
        ids, context = np.append(reading.tokens.ids, 0), self.config["context"]
        lengths = [min(s.end - s.start, LONGEST_SPAN) + len(SLOTS) + sum(context) for s in spans]
        for batch in by_length(lengths, self.batch_tokens, self._slack):
            places, inputs = markup.slot_inputs([marked[index] for index in batch], ids, context)
            scores, attributes = self._fill(inputs | {"states": reading.states[places]})
            for row, index in enumerate(batch):
                guesses[index] = Guess(scores[row], self._attributes(attributes[row]))
        return [guesses[index] for index in range(len(spans))]

    @property
    def _slack(self) -> int:
        return self.batch_tokens // 16

    def _attributes(self, scores: Floats) -> dict[str, dict[str, float]]:
        heads, start = {}, 0
        for name, labels in self.config["attributes"].items():
            shares = softmax(scores[start : start + len(labels)]).tolist()
            heads[name], start = dict(zip(labels, shares, strict=True)), start + len(labels)
        return heads

    def _normalize(
        self, reading: Reading, spans: Sequence[Span], decoding: str | None
    ) -> Iterator[dict[str, Any]]:
        guesses = self.guess(reading, spans)
        fillings = self._decode(reading, spans, guesses, decoding or self.config["decoding"])
        for span, guess, tokens in zip(spans, guesses, fillings, strict=True):
            chance = float(np.exp(guess.scores[range(len(tokens)), tokens].sum()))
            best = {
                name: max(head, key=head.__getitem__) for name, head in guess.attributes.items()
            }
            recurs = span.type == "SET"
            yield {
                "cir": grammar.join([self.vocabulary[token] for token in tokens]),
                "confidence": round(chance * span.chance, 4),
                "future": guess.attributes["tense"]["FUTURE"],
                "mod": best["mod"] or None,
                "quant": (best["quant"] or None) if recurs else None,
                "freq": (best["freq"] or None) if recurs else None,
            }

    def _decode(
        self, reading: Reading, spans: Sequence[Span], guesses: Sequence[Guess], decoding: str
    ) -> list[list[int]]:
        grammars = [shapes_of(span.type, self.vocabulary) for span in spans]
        pairs = zip(grammars, guesses, strict=True)
        if decoding == "simultaneous":
            return [its.simultaneous(guess.scores).tolist() for its, guess in pairs]
        if decoding == "crf":
            return [its.viterbi(g.scores, self._transitions).tolist() for its, g in pairs]
        chosen: list[list[int]] = [[] for _ in spans]
        for place in range(len(SLOTS)):
            guesses = self.guess(reading, spans, chosen) if place else guesses
            for its, guess, tokens in zip(grammars, guesses, chosen, strict=True):
                tokens.append(its.next_token(guess.scores, tokens))
        return chosen


def _words(tokens: Subwords) -> list[Range]:
    firsts = np.flatnonzero(~tokens.joined)
    lasts = np.append(firsts, len(tokens))[1:] - 1
    return list(zip(tokens.starts[firsts].tolist(), tokens.ends[lasts].tolist(), strict=True))
