"""An external recommender for INCEpTION, which suggests spans with values and scores."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import count
from pathlib import PurePath
from typing import Any

from fastapi import APIRouter, Response
from pydantic import BaseModel, Field

from heidelneural.document import Timex
from heidelneural.errors import DocumentError
from heidelneural.formats.source import Source
from heidelneural.formats.uima import names, typesystem
from heidelneural.formats.uima.casfile import Reference, Structure
from heidelneural.formats.uima.mapping import TimexType, attribute_of
from heidelneural.formats.uima.offsets import Offsets
from heidelneural.formats.uima.source import damage_reported
from heidelneural.formats.uima.xmi import XmiFile
from heidelneural.service.bodies import Body, Shared, described, parse
from heidelneural.service.context import Settings
from heidelneural.service.duui import xmi_record
from heidelneural.service.replies import reply

router = APIRouter(tags=["INCEpTION"])

_PREDICTED = "inception_internal_predicted"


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
    tagger, reading = context.resolve(Settings.model_validate({"view": names.INITIAL_VIEW}))
    attribute = _attribute(target, reading.timex_type)
    reading = replace(reading, timex_type=None)
    with damage_reported():
        file = XmiFile(record.data, typesystem.parse(record.typesystem or b""))
        _check(target, file.types)
        document = Source(replace(record, file=_name(file) or record.file), reading).document
        offsets = Offsets(document.text)
        given = tuple(_annotated(file, target.layer, offsets)) if tagger.spans == "existing" else ()
    timexes = tagger.process(replace(document, timexes=given)).timexes
    with damage_reported():
        _suggest(file, target, attribute, timexes, offsets)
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
            f"{target.layer} lacks {_PREDICTED}. Send the type system as INCEpTION does."
        )


def _name(file: XmiFile) -> PurePath | None:
    """Give the name of the document's file, which INCEpTION stores as its title."""
    described = file.structures([names.DKPRO_METADATA])
    titles = (PurePath(each.features.get("documentTitle", "")) for each in described)
    return next((title for title in titles if title.stem), None)


def _annotated(file: XmiFile, layer: str, offsets: Offsets) -> Iterator[Timex]:
    for annotation in file.structures([layer]):
        begin, end = (int(annotation.features.get(edge, 0)) for edge in ("begin", "end"))
        yield Timex(offsets.to_points(begin), offsets.to_points(end))


def _suggest(
    file: XmiFile, target: Target, attribute: str, timexes: Iterable[Timex], offsets: Offsets
) -> None:
    sofas = {each.features["sofaID"]: each for each in file.structures([names.SOFA])}
    sofa, declared = sofas[names.INITIAL_VIEW], file.types.features(target.layer)
    numbers = count(file.last_id() + 1)
    suggestions = []
    for timex in timexes:
        if label := getattr(timex, attribute):
            begin, end = offsets.to_units(timex.start), offsets.to_units(timex.end)
            features: dict[str, Any] = {"sofa": Reference(sofa.id), "begin": begin, "end": end}
            offered = _features(timex, target, str(label))
            features |= {name: value for name, value in offered.items() if name in declared}
            suggestions.append(Structure(next(numbers), target.layer, features))
    file.add(suggestions, sofa)


def _attribute(target: Target, mapping: TimexType | None) -> str:
    """Tell what a feature is to hold: by the mapping of its layer, or else by its name."""
    named = mapping.type_names if mapping and mapping.name else [target.layer]
    is_mapped = any(f".{target.layer}".endswith(f".{name}") for name in named)
    if not (mapping and mapping.features and is_mapped):
        return attribute_of(target.feature) or "value"
    attributes = {feature: attribute for attribute, feature in mapping.features}
    if target.feature not in attributes:
        raise DocumentError(
            f"--features does not say what {target.feature} holds. "
            f"Add it, or pick one of: {', '.join(attributes)}."
        )
    return attributes[target.feature]


def _features(timex: Timex, target: Target, label: str) -> dict[str, str | float]:
    explanation = f"{timex.type} {timex.cir or timex.value}"
    if timex.anchor:
        explanation += f", counted from {timex.anchor}"
    return {
        target.feature: label,
        _PREDICTED: "true",
        f"{target.feature}_score": 1.0 if timex.confidence is None else timex.confidence,
        f"{target.feature}_score_explanation": explanation,
    }
