"""Time the other taggers for benchmark.py: each warms up on the first half of the documents.

Each gives its CPU seconds and finds on the second half, or None if it is not installed.
"""

import subprocess
import tempfile
import time
from collections.abc import Sequence
from datetime import datetime
from importlib.util import find_spec
from pathlib import Path

from heidelneural import Document
from heidelneural.heideltime.jvm import find_java

Timing = tuple[float, int] | None
_SUTIME = Path(__file__).with_name("sutime")


def dateparser(documents: Sequence[Document]) -> Timing:
    if not find_spec("dateparser"):
        return None
    from dateparser.search import search_dates

    def search(document: Document) -> int:
        base = datetime.fromisoformat((document.dct or "")[:10])
        return len(search_dates(document.text, [document.lang], {"RELATIVE_BASE": base}) or ())

    half = len(documents) // 2
    for document in documents[:half]:
        search(document)
    before = time.process_time()
    found = sum(map(search, documents[half:]))
    return time.process_time() - before, found


def sutime(documents: Sequence[Document]) -> Timing:
    """Maven fetches it. It has no German."""
    if documents[0].lang != "en":
        return None
    with tempfile.TemporaryDirectory() as folder:
        jars = Path(folder, "classpath")
        fetch = ["mvn", "-B", "-q", "dependency:build-classpath", f"-Dmdep.outputFile={jars}"]
        if subprocess.run(fetch, cwd=_SUTIME, capture_output=True).returncode:
            return None
        files = [Path(folder, f"{number}.txt") for number in range(len(documents))]
        for file, document in zip(files, documents, strict=True):
            file.write_text(f"{(document.dct or '')[:10]}\n{document.text}", encoding="utf-8")
        java = [find_java(), "-XX:+UseSerialGC", "-cp", jars.read_text(), f"{_SUTIME}/Timing.java"]
        seconds, found = subprocess.check_output([*java, *files], stderr=subprocess.DEVNULL).split()
    return float(seconds), int(found)
