"""A component for the Docker Unified UIMA Interface, which exchanges XMI inside JSON."""

from importlib import metadata
from pathlib import PurePath
from typing import Any, Literal

from fastapi import APIRouter, HTTPException, Response
from pydantic import BaseModel

from heidelneural.errors import DocumentError
from heidelneural.formats.record import Record
from heidelneural.formats.source import Source
from heidelneural.formats.uima import names, typesystem
from heidelneural.service.bodies import Body, Shared, described, parse
from heidelneural.service.context import Settings
from heidelneural.service.replies import reply

router = APIRouter(prefix="/v1", tags=["DUUI"])

# DUUI's other time taggers take the DCT by this name, and DUUI itself calls the view so.
_ALIASES = {"document_creation_time": "dct", "sourceView": "view", "source_view": "view"}


class DuuiRequest(BaseModel):
    cas: str
    typesystem: str | None = None
    compression: Literal["none"] = "none"
    params: dict[str, Any] | None = None


class DuuiReply(BaseModel):
    cas: str


@router.get("/communication_layer", status_code=404)
def communication_layer() -> None:
    """Tell DUUI to use its own XMI exchange, and no Lua script."""
    raise HTTPException(404, "no Lua script is needed. Post XMI in JSON to /v1/process.")


@router.get("/typesystem", response_class=Response)
def types(context: Shared) -> Response:
    """Give the types that are written. Those of a user's own are in the pipeline already."""
    written = typesystem.product()
    if (own := context.resolve(Settings.model_validate({}))[1].timex_type) and own.is_preset:
        written |= typesystem.parse(own.bind_anew(None).declaration)
    return Response(written.xml, media_type="application/xml")


@router.get("/documentation")
def documentation() -> dict[str, Any]:
    """Name the component and its parameters."""
    return {
        "annotator_name": "heidelneural",
        "version": metadata.version("heidelneural"),
        "implementation_lang": "Python",
        "parameters": {name: field.description for name, field in Settings.model_fields.items()},
    }


@router.get("/details/input_output")
def input_output(context: Shared) -> dict[str, list[str]]:
    """List the types that are needed and those that are added."""
    own = context.resolve(Settings.model_validate({}))[1].timex_type
    outputs = own.type_names if own and own.name else [names.TIMEX, names.DETAILS]
    return {"inputs": [], "outputs": outputs}


@router.post("/process", response_model=DuuiReply, openapi_extra=described(DuuiRequest))
def process(body: Body, context: Shared) -> Response:
    """Give the whole CAS back with its timexes."""
    request = parse(body, DuuiRequest)
    params = request.params or {}
    # A composer adds keys of its own.
    known = {name: params[name] for name in Settings.model_fields if name in params}
    aliases = {name: params[alias] for alias, name in _ALIASES.items() if alias in params}
    settings = Settings.model_validate(aliases | known)
    tagger, reading = context.resolve(settings)
    try:
        source = Source(xmi_record(request.cas, request.typesystem), reading)
    except DocumentError as error:
        raise DocumentError(str(error).replace("--view", "the parameter view")) from None
    rendered = source.render(tagger.process(source.document), "xmi", tagger.version)
    return reply({"cas": rendered.data.decode()})


def xmi_record(xmi: str, types: str | None) -> Record:
    """Wrap XML that came inside JSON. Half a surrogate pair is left for the parser to refuse."""
    declared = types.encode(errors="surrogatepass") if types else None
    return Record(xmi.encode(errors="surrogatepass"), "xmi", PurePath("request"), declared)
