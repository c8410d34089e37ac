"""The commands that make training data."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Argument, Option

from heidelneural.cli import options
from heidelneural.document import Document
from heidelneural.errors import DocumentError, SettingError
from heidelneural.settings import choose, known_code, language_code

if TYPE_CHECKING:
    from heidelneural.training.labels.parallel import Row

Output = Annotated[Path, Option("--output", "-o", metavar="DIR", help="A new folder.")]
Seed = Annotated[int, Option(min=0, help="Seeds every random choice.")]
Resume = Annotated[bool, Option("--resume", help="Go on with an interrupted run.")]

ALIGNERS = ("auto", "embeddings", "eflomal")
_PASSAGES_A_FILE, _SENTENCES_A_FILE = 1000, 20000


def say(line: str) -> None:
    typer.echo(line, err=True)


def label(
    inputs: Annotated[
        list[Path], Argument(metavar="INPUT...", help="JSONL, text, or folders of JSONL.")
    ],
    output: Output,
    language: Annotated[
        str | None, Option(metavar="CODE", help="Default: the document's, else the file's name.")
    ] = None,
    max_chars: Annotated[
        int | None, Option(min=1, help="Draw this much text from each file.")
    ] = None,
    rules: options.Rules = None,
    spacy_model: options.SpacyModel = None,
    seed: Seed = 0,
    resume: Resume = False,
) -> None:
    """Label text with HeidelTime's spans, types and CIRs (weak labels)."""
    from tqdm import tqdm

    from heidelneural.heideltime.gateway import Gateway
    from heidelneural.training import corpus
    from heidelneural.training.labels import weak
    from heidelneural.training.workdir import Workdir

    files = corpus.find_files(inputs)
    names = [file.name.split(".")[0] for file in files]
    if len(set(names)) < len(names):
        raise SettingError("two inputs have the same name. Label them into different folders.")
    with Gateway(rules=rules) as gateway:
        texts = []
        for file, name in zip(files, names, strict=True):
            texts.append(weak.passages(corpus.read_texts(file), max_chars, seed))
            try:
                for its_language in {passage.lang or language or name for passage in texts[-1]}:
                    gateway.rules_for(its_language)
            except DocumentError as error:
                raise SettingError(
                    f"{file}: {str(error).split('. ')[0]}. Give --language."
                ) from None
        folder = Workdir(
            output, files, [language, max_chars, rules, spacy_model, seed], resume=resume
        )
        for name, passages in zip(names, texts, strict=True):
            tally = weak.Tally()
            for start in range(0, len(passages), _PASSAGES_A_FILE):
                if path := folder.missing(f"{name}-{start // _PASSAGES_A_FILE:04}.jsonl"):
                    part = tqdm(
                        passages[start : start + _PASSAGES_A_FILE],
                        path.name,
                        leave=False,
                        disable=None,
                    )
                    corpus.write_documents(
                        path, weak.label(part, language or name, gateway, tally, spacy_model)
                    )
            say(
                f"{name}: {tally.timexes} new timexes, {tally.malformed} with a malformed CIR; "
                f"the rules failed on {tally.failed_passages} passages"
            )


