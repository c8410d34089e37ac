"""The other end of the Java annotator. Offsets count UTF-16 units here, as they do in a CAS."""

from collections.abc import Callable
from dataclasses import replace
from typing import TypeVar

from fastapi import APIRouter, Response
from pydantic import BaseModel

from heidelneural.document import Document, Interval, Timex, Token
from heidelneural.formats import limits
from heidelneural.formats.uima.offsets import Offsets
from heidelneural.service.bodies import Body, QuerySettings, Shared, parse
from heidelneural.service.replies import reply

router = APIRouter(include_in_schema=False)

_Span = TypeVar("_Span", Timex, Token, Interval)


class _Request(BaseModel):
    document: Document


@router.get("/uima")
def setup(settings: QuerySettings, context: Shared) -> Response:
    """Check the annotator's parameters, and say what to send."""
    tagger, _ = context.resolve(settings)
    return reply({"needsTokens": tagger.needs_tokens})


@router.post("/uima")
def process(body: Body, settings: QuerySettings, context: Shared) -> Response:
    tagger, _ = context.resolve(settings)
    document = parse(body, _Request).document
    limits.check_length(document.text)
    offsets = Offsets(document.text)
    points = offsets.to_points
    result = tagger.process(
        replace(
            document,
            timexes=tuple(_moved(timex, points) for timex in document.timexes),
            tokens=tuple(_moved(token, points) for token in document.tokens),
            sentences=tuple(dict.fromkeys((points(a), points(b)) for a, b in document.sentences)),
            segments=tuple((points(a), points(b)) for a, b in document.segments),
        )
    )
    tagged = {
        "dct": result.dct,
        "domain": result.domain,
        "timexes": [vars(_moved(timex, offsets.to_units)) for timex in result.timexes],
        "intervals": [vars(_moved(each, offsets.to_units)) for each in result.intervals],
    }
    return reply({"version": tagger.version, "document": tagged})


def _moved(span: _Span, convert: Callable[[int], int]) -> _Span:
    return replace(span, start=convert(span.start), end=convert(span.end))
