"""Put the service's routes together, behind its token."""

import secrets
from importlib import metadata
from typing import Annotated

from fastapi import Depends, FastAPI, HTTPException
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer

from heidelneural.service import annotator, documents, duui, inception, replies, view
from heidelneural.service.context import Context

_Credentials = Annotated[HTTPAuthorizationCredentials | None, Depends(HTTPBearer(auto_error=False))]


def create_app(context: Context, *, token: str | None, max_size: int) -> FastAPI:
    """Make the application. A request may have `max_size` megabytes."""
    version = metadata.version("heidelneural")
    # FastAPI's pages for the schema would load their scripts from the internet.
    app = FastAPI(title="heidelneural", version=version, docs_url=None, redoc_url=None)
    app.state.context, app.state.max_size = context, max_size
    for kind in replies.EXPLAINED:
        app.add_exception_handler(kind, replies.explain)

    async def authorize(given: _Credentials) -> None:
        if not (
            given and token and secrets.compare_digest(given.credentials.encode(), token.encode())
        ):
            raise HTTPException(
                401,
                "the token is missing or wrong. Send the service's as Authorization: Bearer TOKEN.",
                {"WWW-Authenticate": "Bearer"},
            )

    @app.get("/health")
    async def health() -> dict[str, str]:
        """Say that the service runs, and with which model."""
        return {"status": "ok", "version": version, "model": context.tagger.version}

    guards = [Depends(authorize)] if token else []
    for module in (documents, view, annotator, duui, inception):
        app.include_router(module.router, dependencies=guards, responses=replies.REFUSALS)
    app.include_router(view.public)
    return app
