"""What all requests share, and the settings that one request may change."""

from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache
from typing import TYPE_CHECKING, Any

from pydantic import BaseModel, ConfigDict, Field, create_model

from heidelneural import tagger_settings
from heidelneural.formats.record import ReadOptions, parse_override
from heidelneural.formats.uima.mapping import TimexType
from heidelneural.tagger import Tagger
from heidelneural.tagger_settings import SETTINGS, Setting


class _Reading(BaseModel):
    model_config = ConfigDict(extra="forbid")

    override: str | None = Field(None, description="Those of language,domain,dct that always win.")
    view: str | None = Field(None, description="The view of a CAS.")
    segment_type: str | None = Field(None, description="The type in a CAS to anchor apart.")
    timex_type: str | None = Field(None, description="The CAS type of timexes, dkpro or duui.")
    features: str | None = Field(None, description="Its features, as in value=value,type=class.")


def _field(setting: Setting) -> Any:
    kind = str if setting.name == "types" else setting.type
    choices = f" One of {setting.metavar}." if "|" in (setting.metavar or "") else ""
    return kind | None, Field(None, description=setting.help + choices)


_READING = set(_Reading.model_fields)

if TYPE_CHECKING:
    Settings = _Reading
else:
    # The options of `heidelneural tag` that name no file. Unset ones stay as the service's.
    Settings = create_model(
        "Settings",
        __base__=_Reading,
        **{name: _field(each) for name, each in SETTINGS.items() if not each.loads},
    )


class Context:
    """One model and one JVM for all requests. `arguments` are those of `Tagger`."""

    def __init__(self, arguments: Mapping[str, Any], reading: ReadOptions) -> None:
        self.tagger = Tagger(**arguments)
        self._arguments = {**arguments, "terms": self.tagger.terms}
        self._reading = reading
        self._variant = lru_cache(maxsize=64)(self._make_variant)

    def resolve(self, settings: Settings) -> tuple[Tagger, ReadOptions]:
        """Give the tagger for a request, and the options to read its document with."""
        changes = settings.model_dump(exclude_none=True, exclude=_READING)
        tagger = self._variant(**changes) if changes else self.tagger
        reading = settings.model_dump(exclude_none=True, include=_READING)
        if "override" in reading:
            reading["override"] = parse_override(reading["override"])
        name, features = reading.pop("timex_type", None), reading.pop("features", None)
        if name or features:
            own = self._reading.timex_type
            reading["timex_type"] = TimexType.parse(name or (own.name if own else None), features)
        return tagger, replace(self._reading, with_tokens=tagger.needs_tokens, **reading)

    def _make_variant(self, **changes: Any) -> Tagger:
        changes = tagger_settings.arguments(changes)
        return Tagger(**self._arguments | changes).borrow(self.tagger)
