"""Check phrasebooks and show what they make: `python -m heidelneural.training.phrasebook FILE`."""

import random
import sys
from pathlib import Path

from heidelneural.training.labels.phrasebook import SECTIONS, Phrasebook


def _show(path: Path) -> int:
    book, rng = Phrasebook(path), random.Random(0)
    faults = book.faults(rng)
    for section in () if faults else SECTIONS:
        for _ in range((40 if section == "phrases" else 3) if book.lines[section] else 0):
            document = book.draw(section, rng)
            print(document.text, *(f"[{t.text}|{t.cir}]" for t in document.timexes), sep="\t")
    print(*faults, f"{len(faults)} faults", sep="\n")
    return bool(faults)


if __name__ == "__main__":
    sys.exit(max(_show(Path(name)) for name in sys.argv[1:]))
