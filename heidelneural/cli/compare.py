"""`heidelneural compare`."""

import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import IO, Annotated, Any

import typer
from typer import Argument, Option

from heidelneural.cli import options
from heidelneural.errors import SettingError
from heidelneural.formats import kinds
from heidelneural.settings import choose
from heidelneural.tagger_settings import files_of

_OUTPUTS = {"text": ".txt", "csv": ".csv", "html": ".html"}
_EXAMPLES = {"text": 3, "csv": 0, "html": 200}


@options.with_tagger_settings
def compare(
    inputs: Annotated[
        list[Path],
        Argument(metavar="INPUT", readable=False, help="Files, folders, ZIP archives, or -."),
    ],
    output: Annotated[
        Path | None,
        Option("-o", "--output", metavar="FILE", help="Default: standard output."),
    ] = None,
    to: Annotated[
        str | None,
        Option(metavar="text|csv|html", help="Default: by the output's extension, or text."),
    ] = None,
    from_: Annotated[
        str | None,
        Option("--from", metavar=options.one_of(kinds.INPUTS), help="Default: by the extension."),
    ] = None,
    stored: Annotated[
        bool, Option("--stored", help="Take HeidelTime's results from the files. Do not run it.")
    ] = False,
    examples: Annotated[
        int | None,
        Option(min=0, metavar="N", help="Sentences for each kind. Default: 3, or 200 on a page."),
    ] = None,
    *,
    tagger: dict[str, Any],
    text_column: options.TextColumn = None,
    dct_column: options.DctColumn = None,
    language_column: options.LanguageColumn = None,
    sheet: options.Sheet = None,
    dct_from: options.DctFrom = None,
    language_from: options.LanguageFrom = None,
    override: options.Override = None,
    typesystem: options.TypeSystem = None,
    view: options.View = None,
    segment_type: options.SegmentType = None,
    timex_type: options.TimexType = None,
    features: options.Features = None,
    encoding: options.Encoding = "utf-8",
) -> None:
    """Show where stock HeidelTime and the model differ on your texts.

    Exit status: 0 if all is compared, 1 if some documents failed, 2 for a wrong call.
    """
    from tqdm import tqdm

    from heidelneural.batch.inputs import Failure, Input, Search
    from heidelneural.batch.type_check import check_types
    from heidelneural.comparison import reports
    from heidelneural.comparison.run import Comparison
    from heidelneural.comparison.summary import Summary
    from heidelneural.formats.record import Columns, ReadOptions

    output = None if str(output) == "-" else output
    to = choose("output format", to, tuple(_OUTPUTS)) if to else _format_of(output)
    for name in ("temponyms", "intervals"):
        if tagger[name]:
            raise SettingError(f"--{name} are HeidelTime's on both sides. Leave the option out.")
    read = ReadOptions.parse(
        encoding=encoding,
        view=view,
        segment_type=segment_type,
        dct_from=dct_from,
        language_from=language_from,
        override=override,
        timex_type=timex_type,
        features=features,
        columns=Columns(text_column, dct_column, language_column),
        sheet=sheet,
    )
    known = from_ and choose("input format", from_, kinds.INPUTS)
    search = Search(inputs, format=known, typesystem=typesystem, tables=any(read.columns))
    read = check_types(search, read)
    if output and output.exists():
        files = [file.path for file in search if isinstance(file, Input) and file.format]
        files += [typesystem, *(each.path for each in read.lookups), *files_of(tagger)]
        if any(output.samefile(file) for file in files if file):
            raise SettingError(f"{output}: the output would overwrite an input. Give another -o.")

    summary = Summary(_EXAMPLES[to] if examples is None or to == "csv" else examples)
    with closing(Comparison(tagger, read, stored=stored)) as comparison, _writing(output) as out:
        out.write(reports.csv_header() if to == "csv" else b"")
        for each in tqdm(comparison.run(search), unit="doc", leave=False, delay=1, disable=None):
            if isinstance(each, Failure):
                summary.failed += 1
                tqdm.write(str(each), file=sys.stderr)
            else:
                summary.add(each)
                out.write(reports.csv_rows(each) if to == "csv" else b"")
        if not summary.documents and summary.failed:
            raise typer.Exit(1)
        if not summary.documents:
            raise SettingError(
                f"{inputs[0]}: no document is there. Check the path, or give --from."
            )
        if to != "csv":
            out.write(
                reports.text(summary) if to == "text" else reports.page(summary, comparison.version)
            )
    if to != "text" or output:
        typer.echo(reports.text(summary, examples=False), err=True, nl=False)
    if summary.failed:
        raise typer.Exit(1)


def _format_of(output: Path | None) -> str:
    for name, extension in _OUTPUTS.items():
        if output is None or output.suffix.lower() == extension:
            return name
    raise SettingError(
        f"{output}: its format is unknown. End it in .txt, .csv or .html, or give --to."
    )


@contextmanager
def _writing(output: Path | None) -> Iterator[IO[bytes]]:
    """An earlier report stays until the new one is whole."""
    if output is None:
        yield sys.stdout.buffer
        sys.stdout.buffer.flush()
        return
    if output.exists() and not output.is_file():
        raise SettingError(f"{output} is not a file. Give -o a name such as differences.html.")
    output.parent.mkdir(parents=True, exist_ok=True)
    part = output.with_name(f".{output.name}.part")
    try:
        with part.open("wb") as stream:
            yield stream
        part.replace(output)
    finally:
        part.unlink(missing_ok=True)
