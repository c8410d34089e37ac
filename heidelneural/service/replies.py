"""Write replies, and turn errors into a status with `{"detail": "the cause and the fix"}`."""

from typing import Any

from fastapi import Request, Response
from fastapi.exceptions import RequestValidationError
from pydantic import BaseModel, ValidationError

from heidelneural.errors import HeidelNeuralError, SetupError
from heidelneural.formats import plain

JSON = "application/json"
EXPLAINED = (HeidelNeuralError, ValidationError, RequestValidationError, Exception)


class Refusal(BaseModel):
    detail: str


REFUSALS: dict[int | str, dict[str, Any]] = {
    status: {"model": Refusal, "description": description}
    for status, description in {
        401: "The token is missing or wrong.",
        413: "The request is too large.",
        422: "The request, a setting or the document is wrong.",
        503: "Java, the model or the rules cannot be used.",
    }.items()
}


def reply(content: dict[str, Any], status: int = 200) -> Response:
    return Response(plain.json_line(content), status, media_type=JSON)


async def explain(_: Request, error: Exception) -> Response:
    if isinstance(error, ValidationError | RequestValidationError):
        first = error.errors()[0]
        where = ".".join(map(str, first["loc"]))
        return reply({"detail": f"{where}: {first['msg']}. See /openapi.json."}, 422)
    if isinstance(error, HeidelNeuralError):
        return reply({"detail": str(error)}, 503 if isinstance(error, SetupError) else 422)
    cause = f"heidelneural failed with {type(error).__name__}"
    return reply({"detail": f"{cause}. Report it with the service's log."}, 500)
