"""The commands that make a model: `search`, `train`, `finetune` and `export`."""

import shutil
from collections.abc import Sequence
from dataclasses import replace
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated, Any

import typer
from typer import Argument, Option

from heidelneural import settings
from heidelneural.cli import data, options
from heidelneural.cli.data import Output, Resume, Seed, say
from heidelneural.document import Document
from heidelneural.errors import DocumentError, SettingError, SetupError
from heidelneural.model.folder import ModelFolder

Labelled = Annotated[
    list[Path],
    Argument(metavar="DATA...", help="Labelled JSONL, TimeML or XMI, or folders of them."),
]
Device = Annotated[str, Option(metavar="NAME", help="A torch device: cpu, cuda, cuda:1.")]
Steps = Annotated[int | None, Option(min=1, help="How many batches to train on.")]
Rate = Annotated[float | None, Option(min=0, help="The peak learning rate.")]
Threads = Annotated[int | None, Option(min=1, help="CPU threads. Default: one for each core.")]


def _load_torch(threads: int | None = None) -> None:
    if not all(map(find_spec, ("torch", "transformers", "onnx", "onnxscript"))):
        raise SetupError("this command needs torch and transformers. Install heidelneural[train].")
    import torch

    torch.set_num_threads(threads or torch.get_num_threads())


def _read_labelled(
    paths: Sequence[Path],
    typesystem: Path | None,
    timex_type: str | None = None,
    features: str | None = None,
) -> dict[str, list[Document]]:
    """Read each file's documents. JSONL may be compressed with xz, and keeps its training keys."""
    from heidelneural.batch.inputs import Search
    from heidelneural.batch.pairing import labelled_documents
    from heidelneural.formats.record import ReadOptions
    from heidelneural.training import corpus

    reading = ReadOptions.parse(timex_type=timex_type, features=features)
    files: dict[str, list[Document]] = {}
    for path in paths:
        found = [file for file in sorted([path, *path.rglob("*")]) if corpus.is_jsonl(file)]
        files |= {str(file): corpus.read_labelled(file) for file in found}
        if not found:
            search = Search([path], typesystem=typesystem)
            files[str(path)] = [document for _, document in labelled_documents(search, reading)]
    return files


def _given(**values: Any) -> dict[str, Any]:
    return {name: value for name, value in values.items() if value is not None}


def train(
    inputs: Labelled,
    output: Output,
    start: Annotated[
        str | None,
        Option("--from", metavar="DIR|bundled", help="Go on from a model or checkpoint."),
    ] = None,
    preset: Annotated[
        str | None,
        Option(metavar="narrow|small|paper", help="The defaults of the rest. Default: narrow."),
    ] = None,
    width: Annotated[int | None, Option(min=16, help="Of a narrow model's states.")] = None,
    base: Annotated[str | None, Option(metavar="NAME|DIR", help="A pretrained encoder.")] = None,
    extractor_layers: Annotated[int | None, Option(min=1)] = None,
    slot_layers: Annotated[int | None, Option(min=1)] = None,
    context: Annotated[
        tuple[int, int] | None,
        Option(metavar="LEFT RIGHT", min=0, help="The slot model's tokens beside a span."),
    ] = None,
    languages: Annotated[
        list[str] | None, Option("--language", metavar="CODE", help="Use only these. Repeat it.")
    ] = None,
    steps: Steps = None,
    batch_tokens: Annotated[int | None, Option(min=16, help="Tokens of text in a batch.")] = None,
    learning_rate: Rate = None,
    curriculum: Annotated[bool | None, Option(help="Grow from one masked slot to all.")] = None,
    masking: Annotated[
        bool | None, Option(help="Mask value, span, type, context 70/15/10/5.")
    ] = None,
    bfloat16: Annotated[
        bool, Option("--bfloat16", help="Multiply in 16 bits: faster where the hardware has them.")
    ] = False,
    crf: Annotated[bool, Option("--crf", help="Fit the transitions of --decoding crf.")] = False,
    held_out: Annotated[
        list[Path] | None,
        Option(metavar="DATA", help="Score on these as it runs. Default: a few of the data."),
    ] = None,
    typesystem: options.TypeSystem = None,
    device: Device = "cpu",
    threads: Threads = None,
    seed: Seed = 0,
    resume: Resume = False,
) -> None:
    """Train the extractor and the slot model, and leave a checkpoint."""
    from heidelneural.training.fit import recipe

    shape = _given(
        base=base,
        extractor_layers=extractor_layers,
        slot_layers=slot_layers,
        context=context,
        width=width,
    )
    if start and shape:
        raise SettingError(
            "a model keeps its encoder, layers and context. Leave out those or --from."
        )
    folder = ModelFolder(None if start == "bundled" else start) if start else None
    architecture, schedule = recipe.choose(
        preset, shape, folder.config["format"] if folder else None
    )
    changes = _given(steps=steps, batch_tokens=batch_tokens, learning_rate=learning_rate)
    schedule = replace(
        schedule,
        seed=seed,
        bfloat16=bfloat16,
        crf=crf,
        **changes,
        **_given(curriculum=curriculum, masking=masking),
    )
    files = _read_labelled(inputs, typesystem)
    if languages:
        codes = set(map(settings.language_code, languages))
        files = {
            name: [d for d in documents if d.lang and settings.language_code(d.lang) in codes]
            for name, documents in files.items()
        }
    _load_torch(threads)
    from heidelneural.training.fit import folders, scoring, training
    from heidelneural.training.fit.finetune import explain_values

    folders.check_output(output, resume=resume)
    documents = (
        explain_values(files, folder, say) if folder else [d for its in files.values() for d in its]
    )
    held = [each for its in _read_labelled(held_out or [], typesystem).values() for each in its]
    if not held:
        documents, held = scoring.hold_out(documents)
    training.train(
        documents,
        output,
        folder or architecture,
        schedule,
        held_out=held,
        device=device,
        resume=resume,
        report=say,
    )


