"""Clients that ask for HTTP/2, and clients that leave."""

import http.client
import json
import socket
import threading
from contextlib import closing

import httptools  # noqa: F401  uvicorn would choose it, were it left to.
import uvicorn

from heidelneural import cancellation
from heidelneural.errors import DocumentError
from heidelneural.formats.record import ReadOptions
from heidelneural.service import server
from heidelneural.service.app import create_app
from heidelneural.service.context import Context

BODY = json.dumps({"text": "It was built in 1999."})


def test_a_request_that_offers_an_upgrade_keeps_its_body(service):
    headers = {"Connection": "Upgrade, HTTP2-Settings", "Upgrade": "h2c", "HTTP2-Settings": ""}
    with closing(http.client.HTTPConnection(service.address)) as connection:
        connection.request("POST", "/tag", BODY, headers | {"Authorization": "Bearer sesame"})
        assert json.load(connection.getresponse())["timexes"][0]["value"] == "1999"


def test_the_work_ends_when_its_client_leaves(tagger):
    context = Context({}, ReadOptions())
    process, outcomes = context.tagger.borrow(tagger).process, []
    started, ended = threading.Event(), threading.Event()

    def after_the_client_left(document):
        started.set()
        cancellation.abandoned.get().wait(60)
        try:
            return process(document)
        except DocumentError as error:
            outcomes.append(str(error))
            raise
        finally:
            ended.set()

    context.tagger.process = after_the_client_left
    running = uvicorn.Server(
        uvicorn.Config(create_app(context, token=None, max_size=1), http="h11", log_config=None)
    )
    with server.listen("127.0.0.1", 0) as listener:
        thread = threading.Thread(target=running.run, args=[[listener]])
        thread.start()
        try:
            body = json.dumps({"text": "It rained yesterday.", "dct": "2022-03-15"})
            with socket.create_connection(listener.getsockname()) as client:
                head = f"POST /tag HTTP/1.1\r\nHost: a\r\nContent-Length: {len(body)}\r\n\r\n"
                client.sendall((head + body).encode())
                assert started.wait(60)
            assert ended.wait(120)
        finally:
            running.should_exit = True
            thread.join()
    assert [each[:15] for each in outcomes] == ["the client left"]
