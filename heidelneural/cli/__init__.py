"""The `heidelneural` command. Each command imports what it needs only when it runs."""

import atexit
import errno
import gc
import warnings
from collections.abc import Callable, Sequence
from functools import partial
from importlib import metadata
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from heidelneural.cli import (
    compare,
    evaluate,
    paths,
    read,
    serve,
    standalone,
    tag,
    training,
    translate_rules,
)
from heidelneural.errors import DocumentError, HeidelNeuralError, UnusedWarning


def _show(usual: Callable[..., None], message: Warning | str, *where: Any, **more: Any) -> None:
    """Tell of an option that has no effect in one line, without a place in the code."""
    if isinstance(message, UnusedWarning):
        typer.echo(f"warning: {message}", err=True)
    else:
        usual(message, *where, **more)


class _Commands(TyperGroup):
    """Ends a failed command with one line, and with status 1 for a document or 2 for a call."""

    def invoke(self, ctx: Any) -> Any:
        try:
            with warnings.catch_warnings():
                warnings.showwarning = partial(_show, warnings.showwarning)
                return super().invoke(ctx)
        except HeidelNeuralError as error:
            typer.echo(error, err=True)
            raise typer.Exit(1 if isinstance(error, DocumentError) else 2) from None
        except OSError as error:
            if error.errno == errno.EPIPE:
                raise
            cause = f"{error.filename}: {error.strerror}" if error.filename else error
            typer.echo(f"{cause}. Check the path, its permissions and the free space.", err=True)
            raise typer.Exit(1) from None


app = typer.Typer(
    cls=_Commands,
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)


def _print_version(asked: bool) -> None:
    if asked:
        typer.echo(f"heidelneural {metadata.version('heidelneural')}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Show the version and exit.")
    ] = False,
) -> None:
    """Find and normalize dates, times, durations and sets (TIMEX3) in text of any language."""


app.command()(tag.tag)
app.command()(compare.compare)
app.command()(evaluate.evaluate)
app.command()(read.read)
app.command()(standalone.standalone)
app.command()(serve.serve)
app.command()(paths.paths)
training.register(app)
app.command()(translate_rules.translate_rules)


def main(args: Sequence[str] | None = None) -> None:
    # Imports make many objects and little garbage. Searching them takes a tenth of a short run.
    gc.set_threshold(20_000)
    atexit.register(gc.freeze)
    app(args, prog_name="heidelneural")
