"""Run the CAS component on a CAS file: XMI, JSON or binary."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Self

from heidelneural.document import Document
from heidelneural.errors import DocumentError, HeidelNeuralError
from heidelneural.formats import kinds, plain
from heidelneural.formats.record import Origin, Parsed, ReadOptions, Record, Rendered, as_new
from heidelneural.formats.uima import (
    binary,
    convert,
    layer,
    metadata,
    names,
    naming,
    reading,
    typesystem,
    writing,
)
from heidelneural.formats.uima.binary import BinaryFile
from heidelneural.formats.uima.casfile import CasFile
from heidelneural.formats.uima.casjson import JsonFile
from heidelneural.formats.uima.excerpt import Excerpt
from heidelneural.formats.uima.mapping import TimexType
from heidelneural.formats.uima.xmi import XmiFile
from heidelneural.settings import DEFAULT_DOMAIN

_WRITTEN = (
    *(names.DOCUMENT_ANNOTATION, names.DCT, names.DKPRO_FIELD),
    *(names.TIMEX, names.DETAILS, names.DKPRO_DATE, names.DKPRO_TIME),
)
_HEIDELTIME_UNITS = (names.SENTENCE, names.TOKEN)
_DKPRO_UNITS = (names.DKPRO_SENTENCE, names.DKPRO_TOKEN, names.DKPRO_POS)


class CasSource(Parsed):
    """A CAS file and its `document`. `timex_type` is the user's own, as bound to this file."""

    def __init__(self, file: CasFile, options: ReadOptions) -> None:
        self._file = file
        view, used = options.view or names.INITIAL_VIEW, file.samples()
        segment_type = options.segment_type and naming.resolve(
            options.segment_type, file.types, used
        )
        holders = {
            each.OPTION: naming.resolve(each.type, file.types, used, each.features)
            for each in options.lookups
            if each.type
        }
        self._excerpt = Excerpt(
            file,
            view,
            read=_HEIDELTIME_UNITS + (_DKPRO_UNITS if options.with_tokens else ()),
            written=_WRITTEN,
            named=[*filter(None, [segment_type]), *holders.values()],
        )
        self.document = reading.read_document(
            self._excerpt.cas, with_tokens=options.with_tokens, segment_type=segment_type
        )
        self.named = {
            each.OPTION: self._values(holders[each.OPTION], each.features)
            for each in options.lookups
            if each.type
        }
        self.timex_type, self._layer = None, None
        if options.timex_type and options.timex_type.name:
            self.timex_type = layer.bind(options.timex_type, file)
            self._layer = layer.Layer(file, self.timex_type, view)
            self.document = replace(self.document, timexes=self._layer.timexes)

    @classmethod
    def blank(cls, document: Document, to: str, timex_type: TimexType | None) -> Self:
        """Make a CAS with a document's text and metadata, and no timex yet."""
        options = ReadOptions(timex_type=timex_type and timex_type.bind_anew(None))
        source = cls((JsonFile if to == "cas-json" else XmiFile).blank(document.text), options)
        writing.write_metadata(source._excerpt.cas, document)
        return source

    def write(self, result: Document, to: str, version: str) -> Rendered:
        file = self._file
        with damage_reported():
            if self._layer:
                metadata.store(self._excerpt.cas, result.supplied)
            else:
                writing.write_result(self._excerpt.cas, result, version, file.references)
            self._excerpt.splice()
            if self._layer:
                self._layer.write(result)
            if isinstance(file, BinaryFile) and to != "bcas":
                file = file.to_xmi()
            if isinstance(file, XmiFile) and to == "cas-json":
                file = convert.to_json(file)
            elif isinstance(file, JsonFile) and to != "cas-json":
                file = convert.to_xmi(file)
        if isinstance(file, XmiFile) and to == "bcas":
            return Rendered(binary.from_xmi(file))
        return Rendered(file.serialize(), file.types.xml if to == "xmi" else None)

    def _values(self, type_name: str, features: tuple[str, ...]) -> list[str | None]:
        types = self._excerpt.cas.typesystem
        if types.contains_type(type_name, True):
            known = types.get_type(type_name).all_features
            simple = [each.name for each in known if types.is_primitive(each.rangeType)]
            naming.check_features(type_name, features, simple)
        return [reading.first_value(self._excerpt.cas, type_name, each) for each in features]


def read_xmi(record: Record, options: ReadOptions) -> Parsed:
    with damage_reported():
        return CasSource(XmiFile(record.data, _types(record)), options)


def read_json(record: Record, options: ReadOptions) -> Parsed:
    with damage_reported():
        content = plain.parse_object(plain.decode(record.data, options.encoding))
        return CasSource(JsonFile(content, _types(record)), options)


def read_binary(record: Record, options: ReadOptions) -> Parsed:
    stored = record.typesystem if _is_serialized(record.typesystem) else None
    with damage_reported():
        return CasSource(BinaryFile(record.data, stored), options)


def write_binary(result: Document, origin: Origin) -> Rendered:
    return _write(result, origin, "bcas")


def write_xmi(result: Document, origin: Origin) -> Rendered:
    return _write(result, origin, "xmi")


def write_json(result: Document, origin: Origin) -> Rendered:
    return _write(result, origin, "cas-json")


def _types(record: Record) -> typesystem.TypeSystem | None:
    given = record.typesystem
    return typesystem.parse(given) if given and not _is_serialized(given) else None


def _is_serialized(types: bytes | None) -> bool:
    return bool(types and types.startswith(kinds.SERIALIZED))


def _write(result: Document, origin: Origin, to: str) -> Rendered:
    if isinstance(origin.parsed, CasSource):
        return origin.parsed.write(result, to, origin.version)
    stated = result.supplied.domain or origin.parsed.document.domain or ""
    if result.domain == DEFAULT_DOMAIN and stated.strip().lower() != DEFAULT_DOMAIN:
        result = replace(result, domain=None)  # A stored default would win over a later option.
    blank = CasSource.blank(result, to, origin.options.timex_type)
    return blank.write(as_new(result), to, origin.version)


@contextmanager
def damage_reported() -> Iterator[None]:
    """Report well-formed XML or JSON whose ids, offsets or layout are not those of a CAS."""
    try:
        yield
    except HeidelNeuralError:
        raise
    except (ValueError, KeyError, TypeError, AttributeError, OverflowError) as error:
        cause = " ".join(str(error).split())[:200]
        cause = f"{cause} is missing" if isinstance(error, KeyError) else cause
        raise DocumentError(
            f"the CAS is damaged ({cause}). Mend the file or export it again."
        ) from None
