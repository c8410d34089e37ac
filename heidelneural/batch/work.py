"""Tag one record. This is all that a worker process does."""

import warnings
from dataclasses import dataclass, replace
from importlib import metadata
from pathlib import Path
from typing import Any

from heidelneural.batch.state import digest, file_digest
from heidelneural.document import Document
from heidelneural.errors import (
    DocumentError,
    LossWarning,
    MissingDctWarning,
    SettingError,
    SetupError,
)
from heidelneural.formats.record import ReadOptions, Record, Rendered
from heidelneural.formats.source import Source
from heidelneural.tagger import Tagger


@dataclass(frozen=True)
class Settings:
    """The arguments of `Tagger`, and how to read."""

    tagger: dict[str, Any]
    read: ReadOptions


@dataclass(frozen=True)
class Tagged:
    """A document's output, and what the summary counts."""

    output: Rendered
    timexes: int
    kept_spans: bool
    has_dct: bool
    warnings: tuple[Warning, ...]
    kept_values: int = 0
    dated: bool | None = None


class Work:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self._tagger = Tagger(**settings.tagger)
        self._read = replace(settings.read, with_tokens=self._tagger.needs_tokens)

    def fingerprint(self) -> str:
        """Hash all that decides an output besides its input."""
        folders = [Path(each) for each in map(self.settings.tagger.get, ("model", "rules")) if each]
        files = sorted(file for folder in folders for file in folder.rglob("*") if file.is_file())
        source = self._read.dct_from
        return digest(
            repr(self.settings),
            source.pattern.pattern if source and source.pattern else "",  # A repr cuts it short.
            self._tagger.version,
            metadata.version("heidelneural"),
            *(digest(str(file), file_digest(file)) for file in files),
        )

    def tag(self, record: Record, to: str) -> Tagged:
        """Raises `DocumentError` for whatever goes wrong with this document alone."""
        try:
            with warnings.catch_warnings(record=True, action="always") as caught:
                source = Source(record, self._read)
                kept_spans = self._tagger.keeps_spans(source.document)
                if kept_spans:
                    _check_spans(source.document)
                result = self._tagger.process(source.document)
                output = source.render(result, to, self._tagger.version)
        except (DocumentError, SettingError, SetupError):
            raise
        except MemoryError:
            raise DocumentError("memory ran out. Split the document, or free some.") from None
        except Exception as error:
            raise DocumentError(f"heidelneural failed with {error!r}. Please report it.") from None
        messages = (each.message for each in caught)
        ours = tuple(each for each in messages if isinstance(each, MissingDctWarning | LossWarning))
        return Tagged(
            output,
            len(result.timexes),
            kept_spans,
            result.dct is not None,
            ours + source.warnings,
            kept_values=sum(timex.kept for timex in result.timexes),
            dated=source.dated,
        )

    def close(self) -> None:
        self._tagger.close()


def _check_spans(document: Document) -> None:
    for timex in document.timexes:
        covered = document.text[timex.start : timex.end]
        if timex.text and timex.text.split() != covered.split():
            raise DocumentError(
                f"the timex {timex.text!r} has the offsets of {covered!r}. "
                "Count code points, or use --spans neural."
            )
