"""The settings of a training run, and the presets."""

from dataclasses import dataclass

from heidelneural.document import TIMEX_TYPES

ATTRIBUTES = {
    "tense": ["PAST", "FUTURE"],
    "mod": [
        *("", "START", "MID", "END", "APPROX"),
        *("LESS_THAN", "MORE_THAN", "EQUAL_OR_LESS", "EQUAL_OR_MORE"),
    ],
    "quant": ["", "EVERY", "EACH"],
    "freq": ["", *(f"{n}X" for n in range(1, 13))],
    "type": list(TIMEX_TYPES),
}
"""The heads beside the slots, with their labels. Only the masking objective uses the type's."""


MASKING = {"value": 0.70, "span": 0.15, "type": 0.10, "context": 0.05}
"""How often the paper's objective masks each part of an example."""


@dataclass(frozen=True)
class Narrow:
    """What a new model of format 2 is made of. Without a `base`, it takes the bundled word table."""

    base: str | None = None
    width: int = 128
    neighbour_width: int = 64
    code_width: int = 64
    dilations: tuple[int, ...] = (1, 2, 4, 1)
    slot_layers: int = 2
    context: tuple[int, int] = (2, 4)
    decoding: str = "simultaneous"


@dataclass(frozen=True)
class Architecture:
    """What a new model of format 1 is made of. `context` is the slot model's, left and right of a span."""

    base: str = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
    extractor_layers: int = 4
    slot_layers: int = 2
    slot_input: str = "states"
    context: tuple[int, int] = (2, 4)
    copy_numbers: bool = True
    word_bag: bool = True
    tuning_rank: int = 64
    decoding: str = "simultaneous"


@dataclass(frozen=True)
class Schedule:
    """How a model is trained. A step reads about `batch_tokens` tokens of text."""

    steps: int = 3000
    batch_tokens: int = 512
    learning_rate: float = 3e-4
    curriculum: bool = False
    masking: bool = False
    dropout: bool = False
    bfloat16: bool = False
    # How much more often than usual to draw all that is not synthetic.
    own_weight: float = 1.0
    seed: int = 0
    crf: bool = False

    def rate_at(self, step: int) -> float:
        """Warm up, hold the rate for a third of the run, and let it fall to zero."""
        warmup = min(100, self.steps // 10) + 1
        return self.learning_rate * min((step + 1) / warmup, 1, 1.5 * (1 - step / self.steps))


FINETUNING = {
    1: Schedule(steps=300, learning_rate=5e-5, own_weight=4.0),
    2: Schedule(steps=300, batch_tokens=2048, learning_rate=3e-4, own_weight=2.0),
}
"""For a model of each format."""

PRESETS: dict[str, tuple[Narrow | Architecture, Schedule]] = {
    "narrow": (Narrow(), Schedule(12_000, 2048, 2e-3)),
    "small": (Architecture(), Schedule()),
    "paper": (
        Architecture(
            "FacebookAI/xlm-roberta-base",
            12,
            12,
            "words",
            (24, 24),
            False,
            False,
            768,
            "left-to-right",
        ),
        Schedule(100_000, 4096, 3e-5, curriculum=True, masking=True, dropout=True),
    ),
}
