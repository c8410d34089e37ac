"""Tag a batch of records. This is all that a worker process does."""

import warnings
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from importlib import metadata
from typing import Any

from heidelneural import renewal
from heidelneural.batch.state import digest, file_digest
from heidelneural.document import Document
from heidelneural.errors import DocumentError, HeidelNeuralError, LossWarning
from heidelneural.formats.record import ReadOptions, Record, Rendered
from heidelneural.formats.source import Source
from heidelneural.outcomes import process_each
from heidelneural.tagger import Tagger
from heidelneural.tagger_settings import files_of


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
    found: dict[str, bool] = field(default_factory=dict)


Request = tuple[Record, str]
"""A document, and the format to write it in."""
Reply = Tagged | HeidelNeuralError


class Work:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self._tagger = Tagger(**settings.tagger)
        self._version = self._tagger.version
        self._read = replace(settings.read, with_tokens=self._tagger.needs_tokens)

    def fingerprint(self) -> str:
        """Hash all that decides an output besides its input."""
        files = files_of(self.settings.tagger)
        patterns = [each.pattern.pattern for each in self._read.lookups if each.pattern]
        return digest(
            repr(self.settings),
            "\n".join(patterns),  # A repr cuts it short.
            self._version,
            metadata.version("heidelneural"),
            *(digest(str(file), file_digest(file)) for file in files),
        )

    def tag_all(self, requests: Sequence[Request]) -> list[Reply]:
        """Give a `DocumentError` in the place of a document for whatever goes wrong with it."""
        replies: dict[int, Reply] = {}
        sources: dict[int, Source] = {}
        with warnings.catch_warnings(record=True, action="always") as caught:
            for index, (record, _) in enumerate(requests):
                try:
                    sources[index] = self._source(record)
                except Exception as error:
                    replies[index] = _explained(error)
            documents = [source.document for source in sources.values()]
            outcomes = process_each(self._tagger.process_batch, documents)
            for (index, source), outcome in zip(sources.items(), outcomes, strict=True):
                try:
                    if isinstance(outcome, Exception):
                        raise outcome
                    replies[index] = self._written(source, outcome, requests[index][1], caught)
                except Exception as error:
                    replies[index] = _explained(error)
        return [replies[index] for index in range(len(requests))]

    def close(self) -> None:
        self._tagger.close()

    def _source(self, record: Record) -> Source:
        source = Source(record, self._read)
        if self._tagger.keeps_spans(source.document):
            _check_spans(source.document)
        return source

    def _written(
        self, source: Source, result: Document, to: str, caught: list[warnings.WarningMessage]
    ) -> Tagged:
        caught.clear()
        output = source.render(result, to, self._version)
        lost = (each.message for each in caught if isinstance(each.message, LossWarning))
        has_dated_part = any(part.dct for part in result.parts)
        return Tagged(
            output,
            len(result.timexes),
            self._tagger.keeps_spans(source.document),
            result.dct is not None or has_dated_part,
            (*filter(None, [renewal.missing_dct(result)]), *lost, *source.warnings),
            kept_values=sum(timex.kept for timex in result.timexes),
            found=source.found | ({"--dct-from": has_dated_part} if result.inline_dct else {}),
        )


def _explained(error: Exception) -> HeidelNeuralError:
    if isinstance(error, HeidelNeuralError):
        return error
    if isinstance(error, MemoryError):
        return DocumentError("memory ran out. Split the document, or free some.")
    return DocumentError(f"heidelneural failed with {error!r}. Please report it.")


def _check_spans(document: Document) -> None:
    for timex in document.timexes:
        covered = document.text[timex.start : timex.end]
        if timex.text and timex.text.split() != covered.split():
            raise DocumentError(
                f"the timex {timex.text!r} has the offsets of {covered!r}. "
                "Count code points, or use --spans neural."
            )
