"""The other end of the Java annotator. Offsets count UTF-16 units here, as they do in a CAS."""

from collections.abc import Callable
from dataclasses import replace
from typing import TypeVar

from fastapi import APIRouter, Response
from pydantic import BaseModel

from heidelneural.document import Document, Interval, Timex, Token
from heidelneural.formats import limits, old_intervals
from heidelneural.formats.uima.offsets import Offsets
from heidelneural.service.bodies import Body, QuerySettings, Shared, parse
from heidelneural.service.replies import reply

router = APIRouter(include_in_schema=False)

_Span = TypeVar("_Span", Timex, Token, Interval)


class _Request(BaseModel):
    document: Document
    old_intervals: list[tuple[int, int]] = []


@router.get("/uima")
def setup(settings: QuerySettings, context: Shared) -> Response:
    """Check the annotator's parameters, and say what to send."""
    tagger, _ = context.resolve(settings)
    return reply({"needsTokens": tagger.needs_tokens})


@router.post("/uima")
def process(body: Body, settings: QuerySettings, context: Shared) -> Response:
    tagger, _ = context.resolve(settings)
    request = parse(body, _Request)
    document = request.document
    limits.check_length(document.text)
    offsets = Offsets(document.text)
    points = offsets.to_points
    before = tuple(_moved(timex, points) for timex in document.timexes)
    result = tagger.process(
        replace(
            document,
            timexes=before,
            tokens=tuple(_moved(token, points) for token in document.tokens),
            sentences=tuple(dict.fromkeys((points(a), points(b)) for a, b in document.sentences)),
            segments=tuple((points(a), points(b)) for a, b in document.segments),
        )
    )
    old = {(points(start), points(end)): (start, end) for start, end in request.old_intervals}
    intervals, outdated = old_intervals.renew(before, result, old)
    tagged = {
        "supplied": result.supplied,
        "dct": result.dct,
        "domain": result.domain,
        "timexes": [vars(_moved(timex, offsets.to_units)) for timex in result.timexes],
        "intervals": [vars(_moved(each, offsets.to_units)) for each in intervals],
    }
    spans = [old[span] for span in sorted(outdated)]
    return reply({"version": tagger.version, "document": tagged, "outdated": spans})


def _moved(span: _Span, convert: Callable[[int], int]) -> _Span:
    return replace(span, start=convert(span.start), end=convert(span.end))