def synthesize(
    output: Output,
    languages: Annotated[
        list[str] | None,
        Option("--language", metavar="CODE[=N]", help="Repeat it. Default: all with a phrasebook."),
    ] = None,
    count: Annotated[int, Option(min=1, help="Sentences for a language that names no N.")] = 1500,
    carriers: Annotated[
        list[Path] | None,
        Option(metavar="FILE", help="Parallel text with English, to drop phrases into."),
    ] = None,
    phrasebooks: Annotated[
        Path | None,
        Option(metavar="DIR", exists=True, file_okay=False, help="Phrasebooks of your own."),
    ] = None,
    bare: Annotated[
        bool, Option("--bare", help="Write phrases and carriers apart, for training to mix.")
    ] = False,
    seed: Seed = 0,
    resume: Resume = False,
) -> None:
    """Make labelled sentences from phrasebooks and CLDR."""
    from tqdm import tqdm

    from heidelneural.training import corpus
    from heidelneural.training.labels.parallel import read_parallel
    from heidelneural.training.labels.phrasebook import BUNDLED
    from heidelneural.training.labels.synthesize import (
        Synthesizer,
        bundled_languages,
        find_carriers,
    )
    from heidelneural.training.workdir import Workdir

    counts = {}
    for entry in languages or bundled_languages():
        code, _, number = entry.partition("=")
        if number and not number.isdecimal():
            raise SettingError(
                f"{entry!r} has no count after the equals sign. Write it as de=2000."
            )
        Synthesizer(code, (), phrasebooks or BUNDLED)
        counts[code] = int(number or count)
    files = corpus.find_files(carriers or [])
    rows = [row for file in files for row in read_parallel(file)]
    folder = Workdir(output, files, [counts, phrasebooks, seed, *(["bare"] * bare)], resume=resume)
    paths = {code: path for code in counts if (path := folder.missing(f"{code}.jsonl"))}
    found = find_carriers(rows, seed, tenses=not bare) if paths else {}
    for code, path in tqdm(paths.items(), unit="language", disable=None):
        synthesizer = Synthesizer(code, found.get(code, ()), phrasebooks or BUNDLED, bare=bare)
        corpus.write_documents(path, synthesizer.documents(counts[code], seed))
    say(f"{output}: {sum(counts.values())} sentences in {len(counts)} languages")


def confirm(
    inputs: Annotated[
        list[Path], Argument(metavar="DATA...", help="Weak or projected labels, or plain JSONL.")
    ],
    output: Output,
    model: options.Model = None,
    resume: Resume = False,
) -> None:
    """Keep the labels that a model agrees with, and add those that it is sure of."""
    from tqdm import tqdm

    from heidelneural.model.folder import ModelFolder
    from heidelneural.model.loading import load_model
    from heidelneural.training import corpus
    from heidelneural.training.labels.confirm import confirm as confirmed
    from heidelneural.training.workdir import Workdir

    files, source, tally = corpus.find_files(inputs), ModelFolder(model), Counter[str]()
    folder, loaded = Workdir(output, files, source.version, resume=resume), load_model(source)
    # What the model half sees must be left in doubt, and not be taught as no timex.
    loaded.config["threshold"] = min(loaded.config["threshold"], 0.3)
    for number, file in enumerate(tqdm(files, unit="file", disable=None)):
        name = file.name.split(".")[0]
        if path := folder.missing(f"{number:04}-{name}.jsonl"):
            documents = [
                replace(d, lang=d.lang or known_code(name)) for d in corpus.read_texts(file)
            ]
            corpus.write_documents(path, confirmed(documents, loaded, tally))
    say(f"{output}: " + ", ".join(f"{count} {verdict}" for verdict, count in tally.most_common()))


def restore(
    data: Annotated[Path, Argument(metavar="DATA", help="The folder with raw/ and genres/.")],
    output: Output,
) -> None:
    """Give the project's model-labelled offsets their text."""
    from heidelneural.training.labels import reviewed
    from heidelneural.training.workdir import Workdir

    Workdir(output, [], None, resume=False)
    for part, count in reviewed.write_all(data, output).items():
        say(f"{output / part}: {count} timexes")


def parallel_rows(inputs: Sequence[Path], source: str, targets: Sequence[str]) -> list["Row"]:
    from heidelneural.training import corpus
    from heidelneural.training.labels import parallel

    aligned = not any(
        p.is_dir() or p.name.lower().endswith((".tmx", *corpus.SUFFIXES)) for p in inputs
    )
    if not aligned:
        return [row for file in corpus.find_files(inputs) for row in parallel.read_parallel(file)]
    if len(inputs) != 2 or len(targets) != 1:
        raise SettingError(
            "line-aligned text needs the source file, the target file and one --target."
        )
    return parallel.read_aligned({source: inputs[0], targets[0]: inputs[1]})


