"""What goes into a model, and what comes out before it is refined."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol

from heidelneural.document import Timex

if TYPE_CHECKING:
    from heidelneural.model.weights import Floats

Range = tuple[int, int]


class Request(NamedTuple):
    """A text, with the spans to normalize in text order, or None if the model is to find them."""

    text: str
    language: str | None = None
    given: Sequence[Timex] | None = None


@dataclass(frozen=True)
class Candidates:
    """A text's timexes as the networks see them, and the chance that each span is one.

    `future` moves a timex's chance of the future by the words of its sentence.
    """

    request: Request
    timexes: list[Timex]
    chances: list[float]
    future: Callable[[Timex, float], float]


class Opinion(NamedTuple):
    """The model's best CIR for a span, and the log of the chance that it gives any other."""

    cir: str
    log_chance: Callable[[str], float]


class Encoded(NamedTuple):
    """A sentence's words, a vector for each in context and alone, and the model's spans."""

    words: list[Range]
    states: Floats
    vectors: Floats
    spans: list[Range]


class Model(Protocol):
    """A loaded model of any format. Threads may share it."""

    config: dict[str, Any]

    def predict(self, requests: Sequence[Request], decoding: str | None = None) -> list[Candidates]:
        """Find and normalize. No text's result depends on the others."""

    def opinions(self, request: Request) -> list[Opinion]:
        """Weigh the CIRs of the given spans."""

    def encode(self, texts: Sequence[str]) -> list[Encoded]:
        """Describe the words of sentences, to align them."""

    def words(self, text: str) -> list[Range]:
        """Cut a text into words."""
