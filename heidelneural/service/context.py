"""What all requests share, and the settings that one request may change."""

from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache
from typing import Any

from pydantic import BaseModel, ConfigDict, Field

from heidelneural.formats.record import ReadOptions, parse_override
from heidelneural.tagger import Tagger

_READING = {"view", "segment_type", "override"}


class Settings(BaseModel):
    """The options of `heidelneural tag` that name no file. Unset ones stay as the service's."""

    model_config = ConfigDict(extra="forbid")

    language: str | None = Field(None, description="For documents that name none.")
    domain: str | None = Field(None, description="For documents that name none.")
    dct: str | None = Field(None, description="For documents that name none.")
    override: str | None = Field(None, description="Those of language,domain,dct that always win.")
    spans: str | None = Field(None, description="auto, existing, neural, heideltime or both.")
    normalizer: str | None = Field(None, description="neural or heideltime.")
    anchoring: str | None = Field(None, description="corrected or stock.")
    decoding: str | None = Field(None, description="simultaneous, left-to-right or crf.")
    min_confidence: float | None = Field(None, description="Drop finds below it, from 0 to 1.")
    types: str | None = Field(None, description="Those of DATE,TIME,DURATION,SET to find.")
    temponyms: bool | None = Field(None, description="Add HeidelTime's temponyms.")
    intervals: bool | None = Field(None, description="Add HeidelTime's intervals.")
    convert_durations: bool | None = Field(None, description="Write 24 hours as a day.")
    view: str | None = Field(None, description="The view of a CAS.")
    segment_type: str | None = Field(None, description="The type in a CAS to anchor apart.")


class Context:
    """One model and one JVM for all requests. `arguments` are those of `Tagger`."""

    def __init__(self, arguments: Mapping[str, Any], reading: ReadOptions) -> None:
        self.tagger = Tagger(**arguments)
        self._arguments = dict(arguments)
        self._reading = reading
        self._variant = lru_cache(maxsize=64)(self._make_variant)

    def resolve(self, settings: Settings) -> tuple[Tagger, ReadOptions]:
        """Give the tagger for a request, and the options to read its document with."""
        changes = settings.model_dump(exclude_none=True, exclude=_READING)
        tagger = self._variant(**changes) if changes else self.tagger
        reading = settings.model_dump(exclude_none=True, include=_READING)
        if "override" in reading:
            reading["override"] = parse_override(reading["override"])
        return tagger, replace(self._reading, with_tokens=tagger.needs_tokens, **reading)

    def _make_variant(self, **changes: Any) -> Tagger:
        if "types" in changes:
            changes["types"] = [name for name in changes["types"].split(",") if name]
        return Tagger(**self._arguments | changes).borrow(self.tagger)
