"""`/tag` and what all routes share, over real HTTP."""

import json
import re
import socket
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import psutil
import pytest
from typer.testing import CliRunner

from heidelneural.cli import app

TEXT = "😀 She arrived yesterday and will stay for 3 weeks."
ROW = {"text": TEXT, "dct": "2022-03-15"}


def values(row):
    return [timex["value"] for timex in row["timexes"]]


def test_a_document_comes_back_with_its_timexes_and_its_own_keys(service):
    row = service.ok("/tag", ROW | {"id": 7, "source": {"page": 3}})
    assert (row["id"], row["source"]) == (7, {"page": 3})
    assert [TEXT[t["start"] : t["end"]] for t in row["timexes"]] == ["yesterday", "3 weeks"]
    assert values(row) == ["2022-03-14", "P3W"]


def test_the_example_in_the_docs(service):
    page = (Path(__file__).parents[2] / "docs/service.md").read_text(encoding="utf-8")
    path, body, shown = re.search(r"curl -s '.*?:9714(.*?)' -d '(.*)'\n(.*)", page).groups()
    row, expected = service.ok(path, body.encode()), json.loads(shown)
    for timex in row["timexes"] + expected["timexes"]:
        assert 0 < timex.pop("confidence") <= 1
    assert row == expected


def test_settings_hold_for_one_request_and_start_no_second_jvm(service):
    assert values(service.ok("/tag?types=DATE&dct=2020-03-01&override=dct", ROW)) == ["2020-02-29"]
    assert values(service.ok("/tag?spans=existing", ROW)) == []
    assert values(service.ok("/tag?dct=2020-03-01", ROW)) == ["2022-03-14", "P3W"]
    assert len(psutil.Process(service.process.pid).children()) == 1


def test_the_services_own_options_apply(service):
    assert values(service.ok("/tag", {"text": TEXT, "id": "taz-2020-03-01"}))[0] == "2020-02-29"


def test_requests_at_the_same_time_never_mix(service):
    def tag(year):
        row = service.ok(f"/tag?dct={year}-03-15", {"text": "😀" * (year - 2000) + TEXT})
        return row["timexes"][0]["start"], row["timexes"][0]["value"]

    years = range(2000, 2016)
    with ThreadPoolExecutor(8) as threads:
        found = list(threads.map(tag, years))
    assert found == [(TEXT.index("yesterday") + y - 2000, f"{y}-03-14") for y in years]


@pytest.mark.parametrize(
    ("path", "body", "cause"),
    [
        ("/tag", b"", "the JSON is broken"),
        ("/tag", b"[]", "not an object"),
        ("/tag", b"\xff", "cannot be decoded"),
        ("/tag", b"[" * 100_000, "nested too deeply"),
        ("/tag", {"txt": "a"}, 'no "text"'),
        ("/tag", ROW | {"dct": "2022-02-30"}, "impossible"),
        ("/tag", ROW | {"dct": "\ud800"}, "not a date with one reading"),
        ("/tag", ROW | {"timexes": [{"start": 0, "end": 999}]}, "not in the text"),
        ("/tag?spans=all", ROW, "unknown spans 'all'"),
        ("/tag?min_confidence=high", ROW, "query.min_confidence"),
        ("/tag?model=other", ROW, "query.model"),
        ("/uima", {"document": {"text": "a", "tokens": [{}]}}, "document.tokens.0.start"),
        ("/v1/process", {}, "cas: Field required"),
        ("/predict", {}, "typeSystem: Field required"),
    ],
    ids=range(14),
)
def test_a_malformed_request_gets_its_cause(service, path, body, cause):
    assert cause in service.refusal(path, body)
    assert values(service.ok("/tag", {"text": ""})) == []


@pytest.mark.parametrize("body", [b" " * (2**20 + 1), [b" " * 2**19] * 3], ids=["sized", "chunked"])
def test_an_oversized_request_is_refused(service, body):
    status, reply = service.send("/tag", body)
    assert (status, "more than 1 MB" in reply["detail"]) == (413, True)
    assert service.ok("/tag", b'{"text": ""}'.ljust(2**20))["timexes"] == []


@pytest.mark.parametrize("token", [None, "barley", "sésame"])
def test_all_that_tags_needs_the_token(service, token):
    for path in ("/tag", "/uima", "/v1/process", "/predict", "/train"):
        status, reply = service.send(path, b"{", token=token)
        assert (status, "token" in reply["detail"]) == (401, True)
    assert service.send("/health", token=token)[1]["status"] == "ok"


def test_openapi_describes_the_documents(service):
    operation = service.ok("/openapi.json")["paths"]["/tag"]["post"]
    schema = operation["requestBody"]["content"]["application/json"]["schema"]
    assert schema["required"] == ["text"]
    assert "$ref" not in json.dumps(schema)
    assert "spans" in [parameter["name"] for parameter in operation["parameters"]]
    timex = schema["properties"]["timexes"]["anyOf"][0]["items"]
    assert service.ok("/tag", ROW)["timexes"][0].keys() <= timex["properties"].keys()


@pytest.mark.parametrize("stop", [lambda p: p.stdin.close(), lambda p: p.terminate()])
def test_it_listens_on_loopback_and_leaves_no_process(serve, stop):
    with serve() as service:
        assert service.address.startswith("127.0.0.1:")
        assert service.send("/v1/documentation", token=None)[0] == 200
        children = psutil.Process(service.process.pid).children()
        stop(service.process)
        service.process.wait()
    assert len(children) == 1
    for child in psutil.wait_procs(children, timeout=5)[1]:
        assert child.status() == psutil.STATUS_ZOMBIE


def test_a_port_in_use_or_an_empty_token_is_a_wrong_call():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = CliRunner().invoke(app, ["serve", f"--port={taken.getsockname()[1]}"])
    assert (result.exit_code, "Give another --host or --port" in result.output) == (2, True)
    result = CliRunner().invoke(app, ["serve", "--token="])
    assert (result.exit_code, "the token is empty" in result.output) == (2, True)
