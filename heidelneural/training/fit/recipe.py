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


@dataclass(frozen=True)
class Architecture:
    """What a new model is made of. `context` is the slot model's, left and right of a span."""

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


FINETUNING = Schedule(steps=300, learning_rate=5e-5, own_weight=4.0)


PRESETS = {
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
