"""Listen on a port, and run the application until it is told to stop."""

import os
import socket
import threading

import uvicorn
from fastapi import FastAPI

from heidelneural.errors import SettingError

_IDLE_SECONDS = 75
_SHUTDOWN_SECONDS = 5


def listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, port), family=family)
    except OSError as error:
        raise SettingError(
            f"cannot listen on {host} port {port}: {error.strerror}. Give another --host or --port."
        ) from None
    # Without this, the body of each reply waits 40 ms behind its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def url_of(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def run(app: FastAPI, listener: socket.socket, *, until_eof: bool = False) -> None:
    """Serve until a signal comes or, with `until_eof`, standard input ends."""
    server = uvicorn.Server(
        uvicorn.Config(
            app,
            # httptools drops the body of a request with Upgrade: h2c, which Java's client sends.
            http="h11",
            log_level="warning",
            timeout_keep_alive=_IDLE_SECONDS,
            timeout_graceful_shutdown=_SHUTDOWN_SECONDS,
        )
    )

    def stop_at_eof() -> None:
        while os.read(0, 4096):
            pass
        server.should_exit = True

    if until_eof:
        threading.Thread(target=stop_at_eof, daemon=True).start()
    server.run([listener])
