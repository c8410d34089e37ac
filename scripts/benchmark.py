"""Measure heidelneural's speed and memory beside stock HeidelTime's.

    python scripts/benchmark.py english.jsonl german.jsonl

Each file holds documents with a text and a DCT. Times are the CPU seconds of all processes, unless
a row says otherwise. HeidelTime gets a warm JVM, and tokens and tags that were made beforehand.
"""

import argparse
import base64
import os
import random
import resource
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass, replace
from itertools import cycle, islice
from pathlib import Path
from typing import Any
from unittest.mock import patch

import psutil
import rivals

from heidelneural import Document, Tagger
from heidelneural.anchoring.anchorer import Anchorer
from heidelneural.heideltime.gateway import Gateway
from heidelneural.heideltime.jvm import JARS, find_java
from heidelneural.heideltime.preprocess import tokenize
from heidelneural.model.narrow.predictor import Predictor
from heidelneural.model.narrow.reading import Reader
from heidelneural.model.narrow.vectors import WordVectors
from heidelneural.model.narrow.words import Splitter
from heidelneural.training.corpus import read_documents, write_documents

COMMAND = [sys.executable, "-m", "heidelneural"]
STOCK = "de.unihd.dbs.heideltime.standalone.HeidelTimeStandalone"
STAGES = {
    "Tokens and numbers (the floor)": (Splitter, "split"),
    "Vectors of new words": (WordVectors, "_look_up"),
    "Gate and extractor": (Reader, "read"),
    "Slot model": (Predictor, "_guess"),
    "Decoding": (Predictor, "predict"),
    "Anchoring in Python, and py4j": (Anchorer, "anchor"),
    "Direction, confidence, links and the rest": (Tagger, "process_batch"),
}
Rows = Iterator[tuple[str, str]]


@dataclass(frozen=True)
class Cost:
    cpu: float
    wall: float
    megabytes: float


def run(*command: object, cores: int | None = None) -> Cost:
    """Run a command, and watch the memory of all its processes.

    A run on given `cores` is not watched, which would take from the time of one of them.
    """
    allowed = sorted(os.sched_getaffinity(0))[:cores]
    before, started, peak = resource.getrusage(resource.RUSAGE_CHILDREN), time.monotonic(), 0
    with psutil.Popen(
        list(map(str, command)),
        stdout=subprocess.DEVNULL,
        preexec_fn=lambda: os.sched_setaffinity(0, allowed),
    ) as process:
        while cores is None and process.poll() is None:
            with suppress(psutil.Error):
                family = [process, *process.children(recursive=True)]
                peak = max(peak, sum(each.memory_info().rss for each in family))
            time.sleep(0.05)
    if process.returncode:
        raise SystemExit(f"{command} failed")
    cpu = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - sum(before[:2])
    return Cost(cpu, time.monotonic() - started, peak / 2**20)


def tag(source: Path, *options: object, cores: int | None = None) -> Cost:
    output = tempfile.mkdtemp(dir=source.parent)
    return run(*COMMAND, "tag", source, "-o", output, "-q", *options, cores=cores)


def cpu_seconds(gateway: Gateway) -> float:
    """Add this process's time and its JVM's."""
    return time.process_time() + sum(psutil.Process(gateway.jvm.pid).cpu_times()[:2])


def timed(
    gateway: Gateway, work: Callable[[Sequence[Document]], object], part: Sequence[Document]
) -> float:
    before = cpu_seconds(gateway)
    work(part)
    return cpu_seconds(gateway) - before


