import http.client
import json
import subprocess
import sys
from contextlib import closing, contextmanager
from dataclasses import dataclass

import pytest

TOKEN = "sesame"


@dataclass
class Service:
    """A real `heidelneural serve`, and a client for it."""

    process: subprocess.Popen
    address: str

    def send(self, path, body=None, *, token=TOKEN, **options):
        """Post a body with no content type, or get the path. Give the status and the reply."""
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        body = json.dumps(body).encode() if isinstance(body, dict) else body
        with closing(http.client.HTTPConnection(self.address)) as connection:
            connection.request("GET" if body is None else "POST", path, body, headers, **options)
            reply = connection.getresponse()
            is_json = reply.getheader("Content-Type") == "application/json"
            data = reply.read()
            return reply.status, json.loads(data) if data and is_json else data

    def ok(self, path, body=None):
        status, reply = self.send(path, body)
        assert status == 200, reply
        return reply

    def refusal(self, path, body=None):
        status, reply = self.send(path, body)
        assert status == 422, reply
        return reply["detail"]


@pytest.fixture(scope="session")
def serve():
    @contextmanager
    def running(*options):
        command = [sys.executable, "-m", "heidelneural", "serve", "--port=0", "--until-eof"]
        pipe = subprocess.PIPE
        with subprocess.Popen([*command, *options], stdin=pipe, stdout=pipe, text=True) as process:
            yield Service(process, process.stdout.readline().strip().partition("http://")[2])

    return running


@pytest.fixture(scope="package")
def service(serve):
    with serve(f"--token={TOKEN}", "--max-size=1", "--dct-from=%Y-%m-%d") as running:
        yield running
