"""Find and normalize dates, times, durations and sets in text of any language."""

from heidelneural import offline  # noqa: F401
from heidelneural.document import Document, Part, Timex
from heidelneural.errors import (
    DocumentError,
    HeidelNeuralError,
    MissingDctWarning,
    SettingError,
    SetupError,
    UnusedWarning,
)
from heidelneural.periods import Period
from heidelneural.tagger import Tagger

__all__ = [
    "Document",
    "DocumentError",
    "HeidelNeuralError",
    "MissingDctWarning",
    "Part",
    "Period",
    "SettingError",
    "SetupError",
    "Tagger",
    "Timex",
    "UnusedWarning",
]
