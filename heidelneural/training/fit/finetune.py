"""Teach a model a user's own labels, while it rehearses what it knew."""

from collections.abc import Callable

from tqdm import tqdm

from heidelneural.document import Document
from heidelneural.errors import DocumentError
from heidelneural.heideltime.gateway import Gateway
from heidelneural.model.folder import ModelFolder
from heidelneural.model.loading import load_model
from heidelneural.training.corpus import kind_of
from heidelneural.training.labels.search import search
from heidelneural.training.labels.synthesize import Synthesizer, bundled_languages

_REHEARSED = 300


def explain_values(
    files: dict[str, list[Document]], start: ModelFolder, report: Callable[[str], object]
) -> list[Document]:
    """Search for the CIRs behind the gold values, and give all documents."""
    model, results = load_model(start), []
    with Gateway() as gateway:
        for name, documents in tqdm(files.items(), desc="searching", unit="file", disable=None):
            if any(map(_has_gold_values, documents)):
                try:
                    documents = [
                        search(d, model, gateway) if _has_gold_values(d) else d for d in documents
                    ]
                except DocumentError as error:
                    raise DocumentError(f"{name}: {error}") from None
                timexes = [timex for document in documents for timex in document.timexes]
                found = sum(bool(timex.cir) for timex in timexes)
                report(f"{name}: found a CIR for {found} of {len(timexes)} timexes")
            results += documents
    return results


def _has_gold_values(document: Document) -> bool:
    # A corrected file may still hold the CIRs of the values that were wrong.
    return kind_of(document) == "gold" and any(timex.value for timex in document.timexes)


def rehearsal(seed: int) -> list[Document]:
    """Draw phrases in every language that has a phrasebook."""
    synthesizers = map(Synthesizer, bundled_languages())
    return [document for each in synthesizers for document in each.documents(_REHEARSED, seed)]
