"""`POST /tag`: one JSON document in, and the same with its timexes out."""

import warnings
from pathlib import PurePath

from fastapi import APIRouter, Response
from pydantic import BaseModel, ConfigDict, Field

from heidelneural.formats.record import Record
from heidelneural.formats.source import Source
from heidelneural.service.bodies import Body, QuerySettings, Shared, described
from heidelneural.service.replies import JSON

router = APIRouter(tags=["documents"])


class JsonTimex(BaseModel):
    """A temporal expression. Offsets count code points."""

    model_config = ConfigDict(extra="allow")

    start: int
    end: int
    text: str | None = None
    type: str | None = Field(None, examples=["DATE"])
    value: str | None = Field(None, examples=["2022-03-14"])
    cir: str | None = Field(None, examples=["UNDEF-last-day"])
    confidence: float | None = None
    mod: str | None = None
    quant: str | None = None
    freq: str | None = None
    zone: str | None = Field(None, examples=["CET"])
    begin_point: str | None = None
    end_point: str | None = None
    period_start: str | None = Field(None, examples=["2022-03-14T00:00:00"])
    period_end: str | None = Field(None, examples=["2022-03-15T00:00:00"])
    grain: str | None = Field(None, examples=["day"])
    rrule: str | None = Field(None, examples=["FREQ=WEEKLY;BYDAY=MO"])


class JsonDocument(BaseModel):
    """One line of a JSONL file. Other keys pass through."""

    model_config = ConfigDict(extra="allow")

    text: str = Field(examples=["Gestern regnete es."])
    id: str | int | None = None
    lang: str | None = Field(None, examples=["de"])
    domain: str | None = Field(None, examples=["news"])
    dct: str | None = Field(None, examples=["2022-03-15"])
    timexes: list[JsonTimex] | None = None


@router.post("/tag", response_model=JsonDocument, openapi_extra=described(JsonDocument))
def tag(body: Body, settings: QuerySettings, context: Shared) -> Response:
    """Find and normalize the timexes of one document."""
    tagger, reading = context.resolve(settings)
    source = Source(Record(body, "jsonl", PurePath("request")), reading)
    for warning in source.warnings:
        warnings.warn(warning, stacklevel=1)
    rendered = source.render(tagger.process(source.document), "jsonl", tagger.version)
    return Response(rendered.data, media_type=JSON)
