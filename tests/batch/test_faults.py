"""Faults injected into real processes."""

import json
import resource
import signal
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import psutil
import pytest

from heidelneural.batch import pool

TAG = [sys.executable, "-m", "heidelneural", "tag"]
DOCUMENTS = 60


def line(number):
    text = f"It began in {1800 + number} and ended yesterday."
    return json.dumps({"id": number, "dct": "2022-03-15", "text": text}) + "\n"


def contents(folder):
    return {p.relative_to(folder): p.read_bytes() for p in Path(folder).rglob("*") if p.is_file()}


def wait_until(condition):
    deadline = time.monotonic() + 300
    while not condition():
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.005)


def is_gone(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() == psutil.STATUS_ZOMBIE
    return True


@pytest.fixture
def start():
    """Start `heidelneural tag` with pipes. Whatever a test leaves running is ended."""
    started = []

    def process(*args, **options):
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        started.append(psutil.Popen([*TAG, *args], text=True, **pipes, **options))
        return started[-1]

    yield process
    for each in started:
        with suppress(psutil.NoSuchProcess):
            for running in [*each.children(recursive=True), each]:
                running.kill()


@pytest.fixture
def unbroken(cli, files):
    files({"in/a.txt": "In 1999.", "in/big.jsonl": "".join(map(line, range(DOCUMENTS)))})
    files({"in/z.txt": "In 2001."})
    assert cli("tag", "in", "-o", "unbroken").exit_code == 0
    return contents("unbroken")


def wait_for_some_lines():
    wait_until(lambda: any(p.stat().st_size for p in Path("out/.heidelneural").glob("*.pieces")))


def check_resumes(cli, unbroken):
    assert sorted(each.name for each in Path("out").iterdir()) == [".heidelneural", "a.tml"]
    result = cli("tag", "in", "-o", "out", "--resume")
    assert 1 < int(result.stderr.split()[1]) <= DOCUMENTS
    assert contents("out") == unbroken


@pytest.mark.parametrize(
    ("sent", "workers", "status", "said"),
    [
        (signal.SIGKILL, ["--workers", "2"], -9, ""),
        (signal.SIGINT, ["--workers", "2"], 130, "Interrupted. Add --resume to go on.\n"),
        (signal.SIGINT, [], 130, "Interrupted. Add --resume to go on.\n"),
    ],
    ids=["kill -9", "Ctrl-C with workers", "Ctrl-C"],
)
def test_an_ended_run_leaves_no_process_and_resumes(
    cli, start, unbroken, sent, workers, status, said
):
    run = start("in", "-o", "out", *workers, preexec_fn=lambda: signal.signal(2, signal.SIG_DFL))
    wait_for_some_lines()
    family = run.children(recursive=True)
    run.send_signal(sent)
    assert (run.communicate()[1], run.returncode) == (said, status)
    assert family
    wait_until(lambda: all(map(is_gone, family)))
    check_resumes(cli, unbroken)


def test_a_full_disk_ends_the_run_and_it_resumes(cli, start, unbroken):
    run = start(
        "in",
        "-o",
        "out",
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (4000, 4000)),
    )
    said = run.communicate()[1]
    assert (run.returncode, said.count("\n")) == (1, 1)
    assert "--resume" in said
    check_resumes(cli, unbroken)


def test_a_dead_worker_is_replaced_and_workers_change_no_byte(start, unbroken):
    run = start("in", "-o", "out", "--workers", "2")
    wait_for_some_lines()
    family = run.children(recursive=True)
    run.children()[0].kill()
    said = run.communicate()[1]
    assert run.returncode == 0, said
    assert contents("out") == unbroken
    wait_until(lambda: all(map(is_gone, family)))


def test_a_hung_worker_costs_one_document(cli, files, monkeypatch):
    """Only the watchdog of the second document runs out, so no clock decides this test."""
    watchdogs, timer = [], pool.threading.Timer

    def watchdog(seconds, expire):
        watchdogs.append(seconds)
        if len(watchdogs) == 2:
            (worker,) = (p for p in psutil.Process().children() if "-P" in p.cmdline())
            worker.suspend()
        return timer(0.1 if len(watchdogs) == 2 else seconds, expire)

    monkeypatch.setattr(pool.threading, "Timer", watchdog)
    result = cli("tag", "-", "--workers", "1", stdin="".join(map(line, range(3))))
    assert result.exit_code == 1
    assert result.stderr.startswith("standard input:2: its worker gave no answer in 300 s")
    assert [json.loads(each)["id"] for each in result.stdout.splitlines()] == [0, 2]


def test_standard_input_is_streamed_and_a_dead_jvm_is_replaced(start):
    run = start("-")
    for number in range(2):
        print(line(number), file=run.stdin, flush=True)
        assert json.loads(run.stdout.readline())["timexes"][1]["value"] == "2022-03-14"
        (jvm,) = run.children()
        jvm.kill()
        wait_until(lambda jvm=jvm: is_gone(jvm) and jvm.num_threads() == 1)
    run.communicate()
    assert run.returncode == 0
