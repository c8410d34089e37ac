"""`heidelneural serve`."""

from dataclasses import replace
from typing import Annotated, Any

import typer
from typer import Option

from heidelneural.cli import options
from heidelneural.errors import SettingError


@options.with_tagger_settings
def serve(
    host: Annotated[
        str, Option(metavar="ADDRESS", help="0.0.0.0 opens it to other machines.")
    ] = "127.0.0.1",
    port: Annotated[int, Option(min=0, max=65535, metavar="N", help="0 takes a free one.")] = 9714,
    token: Annotated[
        str | None,
        Option(
            "--token",
            envvar="HEIDELNEURAL_TOKEN",
            metavar="TEXT",
            help="Ask for this bearer token.",
        ),
    ] = None,
    max_size: Annotated[int, Option(min=1, metavar="MB", help="The largest request.")] = 32,
    until_eof: Annotated[
        bool, Option("--until-eof", help="Stop when standard input ends, as with a parent process.")
    ] = False,
    *,
    tagger: dict[str, Any],
    dct_from: options.DctFrom = None,
    language_from: options.LanguageFrom = None,
    override: options.Override = None,
    view: options.View = None,
    segment_type: options.SegmentType = None,
    timex_type: options.TimexType = None,
    features: options.Features = None,
) -> None:
    """Tag over HTTP: JSON documents, DUUI, INCEpTION and the Java annotator."""
    from heidelneural.formats.record import ReadOptions
    from heidelneural.formats.uima.mapping import TimexType
    from heidelneural.service import server
    from heidelneural.service.app import create_app
    from heidelneural.service.context import Context

    if token is not None and not (token.isascii() and token.isprintable() and token.strip()):
        raise SettingError("the token is empty or not plain ASCII. Give letters and digits.")
    reading = ReadOptions.parse(
        view=view,
        segment_type=segment_type,
        dct_from=dct_from,
        language_from=language_from,
        override=override,
    )
    # INCEpTION names the type in each request.
    reading = replace(reading, timex_type=TimexType.parse(timex_type, features, alone=True))
    context = Context(tagger, reading)
    with context.tagger, server.listen(host, port) as listener:
        context.tagger.gateway.start()
        if context.tagger.terms:  # A wrong meaning fails here, and not in every request.
            context.tagger.process_batch([])
        app = create_app(context, token=token and token.strip(), max_size=max_size)
        typer.echo(f"Serving on {server.url_of(listener)}")
        server.run(app, listener, until_eof=until_eof)
