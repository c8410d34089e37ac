"""The commands that make a model."""

import typer


def register(app: typer.Typer) -> None:
    """Add the commands to the command line."""
