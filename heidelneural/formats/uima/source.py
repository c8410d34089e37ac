"""Run the CAS component on an XMI or JSON CAS file."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Self

from heidelneural.document import Document
from heidelneural.errors import DocumentError
from heidelneural.formats import plain
from heidelneural.formats.record import Origin, Parsed, ReadOptions, Record, Rendered, as_new
from heidelneural.formats.uima import convert, names, reading, typesystem, writing
from heidelneural.formats.uima.casfile import CasFile
from heidelneural.formats.uima.casjson import JsonFile
from heidelneural.formats.uima.excerpt import Excerpt
from heidelneural.formats.uima.xmi import XmiFile
from heidelneural.settings import DEFAULT_DOMAIN

_WRITTEN = (
    *(names.DOCUMENT_ANNOTATION, names.DCT, names.DKPRO_FIELD),
    *(names.TIMEX, names.DETAILS, names.DKPRO_DATE, names.DKPRO_TIME),
)
_HEIDELTIME_UNITS = (names.SENTENCE, names.TOKEN)
_DKPRO_UNITS = (names.DKPRO_SENTENCE, names.DKPRO_TOKEN, names.DKPRO_POS)


class CasSource(Parsed):
    """A CAS file and its `document`."""

    def __init__(self, file: CasFile, options: ReadOptions) -> None:
        dct_type = options.dct_from.type if options.dct_from else None
        self._file = file
        self._excerpt = Excerpt(
            file,
            options.view or names.INITIAL_VIEW,
            read=_HEIDELTIME_UNITS + (_DKPRO_UNITS if options.with_tokens else ()),
            written=_WRITTEN,
            named=[name for name in (options.segment_type, dct_type) if name],
        )
        self.document = reading.read_document(
            self._excerpt.cas,
            with_tokens=options.with_tokens,
            segment_type=self._excerpt.named.get(options.segment_type or ""),
        )
        if options.dct_from and dct_type:
            self.named_dct = self._value(self._excerpt.named[dct_type], options.dct_from.feature)

    @classmethod
    def blank(cls, document: Document, to: str) -> Self:
        """Make a CAS with a document's text and metadata, and no timex yet."""
        source = cls((XmiFile if to == "xmi" else JsonFile).blank(document.text), ReadOptions())
        writing.write_metadata(source._excerpt.cas, document)
        return source

    def write(self, result: Document, to: str, version: str) -> Rendered:
        file = self._file
        with damage_reported():
            writing.write_result(self._excerpt.cas, result, version, file.references)
            self._excerpt.splice()
            if isinstance(file, XmiFile) and to != "xmi":
                file = convert.to_json(file)
            elif isinstance(file, JsonFile) and to == "xmi":
                file = convert.to_xmi(file)
        return Rendered(file.serialize(), file.types.xml if to == "xmi" else None)

    def _value(self, type_name: str, feature: str) -> str | None:
        types = self._excerpt.cas.typesystem
        if types.contains_type(type_name, True):
            known = [each.name for each in types.get_type(type_name).all_features]
            if feature not in known:
                raise DocumentError(
                    f"{type_name} has no feature {feature}. Give one of: {', '.join(known)}."
                )
        return reading.first_value(self._excerpt.cas, type_name, feature)


def read_xmi(record: Record, options: ReadOptions) -> Parsed:
    with damage_reported():
        return CasSource(XmiFile(record.data, _types(record)), options)


def read_json(record: Record, options: ReadOptions) -> Parsed:
    with damage_reported():
        content = plain.parse_object(plain.decode(record.data, options.encoding))
        return CasSource(JsonFile(content, _types(record)), options)


def write_xmi(result: Document, origin: Origin) -> Rendered:
    return _write(result, origin, "xmi")


def write_json(result: Document, origin: Origin) -> Rendered:
    return _write(result, origin, "cas-json")


def _types(record: Record) -> typesystem.TypeSystem | None:
    return typesystem.parse(record.typesystem) if record.typesystem else None


def _write(result: Document, origin: Origin, to: str) -> Rendered:
    if isinstance(origin.parsed, CasSource):
        return origin.parsed.write(result, to, origin.version)
    stated = result.supplied.domain or origin.parsed.document.domain or ""
    if result.domain == DEFAULT_DOMAIN and stated.strip().lower() != DEFAULT_DOMAIN:
        result = replace(result, domain=None)  # A stored default would win over a later option.
    return CasSource.blank(result, to).write(as_new(result), to, origin.version)


@contextmanager
def damage_reported() -> Iterator[None]:
    """Report well-formed XML or JSON whose ids, offsets or layout are not those of a CAS."""
    try:
        yield
    except DocumentError:
        raise
    except (ValueError, KeyError, TypeError, AttributeError, OverflowError) as error:
        cause = " ".join(str(error).split())[:200]
        cause = f"{cause} is missing" if isinstance(error, KeyError) else cause
        raise DocumentError(
            f"the CAS is damaged ({cause}). Mend the file or export it again."
        ) from None
