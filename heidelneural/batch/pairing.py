"""Pair the documents of a gold corpus with a system's, whatever their formats."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from heidelneural.batch.inputs import Failure, Search
from heidelneural.batch.type_check import check_types
from heidelneural.document import Document, Timex
from heidelneural.errors import DocumentError
from heidelneural.formats import kinds
from heidelneural.formats.record import ReadOptions
from heidelneural.formats.source import Source


@dataclass(frozen=True)
class Pair:
    """A gold document, and the system's timexes with offsets into its text."""

    where: str
    gold: Document
    system: tuple[Timex, ...] = ()


@dataclass
class Pairing:
    """`pairs` has every gold document. The other lists name the documents without a partner."""

    pairs: list[Pair] = field(default_factory=list)
    only_gold: list[str] = field(default_factory=list)
    only_system: list[str] = field(default_factory=list)


def pair(gold: Search, system: Search, options: ReadOptions) -> Pairing:
    """Pair documents that have the same text, white space aside. Ids decide among equal texts."""
    by_text: defaultdict[str, list[tuple[str, Document]]] = defaultdict(list)
    for where, document in _tagged(system, options):
        by_text[_letters(document)].append((where, document))
    expected = list(labelled_documents(gold, options))
    partners: dict[int, Document] = {}
    for by_id in (True, False):
        for number, (_, document) in enumerate(expected):
            candidates = [] if number in partners else by_text[_letters(document)]
            for index, (_, candidate) in enumerate(candidates):
                if not by_id or candidate.id == document.id:
                    partners[number] = candidates.pop(index)[1]
                    break
    left = [each for candidates in by_text.values() for each in candidates]
    namesakes = {document.id: where for where, document in left if document.id}
    result = Pairing(only_system=[where for where, _ in left])
    for number, (where, document) in enumerate(expected):
        if number in partners:
            result.pairs.append(Pair(where, document, _moved(partners[number], document.text)))
        elif document.id in namesakes:
            other = namesakes[document.id]
            raise DocumentError(f"{other}: its text is not that of {where}. Tag the gold file.")
        else:
            result.pairs.append(Pair(where, document))
            result.only_gold.append(where)
    return result


def labelled_documents(search: Search, options: ReadOptions) -> Iterator[tuple[str, Document]]:
    options = check_types(search, options)
    for file in search:
        if isinstance(file, Failure):
            raise DocumentError(str(file))
        is_labelled = file.format and kinds.FORMATS[file.format].has_timexes
        for item in file.items(options) if is_labelled else ():
            if isinstance(item, Failure):
                raise DocumentError(str(item))
            try:
                yield item.where, Source(item.record, options).document
            except DocumentError as error:
                raise DocumentError(f"{item.where}: {error}") from None


def _tagged(system: Search, options: ReadOptions) -> list[tuple[str, Document]]:
    """Take a user's own type only where there is no Timex3, as it may still hold the gold."""
    documents = list(labelled_documents(system, replace(options, timex_type=None)))
    if options.timex_type and not any(document.timexes for _, document in documents):
        return list(labelled_documents(system, options))
    return documents


def _letters(document: Document) -> str:
    return "".join(document.text.split())


def _moved(document: Document, text: str) -> tuple[Timex, ...]:
    """Give a document's timexes with offsets into a text that differs only in white space."""
    if text == document.text:
        return document.timexes
    old, new = (
        [at for at, letter in enumerate(each) if not letter.isspace()]
        for each in (document.text, text)
    )
    starts, ends = [*new, len(text)], [0, *(at + 1 for at in new)]
    return tuple(
        replace(
            each, start=starts[bisect_left(old, each.start)], end=ends[bisect_left(old, each.end)]
        )
        for each in document.timexes
    )
