"""HeidelTime's context-independent values (CIRs) and their slots."""

from heidelneural.cir.grammar import SLOTS
from heidelneural.cir.slots import PAD, is_valid, join, natural_type, split, vocabulary

__all__ = ["PAD", "SLOTS", "is_valid", "join", "natural_type", "split", "vocabulary"]
