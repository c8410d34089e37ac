"""`heidelneural read`."""

from __future__ import annotations

import json
import warnings
from contextlib import ExitStack, closing
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Argument, Option

from heidelneural.cli import options
from heidelneural.errors import DocumentError, LossWarning
from heidelneural.settings import choose

if TYPE_CHECKING:
    from collections.abc import Iterator

    from heidelneural.batch.inputs import Failure
    from heidelneural.batch.plan import Plan
    from heidelneural.reader import Reader

_OUTPUTS = ("xmi", "cas-json")


def read(
    inputs: Annotated[
        list[Path],
        Argument(metavar="INPUT", readable=False, help="Files, folders, ZIP archives, or -."),
    ],
    output: Annotated[
        str | None,
        Option(
            "-o", "--output", metavar="PATH", help="A folder or file. Default: standard output."
        ),
    ] = None,
    to: Annotated[
        str | None, Option(metavar=options.one_of(_OUTPUTS), help="Default: xmi.")
    ] = None,
    from_: Annotated[
        str | None, Option("--from", metavar="text|timeml|jsonl", help="Default: by the extension.")
    ] = None,
    types: Annotated[
        str, Option(metavar="heideltime|dkpro", help="The types of sentences, tokens and DCT.")
    ] = "heideltime",
    language: options.Language = None,
    domain: Annotated[
        str | None, Option(metavar="NAME", help="For documents that name none.")
    ] = None,
    dct: options.Dct = None,
    dct_from: Annotated[
        str | None,
        Option(metavar="SOURCE", help="json:KEY, a CSV file, or a pattern on id or file name."),
    ] = None,
    dct_format: options.DctFormat = None,
    language_from: options.LanguageFrom = None,
    spacy_model: options.SpacyModel = None,
    encoding: options.Encoding = "utf-8",
    stream: Annotated[bool, Option("--stream", hidden=True)] = False,
) -> None:
    """Turn text, TimeML or JSONL into CASes with sentences, tokens and tags, using spaCy.

    Exit status: 0 if all is done, 1 if some documents failed, 2 for a wrong call.
    """
    from heidelneural.batch.inputs import Search
    from heidelneural.batch.plan import Plan
    from heidelneural.formats.lookup import unused
    from heidelneural.reader import FORMATS, Reader

    reader = Reader(
        types=types,
        language=language,
        domain=domain,
        dct=dct,
        dct_from=dct_from,
        dct_format=dct_format,
        language_from=language_from,
        spacy_model=spacy_model,
        encoding=encoding,
    )
    if stream:
        return _stream(reader, inputs)
    output = None if output == "-" else output
    search = Search(
        inputs,
        format=from_ and choose("input format", from_, FORMATS),
        skip=Path(output) if output else None,
    )
    to = to or ("cas-json" if (output or "").lower().endswith(".json") else "xmi")
    plan = Plan(search, output, choose("output format", to, _OUTPUTS), reader.options)
    failed = False
    for failure in _write(reader, plan):
        failed = True
        typer.echo(failure, err=True)
    for warning in unused(reader.options.lookups, reader.found):
        typer.echo(f"warning: {warning}", err=True)
    if failed:
        raise typer.Exit(1)


def _stream(reader: Reader, inputs: list[Path]) -> None:
    """Serve the Java reader: a line of JSON for each document, with its XMI or its error."""

    def send(**line: str) -> None:
        typer.echo(json.dumps(line))

    for cas in reader.read(*inputs, on_error=lambda error: send(error=str(error))):
        send(xmi=cas.to_xmi())


def _write(reader: Reader, plan: Plan) -> Iterator[Failure]:
    """Write each CAS, and a type system beside the XMI files. Yield what failed."""
    from heidelneural.batch.inputs import Failure
    from heidelneural.batch.outputs import Output, TypeSystems
    from heidelneural.batch.state import State

    with ExitStack() as stack:
        state = stack.enter_context(closing(State(plan.folder, False))) if plan.folder else None
        typesystems = state and TypeSystems(state, plan.is_input)
        for job in plan:
            if isinstance(job, Failure):
                yield job
                continue
            for item in job.items():
                with warnings.catch_warnings(
                    record=True, action="always", category=LossWarning
                ) as lost:
                    cas = reader.convert(item)
                if isinstance(cas, Failure):
                    yield cas
                    continue
                for warning in lost:
                    typer.echo(f"{item.where}: warning: {warning.message}", err=True)
                output = Output(job, state)
                try:
                    if typesystems and job.target and job.kind.has_type_file:
                        typesystems.cover(job.target.parent, reader.typesystem.xml)
                    written = cas.to_xmi(pretty_print=True) if job.to == "xmi" else cas.to_json()
                    output.write(written.encode())
                    output.finish()
                except DocumentError as error:
                    yield Failure(item.where, str(error))
                except BaseException as error:
                    output.abandon(error)
                    raise
