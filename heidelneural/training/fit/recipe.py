"""The settings of a training run, and the presets."""

from dataclasses import dataclass, replace
from typing import Any

from heidelneural import settings
from heidelneural.cir.names import MODS
from heidelneural.document import TIMEX_TYPES
from heidelneural.errors import SettingError

ATTRIBUTES = {
    "tense": ["PAST", "FUTURE"],
    "mod": ["", *MODS],
    "quant": ["", "EVERY", "EACH"],
    "freq": ["", *(f"{n}X" for n in range(1, 13))],
    "type": list(TIMEX_TYPES),
}
"""The heads beside the slots, with their labels."""


MASKING = {"value": 0.70, "span": 0.15, "type": 0.10, "context": 0.05}
"""How often the paper's objective masks each part of an example."""


@dataclass(frozen=True)
class Narrow:
    """What a new model of format 2 is made of. With no `base`, it takes the bundled word table."""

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
    """What a new model of format 1 is made of. `context` is left and right of a span."""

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

    def share_at(self, step: int) -> float:
        """Give the share of the peak rate: it rises, holds for a third of the run, and falls."""
        warmup = min(100, self.steps // 10) + 1
        return min((step + 1) / warmup, 1, 1.5 * (1 - step / self.steps))


FINETUNING = {
    1: Schedule(steps=300, learning_rate=5e-5, own_weight=4.0),
    2: Schedule(steps=300, batch_tokens=2048, learning_rate=3e-4, own_weight=2.0),
}
"""For a model of each format."""

PRESETS: dict[str, tuple[Narrow | Architecture, Schedule]] = {
    "narrow": (Narrow(), Schedule(9000, 2048, 3e-3)),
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


def choose(
    preset: str | None, shape: dict[str, Any], model_format: int | None
) -> tuple[Narrow | Architecture, Schedule]:
    """Give a preset with the sizes in `shape`.

    An encoder's name, or a model of format 1 to go on from, asks for the preset of that format.
    """
    usual = "small" if "base" in shape or model_format == 1 else "narrow"
    architecture, schedule = PRESETS[settings.choose("preset", preset or usual, tuple(PRESETS))]
    sizes = dict(shape)
    if isinstance(architecture, Architecture):
        if "width" in sizes:
            raise SettingError("an encoder has its own width. Leave out --width, or --preset.")
        return replace(architecture, **sizes), schedule
    if "width" in sizes:
        if sizes["width"] % 8:
            raise SettingError(f"a width of {sizes['width']} cannot be. Give a multiple of 8.")
        sizes["neighbour_width"] = sizes["width"] // 2
    if layers := sizes.pop("extractor_layers", None):
        sizes["dilations"] = tuple((1, 2, 4)[layer % 3] for layer in range(layers))
    return replace(architecture, **sizes), schedule
