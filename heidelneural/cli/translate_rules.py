"""`heidelneural translate-rules`."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from heidelneural.cli import data, options
from heidelneural.errors import DocumentError, SettingError
from heidelneural.settings import language_code

if TYPE_CHECKING:
    from heidelneural.training.labels.project import Align

Texts = Sequence[tuple[str, str]]


def translate_rules(
    inputs: Annotated[
        list[Path],
        Argument(metavar="INPUT...", help="Parallel JSONL or TMX, or two line-aligned files."),
    ],
    output: Annotated[
        Path, Option("--output", "-o", metavar="DIR", help="Gets a folder for each target.")
    ],
    source: Annotated[str, Option(metavar="CODE", help="The language whose rules are translated.")],
    targets: Annotated[list[str], Option("--target", metavar="CODE", help="Repeat it for more.")],
    alignments: Annotated[
        Path | None, Option(metavar="FILE", help="Links in Pharaoh format. Default: by the model.")
    ] = None,
    dictionary: Annotated[
        Path | None,
        Option(metavar="FILE", help="Lines of a word, a tab and its translation."),
    ] = None,
    cache: Annotated[
        Path | None, Option(metavar="FILE", help="Keep tags and links here for later runs.")
    ] = None,
    model: options.Model = None,
    rules: options.Rules = None,
) -> None:
    """Translate HeidelTime's rules into other languages, through a parallel corpus."""
    from heidelneural.heideltime.gateway import Gateway
    from heidelneural.training.rules.dictionary import read_dictionary
    from heidelneural.training.rules.evidence import Journal
    from heidelneural.training.rules.translate import Corpus, Translator, save

    if len(targets) > 1 and (one := alignments or dictionary):
        raise SettingError(f"{one}: this file serves one language. Give one --target.")
    with Gateway(rules=rules) as gateway:
        try:
            folders = _folders(output, source, targets)
            translator = Translator(source, gateway, rules)
        except DocumentError as error:
            raise SettingError(f"{inputs[0]}: {error}") from None
        glossary = read_dictionary(dictionary) if dictionary else {}
        texts = _read_texts(inputs, source, targets)
        align, aligner = _from_file(alignments, texts[targets[0]]) if alignments else _by(model)
        journal = Journal(cache or output / ".translate-rules.cache")
        origin = ", ".join(map(str, inputs))
        translated = {}
        for target in targets:
            data.say(f"{target}: {len(texts[target])} sentence pairs")
            corpus = Corpus(origin, texts[target], align, aligner, glossary)
            translated[target] = translator.translate(corpus, target, journal)
    # All are written last, so that the same command goes on after an interruption.
    for target, resources in translated.items():
        save(folders[target], resources, translator.name)
        kept = translator.size - len(resources.left_out)
        data.say(
            f"{folders[target]}: {kept} of {translator.size} {translator.name} rules, "
            f"in {len(resources.rules)} patterns"
        )
    if not cache:
        journal.path.unlink()


def _folders(output: Path, source: str, targets: Sequence[str]) -> dict[str, Path]:
    codes = [language_code(language) for language in (source, *targets)]
    if repeated := [code for code in codes if codes.count(code) > 1]:
        raise SettingError(f"the language {repeated[0]} is given twice. Name each one once.")
    folders = {target: output / code for target, code in zip(targets, codes[1:], strict=True)}
    for folder in filter(Path.exists, folders.values()):
        raise SettingError(f"{folder}: this exists already. Remove it, or give another --output.")
    return folders


def _read_texts(inputs: Sequence[Path], source: str, targets: Sequence[str]) -> dict[str, Texts]:
    from heidelneural.training.labels.project import sentence_pairs

    rows = data.parallel_rows(inputs, source, targets)
    texts: dict[str, Texts] = {}
    for target in targets:
        texts[target] = [(text, other) for _, text, other in sentence_pairs(rows, source, target)]
        if not texts[target]:
            raise SettingError(
                f"{inputs[0]}: no sentence is in both {source} and {target}. Check the codes."
            )
    return texts


def _from_file(path: Path, texts: Texts) -> tuple["Align", str]:
    import hashlib

    from heidelneural.training.labels.alignment import read_pharaoh

    known = dict(zip(texts, read_pharaoh(path, texts), strict=True))
    version = hashlib.sha256(path.read_bytes()).hexdigest()
    return lambda wanted: [known[pair] for pair in wanted], version


def _by(model: Path | None) -> tuple["Align", str]:
    from heidelneural.model.folder import ModelFolder
    from heidelneural.model.loading import load_model
    from heidelneural.training.labels.alignment import EmbeddingAligner

    folder = ModelFolder(model)
    return EmbeddingAligner(load_model(folder)).align, folder.version
