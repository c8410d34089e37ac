"""Tag many small XMI files twice: in peace, and while its processes are killed.

The second run loses workers and JVMs, is killed whole half way, and is resumed. The script fails
unless both runs give the same bytes and failure log, with flat memory and no process left behind.
"""

import argparse
import filecmp
import itertools
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from statistics import median

import psutil

from heidelneural.batch.plan import FAILURE_LOG
from heidelneural.batch.state import JOURNAL, STAMP_LINE, STATE_FOLDER

EXAMPLES = Path(__file__).parents[1] / "examples"
PER_FOLDER = 1000
BROKEN_EVERY = 97
# The last quarter of a run may take this many times the memory of its second quarter.
MOST_GROWTH = 1.15


@dataclass
class Run:
    """`memory` has the resident MB of all its processes, each with the files finished by then."""

    status: int = 0
    seconds: float = 0
    summary: str = ""
    memory: list[tuple[int, float]] = field(default_factory=list)
    seen: set[psutil.Process] = field(default_factory=set)

    def quarters(self) -> list[float]:
        """Give the median for each quarter of the files. One too short to be sampled has 0."""
        first, last = self.memory[0][0], self.memory[-1][0]
        parts: list[list[float]] = [[], [], [], []]
        for done, megabytes in self.memory:
            parts[4 * (done - first) // (last - first + 1)].append(megabytes)
        return [median(part or [0]) for part in parts]


def make_files(folder: Path, count: int) -> int:
    """Write the examples over and over, each with other years, and count the broken files."""
    samples = [path.read_bytes() for path in sorted(EXAMPLES.glob("*.xmi"))]
    folder.mkdir()
    shutil.copy(EXAMPLES / "TypeSystem.xml", folder)
    broken = 0
    for number, sample in zip(range(count), itertools.cycle(samples)):
        data = sample.replace(b"2022", b"%d" % (1700 + number // len(samples) % 320))
        if number % BROKEN_EVERY == BROKEN_EVERY - 1:
            data = (data[: len(data) // 2], b"", b"\xff\xd8 no XML", b"<other/>")[broken % 4]
            broken += 1
        path = folder / f"{number // PER_FOLDER:04}" / f"{number:07}.xmi"
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(data)
    return broken


def tag(
    folder: Path,
    output: str,
    *options: str,
    disturb: Callable[[psutil.Process, int], None] | None = None,
) -> Run:
    """Run `tag` to its end. `disturb` gets its process and the files finished, again and again."""
    command = [sys.executable, "-m", "heidelneural", "tag", "in", "-o", output, "--workers", "2"]
    journal, run, began = folder / output / STATE_FOLDER / JOURNAL, Run(), time.monotonic()
    with (folder / "stderr").open("w+") as errors:
        child = subprocess.Popen([*command, *options], cwd=folder, stderr=errors)
        process, before = psutil.Process(child.pid), finished(journal)
        try:
            while child.poll() is None:
                with suppress(psutil.NoSuchProcess):
                    family = [process, *process.children(recursive=True)]
                    run.seen.update(family)
                    if (done := finished(journal)) > before:
                        run.memory.append((done, sum(p.memory_info().rss for p in family) / 2**20))
                        if disturb:
                            disturb(process, done)
                # Short runs need many samples, and long ones should not be slowed by them.
                time.sleep(min(1, 0.02 + (time.monotonic() - began) / 300))
        finally:
            child.kill()
        errors.seek(0)
        run.summary = (errors.read().splitlines() or [""])[-1]
    run.status, run.seconds = child.returncode, time.monotonic() - began
    return run


def finished(journal: Path) -> int:
    return journal.stat().st_size // STAMP_LINE if journal.exists() else 0


class Killer:
    """Kills a worker and a JVM in turn at each of the `marks`, and everything at `end`."""

    def __init__(self, marks: Iterator[int], end: int | None = None) -> None:
        self.workers = self.jvms = 0
        self._marks, self._next, self._end = marks, next(marks), end

    def __call__(self, process: psutil.Process, done: int) -> None:
        if self._end is not None and done >= self._end:
            for each in (process, *process.children(recursive=True)):
                with suppress(psutil.NoSuchProcess):
                    each.kill()
        elif done >= self._next:
            ready = [(w, jvm) for w in process.children() for jvm in w.children()]
            if ready:
                worker, jvm = ready[self.workers % len(ready)]
                if self.workers <= self.jvms:
                    worker.kill()
                    self.workers += 1
                else:
                    jvm.kill()
                    self.jvms += 1
                self._next = next(mark for mark in self._marks if mark > done)


def names(folder: Path) -> set[Path]:
    found = (path.relative_to(folder) for path in folder.rglob("*") if path.is_file())
    return {name for name in found if name.parts[0] != STATE_FOLDER}


def left_behind(runs: list[Run]) -> int:
    _, alive = psutil.wait_procs([each for run in runs for each in run.seen], timeout=30)
    return sum(each.status() != psutil.STATUS_ZOMBIE for each in alive)


def soak(folder: Path, count: int, kills: int) -> bool:
    broken = make_files(folder / "in", count)
    clean = tag(folder, "clean")
    step = max(1, count // (kills + 2))
    first = Killer(itertools.count(step, step), end=count // 2)
    second = Killer(itertools.count(count // 2 + step, step))
    killed = tag(folder, "disturbed", disturb=first)
    resumed = tag(folder, "disturbed", "--resume", disturb=second)
    runs = {"Clean": clean, "Killed half way": killed, "Resumed": resumed}

    print(f"{count:,} files, {broken:,} of them broken\n")
    print("| Run | Wall s | Exit status | Resident MB by quarter |\n|---|---:|---:|---|")
    for name, run in runs.items():
        memory = ", ".join(f"{each:.0f}" for each in run.quarters()) if run.memory else ""
        print(f"| {name} | {run.seconds:,.0f} | {run.status} | {memory} |")
    print(f"\nClean: {clean.summary}\nResumed: {resumed.summary}")
    workers, jvms = first.workers + second.workers, first.jvms + second.jvms
    print(f"Killed on the way: {workers} workers and {jvms} JVMs\n")

    one, other = folder / "clean", folder / "disturbed"
    expected = names(one)
    _, different, missing = filecmp.cmpfiles(one, other, expected, shallow=False)
    for name in (*different, *missing)[:10]:
        print(f"Differs: {name}")
    log = (one / FAILURE_LOG).read_text().splitlines() if broken else []
    _, early, _, late = clean.quarters()
    checks = {
        "Each sound file has an output": sum(n.suffix == ".xmi" for n in expected)
        == count - broken,
        "Each broken file has a line in the log": len(log) == broken,
        "Workers, JVMs and the whole were killed": workers > 0 and jvms > 0 and killed.status < 0,
        "Both runs have the same files and bytes": names(other) == expected and not different,
        "Memory stays flat": 0 < late <= MOST_GROWTH * early,
        "No process is left behind": not left_behind([*runs.values()]),
    }
    for name, holds in checks.items():
        print(f"{name}: {'yes' if holds else 'NO'}")
    return all(checks.values())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", type=int, help="how many, as in 200000")
    parser.add_argument("--kills", type=int, default=20, help="workers and JVMs to kill")
    parser.add_argument("--folder", type=Path, help="a new folder to work in, which is kept")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as temporary:
        folder = options.folder or Path(temporary)
        folder.mkdir(parents=True, exist_ok=True)
        passed = soak(folder, options.files, options.kills)
    sys.exit(0 if passed else 1)


if __name__ == "__main__":
    main()
