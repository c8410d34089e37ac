"""The view for people: a text box at `/`, and the page that it shows for a document."""

from pathlib import PurePath

from fastapi import APIRouter
from fastapi.responses import HTMLResponse

from heidelneural.formats import html
from heidelneural.formats.record import Record
from heidelneural.formats.source import Source
from heidelneural.service.bodies import Body, QuerySettings, Shared, described
from heidelneural.service.documents import JsonDocument

router = APIRouter(tags=["documents"])
# A browser sends no token when it opens an address. The text box asks for it.
public = APIRouter(include_in_schema=False)


@public.get("/")
def text_box(context: Shared) -> HTMLResponse:
    return HTMLResponse(html.form(context.tagger.version))


@router.post("/view", response_class=HTMLResponse, openapi_extra=described(JsonDocument))
def view(body: Body, settings: QuerySettings, context: Shared) -> HTMLResponse:
    """Tag one document, and show it as `tag --to html` does."""
    tagger, reading = context.resolve(settings)
    source = Source(Record(body, "jsonl", PurePath("request")), reading)
    result = tagger.process(source.document)
    return HTMLResponse(html.page(result, tagger.version, served=True))
