"""End work that no one waits for any more, at the next point where that is safe."""

from contextvars import ContextVar
from threading import Event

from heidelneural.errors import DocumentError

abandoned: ContextVar[Event | None] = ContextVar("abandoned", default=None)
"""Whoever starts some work may put an event here, and set it from any thread."""


def check() -> None:
    if (event := abandoned.get()) and event.is_set():
        raise DocumentError("the client left before its answer was ready. Wait longer for it.")
