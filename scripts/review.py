"""Label more real text: draw a sheet of proposals, correct it page by page, and keep the result.

    python scripts/review.py draw SHEET DATA raw/de.jsonl.xz --count 500
    python scripts/review.py recheck SHEET DATA de nl
    python scripts/review.py next SHEET
    python scripts/review.py keep SHEET

docs/training.md tells how corrections are written into SHEET.txt.
"""

import argparse
import json
import random
from dataclasses import replace
from pathlib import Path

from heidelneural import Document, Timex, cir
from heidelneural.heideltime.gateway import Gateway
from heidelneural.model.candidates import Request
from heidelneural.model.folder import ModelFolder
from heidelneural.model.loading import load_model
from heidelneural.model.refining import refine
from heidelneural.training import corpus
from heidelneural.training.labels import review, reviewed, weak

PAGE_TIMEXES, PAGE_CHARACTERS, LONGEST, RECHECKED = 190, 24_000, 12_000, 7


def draw(options: argparse.Namespace) -> None:
    taken = reviewed.labelled_rows("train", options.language) | reviewed.labelled_rows("test")
    texts = [
        document
        for file in options.files
        for document in reviewed.free_text(options.data, file, taken, options.language)
    ]
    texts = list(reviewed.without_test_text(options.data, texts))
    random.Random(options.seed).shuffle(texts)
    model, documents, size = load_model(ModelFolder(options.model)), [], 0
    with Gateway() as gateway:
        for document in (d for d in texts if len(d.text) <= LONGEST):
            if (size := size + len(document.text)) > options.characters:
                break
            found = refine(model.predict([Request(document.text, document.lang)])[0], model.config)
            ruled = (
                next(weak.label([document], "", gateway, weak.Tally()), None)
                if options.rules
                else None
            )
            proposed = review.propose(found, ruled.timexes if ruled else None)
            documents.append(
                replace(document, timexes=tuple(as_proposal(document, t) for t in proposed))
            )
    write_sheet(options.sheet, review.choose(documents, options.count, options.whole, options.seed))


def recheck(options: argparse.Namespace) -> None:
    """Draw the labelled passages in which the model is sure of something else."""
    model, passages = load_model(ModelFolder(options.model)), []
    for passage in reviewed.passages(options.data, options.languages):
        document, start = passage.document, passage.start
        request = Request(document.text[start : passage.end], document.lang)
        found = [
            as_proposal(document, replace(t, start=t.start + start, end=t.end + start))
            for t in refine(model.predict([request])[0], model.config)
        ]
        if len(passage.timexes) < RECHECKED and (merged := review.dispute(passage.timexes, found)):
            passages.append(replace(passage, timexes=merged))
    write_sheet(options.sheet, passages)


def write_sheet(sheet: Path, passages: list[review.Passage]) -> None:
    corpus.write_documents(
        sheet.with_suffix(".jsonl"),
        (
            replace(p.document, timexes=p.timexes, extra={"passage": [p.start, p.end]})
            for p in passages
        ),
    )
    print(f"{len(passages)} passages with {sum(len(p.timexes) for p in passages)} proposals")


def as_proposal(document: Document, timex: Timex) -> Timex:
    """Show a direction only where it matters, and no zone."""
    point = cir.point(timex.cir)
    if point is None:
        return replace(timex, value="", tense=None)
    directed = point.needs_direction and document.domain != "narrative"
    tense = "FUTURE" if (timex.future or 0) > 0.5 else "PAST"
    return replace(
        timex, cir=str(replace(point, zone="")), value="", tense=tense if directed else None
    )


def read(sheet: Path) -> tuple[list[review.Passage], dict[int, review.Passage], list[str], int]:
    """Give the passages as proposed and as corrected, the faulty lines, and how many were read."""
    documents = corpus.read_documents(sheet.with_suffix(".jsonl"))
    proposed = [review.Passage(d, *d.extra["passage"], d.timexes) for d in documents]  # type: ignore[call-arg]
    path = sheet.with_suffix(".txt")
    lines = (
        [line for line in corpus.read_text(path).splitlines() if line.strip()]
        if path.exists()
        else []
    )
    done = max((int(line.split()[1]) + 1 for line in lines if line.startswith("done")), default=0)
    corrected = dict(enumerate(proposed[:done]))
    faults = review.correct(corrected, [line for line in lines if not line.startswith("done")])
    return proposed, corrected, faults, done


def next_page(options: argparse.Namespace) -> None:
    proposed, _, faults, done = read(options.sheet)
    for fault in faults:
        print("FAULT", fault)
    number, timexes, size = done, 0, 0
    while number < len(proposed) and timexes < PAGE_TIMEXES and size < PAGE_CHARACTERS:
        print(line := review.show(number, proposed[number]))
        number, timexes, size = (
            number + 1,
            timexes + len(proposed[number].timexes),
            size + len(line),
        )
    print(f"End your corrections with: done {number - 1}" if size else "ALL DONE")


def keep(options: argparse.Namespace) -> None:
    _, corrected, faults, _ = read(options.sheet)
    if faults:
        raise SystemExit(f"{options.sheet}: mend or remove these lines first: {faults}")
    for language in {passage.document.lang for passage in corrected.values()}:
        path = reviewed.OFFSETS / "train" / f"{language}.jsonl"
        rows = [*map(json.loads, path.read_text("utf-8").splitlines())] if path.exists() else []
        for passage in (p for p in corrected.values() if p.document.lang == language):
            timexes = (
                t if as_proposal(passage.document, t).tense else replace(t, tense=None)
                for t in passage.timexes
            )
            rows.append(reviewed.as_offsets(replace(passage, timexes=tuple(timexes))))
        latest = {(row["file"], row["row"], row["start"]): row for row in rows}.values()
        corpus.write_lines(path, (json.dumps(row, separators=(",", ":")) for row in latest))
    print(f"kept {sum(len(passage.timexes) for passage in corrected.values())} timexes")


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    commands = parser.add_subparsers(required=True)
    for name, run in (("keep", keep), ("next", next_page), ("recheck", recheck), ("draw", draw)):
        command = commands.add_parser(name)
        command.add_argument("sheet", type=Path)
        command.set_defaults(run=run)
    command = commands.choices["recheck"]
    command.add_argument("data", type=Path)
    command.add_argument("languages", nargs="+")
    command.add_argument("--model")
    command = commands.choices["draw"]
    command.add_argument("data", type=Path)
    command.add_argument("files", nargs="+", help="relative to the data folder")
    command.add_argument("--language", help="the one to take from parallel text")
    command.add_argument("--count", type=int, default=500, help="proposals to draw")
    command.add_argument("--whole", type=float, default=0.25, help="their share in whole documents")
    command.add_argument("--characters", type=int, default=1_000_000, help="text to draw from")
    command.add_argument("--rules", action="store_true", help="also ask HeidelTime's rules")
    command.add_argument("--model")
    command.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    options.run(options)


if __name__ == "__main__":
    main()