def throughput(language: str, documents: Sequence[Document], *, others: bool) -> Rows:
    """The first half of the documents warms all up. They take turns on the rest, ten at a time.

    Each job has a tagger of its own, so that none finds the words of a text already computed.
    """
    ready = [tokenize(document, language) for document in documents]
    with (
        Gateway() as stock,
        Tagger(spans="neural") as neural,
        Tagger(spans="existing") as given,
        Tagger(spans="neural") as short,
    ):
        rules = stock.rules_for(language)

        def by_rules(part: Sequence[Document]) -> list[Document]:
            return [replace(d, timexes=tuple(stock.tag(d, rules, "news", d.dct))) for d in part]

        def sentences(part: Sequence[Document]) -> list[Document]:
            cut = [
                Document(d.text[a:b], lang=language, dct=d.dct)
                for d in part
                for a, b in d.sentences
            ]
            return list(short.pipe(cut))

        marked, half = by_rules(ready), len(ready) // 2
        jobs: list[tuple[Gateway, Callable[[Sequence[Document]], object]]] = [
            (stock, by_rules),
            (neural.gateway, lambda part: list(neural.pipe(part))),
            (given.gateway, lambda part: list(given.pipe(part))),
            (short.gateway, sentences),
        ]
        for _, work in jobs[1:]:
            work(marked[:half])
        parts = [marked[start : start + 10] for start in range(half, len(marked), 10)]
        times = [[timed(*job, part) for job in jobs] for part in parts]
    tokens = sum(len(document.tokens) for document in ready[half:])
    theirs, *ours = (tokens / sum(column) for column in zip(*times, strict=True))
    yield f"HeidelTime, {language} ({tokens:,} tokens)", f"{theirs:,.0f} tokens/s"
    for name, speed in zip(
        ("Text to values", "Given spans", "Single sentences"), ours, strict=True
    ):
        yield f"{name}, {language}", f"{speed:,.0f} tokens/s, {speed / theirs:.1f} times HeidelTime"
    for rival in (rivals.dateparser, rivals.sutime) if others else ():
        if timing := rival(documents):
            speed = tokens / timing[0]
            result = f"{speed:,.0f} tokens/s, {speed / theirs:.1f} times HeidelTime"
            yield f"{rival.__name__}, {language} ({timing[1]:,} finds)", result


def stages(documents: Sequence[Document], _: Path) -> Rows:
    """Give each stage's time, less that of the stages that it calls."""
    seconds, inner = defaultdict[str, float](float), [0.0]

    def clocked(name: str, step: Callable[..., Any]) -> Callable[..., Any]:
        def call(*arguments: Any) -> Any:
            inner.append(0.0)
            before, result = time.process_time(), step(*arguments)
            spent = time.process_time() - before
            seconds[name] += spent - inner.pop()
            inner[-1] += spent
            return result

        return call

    half = len(documents) // 2
    with Tagger(spans="neural") as tagger, ExitStack() as patches:
        list(tagger.pipe(documents[:half]))
        for name, (owner, step) in STAGES.items():
            patches.enter_context(patch.object(owner, step, clocked(name, getattr(owner, step))))
        total = timed(tagger.gateway, lambda part: list(tagger.pipe(part)), documents[half:])
    for name, spent in {**{n: seconds[n] for n in STAGES}, "The JVM": total - inner[0]}.items():
        yield name, f"{1000 * spent:.0f} ms, {spent / total:.0%}"


def formats(documents: Sequence[Document], folder: Path) -> Rows:
    write_documents(folder / "all.jsonl", documents)
    run(*COMMAND, "read", folder / "all.jsonl", "-o", folder / "xmi", "--types", "dkpro")
    jsonl, xmi = tag(folder / "all.jsonl"), tag(folder / "xmi")
    yield "XMI with DKPro tokens and POS", f"{xmi.cpu:.1f} s, {xmi.cpu / jsonl.cpu:.2f} times JSONL"


def workers(documents: Sequence[Document], folder: Path) -> Rows:
    write_documents(folder / "many.jsonl", islice(cycle(documents), 50 * len(documents)))
    one, two = (tag(folder / "many.jsonl", "--workers", n, cores=n) for n in (1, 2))
    yield "Two workers on two cores, wall time", f"{one.wall / two.wall:.2f} times one on one"


