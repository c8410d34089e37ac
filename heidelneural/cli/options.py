"""The options that several commands share."""

import inspect
import io
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Annotated, Any

from typer import Option

from heidelneural.errors import SettingError
from heidelneural.tagger_settings import SETTINGS, arguments


def one_of(choices: tuple[str, ...]) -> str:
    return "|".join(choices)


def check_encoding(name: str) -> str:
    try:
        io.TextIOWrapper(io.BytesIO(), name)
    except LookupError:
        raise SettingError(f"unknown encoding {name!r}. Give one like utf-8 or cp1252.") from None
    return name


def _option(name: str) -> Any:
    setting = SETTINGS[name]
    flags = [f"--{name}"] if setting.type is bool else []
    return Option(*flags, metavar=setting.metavar, help=setting.help)


def with_tagger_settings(command: Callable[..., None]) -> Callable[..., None]:
    """Put an option for each of the tagger's settings in place of the parameter `tagger`.

    The command gets their values there, as arguments for `Tagger`.
    """
    parameters = []
    for parameter in inspect.signature(command).parameters.values():
        if parameter.name != "tagger":
            parameters.append(parameter)
            continue
        for name, setting in SETTINGS.items():
            plain = str if name == "types" else setting.type
            kind = Annotated[plain, _option(name)]  # type: ignore[valid-type]
            parameters.append(
                parameter.replace(name=name, default=setting.default, annotation=kind)
            )

    @wraps(command)
    def run(**values: Any) -> None:
        tagger = arguments({name: values.pop(name) for name in SETTINGS})
        command(**values, tagger=tagger)

    run.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    run.__annotations__ = {each.name: each.annotation for each in parameters}
    return run


Language = Annotated[str | None, _option("language")]
Dct = Annotated[str | None, _option("dct")]
DctFormat = Annotated[str | None, _option("dct_format")]
Normalizer = Annotated[str, _option("normalizer")]
Anchoring = Annotated[str, _option("anchoring")]
Model = Annotated[Path | None, _option("model")]
Rules = Annotated[Path | None, _option("rules")]
Terms = Annotated[Path | None, _option("terms")]
SpacyModel = Annotated[str | None, _option("spacy_model")]
DctFrom = Annotated[
    str | None,
    Option(
        metavar="SOURCE",
        help="Type:feature, json:KEY, inline, a CSV file, or a pattern on id or name (%Y%m%d).",
    ),
]
LanguageFrom = Annotated[
    str | None,
    Option(
        metavar="SOURCE",
        help="Type:feature, json:KEY, a CSV file, or a pattern on id or file name (_%L.txt).",
    ),
]
TimexType = Annotated[
    str | None,
    Option(metavar="TYPE|dkpro|duui", help="The CAS type of timexes. Default: HeidelTime's."),
]
Features = Annotated[
    str | None,
    Option(metavar="value=NAME,type=NAME", help="That type's features. Default: by their names."),
]
Override = Annotated[
    str | None,
    Option(metavar="language,domain,dct", help="The options that win over a document's own."),
]
SegmentType = Annotated[
    str | None, Option(metavar="TYPE", help="Anchor each annotation of this type apart.")
]
TypeSystem = Annotated[
    Path | None,
    Option(metavar="FILE", help="Default: the TypeSystem.xml beside or above an input."),
]
View = Annotated[str | None, Option(metavar="NAME", help="The CAS view. Default: _InitialView.")]
Encoding = Annotated[
    str, Option(metavar="NAME", callback=check_encoding, help="Of text, JSON and CSV inputs.")
]
TextColumn = Annotated[
    str | None, Option(metavar="NAME", help="A table's column of texts. Default: text.")
]
DctColumn = Annotated[
    str | None, Option(metavar="NAME", help="Its column of creation times. Default: dct.")
]
LanguageColumn = Annotated[
    str | None, Option(metavar="NAME", help="Its column of languages. Default: lang.")
]
Sheet = Annotated[
    str | None, Option(metavar="NAME", help="Of xlsx. Default: the first with those columns.")
]
