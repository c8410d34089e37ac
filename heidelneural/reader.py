"""The collection reader: CASes with sentences, tokens and tags, from text, TimeML or JSONL."""

import os
import warnings
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path

from cassis import Cas

from heidelneural import settings
from heidelneural.batch.inputs import Failure, Item, Search
from heidelneural.dct.spellings import check_format, read_dct
from heidelneural.document import Document
from heidelneural.errors import DocumentError, SettingError
from heidelneural.formats import kinds, safexml
from heidelneural.formats.dct import DctSource
from heidelneural.formats.record import ReadOptions, Record
from heidelneural.formats.source import Source
from heidelneural.formats.uima import names, typesystem, units, writing
from heidelneural.heideltime.preprocess import tokenize

TYPES = ("heideltime", "dkpro")
FORMATS = tuple(name for name in kinds.INPUTS if not kinds.FORMATS[name].is_cas)


class Reader:
    """Makes cassis CASes that HeidelTime can run on. docs/reader.md describes the arguments.

    `language`, `domain` and `dct` fill the gaps that a document leaves. `found` counts the gaps
    that `dct_from` and `language_from` met, by option and by whether they filled them. `dated`
    counts the same for `dct_from` alone.
    """

    def __init__(
        self,
        *,
        types: str = "heideltime",
        language: str | None = None,
        domain: str | None = None,
        dct: str | None = None,
        dct_from: str | None = None,
        dct_format: str | None = None,
        language_from: str | None = None,
        spacy_model: str | None = None,
        encoding: str = "utf-8",
    ) -> None:
        self.types = settings.choose("types", types, TYPES)
        self.spacy_model = spacy_model
        self._dct_format = dct_format and check_format(dct_format)
        try:
            self._defaults = _checked(
                Document("", lang=language, domain=domain, dct=dct), dct_format
            )
        except DocumentError as error:
            raise SettingError(str(error)) from None
        self.options = ReadOptions.parse(
            encoding=encoding, dct_from=dct_from, language_from=language_from
        )
        if dct_from == "inline":
            raise SettingError("a CAS has one DCT. Give --dct-from inline to tag, not to read.")
        self.found: Counter[tuple[str, bool]] = Counter()
        self.dated: Counter[bool | None] = Counter()
        self._warned: set[str] = set()
        self.typesystem = typesystem.product()
        if types == "dkpro":
            self.typesystem |= typesystem.dkpro()

    def read(
        self,
        *paths: str | os.PathLike[str],
        on_error: Callable[[DocumentError], None] | None = None,
    ) -> Iterator[Cas]:
        """Yield a CAS for each document in the files and folders, lazily and in order of name.

        A bad document raises `DocumentError` or, if there is an `on_error`, is passed to that.
        """
        for item in self._items(Search([Path(path) for path in paths])):
            result = self.convert(item)
            if isinstance(result, Failure):
                if on_error is None:
                    raise DocumentError(str(result))
                on_error(DocumentError(str(result)))
            else:
                yield result

    def convert(self, item: Item | Failure) -> Cas | Failure:
        """Make the CAS for a file or a line of JSONL, or say why there is none."""
        if isinstance(item, Failure):
            return item
        try:
            return self.make_cas(self._document(item.record))
        except DocumentError as error:
            return Failure(item.where, str(error))

    def make_cas(self, document: Document) -> Cas:
        """Make the CAS for one document. Its timexes, if it has any, are left out."""
        document = _checked(document, self._dct_format)
        document = replace(
            document,
            text=safexml.legal(document.text),
            id=document.id and safexml.legal(document.id),
            lang=document.lang or self._defaults.lang,
            domain=document.domain or self._defaults.domain,
            dct=document.dct or self._defaults.dct,
        )
        code = settings.language_code(document.lang) if document.lang else "xx"
        document = tokenize(document, code, self.spacy_model)
        cas = Cas(self.typesystem.for_cassis, sofa_string=document.text, sofa_mime="text")
        if self.types == "heideltime":
            writing.write_metadata(cas, document)
            units.write_heideltime_units(cas, document)
        else:
            writing.write_metadata(cas, replace(document, dct=None))
            if document.dct:
                field = cas.typesystem.get_type(names.DKPRO_FIELD)
                cas.add(field(begin=0, end=0, key="dct", value=document.dct))
            units.write_dkpro_units(cas, document)
        return cas

    def _items(self, search: Search) -> Iterator[Item | Failure]:
        for file in search:
            if isinstance(file, Failure):
                yield file
            elif file.format:
                yield from file.items(self.options)

    def _document(self, record: Record) -> Document:
        if record.format not in FORMATS:
            raise DocumentError("it is a CAS already. Give text, TimeML or JSONL.")
        source = Source(record, self.options)
        self.found.update(source.found.items())
        self.dated[source.found.get(DctSource.OPTION)] += 1
        for warning in source.warnings:
            if str(warning) not in self._warned:
                self._warned.add(str(warning))
                warnings.warn(warning, stacklevel=2)
        return source.document


def _checked(document: Document, dct_format: str | None) -> Document:
    """Spell the language, domain and DCT as a CAS holds them: `german` is `de`."""
    lang, domain = (
        None if settings.is_gap(each) else each for each in (document.lang, document.domain)
    )
    if lang:
        code = settings.language_code(lang)
        lang = lang if lang.startswith(f"{code}-") else code
    return replace(
        document,
        lang=lang,
        domain=domain and settings.parse_domain(domain),
        dct=read_dct(document.dct, dct_format),
    )
