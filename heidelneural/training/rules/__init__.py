"""Translate HeidelTime's rules through a parallel corpus. `translate.py` has the steps."""