def finetune(
    inputs: Labelled,
    output: Output,
    model: options.Model = None,
    steps: Steps = None,
    learning_rate: Rate = None,
    typesystem: options.TypeSystem = None,
    timex_type: options.TimexType = None,
    features: options.Features = None,
    device: Device = "cpu",
    threads: Threads = None,
    seed: Seed = 0,
    resume: Resume = False,
) -> None:
    """Teach a model your own TIMEX3 values, and export the result."""
    folder, files = ModelFolder(model), _read_labelled(inputs, typesystem, timex_type, features)
    for name, documents in files.items():
        if not any(
            timex.value or timex.cir for document in documents for timex in document.timexes
        ):
            raise DocumentError(
                f"{name}:1: no timex here has a value. Give files with TIMEX3 values."
            )
    _load_torch(threads)
    from heidelneural.training.fit import export as exporting
    from heidelneural.training.fit import folders, training
    from heidelneural.training.fit.finetune import explain_values, rehearsal
    from heidelneural.training.fit.recipe import FINETUNING

    run = output.with_name(f"{output.name}.checkpoint")
    folders.check_new(output)
    folders.check_output(run, resume=resume)
    documents = explain_values(files, folder, say)
    if not any(timex.cir for document in documents for timex in document.timexes):
        raise DocumentError(
            f"{next(iter(files))}:1: no value follows from its text. Check the values and the DCTs."
        )
    schedule = replace(
        FINETUNING[folder.config["format"]],
        seed=seed,
        **_given(steps=steps, learning_rate=learning_rate),
    )
    training.train(
        [*documents, *rehearsal(seed)],
        run,
        folder,
        schedule,
        device=device,
        resume=resume,
        report=say,
    )
    exporting.export(ModelFolder(run), output)
    shutil.rmtree(run)
    say(f"Use the model with: heidelneural tag --model {output}")


def search(
    inputs: Labelled,
    output: Output,
    model: options.Model = None,
    typesystem: options.TypeSystem = None,
) -> None:
    """Find the CIR and direction behind each gold value, to train a new model on."""
    from heidelneural.training.corpus import write_documents
    from heidelneural.training.fit.finetune import explain_values
    from heidelneural.training.workdir import Workdir

    folder, files = ModelFolder(model), _read_labelled(inputs, typesystem)
    Workdir(output, [], folder.version, resume=False)
    write_documents(output / "gold.jsonl", explain_values(files, folder, say))


def export(
    checkpoint: Annotated[
        Path, Argument(metavar="CHECKPOINT", help="The folder of a training run.")
    ],
    output: Output,
    calibrate: Annotated[
        list[Path] | None,
        Option(metavar="DATA", help="Gold files, unused in training, to fit the confidence to."),
    ] = None,
    tenses: Annotated[
        list[Path] | None,
        Option(metavar="FILE", help="Parallel text with English, to learn past and future from."),
    ] = None,
    directions: Annotated[
        list[Path] | None,
        Option(metavar="DATA", help="Labelled files, to learn them from beside --tenses."),
    ] = None,
) -> None:
    """Turn a checkpoint into a small model folder that runs without torch (ONNX)."""
    from heidelneural.training.labels.parallel import read_parallel

    if directions and not tenses:
        raise SettingError("--directions alone is too little to learn from. Add --tenses.")
    folder = ModelFolder(checkpoint)
    held_out, directed = (
        [each for its in _read_labelled(paths or [], None).values() for each in its]
        for paths in (calibrate, directions)
    )
    rows = [row for path in tenses for row in read_parallel(path)] if tenses else None
    _load_torch()
    from heidelneural.training.fit import export as exporting

    exporting.export(folder, output, held_out, rows, directed)


def register(app: typer.Typer) -> None:
    """Add the commands to the command line."""
    for command in (
        data.label,
        data.synthesize,
        data.project,
        data.confirm,
        data.restore,
        search,
        train,
        finetune,
        export,
    ):
        app.command()(command)
