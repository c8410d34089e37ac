"""An external recommender for INCEpTION, which suggests spans with values and scores."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import count
from pathlib import PurePath

from fastapi import APIRouter, Response
from pydantic import BaseModel, Field

from heidelneural.document import Timex
from heidelneural.errors import DocumentError
from heidelneural.formats.source import Source
from heidelneural.formats.uima import names, typesystem
from heidelneural.formats.uima.casfile import Reference, Structure
from heidelneural.formats.uima.offsets import Offsets
from heidelneural.formats.uima.xmi import XmiFile
from heidelneural.service.bodies import Body, Shared, described, parse
from heidelneural.service.context import Settings
from heidelneural.service.duui import xmi_record
from heidelneural.service.replies import reply

router = APIRouter(tags=["INCEpTION"])

_PREDICTED = "inception_internal_predicted"
_ATTRIBUTES = ("type", "mod", "quant", "freq", "cir")


class Target(BaseModel):
    layer: str
    feature: str


class InceptionDocument(BaseModel):
    xmi: str


class InceptionRequest(BaseModel):
    types: str = Field(alias="typeSystem")
    document: InceptionDocument
    metadata: Target


class InceptionReply(BaseModel):
    document: str


@router.post("/predict", response_model=InceptionReply, openapi_extra=described(InceptionRequest))
def predict(body: Body, context: Shared) -> Response:
    """Give the whole CAS back, with a suggestion for each timex."""
    request = parse(body, InceptionRequest)
    target, record = request.metadata, xmi_record(request.document.xmi, request.types)
    tagger, reading = context.resolve(Settings(view=names.INITIAL_VIEW))
    file = XmiFile(record.data, typesystem.parse(record.typesystem or b""))
    _check(target, file.types)
    # Reading the document first reports whatever is wrong with the CAS.
    document = Source(record, reading).document
    if reading.dct_from and (title := _title(file)):
        document = Source(replace(record, file=PurePath(title)), reading).document
    sofa = next(s for s in file.structures([names.SOFA]) if s.features["sofaID"] == reading.view)
    offsets = Offsets(document.text)
    given = _annotated(file, target.layer, offsets) if tagger.spans == "existing" else ()
    timexes = tagger.process(replace(document, timexes=tuple(given))).timexes

    declared, numbers = file.types.features(target.layer), count(file.last_id() + 1)
    suggestions = []
    for timex in timexes:
        if label := getattr(timex, _attribute(target.feature)):
            place = {"begin": offsets.to_units(timex.start), "end": offsets.to_units(timex.end)}
            features = {"sofa": Reference(sofa.id), **place, **_suggestion(timex, target, label)}
            kept = {k: v for k, v in features.items() if k in ("sofa", *place, *declared)}
            suggestions.append(Structure(next(numbers), target.layer, kept))
    file.add(suggestions, sofa)
    return reply({"document": file.serialize().decode()})


@router.post("/train", status_code=204)
def train() -> None:
    """Accept a request to train, and learn nothing from it."""


def _check(target: Target, types: typesystem.TypeSystem) -> None:
    if names.ANNOTATION not in types.lineage(target.layer):
        raise DocumentError(f"the type system has no span layer {target.layer}. Pick a span layer.")
    features = types.features(target.layer)
    strings = [name for name, each in features.items() if names.STRING in types.lineage(each.range)]
    if target.feature not in strings:
        raise DocumentError(
            f"{target.layer} has no string feature {target.feature}. "
            f"Add it, or pick one of: {', '.join(strings)}."
        )
    if _PREDICTED not in features:
        raise DocumentError(
            f"{target.layer} lacks the feature {_PREDICTED}. Send the type system as INCEpTION does."
        )


def _title(file: XmiFile) -> str | None:
    """Give the name of the document's file. INCEpTION stores the user's name as its id."""
    titles = (
        each.features.get("documentTitle") for each in file.structures([names.DKPRO_METADATA])
    )
    return next((title for title in titles if title and PurePath(title).stem), None)


def _annotated(file: XmiFile, layer: str, offsets: Offsets) -> Iterator[Timex]:
    for annotation in file.structures([layer]):
        edges = [annotation.features.get(edge, "0") for edge in ("begin", "end")]
        if not all(edge.isdecimal() for edge in edges):
            raise DocumentError(f"a {layer} has the offsets {edges}. Export the document again.")
        yield Timex(offsets.to_points(int(edges[0])), offsets.to_points(int(edges[1])))


def _attribute(feature: str) -> str:
    """Tell what a feature is to hold: `timexType` or `type` the type, and most others the value."""
    name = feature.lower().removeprefix("timex").lstrip("3_")
    return name if name in _ATTRIBUTES else "value"


def _suggestion(timex: Timex, target: Target, label: str) -> dict[str, str | float]:
    explanation = f"{timex.type} {timex.cir or timex.value}"
    if timex.anchor:
        explanation += f", counted from {timex.anchor}"
    return {
        target.feature: label,
        _PREDICTED: "true",
        f"{target.feature}_score": 1.0 if timex.confidence is None else timex.confidence,
        f"{target.feature}_score_explanation": explanation,
    }
