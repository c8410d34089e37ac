"""Compare the service and the Java annotator with `Tagger.pipe`, in time and in memory.

    python scripts/benchmark_shells.py news.jsonl

Each shell should take at most 1.25 times as long, keep its memory flat and leave no process.
"""

import argparse
import http.client
import json
import os
import subprocess
import sys
import sysconfig
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass
from itertools import cycle, islice
from pathlib import Path
from typing import Any

import psutil

from heidelneural import Document, Tagger
from heidelneural.heideltime.jvm import find_java

JAVA = Path(__file__).parents[1] / "java"
BASELINE = "Tagger.pipe"
MOST_TIME = 1.25
MOST_GROWTH = 1.1
# The shells take turns after so many documents, so that other load on the machine hits all alike.
TURN = 10
READINGS = 5

Row = dict[str, Any]
Timexes = list[list[Any]]


@dataclass
class Shell:
    """A running way to tag, and the processes that work for it alone."""

    tag: Callable[[list[Row]], list[Timexes]]
    root: psutil.Process

    def processes(self) -> list[psutil.Process]:
        return [self.root, *self.root.children(recursive=True)]

    def cpu_seconds(self) -> float:
        """Count this process too, which is the client or the tagger."""
        others = sum(sum(each.cpu_times()[:2]) for each in self.processes())
        return others + time.process_time()

    def megabytes(self) -> float:
        return sum(each.memory_info().rss for each in self.processes()) / 2**20


@contextmanager
def library() -> Iterator[Shell]:
    def tag(rows: list[Row]) -> list[Timexes]:
        results = tagger.pipe(Document(**row) for row in rows)
        return [[[t.start, t.end, t.type, t.value] for t in each.timexes] for each in results]

    with Tagger() as tagger:
        tagger.gateway.start()
        yield Shell(tag, psutil.Process(tagger.gateway.jvm.pid))


@contextmanager
def service() -> Iterator[Shell]:
    def tag(rows: list[Row]) -> list[Timexes]:
        results = []
        with closing(http.client.HTTPConnection(address)) as connection:
            for row in rows:
                connection.request("POST", "/tag", json.dumps(row).encode())
                found = json.load(connection.getresponse())["timexes"]
                results.append([[t["start"], t["end"], t["type"], t["value"]] for t in found])
        return results

    with _piped(
        [sys.executable, "-m", "heidelneural", "serve", "--port=0", "--until-eof"]
    ) as child:
        assert child.stdout
        address = child.stdout.readline().strip().partition("http://")[2]
        yield Shell(tag, psutil.Process(child.pid))


@contextmanager
def annotator() -> Iterator[Shell]:
    def tag(rows: list[Row]) -> list[Timexes]:
        assert child.stdin and child.stdout
        results = []
        for row in rows:
            print(json.dumps(row), file=child.stdin, flush=True)
            results.append(json.loads(child.stdout.readline()))
        return results

    # Without a limit, a JVM fills gigabytes before it collects garbage, and no leak would show.
    java = [find_java(), "-Xmx128m", "-XX:+UseSerialGC", "-cp", _classpath()]
    with _piped([*java, "org.heidelneural.uima.JsonlDriver"]) as child:
        yield Shell(tag, psutil.Process(child.pid))


def _piped(command: list[str]) -> subprocess.Popen[str]:
    path = sysconfig.get_path("scripts") + os.pathsep + os.environ["PATH"]
    pipe = subprocess.PIPE
    return subprocess.Popen(
        command, stdin=pipe, stdout=pipe, text=True, env=os.environ | {"PATH": path}
    )


def _classpath() -> str:
    build = ["mvn", "-B", "-q", "-pl", "uima", "test-compile", "dependency:build-classpath"]
    classes = [str(JAVA / "uima/target" / name) for name in ("classes", "test-classes")]
    with tempfile.TemporaryDirectory() as folder:
        listing = Path(folder, "classpath")
        options = ["-DincludeScope=compile", f"-Dmdep.outputFile={listing}"]
        subprocess.run([*build, *options], cwd=JAVA, check=True)
        return os.pathsep.join([*classes, listing.read_text()])


def compare_times(shells: dict[str, Shell], rows: list[Row]) -> bool:
    """Print the time that each shell takes after its start, and tell whether all are in bounds."""
    for shell in shells.values():
        shell.tag(rows[: 2 * TURN])
    wall, cpu = dict.fromkeys(shells, 0.0), dict.fromkeys(shells, 0.0)
    results: dict[str, list[Timexes]] = {name: [] for name in shells}
    for first in range(0, len(rows), TURN):
        for name, shell in shells.items():
            used, began = shell.cpu_seconds(), time.perf_counter()
            results[name] += shell.tag(rows[first : first + TURN])
            wall[name] += time.perf_counter() - began
            cpu[name] += shell.cpu_seconds() - used
    print(f"{len(rows):,} documents, {sum(len(row['text']) for row in rows):,} characters\n")
    print("| | Wall s | Ratio | CPU s | Ratio | Same timexes |\n|---|---:|---:|---:|---:|---|")
    for name in shells:
        times = (f"{each[name]:.2f} | {each[name] / each[BASELINE]:.2f}" for each in (wall, cpu))
        same = "yes" if results[name] == results[BASELINE] else "no"
        print(f"| {name} | {' | '.join(times)} | {same} |", flush=True)
    agree = all(each == results[BASELINE] for each in results.values())
    return agree and max(wall.values()) <= MOST_TIME * wall[BASELINE]


def watch_memory(shells: dict[str, Shell], rows: list[Row], total: int) -> bool:
    """Print each shell's memory as documents pass, and tell whether it stays flat."""
    step, flat = total // READINGS, True
    counts = " | ".join(f"{step * (reading + 1):,}" for reading in range(READINGS))
    print(f"\n| Resident MB after documents | {counts} |\n|---|{'---:|' * READINGS}")
    for name, shell in shells.items():
        endless, sizes = cycle(rows), []
        for _ in range(READINGS):
            shell.tag(list(islice(endless, step)))
            sizes.append(shell.megabytes())
        print(f"| {name} | {' | '.join(f'{size:.0f}' for size in sizes)} |", flush=True)
        flat &= sizes[-1] <= MOST_GROWTH * sizes[0]
    return flat


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("news", type=Path, help="JSONL with text, lang and dct; repeated if short")
    parser.add_argument("--documents", type=int, default=200, help="to time (default: 200)")
    parser.add_argument("--soak", type=int, default=10_000, help="for memory (default: 10000)")
    parser.add_argument("--soak-length", type=int, help="cut those to so many characters")
    arguments = parser.parse_args()
    with arguments.news.open(encoding="utf-8") as lines:
        given = list(islice(map(json.loads, filter(str.strip, lines)), arguments.documents))
    rows = [
        {key: row.get(key) for key in ("text", "lang", "dct")}
        for row in islice(cycle(given), arguments.documents)
    ]
    with ExitStack() as stack:
        starters = {BASELINE: library, "Service": service, "Java annotator": annotator}
        shells = {name: stack.enter_context(start()) for name, start in starters.items()}
        passed = compare_times(shells, rows)
        del shells[BASELINE]
        if arguments.soak:
            cut = [row | {"text": row["text"][: arguments.soak_length]} for row in rows]
            passed &= watch_memory(shells, cut, arguments.soak)
        started = [process for shell in shells.values() for process in shell.processes()]
    left = [process for process in started if process.is_running()]
    print(f"\nProcesses left behind: {len(left)} of {len(started)}")
    sys.exit(0 if passed and not left else 1)


if __name__ == "__main__":
    main()
