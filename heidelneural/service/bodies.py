"""Read request bodies. Their content type is ignored: DUUI sends none, and curl a wrong one."""

import asyncio
import threading
from collections.abc import AsyncIterator
from typing import Annotated, Any, TypeVar

from fastapi import Depends, HTTPException, Query, Request
from pydantic import BaseModel
from starlette.requests import ClientDisconnect

from heidelneural import cancellation
from heidelneural.formats import plain
from heidelneural.service.context import Context, Settings

Model = TypeVar("Model", bound=BaseModel)


async def _body(request: Request) -> bytes:
    megabytes = request.app.state.max_size
    announced = int(request.headers.get("content-length", 0))
    body = bytearray()
    try:
        chunks = request.stream()
        while max(announced, len(body)) <= megabytes * 2**20:
            if (chunk := await anext(chunks, None)) is None:
                return bytes(body)
            body += chunk
    except ClientDisconnect:
        raise HTTPException(400, "the request broke off. Send it again.") from None
    raise HTTPException(
        413, f"the request has more than {megabytes} MB. Split the document, or raise --max-size."
    )


async def _watched_body(request: Request) -> AsyncIterator[bytes]:
    """Give the body, and have the work on it end if the client leaves."""
    body, left = await _body(request), threading.Event()
    cancellation.abandoned.set(left)

    async def watch() -> None:
        while (await request.receive())["type"] != "http.disconnect":
            pass
        left.set()

    watcher = asyncio.create_task(watch())
    try:
        yield body
    finally:
        watcher.cancel()


async def _context(request: Request) -> Context:
    context: Context = request.app.state.context
    return context


Body = Annotated[bytes, Depends(_watched_body)]
Shared = Annotated[Context, Depends(_context)]
QuerySettings = Annotated[Settings, Query()]


def parse(body: bytes, model: type[Model]) -> Model:
    return model.model_validate(plain.parse_object(plain.decode(body)))


def described(model: type[BaseModel]) -> dict[str, Any]:
    """Describe a body for OpenAPI, with the models that it holds written out in place."""
    schema = model.model_json_schema()
    parts = schema.pop("$defs", {})

    def inline(node: Any) -> Any:
        if isinstance(node, list):
            return [inline(each) for each in node]
        if not isinstance(node, dict):
            return node
        if "$ref" in node:
            return inline(parts[node["$ref"].rpartition("/")[2]])
        return {key: inline(value) for key, value in node.items()}

    content = {"application/json": {"schema": inline(schema)}}
    return {"requestBody": {"required": True, "content": content}}
