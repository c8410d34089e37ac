"""Fitting a model to labels, and exporting it."""
