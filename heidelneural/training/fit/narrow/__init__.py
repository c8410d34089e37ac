"""Fitting a model of format 2, such as the bundled one."""
