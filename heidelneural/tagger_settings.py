"""The arguments of `Tagger`, listed once for the command line, the service and the spaCy pipe."""

import os
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from heidelneural import settings
from heidelneural.document import TIMEX_TYPES


@dataclass(frozen=True)
class Setting:
    """One that `loads` a file or picks a device is fixed when a service starts."""

    name: str
    type: Any
    default: Any
    metavar: str | None
    help: str
    loads: bool = False


def _one_of(name: str, choices: tuple[str, ...], default: str | None, help: str) -> Setting:
    return Setting(name, str if default else str | None, default, "|".join(choices), help)


def _optional(name: str, metavar: str, help: str, *, loads: bool = False) -> Setting:
    return Setting(name, str | None, None, metavar, help, loads)


_TABLE = (
    _optional(
        "language", "CODE", "ISO code (de, en-GB) or HeidelTime's name, for documents without."
    ),
    _one_of("domain", settings.DOMAINS, None, "For documents that name none. Default: news."),
    _optional("dct", "DATE", "Creation time (2022-03-15, 2022-03-15T12:00) of undated documents."),
    _optional("dct_format", "FORMAT", "How creation times are written, as in %d/%m/%Y."),
    _one_of(
        "spans",
        settings.SPANS,
        "auto",
        "Where spans come from. auto: the document's own if it has any, else neural.",
    ),
    _one_of(
        "normalizer",
        settings.NORMALIZERS,
        "neural",
        "What gives the values. heideltime needs HeidelTime's spans.",
    ),
    _one_of("anchoring", settings.ANCHORINGS, "corrected", "stock keeps HeidelTime's bugs."),
    _one_of("decoding", settings.DECODINGS, None, "Default: the model's own choice."),
    Setting(
        "min_confidence",
        float | None,
        None,
        "0..1",
        "Drop finds with a lower confidence. Default: the model's own bar.",
    ),
    Setting("types", str | list[str], ",".join(TIMEX_TYPES), "LIST", "The types to find."),
    Setting("temponyms", bool, False, None, "Add HeidelTime's temponyms."),
    Setting("intervals", bool, False, None, "Add HeidelTime's intervals."),
    Setting("convert_durations", bool | None, None, None, "Write 24 hours as a day."),
    _optional(
        "fiscal_year_end", "MM-DD", "The fiscal year's last day, which gives FY23 its period."
    ),
    _optional("model", "DIR", "A model other than the bundled one.", loads=True),
    _optional("rules", "DIR", "Your own HeidelTime resources.", loads=True),
    _optional("terms", "FILE", "A CSV of your own phrases and what each means.", loads=True),
    _optional(
        "spacy_model", "NAME", "The spaCy pipeline that serves HeidelTime's rules.", loads=True
    ),
    Setting("device", str, "cpu", "cpu|cuda", "Where the model runs.", loads=True),
)
SETTINGS = {each.name: each for each in _TABLE}
PATHS = ("model", "rules", "terms")
"""The settings that name a file or a folder."""


def files_of(values: Mapping[str, Any]) -> list[Path]:
    """List the files that a tagger with these arguments reads."""
    paths = [Path(each) for each in map(values.get, PATHS) if isinstance(each, str | os.PathLike)]
    return sorted(file for path in paths for file in (path, *path.rglob("*")) if file.is_file())


def arguments(values: Mapping[str, Any]) -> dict[str, Any]:
    """Give `Tagger` its arguments, from values as a shell takes them: `DATE,TIME` is a list."""
    found = dict(values)
    if isinstance(found.get("types"), str):
        found["types"] = [name.strip() for name in found["types"].split(",") if name.strip()]
    return found
