"""Small documents are tagged together, and nothing shows it but the time."""

import json
import os
import threading
from pathlib import Path

import pytest

from heidelneural import Tagger
from heidelneural.batch import batches, outputs, pool
from heidelneural.errors import SetupError


def line(number):
    dct = {40: "2022-02-30", 70: None, 71: None}.get(number, f"2022-03-{number % 28 + 1:02}")
    text = "crash" if number == 55 else f"It began in {1800 + number} and ended yesterday."
    return "{\n" if number == 41 else json.dumps({"dct": dct, "text": text}) + "\n"


@pytest.fixture(autouse=True)
def full_batches_from_the_start(monkeypatch):
    monkeypatch.setattr(batches, "_SHARE", 0.001)


@pytest.fixture
def sizes(monkeypatch):
    """The size of each batch that the tagger gets. The text "crash" makes it fail."""
    seen, process_batch = [], Tagger.process_batch

    def counted(self, documents):
        seen.append(len(documents))
        if any(document.text == "crash" for document in documents):
            raise ZeroDivisionError
        return process_batch(self, documents)

    monkeypatch.setattr(Tagger, "process_batch", counted)
    return seen


def test_batches_change_no_byte_message_or_failure(cli, files, sizes, monkeypatch):
    files({"a.jsonl": "".join(map(line, range(80)))})
    together = cli("tag", "a.jsonl")
    assert sizes[0] == 79
    sizes.clear()
    monkeypatch.setattr(batches, "MOST_RECORDS", 1)
    alone = cli("tag", "a.jsonl")
    assert set(sizes) == {1}
    assert (together.stdout, together.stderr) == (alone.stdout, alone.stderr)
    assert len(together.stdout.splitlines()) == 77
    places = [each.split(": ")[0] for each in together.stderr.splitlines()[:-1]]
    assert places == ["a.jsonl:41", "a.jsonl:42", "a.jsonl:56", "a.jsonl:71"]


def test_a_batch_of_files_is_bounded_by_its_bytes(cli, files, sizes, monkeypatch):
    monkeypatch.setattr(batches, "_MOST_BYTES", 30)
    files({f"in/{n}.txt": "In 1999." * (9 if n == 4 else 1) for n in range(7)})
    assert cli("tag", "in", "-o", "out").exit_code == 0
    assert sizes == [3, 1, 1, 2]


def test_a_missing_setup_is_not_tried_for_each_document(cli, files, monkeypatch):
    tries = []

    def broken(self, documents):
        tries.append(len(documents))
        raise SetupError("no Java.")

    monkeypatch.setattr(Tagger, "process_batch", broken)
    files({"a.jsonl": line(0) * 40})
    assert (cli("tag", "a.jsonl").exit_code, tries) == (2, [40, 16, 1])


def test_a_batch_whose_worker_dies_is_asked_one_by_one(cli, files, monkeypatch):
    ask = pool._Worker.ask

    def dying(self, batch):
        return None if any(b"crash" in record.data for record, _ in batch) else ask(self, batch)

    monkeypatch.setattr(pool._Worker, "ask", dying)
    files({"a.jsonl": "".join(map(line, range(53, 58)))})
    result = cli("tag", "a.jsonl", "--workers", "1")
    assert result.stderr.startswith("a.jsonl:3: two workers died on it")
    years = [json.loads(each)["timexes"][0]["value"] for each in result.stdout.splitlines()]
    assert years == ["1853", "1854", "1856", "1857"]


def test_a_silent_pipe_has_all_its_answers(cli, sizes, monkeypatch):
    """The writer sends three lines and a half, and the rest only once it has three answers."""
    answers, write, waited = threading.Semaphore(0), outputs.Output.write, []
    monkeypatch.setattr(outputs.Output, "write", lambda *args: (write(*args), answers.release()))
    os.mkfifo("a.jsonl")

    def feed():
        with Path("a.jsonl").open("w") as pipe:
            print(line(0) * 3 + line(1)[:9], end="", file=pipe, flush=True)
            waited.extend(answers.acquire(timeout=100) for _ in range(3))
            pipe.write(line(1)[9:])

    feeder = threading.Thread(target=feed)
    feeder.start()
    result = cli("tag", "a.jsonl")
    feeder.join()
    assert (waited, sizes, len(result.stdout.splitlines())) == ([True] * 3, [3, 1], 4)