def project(
    inputs: Annotated[
        list[Path],
        Argument(metavar="INPUT...", help="Parallel JSONL or TMX, or two line-aligned files."),
    ],
    output: Output,
    source: Annotated[str, Option(metavar="CODE", help="The language that HeidelTime tags.")],
    targets: Annotated[list[str], Option("--target", metavar="CODE", help="Repeat it for more.")],
    alignments: Annotated[
        Path | None, Option(metavar="FILE", help="Links in Pharaoh format.")
    ] = None,
    aligner: Annotated[
        str, Option(metavar=options.one_of(ALIGNERS), help="auto: eflomal for 3,000 sentences.")
    ] = "auto",
    max_sentences: Annotated[
        int | None, Option(min=1, help="Draw this many sentences with timexes for each target.")
    ] = None,
    columns: Annotated[bool, Option("--columns", help="Write the column format too.")] = False,
    model: options.Model = None,
    rules: options.Rules = None,
    resume: Resume = False,
) -> None:
    """Carry HeidelTime's timexes across a parallel corpus into other languages."""
    from tqdm import tqdm

    from heidelneural.heideltime.gateway import Gateway
    from heidelneural.model.folder import ModelFolder
    from heidelneural.training import corpus
    from heidelneural.training.labels import alignment
    from heidelneural.training.labels import project as projecting
    from heidelneural.training.labels.columns import write_columns
    from heidelneural.training.workdir import Workdir

    with Gateway(rules=rules) as gateway:
        try:
            tagged = projecting.Source(source, gateway)
            for target in targets:
                language_code(target)
        except DocumentError as error:
            raise SettingError(f"{inputs[0]}: {error}") from None
        if source in targets:
            raise SettingError(f"{source} is the source. Use `heidelneural label` for it.")
        rows = parallel_rows(inputs, source, targets)
        pairs = {target: projecting.sentence_pairs(rows, source, target) for target in targets}
        if absent := [target for target in targets if not pairs[target]]:
            raise SettingError(
                f"{inputs[0]}: no sentence is in both {source} and {absent[0]}. Check the codes."
            )
        ready = None
        if alignments:
            if len(targets) > 1:
                raise SettingError("a file of alignments serves one language. Give one --target.")
            texts = [(text, translation) for _, text, translation in pairs[targets[0]]]
            ready = dict(zip(texts, alignment.read_pharaoh(alignments, texts), strict=True))
        align = projecting.Aligner(choose("aligner", aligner, ALIGNERS), ModelFolder(model), ready)
        settings = [source, aligner, max_sentences, columns, model, rules]
        folder = Workdir(output, [*corpus.find_files(inputs), alignments], settings, resume=resume)
        for target in targets:
            tally, size = Counter[str](), len(pairs[target]) if max_sentences else _SENTENCES_A_FILE
            for start in range(0, len(pairs[target]), size):
                if path := folder.missing(f"{target}-{start // size:04}.jsonl"):
                    part = [row for row, _, _ in pairs[target][start : start + size]]
                    with tqdm(desc=path.name, unit="sentence", leave=False, disable=None) as bar:
                        documents: list[Document] = projecting.project_language(
                            part, tagged, target, align, tally, max_sentences, bar.update
                        )
                    if columns:
                        write_columns(
                            path.with_suffix(".columns"), documents, output / "categories.tsv"
                        )
                    corpus.write_documents(path, documents)
            kept, reasons = (
                tally.pop("kept", 0),
                ", ".join(f"{n} as {why}" for why, n in tally.most_common()),
            )
            say(
                f"{target}: kept {kept} timexes, dropped {tally.total()}"
                + (f" ({reasons})" if reasons else "")
            )
