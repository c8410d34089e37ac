"""Fitting a model of format 1, which is cut from a pretrained encoder."""