def cold(documents: Sequence[Document], folder: Path) -> Rows:
    text, config = folder / "short.txt", folder / "config.props"
    text.write_text(documents[0].text[:1000], encoding="utf-8")
    kinds = ("Date", "Time", "Duration", "Set")
    names = (*kinds, "Temponym", "Language")
    lines = [f"consider{kind}=true" for kind in kinds] + [f"uimaVar{name}={name}" for name in names]
    lines += ["uimaVarTypeToProcess=Type", "typeSystemHome=desc/type/HeidelTime_TypeSystem.xml"]
    config.write_text("\n".join(lines), encoding="utf-8")
    stock = [find_java(), "-cp", JARS / "*", STOCK, text, "-c", config, "-pos", "no", "-t", "news"]
    for name, cost in (
        ("HeidelTime's command line, one short file", run(*stock, "-dct", "2022-03-15")),
        ("`tag`, one short file", tag(text, "--dct", "2022-03-15")),
        ("`--help`", run(*COMMAND, "--help")),
    ):
        yield name, f"{cost.cpu:.1f} s, {cost.wall:.1f} s of wall time"


def memory(documents: Sequence[Document], folder: Path) -> Rows:
    for count in (1000, 10000):
        (files := folder / f"files-{count}").mkdir()
        for number, document in enumerate(islice(cycle(documents), count)):
            (files / f"{number}.txt").write_text(document.text[:400], encoding="utf-8")
        cost = tag(files, "--dct", "2022-03-15", "--to", "xmi")
        yield f"Peak memory with the JVM, {count:,} short files", f"{cost.megabytes:.0f} MB"


def length(documents: Sequence[Document], folder: Path) -> Rows:
    rng = random.Random(0)
    stamps = (f"2022-03-{n % 28 + 1:02} {n % 24:02}:{n % 60:02}:07 job {n}\n" for n in range(4000))
    texts = {
        "News": "\n\n".join(document.text for document in documents),
        "A log": "".join(stamps),
        "Base64": base64.b64encode(rng.randbytes(100_000)).decode(),
    }
    for name, text in texts.items():
        costs = []
        for times in (0, 1, 10):
            (folder / "long.txt").write_text("Today. " + text[:100_000] * times, encoding="utf-8")
            costs.append(tag(folder / "long.txt", "--dct", "2022-03-15"))
        start, short, long = costs
        slower = (long.cpu - start.cpu) / (short.cpu - start.cpu)
        yield (
            f"{name} of a million characters, against a tenth of it",
            f"{long.cpu:.1f} s; {slower:.1f} times the time after start-up, "
            f"{long.megabytes / short.megabytes:.1f} times the memory",
        )


def main() -> None:
    parts = {part.__name__: part for part in (stages, formats, workers, cold, memory, length)}
    names = ["throughput", *parts]
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("english", type=Path)
    parser.add_argument("german", type=Path)
    parser.add_argument("--documents", type=int, default=200)
    parser.add_argument("--only", nargs="+", choices=names, default=names)
    parser.add_argument("--rivals", action="store_true", help="also time dateparser and SUTime")
    options = parser.parse_args()

    def load(language: str, path: Path) -> list[Document]:
        dated = (document for document in read_documents(path) if document.dct)
        return [
            Document(d.text, lang=language, dct=d.dct) for d in islice(dated, options.documents)
        ]

    english, german = load("en", options.english), load("de", options.german)
    print("| Measure | Result |\n|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        rows = (
            [throughput(its[0].lang or "", its, others=options.rivals) for its in (english, german)]
            if "throughput" in options.only
            else []
        )
        for part in [
            *rows,
            *(parts[name](english, Path(folder)) for name in parts if name in options.only),
        ]:
            for measure, result in part:
                print(f"| {measure} | {result} |", flush=True)


if __name__ == "__main__":
    main()
