"""The options that several commands share."""

import io
from pathlib import Path
from typing import Annotated

from typer import Option

from heidelneural import settings
from heidelneural.errors import SettingError


def one_of(choices: tuple[str, ...]) -> str:
    return "|".join(choices)


def check_encoding(name: str) -> str:
    try:
        io.TextIOWrapper(io.BytesIO(), name)
    except LookupError:
        raise SettingError(f"unknown encoding {name!r}. Give one like utf-8 or cp1252.") from None
    return name


Language = Annotated[
    str | None,
    Option(
        metavar="CODE", help="ISO code (de, en-GB) or HeidelTime's name, for documents without."
    ),
]
Domain = Annotated[
    str, Option(metavar=one_of(settings.DOMAINS), help="For documents that name none.")
]
Dct = Annotated[
    str | None,
    Option(
        metavar="DATE", help="Creation time (2022-03-15, 2022-03-15T12:00) of undated documents."
    ),
]
DctFrom = Annotated[
    str | None,
    Option(
        metavar="SOURCE",
        help="Type:feature, json:KEY, a CSV file, or a pattern on id or file name (%Y%m%d).",
    ),
]
Override = Annotated[
    str | None,
    Option(metavar="language,domain,dct", help="The options that win over a document's own."),
]
SegmentType = Annotated[
    str | None, Option(metavar="TYPE", help="Anchor each annotation of this type apart.")
]
Spans = Annotated[
    str,
    Option(
        metavar=one_of(settings.SPANS),
        help="Where spans come from. auto: the document's own if it has any, else neural.",
    ),
]
Normalizer = Annotated[
    str,
    Option(
        metavar=one_of(settings.NORMALIZERS),
        help="What gives the values. heideltime needs --spans heideltime.",
    ),
]
Anchoring = Annotated[
    str, Option(metavar=one_of(settings.ANCHORINGS), help="stock keeps HeidelTime's bugs.")
]
Model = Annotated[Path | None, Option(metavar="DIR", help="A model other than the bundled one.")]
Decoding = Annotated[
    str | None, Option(metavar=one_of(settings.DECODINGS), help="Default: the model's own choice.")
]
Device = Annotated[str, Option(metavar="cpu|cuda", help="Where the model runs.")]
SpacyModel = Annotated[
    str | None, Option(metavar="NAME", help="The spaCy pipeline that serves HeidelTime's rules.")
]
Rules = Annotated[Path | None, Option(metavar="DIR", help="Your own HeidelTime resources.")]
MinConfidence = Annotated[
    float, Option(metavar="0..1", help="Drop found timexes with a lower confidence.")
]
TypeSystem = Annotated[
    Path | None,
    Option(metavar="FILE", help="Default: the TypeSystem.xml beside or above an input."),
]
View = Annotated[str | None, Option(metavar="NAME", help="The CAS view. Default: _InitialView.")]
Encoding = Annotated[
    str, Option(metavar="NAME", callback=check_encoding, help="Of text, JSON and CSV inputs.")
]
