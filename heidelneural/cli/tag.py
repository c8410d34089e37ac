"""`heidelneural tag`."""

import errno
import sys
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Annotated, Any

import typer
from typer import Argument, Option

from heidelneural.cli import options
from heidelneural.errors import SettingError
from heidelneural.formats import kinds
from heidelneural.settings import choose
from heidelneural.tagger_settings import files_of


@options.with_tagger_settings
def tag(
    inputs: Annotated[
        list[str],
        Argument(metavar="INPUT", help="Files, folders, ZIP archives, or -."),
    ],
    output: Annotated[
        str | None,
        Option(
            "-o", "--output", metavar="PATH", help="A folder or file. Default: standard output."
        ),
    ] = None,
    to: Annotated[
        str | None,
        Option(
            metavar=options.one_of(kinds.OUTPUTS),
            help="Default: as the input, or the nearest to it.",
        ),
    ] = None,
    from_: Annotated[
        str | None,
        Option("--from", metavar=options.one_of(kinds.INPUTS), help="Default: by the extension."),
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
    workers: Annotated[
        int | None, Option(min=1, metavar="N", help="Tag in N processes. Default: in this one.")
    ] = None,
    spark: Annotated[
        str | None, Option(metavar="MASTER", help="Tag on Apache Spark, as in spark://HOST:7077.")
    ] = None,
    executor_io: Annotated[
        bool, Option("--executor-io", help="Spark's executors read and write, as on hdfs:// paths.")
    ] = False,
    timeout: Annotated[
        float, Option(min=1, metavar="SECONDS", help="A worker's time for a document, plus per MB.")
    ] = 300,
    resume: Annotated[
        bool, Option("--resume", help="Skip what a run with the same settings finished.")
    ] = False,
    quiet: Annotated[bool, Option("-q", "--quiet", help="No progress bar, no summary.")] = False,
) -> None:
    """Tag XMI, UIMA JSON CAS, TimeML, TEI, JSONL, text, tables or e-mail.

    Exit status: 0 if all is done, 1 if some documents failed, 2 for a wrong call.
    """
    from heidelneural.batch.inputs import Search
    from heidelneural.batch.plan import Plan
    from heidelneural.batch.run import tag_files
    from heidelneural.batch.type_check import check_types
    from heidelneural.batch.work import Settings
    from heidelneural.formats.record import Columns, ReadOptions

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
    output = None if output == "-" else output
    from_ = from_ and choose("input format", from_, kinds.INPUTS)
    to = to and choose("output format", to, kinds.OUTPUTS)
    if executor_io:
        from heidelneural.batch.spark_run import tag_on_executors

        run = partial(tag_on_executors, inputs, output, format=from_, to=to, typesystem=typesystem)
    else:
        if address := next((each for each in (*inputs, output or "") if "://" in each), None):
            raise SettingError(f"{address} is no local path. Add --spark MASTER --executor-io.")
        skip = Path(output) if output else None
        search = Search(
            [*map(Path, inputs)],
            format=from_,
            typesystem=typesystem,
            skip=skip,
            tables=any(read.columns),
        )
        read = check_types(search, read)
        run = partial(tag_files, search, Plan(search, output, to, read, files_of(tagger)))
    try:
        failures = run(
            Settings(tagger, read),
            workers=workers,
            spark=spark,
            timeout=timeout,
            resume=resume,
            quiet=quiet,
        )
    except KeyboardInterrupt:
        typer.echo("Interrupted." + (" Add --resume to go on." if output else ""), err=True)
        raise typer.Exit(130) from None
    except OSError as error:
        if error.errno == errno.EPIPE:
            raise
        where = error.filename or output or "standard output"
        again = "add --resume" if output else "run again"
        typer.echo(f"{where}: {error.strerror}. Mend that, then {again}.", err=True)
        if output is None:
            with suppress(OSError):  # Python would try to flush it again as it exits.
                sys.stdout.close()
        raise typer.Exit(1) from None
    if failures:
        raise typer.Exit(1)
