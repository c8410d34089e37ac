"""`heidelneural paths`."""

import os
from typing import Annotated

import typer
from typer import Argument

from heidelneural.errors import SetupError
from heidelneural.paths import FILES
from heidelneural.settings import choose


def paths(
    names: Annotated[
        list[str] | None,
        Argument(metavar="[NAME]...", help=f"Any of {', '.join(FILES)}. Default: list all."),
    ] = None,
) -> None:
    """Print where the jars and UIMA descriptors are. Named ones are joined as a classpath."""
    files = [FILES[choose("name", name, tuple(FILES))] for name in names or FILES]
    for file in files:
        if not file.is_file():
            raise SetupError(f"{file} is missing. Install heidelneural again.")
    if names:
        typer.echo(os.pathsep.join(map(str, files)))
    else:
        typer.echo("\n".join(f"{name:16}{file}" for name, file in FILES.items()))
