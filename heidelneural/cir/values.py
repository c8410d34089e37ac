"""The checks on anchored values, under the names that users know."""

from heidelneural.cir.repair import is_value, repair

__all__ = ["is_value", "repair"]
