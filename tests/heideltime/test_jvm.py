"""The life of the JVM. Each test sends signals only to processes that it started."""

import gc
import os
import signal
import socket
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

import pytest

from heidelneural.errors import DocumentError, SetupError
from heidelneural.heideltime.gateway import Gateway, Unanchored

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="uses /proc")


def yesterday(gateway, dct="2022-03-15"):
    return gateway.anchor([Unanchored("UNDEF-last-day")], "news", dct)[0].value


def runs(pid):
    """Tell whether any of its threads is left. The first one ends before the others."""
    try:
        status = Path(f"/proc/{pid}/status").read_text()
    except (FileNotFoundError, ProcessLookupError):
        return False
    return "State:\tZ" not in status or "Threads:\t1\n" not in status


@contextmanager
def ending(pid):
    """Check that the process runs before the block, and ends in it or because of it."""
    assert runs(pid)
    yield
    deadline = time.monotonic() + 60
    while runs(pid):
        assert time.monotonic() < deadline
        time.sleep(0.02)


@linux_only
def test_it_starts_when_needed_is_reused_and_ends_on_close():
    with Gateway(light=True) as gateway:
        assert gateway.anchor([], "news", None) == []
        assert gateway.jvm.pid is None
        gateway.start()
        pid = gateway.jvm.pid
        assert yesterday(gateway) == yesterday(gateway) == "2022-03-14"
        assert gateway.jvm.pid == pid
        with ending(pid):
            gateway.close()
        assert yesterday(gateway) == "2022-03-14"


@linux_only
def test_it_ends_when_its_gateway_is_dropped():
    gateway = Gateway()
    gateway.start()
    with ending(gateway.jvm.pid):
        del gateway
        gc.collect()


@linux_only
def test_it_ends_with_a_parent_that_is_killed():
    program = """
from heidelneural.heideltime.gateway import Gateway, Unanchored
gateway = Gateway()
gateway.anchor([Unanchored("2022")], "news", None)
print(gateway.jvm.pid, flush=True)
input()
"""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with (
        subprocess.Popen([sys.executable, "-c", program], **pipes) as parent,
        ending(int(parent.stdout.readline())),
    ):
        parent.kill()


def listening_addresses(pid):
    sockets = {str(link.readlink()) for link in Path(f"/proc/{pid}/fd").iterdir()}
    tables = Path(f"/proc/{pid}/net").glob("tcp*")
    rows = [line.split() for table in tables for line in table.read_text().splitlines()]
    return [row[1].split(":") for row in rows if row[3] == "0A" and f"socket:[{row[9]}]" in sockets]


@linux_only
def test_it_listens_on_loopback_and_wants_its_token(gateway):
    yesterday(gateway)
    [(address, port)] = listening_addresses(gateway.jvm.pid)
    assert address in ("0100007F", "0000000000000000FFFF00000100007F")
    for request in (b"c\nt\nanchor\ns{}\ne\n", b"A\nwrong\ne\n"):
        with socket.create_connection(("127.0.0.1", int(port, 16)), timeout=60) as connection:
            connection.sendall(request)
            assert connection.makefile().readline().startswith("!xsAuthentication error")
    assert yesterday(gateway) == "2022-03-14"


@linux_only
def test_a_hang_or_a_death_costs_one_document():
    with Gateway(light=True) as gateway:
        yesterday(gateway)
        os.kill(gateway.jvm.pid, signal.SIGSTOP)
        gateway.timeout = 0.2
        with ending(gateway.jvm.pid), pytest.raises(DocumentError, match="gave no answer"):
            yesterday(gateway)
        gateway.timeout = 60
        assert yesterday(gateway) == "2022-03-14"

        class DiesWhenSent(list):
            def __iter__(self):
                os.kill(gateway.jvm.pid, signal.SIGKILL)
                return super().__iter__()

        with pytest.raises(DocumentError, match="JVM died, and a new one takes over"):
            gateway.jvm.call("anchor", {"items": DiesWhenSent([None])}, 60)
        assert yesterday(gateway) == "2022-03-14"


@linux_only
def test_a_death_between_documents_costs_none():
    with Gateway(light=True) as gateway:
        yesterday(gateway)
        with ending(gateway.jvm.pid):
            os.kill(gateway.jvm.pid, signal.SIGKILL)
        assert yesterday(gateway) == "2022-03-14"


def test_threads_get_their_own_answers(gateway):
    with ThreadPoolExecutor(4) as pool:
        answers = pool.map(lambda year: yesterday(gateway, f"{year}-06-02"), range(1900, 2000))
    assert list(answers) == [f"{year}-06-01" for year in range(1900, 2000)]


def test_no_java(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.delenv("JAVA_HOME", raising=False)
    with pytest.raises(SetupError, match=r"Java was not found.*Install Java 11 or later"):
        yesterday(Gateway())


def test_a_java_that_does_not_start_is_quoted(monkeypatch):
    monkeypatch.setenv("JDK_JAVA_OPTIONS", "-XX:+NoSuchOption")
    with pytest.raises(SetupError, match=r"Java did not start: .*NoSuchOption") as caught:
        yesterday(Gateway())
    assert "\n" not in str(caught.value)


@linux_only
@pytest.mark.parametrize(
    ("megabytes", "said"), [(1024, "2022-03-14"), (400, "limited to 400 MB, by ulimit -v")]
)
def test_under_a_limit_on_its_addresses(megabytes, said, tmp_path):
    code = f"""
import resource
from heidelneural.heideltime.gateway import Gateway, Unanchored
resource.setrlimit(resource.RLIMIT_AS, ({megabytes} << 20,) * 2)
with Gateway() as gateway:
    print(gateway.anchor([Unanchored("UNDEF-last-day")], "news", "2022-03-15")[0].value)
"""
    command = [sys.executable, "-c", code]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert said in (result.stdout or result.stderr).splitlines()[-1]
